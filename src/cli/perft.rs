//! `backrank perft`: one count, or a whole suite checked.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use backrank::Position;
use indicatif::{ProgressBar, ProgressStyle};

use super::suite::{self, MAX_DEPTH};

#[derive(clap::Args)]
pub struct Args {
    /// Plies to count
    #[arg(required_unless_present = "suite", value_parser = clap::value_parser!(u32).range(..=MAX_DEPTH as i64))]
    depth: Option<u32>,
    /// The position to count from [default: the classical start]
    #[arg(long)]
    fen: Option<Position>,
    /// Check every count in an EPD file with rows like `FEN ;D1 20 ;D2 400`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen"])]
    suite: Option<PathBuf>,
    /// Skip the suite's counts above this
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    max_nodes: Option<u64>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    match &args.suite {
        Some(path) => check_suite(path, args.max_nodes.unwrap_or(u64::MAX), out),
        None => divide(&args.fen.unwrap_or_default(), args.depth.unwrap_or_default(), out),
    }
}

fn divide(position: &Position, depth: u32, out: &mut impl Write) -> Result<()> {
    let mut total = u64::from(depth == 0);
    for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let leaves = position.play(mv)?.perft(depth - 1);
        writeln!(out, "{}: {leaves}", mv.uci(backrank::CastlingStyle::Classical))?;
        total += leaves;
    }
    Ok(writeln!(out, "\nNodes searched: {total}")?)
}

fn check_suite(path: &Path, max_nodes: u64, out: &mut impl Write) -> Result<()> {
    let name = || path.display().to_string();
    let mut counts = suite::read(path)?;
    let listed = counts.len();
    counts.retain(|count| count.leaves <= max_nodes);
    ensure!(!counts.is_empty(), "{}: no count to check", name());

    let work = counts.iter().map(|count| count.leaves).fold(0, u64::saturating_add);
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    let bar = ProgressBar::new(work).with_style(style);
    let mut failed = 0;
    for &suite::Count { line, position, depth, leaves } in &counts {
        let found = position.perft(depth);
        if found != leaves {
            failed += 1;
            bar.suspend(|| {
                writeln!(out, "line {line}: depth {depth} gives {found}, not {leaves}")
            })?;
        }
        bar.inc(leaves);
    }
    bar.finish_and_clear();
    let (passed, skipped) = (counts.len() - failed, listed - counts.len());
    writeln!(out, "{passed} passed, {failed} failed, {skipped} skipped")?;
    ensure!(failed == 0, "{}: some counts do not match", name());
    Ok(())
}
