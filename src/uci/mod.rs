//! The Universal Chess Interface, over any reader and writer.

mod backlog;
mod command;
mod controller;
mod go;
mod options;
mod output;
mod reader;
mod session;

use std::io::{self, Read, Write};

/// Speaks UCI until `quit`, or until the input has ended and its searches have finished.
///
/// The input is read on a thread of its own, which ends when the input does.
/// Fails only if the output does, or if the engine cannot be started.
///
/// ```
/// let mut output = Vec::new();
/// backrank::uci::run("position frc 0\ngo perft 2\n".as_bytes(), &mut output)?;
/// assert!(String::from_utf8_lossy(&output).contains("Nodes searched: 400"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn run(input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
    let session = session::Session::new(output).map_err(io::Error::other)?;
    controller::Controller::new(session).run(&reader::spawn(input)?)
}

/// Reads a line as far as that goes without acting on it, for the fuzzer.
#[cfg(feature = "internals")]
pub(crate) fn rehearse(line: &str) {
    use command::Command;
    match Command::parse(line) {
        Command::Go(mut go) => drop(go.resolve(&crate::Position::default())),
        Command::Position(Ok(game)) => drop((game.outcome(), game.pgn(&[]))),
        Command::Position(Err(cause)) | Command::Invalid(cause) => drop(output::message(&cause)),
        _ => {}
    }
}
