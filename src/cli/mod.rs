//! The command line.

mod bench;
mod perft;
mod position;
mod suite;
mod text_file;

use std::io;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// A chess engine made for Chess960. Without a command, it speaks UCI.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show a Chess960 start position
    Position(position::Args),
    /// Count move sequences, or check a suite of counts
    Perft(perft::Args),
    /// Search a fixed set of positions, and print the node count and the speed
    Bench(bench::Args),
}

pub fn run() -> Result<()> {
    let mut out = io::stdout().lock();
    match Cli::parse().command {
        None => Ok(backrank::uci::run(io::stdin(), out)?),
        Some(Command::Position(args)) => position::run(&args, &mut out),
        Some(Command::Perft(args)) => perft::run(&args, &mut out),
        Some(Command::Bench(args)) => bench::run(&args, &mut out),
    }
}
