//! Asking for counts over UCI.

use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::Result;
use backrank::Position;

use super::breakdown::Breakdown;
use super::process::{Process, Silence};
use super::reply::Reply;

/// After this much quiet, an answer that may have no total is taken to be whole.
const QUIET: Duration = Duration::from_secs(1);

/// A count, as the commands that ask for it.
pub struct Request<'a> {
    /// None counts on the board as the engine has it.
    pub position: Option<String>,
    pub go: String,
    pub chess960: bool,
    pub board: &'a Position,
    pub patience: Duration,
}

pub struct Session {
    process: Process,
    sent: Vec<String>,
    timeout: Duration,
    pub name: Option<String>,
    pub offers_chess960: bool,
    /// The option's value, once it is known.
    is_chess960: Option<bool>,
    /// Whether a total ends each answer. The first one tells.
    prints_total: Option<bool>,
}

impl Session {
    pub fn start(command: &[String], timeout: Duration) -> Result<Session> {
        Ok(Session {
            process: Process::start(command, Stdio::piped())?,
            sent: Vec::new(),
            timeout,
            name: None,
            offers_chess960: false,
            is_chess960: None,
            prints_total: None,
        })
    }

    pub fn greet(&mut self) -> Result<(), Breakdown> {
        let (mut name, mut option) = (None, None);
        let greeted = self.ask("uci", "uciok", self.timeout, |line| {
            let words = line.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
            if words.starts_with("option name uci_chess960") {
                option = Some(words.contains("default true"));
            } else if let Some(rest) = line.strip_prefix("id name ") {
                name = Some(rest.trim().into());
            }
        });
        (self.name, self.offers_chess960, self.is_chess960) = (name, option.is_some(), option);
        greeted?;
        self.ask("isready", "readyok", self.timeout, |_| {})
    }

    pub fn count(&mut self, request: &Request) -> Result<Reply, Breakdown> {
        self.sent.clear();
        self.process.last_lines.clear();
        if self.is_chess960.unwrap_or(false) != request.chess960 {
            self.send(&set_chess960(request.chess960));
            self.is_chess960 = Some(request.chess960);
        }
        if let Some(position) = &request.position {
            self.send(position);
            // An engine that fails here never gets the next command, and is not blamed for it.
            self.ask("isready", "readyok", self.timeout, |_| {})?;
            self.sent.pop();
            self.process.last_lines.retain(|line| line != "readyok");
        }
        self.send(&request.go);
        let mut reply = Reply::default();
        if self.prints_total != Some(false) {
            self.await_total(request, &mut reply)?;
        }
        // Only now, because an engine that counts on a thread is ready at once.
        self.ask("isready", "readyok", request.patience, |line| reply.take(line, request.board))?;
        self.prints_total.get_or_insert(!reply.totals.is_empty());
        if reply.is_empty() && !reply.unread.is_empty() && request.board.perft(1) > 0 {
            return Err(Breakdown::nonsense(&self.process, &self.sent));
        }
        Ok(reply)
    }

    fn await_total(&mut self, request: &Request, reply: &mut Reply) -> Result<(), Breakdown> {
        let (deadline, has_moves) = (Instant::now() + request.patience, request.board.perft(1) > 0);
        while reply.totals.is_empty() {
            let may_be_whole = !has_moves || self.prints_total.is_none() && !reply.is_empty();
            let wait = if may_be_whole { deadline.min(Instant::now() + QUIET) } else { deadline };
            match self.process.read(wait) {
                Ok(line) if reply.is_empty() && has_moves && is_refusal(&line) => {
                    return Err(Breakdown::nonsense(&self.process, &self.sent));
                }
                Ok(line) => reply.take(&line, request.board),
                Err(Silence::Late) if may_be_whole => break,
                Err(silence) => return Err(self.breakdown(silence, request.patience)),
            }
        }
        Ok(())
    }

    /// Hands `take` the lines before the answer.
    fn ask(
        &mut self,
        command: &str,
        answer: &str,
        patience: Duration,
        mut take: impl FnMut(&str),
    ) -> Result<(), Breakdown> {
        self.send(command);
        let deadline = Instant::now() + patience;
        loop {
            match self.process.read(deadline) {
                // A prompt may stand before it.
                Ok(line) if line.ends_with(answer) => return Ok(()),
                Ok(line) => take(&line),
                Err(silence) => return Err(self.breakdown(silence, patience)),
            }
        }
    }

    fn send(&mut self, command: &str) {
        self.process.send(command);
        self.sent.push(command.into());
    }

    fn breakdown(&self, silence: Silence, waited: Duration) -> Breakdown {
        Breakdown::of(silence, waited, &self.process, &self.sent)
    }
}

pub fn set_chess960(is_on: bool) -> String {
    format!("setoption name UCI_Chess960 value {is_on}")
}

/// An engine that does not know the command says so, or starts to search.
fn is_refusal(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    line.starts_with("bestmove") || line.contains(" score ") || line.contains("unknown command")
}
