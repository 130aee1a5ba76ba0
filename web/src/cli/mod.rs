//! `npx backrank`. Its `position` is the native program's own source.

#[path = "../../../src/cli/briefing.rs"]
mod briefing;
#[path = "../../../src/cli/effort.rs"]
mod effort;
#[path = "../../../src/cli/position.rs"]
mod position;
mod system;

use std::io::Write;

use anyhow::{Result, anyhow};
use clap::{Parser, Subcommand};
use wasm_bindgen::prelude::*;

use crate::host::{self, RangeError};
use crate::uci::{self, Streams};

/// A chess engine made for Chess960. Without a command, it speaks UCI.
#[derive(Parser)]
#[command(name = "backrank", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show a Chess960 start position, or study it
    Position(position::Args),
}

/// Throws the message for standard error.
#[wasm_bindgen(js_name = runProgram)]
pub fn run_program(arguments: Vec<String>, streams: &Streams) -> Result<(), RangeError> {
    run(arguments, streams).map_err(host::refusal)
}

fn run(arguments: Vec<String>, mut streams: &Streams) -> Result<()> {
    let outcome = match Cli::try_parse_from(["backrank".into()].into_iter().chain(arguments)) {
        Ok(Cli { command: None }) => uci::run(streams).map_err(Into::into),
        Ok(Cli { command: Some(Command::Position(args)) }) => position::run(&args, &mut streams),
        Err(usage) if usage.use_stderr() => return Err(anyhow!("{usage}")),
        Err(help) => write!(streams, "{help}").map_err(Into::into),
    };
    outcome.map_err(|cause: anyhow::Error| anyhow!("error: {cause:#}\n"))
}
