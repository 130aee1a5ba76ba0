//! `backrank perft`: one count, its statistics, or a whole suite checked.

mod counter;
mod line;
mod suite;
mod tables;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use backrank::{BackRank, CastlingStyle, Position};
use clap::value_parser;

use counter::Counter;
use line::{Line, Start};

/// Deeper counts would never finish.
const MAX_DEPTH: u32 = 64;

#[derive(clap::Args)]
pub struct Args {
    /// Plies to count
    #[arg(required_unless_present = "suite", value_parser = value_parser!(u32).range(..=MAX_DEPTH as i64))]
    depth: Option<u32>,
    /// The position to count from [default: the classical start]
    #[arg(long)]
    fen: Option<Start>,
    /// A Chess960 start to count from: a number from 0 to 959, or a back rank such as BBQNNRKR
    #[arg(long, value_name = "N", conflicts_with = "fen", allow_negative_numbers = true)]
    position: Option<BackRank>,
    /// Moves to play first, in UCI notation or SAN
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
    /// Write castling as king takes rook (e1h1)
    #[arg(long, visible_alias = "king-takes-rook")]
    chess960: bool,
    /// Count captures, en passant, castlings, promotions, checks and mates at each depth
    #[arg(long, conflicts_with_all = ["suite", "hash"])]
    stats: bool,
    /// Threads to count on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Megabytes in which to remember counts [default: none]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// Check every count in an EPD file with rows like `FEN ;D1 20 ;D2 400`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen", "position", "moves"])]
    suite: Option<PathBuf>,
    /// Skip the suite's counts above this
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    max_nodes: Option<u64>,
}

impl Args {
    fn line(&self) -> Result<Line> {
        let start = self.position.map_or_else(Position::default, BackRank::position);
        Line::parse(self.fen.unwrap_or(start.into()), &self.moves.join(" "))
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let counter = Counter::new(args.threads.into(), args.hash.filter(|&megabytes| megabytes > 0))?;
    if let Some(path) = &args.suite {
        return tables::check_suite(&counter, path, args.max_nodes.unwrap_or(u64::MAX), out);
    }
    let (position, depth) = (args.line()?.end(), args.depth.unwrap_or_default());
    if args.stats {
        return tables::stats(&counter, &position, depth, out);
    }
    let style = if args.chess960 { CastlingStyle::KingTakesRook } else { CastlingStyle::Classical };
    tables::divide(&counter, &position, depth, style, out)
}
