//! The protocol on threads: one reads, so that a search never waits for input, and the engine's search.

use std::io::{self, BufReader, Read, Write};
use std::thread;
use std::time::Instant;

use crossbeam_channel::{Receiver, at, bounded, never, select};

use super::controller::{Appetite, Controller, Message};
use super::reader::{self, Input};
use super::session::Session;
use crate::engine::Engine;

/// Commands that may be read ahead of the controller.
const READ_AHEAD: usize = 16;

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
    let session = Engine::new().and_then(|engine| Session::new(engine, output));
    let mut controller = Controller::new(session.map_err(io::Error::other)?);
    let lines = spawn_reader(input)?;
    while !controller.is_done() {
        let (lines, alarm) = match controller.appetite() {
            Appetite::Now => (lines.clone(), never()),
            Appetite::From(moment) => (never(), at(moment)),
            Appetite::None => (never(), never()),
        };
        let (events, counts) = controller.sources();
        select! {
            recv(lines) -> line => controller.take(Message::Input(line.ok()))?,
            recv(events) -> event => controller.take(Message::Search(event.ok()))?,
            recv(counts) -> count => controller.take(Message::Count(count.ok()))?,
            recv(alarm) -> _ => {}
        }
    }
    Ok(())
}

/// The channel closes when the input ends or fails.
fn spawn_reader(input: impl Read + Send + 'static) -> io::Result<Receiver<Input>> {
    let (sender, receiver) = bounded(READ_AHEAD);
    let mut input = BufReader::new(input);
    thread::Builder::new().name("reader".into()).spawn(move || {
        while let Ok(Some(line)) = reader::read(&mut input, Instant::now)
            && sender.send(line).is_ok()
        {}
    })?;
    Ok(receiver)
}
