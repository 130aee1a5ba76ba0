//! The Universal Chess Interface, over any reader and writer.

mod backlog;
mod command;
mod controller;
mod go;
mod options;
mod output;
#[cfg_attr(target_os = "unknown", path = "platform/bare.rs")]
#[cfg_attr(not(target_os = "unknown"), path = "platform/system.rs")]
mod platform;
#[cfg(target_os = "unknown")]
mod polling;
mod reader;
mod session;
#[cfg(not(target_os = "unknown"))]
mod threads;

#[cfg(target_os = "unknown")]
#[doc(hidden)]
pub use polling::{Source, run_polling};
#[cfg(not(target_os = "unknown"))]
pub use threads::run;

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
