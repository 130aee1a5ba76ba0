//! Talking to the binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use crossbeam_channel::{Receiver, unbounded};

/// Only turns a hang into a failure; no test depends on speed.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_backrank"))
}

/// Runs a command to its end and returns its exit code, output and errors.
pub fn run(args: &[&str]) -> (i32, String, String) {
    let Output { status, stdout, stderr } = program().args(args).output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// All that the engine says to a piped script, after which it must exit cleanly.
pub fn script(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut client = Client::start();
    client.send(input);
    drop(client.child.stdin.take());
    client.until_exit()
}

pub struct Client {
    child: Child,
    lines: Receiver<String>,
}

impl Client {
    pub fn start() -> Client {
        Client::of(&mut program())
    }

    pub fn of(command: &mut Command) -> Client {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), unbounded());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Client { child, lines }
    }

    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    /// Sends the text and returns the lines up to the first that starts with `prefix`.
    pub fn ask(&mut self, text: impl AsRef<[u8]>, prefix: &str) -> Vec<String> {
        self.send(text);
        let mut seen: Vec<String> = Vec::new();
        while !seen.last().is_some_and(|line| line.starts_with(prefix)) {
            let line = self.lines.recv_timeout(PATIENCE);
            seen.push(
                line.unwrap_or_else(|cause| panic!("no '{prefix}' ({cause}) after {seen:#?}")),
            );
        }
        seen
    }

    /// What the engine says to a command before it is ready again.
    pub fn tell(&mut self, text: impl AsRef<[u8]>) -> Vec<String> {
        self.send(text);
        let mut lines = self.ask("isready", "readyok");
        lines.retain(|line| !line.is_empty() && line != "readyok");
        lines
    }

    pub fn go(&mut self, position: &str, limits: &str) -> Vec<String> {
        self.ask(format!("position {position}\ngo {limits}"), "bestmove")
    }

    pub fn fen(&mut self, position: &str) -> String {
        self.ask(format!("position {position}\nd"), "Fen: ").pop().unwrap().split_off(5)
    }

    pub fn until_exit(&mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| match self.lines.recv_timeout(PATIENCE) {
            Err(cause) if cause.is_timeout() => panic!("the engine does not exit"),
            line => line.ok(),
        });
        let lines = lines.collect();
        assert!(self.child.wait().unwrap().success());
        lines
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The `count` words after `name`.
pub fn field(line: &str, name: &str, count: usize) -> String {
    let words = line.split(' ').skip_while(|&word| word != name).skip(1);
    words.take(count).collect::<Vec<_>>().join(" ")
}

pub fn best_moves(lines: &[String]) -> Vec<String> {
    let answers = lines.iter().filter(|line| line.starts_with("bestmove"));
    answers.map(|line| field(line, "bestmove", 1)).collect()
}

pub fn last_info(lines: &[String]) -> &str {
    lines.iter().rfind(|line| line.contains(" score ")).expect("no scored line")
}

#[track_caller]
pub fn assert_error(lines: &[String], cause: &str) {
    let names_cause = |line: &String| line.starts_with("info string ERROR") && line.contains(cause);
    assert!(lines.iter().any(names_cause), "no error about '{cause}' in {lines:#?}");
}
