//! Lines of input, within a bounded length.

use std::io::{self, BufRead, Read};

use super::command::Command;
use super::platform::Moment;

/// The longest line, in bytes: room for well over 100,000 plies.
pub(super) const MAX_LINE: usize = 1 << 20;

/// A line, and when it arrived.
pub(super) struct Input {
    pub line: Vec<u8>,
    pub arrived: Moment,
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

pub(super) fn read(
    input: &mut impl BufRead,
    now: impl Fn() -> Moment,
) -> io::Result<Option<Input>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let arrived = now();
    if is_overlong(&bytes) {
        input.skip_until(b'\n')?;
    }
    Ok(Some(Input { line: bytes, arrived }))
}

fn is_overlong(line: &[u8]) -> bool {
    line.len() > MAX_LINE && !line.ends_with(b"\n")
}
