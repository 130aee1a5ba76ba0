//! `backrank "genfens N seed S book None"`: random openings for OpenBench's data generation.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use backrank::{BackRank, Engine, Game, Limits, Position, Score};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::text_file;

const USAGE: &str = "write: genfens COUNT seed SEED book None|FILE";
const RANDOM_PLIES: std::ops::RangeInclusive<u32> = 4..=9;
/// Openings that a short search scores beyond this are drawn again.
const MAX_CENTIPAWNS: i32 = 250;
const SEARCH_NODES: u64 = 2_000;
/// A book that gives no playable opening in this many tries is refused.
const ATTEMPTS: usize = 1_000;

pub fn run(request: &str, out: &mut impl Write) -> Result<()> {
    // OpenBench adds a second argument, `quit`, and perhaps words meant for other engines.
    let words: Vec<&str> = request.split_whitespace().collect();
    let [count, "seed", seed, "book", book, ..] = words[..] else { bail!(USAGE) };
    let count: u64 = count.parse().context(USAGE)?;
    let mut rng = ChaCha8Rng::seed_from_u64(seed.parse().context(USAGE)?);
    let book = if book == "None" { Vec::new() } else { read_book(Path::new(book))? };
    let mut engine = Engine::new()?;
    for _ in 0..count {
        let mut openings = (0..ATTEMPTS).filter_map(|_| draw(&book, &mut rng));
        let opening = openings.find(|game| is_balanced(&mut engine, game));
        let opening = opening.context("the book leads to no balanced opening")?;
        writeln!(out, "info string genfens {}", opening.position())?;
    }
    Ok(())
}

fn read_book(path: &Path) -> Result<Vec<Position>> {
    // Whatever follows the four fields of EPD is of no use here.
    let book = text_file::parse_rows(path, |row, _| {
        let fields = row.split(';').next().unwrap_or_default().split_whitespace().take(4);
        Ok(Position::from_fen(&fields.collect::<Vec<_>>().join(" "))?)
    })?;
    ensure!(!book.is_empty(), "{} holds no position", path.display());
    Ok(book)
}

/// Random moves from a book position or, without a book, from a Double Chess960 start.
fn draw(book: &[Position], rng: &mut impl Rng) -> Option<Game> {
    let start = book.choose(rng).copied();
    let mut game = Game::new(start.unwrap_or_else(|| {
        Position::double_chess960(BackRank::random(rng), BackRank::random(rng))
    }));
    for _ in 0..rng.random_range(RANDOM_PLIES) {
        game.play(*game.position().legal_moves().choose(rng)?).ok()?;
    }
    game.outcome().is_none().then_some(game)
}

fn is_balanced(engine: &mut Engine, game: &Game) -> bool {
    let report = engine.search(game, Limits::nodes(SEARCH_NODES)).wait();
    matches!(report.best().score, Score::Centipawns(score) if score.abs() <= MAX_CENTIPAWNS)
}
