//! The engine's process. It ends, with all that it started, when it is dropped or we are
//! interrupted.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use process_wrap::std::{ChildWrapper, CommandWrap};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

const MAX_LINE_BYTES: u64 = 1 << 12;
/// How many of the engine's last lines a report shows.
const LINES_KEPT: usize = 8;
/// How often to look whether a silent process has ended. Its children may hold its output open.
const POLL: Duration = Duration::from_millis(20);
const INTERRUPTED: i32 = 130;

type Children = BTreeMap<u32, Box<dyn ChildWrapper>>;
static RUNNING: Mutex<Children> = Mutex::new(BTreeMap::new());

fn running() -> MutexGuard<'static, Children> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An engine has a process group of its own, which the terminal's Ctrl-C does not reach.
pub fn end_engines_on_interrupt() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        let mut children = running();
        children.values_mut().for_each(|child| end(child.as_mut()));
        std::process::exit(INTERRUPTED);
    })?)
}

/// Why no line came.
pub enum Silence {
    Ended(ExitStatus),
    Late,
}

enum Printed {
    Output(String),
    Error(String),
}

pub struct Process {
    id: u32,
    input: Option<ChildStdin>,
    printed: Receiver<Printed>,
    /// Its last lines since the last command, standard error included.
    pub last_lines: VecDeque<String>,
}

impl Process {
    pub fn start(words: &[String], input: Stdio) -> Result<Process> {
        let mut command = CommandWrap::with_new(&words[0], |command| {
            command.args(&words[1..]).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        // The lock keeps an interrupt from falling between the start and the entry.
        let mut children = running();
        let mut child = command.spawn().with_context(|| format!("cannot start '{}'", words[0]))?;
        let (id, input, (sender, printed)) = (child.id(), child.stdin().take(), bounded(256));
        forward(child.stdout().take(), Printed::Output, sender.clone());
        forward(child.stderr().take(), Printed::Error, sender);
        children.insert(id, child);
        Ok(Process { id, input, printed, last_lines: VecDeque::new() })
    }

    pub fn send(&mut self, command: &str) {
        // If the process is gone, the next read says so.
        if let Some(input) = &mut self.input {
            let _ = input.write_all(format!("{command}\n").as_bytes());
        }
    }

    /// The next line of standard output.
    pub fn read(&mut self, deadline: Instant) -> Result<String, Silence> {
        while Instant::now() < deadline {
            match self.printed.recv_timeout(POLL) {
                Ok(Printed::Output(line)) => {
                    self.remember(&line);
                    return Ok(line);
                }
                Ok(Printed::Error(line)) => self.remember(&line),
                Err(cause) => match (self.status(), cause) {
                    (Some(status), RecvTimeoutError::Disconnected) => {
                        return Err(Silence::Ended(status));
                    }
                    (None, RecvTimeoutError::Disconnected) => thread::sleep(POLL / 20),
                    (_, RecvTimeoutError::Timeout) => {}
                },
            }
        }
        Err(self.status().map_or(Silence::Late, Silence::Ended))
    }

    /// Once the process has ended, this ends what it left behind, which closes its output.
    fn status(&self) -> Option<ExitStatus> {
        let mut children = running();
        let child = children.get_mut(&self.id)?;
        let status = child.try_wait().ok()??;
        let _ = child.start_kill();
        Some(status)
    }

    fn remember(&mut self, line: &str) {
        if !line.is_empty() {
            self.last_lines.push_back(line.into());
        }
        if self.last_lines.len() > LINES_KEPT {
            self.last_lines.pop_front();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut children = running();
        if let Some(mut child) = children.remove(&self.id) {
            end(child.as_mut());
        }
    }
}

fn end(child: &mut dyn ChildWrapper) {
    // Tools such as `timeout` take the engine out of the group, so follow the family tree too.
    let mut system = System::new();
    let mut family = vec![Pid::from_u32(child.id())];
    if matches!(child.try_wait(), Ok(None)) {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, nothing);
    }
    while let Some(parent) = family.pop() {
        let members = system.processes().values();
        for member in members.filter(|process| process.parent() == Some(parent)) {
            family.push(member.pid());
            member.kill();
        }
    }
    let _ = child.kill();
}

fn forward(
    stream: Option<impl Read + Send + 'static>,
    wrap: fn(String) -> Printed,
    sender: Sender<Printed>,
) {
    let Some(mut reader) = stream.map(BufReader::new) else { return };
    thread::spawn(move || {
        let mut bytes = Vec::new();
        while let Ok(1..) = reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
            let text = String::from_utf8_lossy(&bytes);
            let line = console::strip_ansi_codes(&text).replace(char::is_control, " ");
            if sender.send(wrap(line.trim().into())).is_err() {
                break;
            }
            bytes.clear();
        }
    });
}
