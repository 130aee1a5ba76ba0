//! The command line.

mod bench;
mod briefing;
mod effort;
mod genfens;
mod perft;
#[cfg(feature = "play")]
mod play;
mod position;
mod review;
mod system;
mod text_file;

use std::io;

use anyhow::{Result, bail};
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
    /// Play Chess960 in your browser
    #[cfg(feature = "play")]
    Play(play::Args),
    /// Show a Chess960 start position, or study it
    Position(position::Args),
    /// Find and explain the mistakes in the games of a PGN file
    Review(review::Args),
    /// Count move sequences, or check a suite of counts
    Perft(Box<perft::Args>),
    /// Search a fixed set of positions, and print the node count and the speed
    Bench(bench::Args),
    /// Print the table of search parameters that OpenBench's SPSA takes
    #[cfg(feature = "tune")]
    Spsa,
    /// OpenBench passes `genfens N seed S book None` as one argument
    #[command(external_subcommand)]
    Other(Vec<String>),
}

pub fn run() -> Result<()> {
    let mut out = io::stdout().lock();
    match Cli::parse().command {
        None => Ok(backrank::uci::run(io::stdin(), out)?),
        #[cfg(feature = "play")]
        Some(Command::Play(args)) => play::run(args, &mut out),
        Some(Command::Position(args)) => position::run(&args, &mut out),
        Some(Command::Review(args)) => review::run(&args, &mut out),
        Some(Command::Perft(args)) => perft::run(&args, &mut out),
        Some(Command::Bench(args)) => bench::run(&args, &mut out),
        #[cfg(feature = "tune")]
        Some(Command::Spsa) => Ok(backrank::uci::run("spsa".as_bytes(), out)?),
        Some(Command::Other(args)) => match args.join(" ").split_once(' ') {
            Some(("genfens", request)) => genfens::run(request, &mut out),
            _ => bail!("unknown command '{}'; try --help", args[0]),
        },
    }
}
