//! Asking for counts as perftree does: one run of `SCRIPT DEPTH FEN [MOVES]` for each.

use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::Result;
use backrank::Position;

use super::breakdown::Breakdown;
use super::process::{Process, Silence};
use super::reply::Reply;

pub fn count(words: &[String], board: &Position, patience: Duration) -> Result<Reply> {
    let (mut process, mut reply) = (Process::start(words, Stdio::null())?, Reply::default());
    let (deadline, sent) = (Instant::now() + patience, [quoted(words)]);
    loop {
        match process.read(deadline) {
            Ok(line) => reply.take(&line, board),
            Err(Silence::Ended(status)) if status.success() => break,
            Err(silence) => Err(Breakdown::of(silence, patience, &process, &sent))?,
        }
    }
    if reply.is_empty() && board.perft(1) > 0 {
        Err(Breakdown::nonsense(&process, &sent))?;
    }
    Ok(reply)
}

/// The command as one would type it, in any shell.
pub fn quoted(words: &[String]) -> String {
    let quote =
        |word: &String| if word.contains(' ') { format!("\"{word}\"") } else { word.clone() };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}
