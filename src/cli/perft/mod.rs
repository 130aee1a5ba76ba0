//! `backrank perft`: one count, its statistics, a whole suite checked, or another engine tested.

mod against;
mod counter;
mod line;
mod suite;
mod tables;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use backrank::{BackRank, CastlingStyle, Position};
use clap::value_parser;

use counter::Counter;
use line::{Line, Start};

/// Deeper counts would never finish.
const MAX_DEPTH: u32 = 64;
/// A year. Longer waits could overflow the clock.
const MAX_SECONDS: f64 = 365.0 * 86_400.0;

#[derive(clap::Args)]
pub struct Args {
    /// Plies to count
    #[arg(required_unless_present_any = ["suite", "against"], value_parser = value_parser!(u32).range(..=MAX_DEPTH as i64))]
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
    /// Write castling as king takes rook (e1h1); with --against, test Chess960 even if it is not offered
    #[arg(long, visible_alias = "king-takes-rook")]
    chess960: bool,
    /// Count captures, en passant, castlings, promotions, checks and mates at each depth
    #[arg(long, conflicts_with_all = ["suite", "hash"])]
    stats: bool,
    /// Threads to count on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The most megabytes in which to remember counts [default: none]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// Check every count in an EPD file with rows like `FEN ;D1 20 ;D2 400`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "position", "moves"])]
    suite: Option<PathBuf>,
    /// Skip the suite's counts above this
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    max_nodes: Option<u64>,
    /// Find where the move generator of this UCI engine or perftree script is wrong
    #[arg(long, value_name = "COMMAND", conflicts_with = "stats")]
    against: Option<String>,
    /// How long to look for a fault, such as 90 or 5m [default: 20]
    #[arg(long, value_name = "SECONDS", requires = "against", value_parser = parse_time)]
    time: Option<Duration>,
    /// How long the engine may take, beyond what its speed suggests, before it counts as hung
    #[arg(long, value_name = "SECONDS", requires = "against", value_parser = parse_time, default_value = "10")]
    timeout: Duration,
    /// The seed of the random games
    #[arg(long, value_name = "N", requires = "against", default_value_t = 0)]
    seed: u64,
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let with_unit = || text.parse().ok().map(|time: jiff::SignedDuration| time.as_secs_f64());
    let seconds =
        text.parse().ok().or_else(with_unit).ok_or("write seconds, or a time such as 5m")?;
    let is_in_range = seconds > 0.0 && seconds <= MAX_SECONDS;
    is_in_range
        .then(|| Duration::from_secs_f64(seconds))
        .ok_or("it must be above 0 and at most a year")
}

impl Args {
    fn names_positions(&self) -> bool {
        self.fen.is_some()
            || self.position.is_some()
            || !self.moves.is_empty()
            || self.suite.is_some()
    }

    fn line(&self) -> Result<Line> {
        let start = self.position.map_or_else(Position::default, BackRank::position);
        Line::parse(self.fen.unwrap_or(start.into()), &self.moves.join(" "))
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let (threads, hash) = (args.threads.into(), args.hash.filter(|&megabytes| megabytes > 0));
    if let Some(command) = &args.against {
        return against::run(command, args, &Counter::new(threads, hash)?, out);
    }
    if let Some(path) = &args.suite {
        ensure!(args.depth.is_none(), "a suite has its own depths; limit it with --max-nodes");
        let max_nodes = args.max_nodes.unwrap_or(u64::MAX);
        return tables::check_suite(&Counter::new(threads, hash)?, path, max_nodes, out);
    }
    let (position, depth) = (*args.line()?.end(), args.depth.unwrap_or_default());
    let hash = hash.map(|megabytes| megabytes.min(counter::useful_megabytes(&position, depth)));
    let counter = Counter::new(threads, hash)?;
    if args.stats {
        return tables::stats(&counter, &position, depth, out);
    }
    let style = if args.chess960 { CastlingStyle::KingTakesRook } else { CastlingStyle::Classical };
    tables::divide(&counter, &position, depth, style, out)
}
