//! `backrank bench`: a node count that identifies the search, and its speed.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use backrank::{Engine, Game, Limits, VectorLevel};

/// Openings, middlegames and endings from the engine's own games.
const POSITIONS: &str = include_str!("bench.epd");

#[derive(clap::Args)]
pub struct Args {
    /// Use these instructions instead of the best available: baseline, sse4.2, avx2, avx512 or neon
    #[arg(long, value_name = "LEVEL")]
    simd: Option<VectorLevel>,
    /// Plies to search in each position
    #[arg(long, default_value_t = 14)]
    depth: u32,
    /// Threads to search with; more than one makes the node count vary
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let mut engine = Engine::new()?;
    engine.set_threads(args.threads)?;
    args.simd.map(|level| engine.set_vector_level(level)).transpose()?;
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for fen in POSITIONS.lines() {
        engine.new_game();
        let report = engine.search(&Game::new(fen.parse()?), Limits::depth(args.depth)).wait();
        writeln!(out, "{:>9}  {fen}", report.nodes)?;
        nodes += report.nodes;
        time += report.time;
    }
    Ok(writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64())?)
}
