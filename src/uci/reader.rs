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

/// A command, and when its line arrived.
pub(super) struct Input {
    pub command: Command,
    pub arrived: Instant,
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
    let (arrived, line) = (Instant::now(), String::from_utf8_lossy(&bytes));
    let command = if bytes.len() > MAX_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        Command::refuse(&line, format!("the line is longer than {MAX_LINE} bytes"))
    } else {
        Command::parse(&line)
    };
    Ok(Some(Input { command, arrived }))
}
