//! Reading commands on a thread of their own, so that a search never waits for input.

use std::io::{self, BufRead, BufReader, Read};
use std::thread;
use std::time::Instant;

use crossbeam_channel::{Receiver, bounded};

use super::command::Command;

/// The longest line, in bytes: room for well over 100,000 plies.
pub(super) const MAX_LINE: usize = 1 << 20;
/// Commands that may be read ahead of the controller.
const READ_AHEAD: usize = 16;

/// A line, and when it arrived.
pub(super) struct Input {
    pub line: Vec<u8>,
    pub arrived: Instant,
}

impl Input {
    pub fn command(&self) -> Command {
        let text = String::from_utf8_lossy(&self.line);
        if is_overlong(&self.line) {
            Command::refuse(&text, format!("the line is longer than {MAX_LINE} bytes"))
        } else {
            Command::parse(&text)
        }
    }
}

/// The channel closes when the input ends or fails.
pub(super) fn spawn(input: impl Read + Send + 'static) -> io::Result<Receiver<Input>> {
    let (sender, receiver) = bounded(READ_AHEAD);
    let mut input = BufReader::new(input);
    thread::Builder::new().name("reader".into()).spawn(move || {
        while let Ok(Some(line)) = read(&mut input)
            && sender.send(line).is_ok()
        {}
    })?;
    Ok(receiver)
}

fn read(input: &mut impl BufRead) -> io::Result<Option<Input>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let arrived = Instant::now();
    if is_overlong(&bytes) {
        input.skip_until(b'\n')?;
    }
    Ok(Some(Input { line: bytes, arrived }))
}

fn is_overlong(line: &[u8]) -> bool {
    line.len() > MAX_LINE && !line.ends_with(b"\n")
}
