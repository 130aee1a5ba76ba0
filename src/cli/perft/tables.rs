//! Our own counts: by first move, by kind of last move, or beside those of a suite.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use backrank::{CastlingStyle, Position};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::counter::{Counter, TOO_LARGE};
use super::suite;

pub fn divide(
    counter: &Counter,
    position: &Position,
    depth: u32,
    style: CastlingStyle,
    out: &mut impl Write,
) -> Result<()> {
    let (moves, progress) = (position.legal_moves(), Progress::new()?);
    let mut total = u64::from(depth == 0);
    for &mv in moves.iter().filter(|_| depth > 0) {
        let advance = |share| progress.advance(share / moves.len() as f64);
        let leaves = counter.leaves(&position.play(mv)?, depth - 1, advance)?;
        total = total.checked_add(leaves).context(TOO_LARGE)?;
        progress.bar.suspend(|| writeln!(out, "{}: {leaves}", mv.uci(style)))?;
    }
    progress.bar.suspend(|| writeln!(out, "\nNodes searched: {total}"))?;
    progress.finish(total);
    Ok(())
}

pub fn stats(
    counter: &Counter,
    position: &Position,
    depth: u32,
    out: &mut impl Write,
) -> Result<()> {
    let row = |depth: &str, cells: [String; 7]| {
        let cells = cells.iter().zip([13, 12, 10, 10, 10, 11, 9]);
        cells.fold(format!("{depth:>5}"), |row, (cell, width)| format!("{row} {cell:>width$}"))
    };
    let titles = ["Nodes", "Captures", "E.p.", "Castlings", "Promotions", "Checks", "Mates"];
    writeln!(out, "{}", row("Depth", titles.map(String::from)))?;
    let (progress, mut total) = (Progress::new()?, 0);
    for level in depth.min(1)..=depth {
        // Beside the last level, all the others take no time.
        let advance = |share| progress.advance(if level == depth { share } else { 0.0 });
        let found = counter.stats(position, level, advance);
        let cells = [
            found.nodes,
            found.captures,
            found.en_passant,
            found.castlings,
            found.promotions,
            found.checks,
            found.mates,
        ];
        let text = row(&level.to_string(), cells.map(|cell| cell.to_string()));
        progress.bar.suspend(|| writeln!(out, "{text}"))?;
        total += found.nodes;
    }
    progress.finish(total);
    Ok(())
}

pub fn check_suite(
    counter: &Counter,
    path: &Path,
    max_nodes: u64,
    out: &mut impl Write,
) -> Result<()> {
    let name = path.display();
    let mut counts = suite::read(path)?;
    let listed = counts.len();
    counts.retain(|count| count.leaves <= max_nodes);
    ensure!(!counts.is_empty(), "{name}: no count to check");

    let work: f64 = counts.iter().map(|count| count.leaves as f64).sum();
    let (progress, mut failed) = (Progress::new()?, 0);
    for &suite::Count { line, start, depth, leaves } in &counts {
        let advance = |share| progress.advance(share * leaves as f64 / work);
        let found = counter.leaves(&start.position, depth, advance);
        let found = found.with_context(|| format!("{name}, line {line}"))?;
        if found != leaves {
            failed += 1;
            progress.bar.suspend(|| {
                writeln!(out, "line {line}: depth {depth} gives {found}, not {leaves}")
            })?;
        }
    }
    drop(progress);
    let (passed, skipped) = (counts.len() - failed, listed - counts.len());
    writeln!(out, "{passed} passed, {failed} failed, {skipped} skipped")?;
    ensure!(failed == 0, "{name}: some counts do not match");
    Ok(())
}

/// A bar on standard error, which only a terminal shows.
struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    const STEPS: u64 = 1 << 40;

    fn new() -> Result<Progress> {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
        let bar = ProgressBar::new(Progress::STEPS).with_style(style);
        Ok(Progress { bar: bar.with_finish(ProgressFinish::AndClear), started: Instant::now() })
    }

    fn advance(&self, share: f64) {
        self.bar.inc((share * Progress::STEPS as f64) as u64);
    }

    fn finish(self, nodes: u64) {
        self.bar.finish_and_clear();
        let seconds = self.started.elapsed().as_secs_f64();
        eprintln!("{seconds:.3} s, {:.1} million nodes a second", nodes as f64 / seconds / 1e6);
    }
}
