//! `backrank "genfens N seed S book None"`: random openings for OpenBench's data generation.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use backrank::{Engine, Game, Limits, Position, Score};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::text_file::{self, Limit};

const USAGE: &str = "write: genfens COUNT seed SEED book None|FILE";
const RANDOM_PLIES: std::ops::RangeInclusive<u32> = 4..=9;
/// Openings that a short search scores beyond this are drawn again.
const MAX_CENTIPAWNS: i32 = 250;
const SEARCH_NODES: u64 = 2_000;
/// A book that gives no playable opening in this many tries is refused.
const ATTEMPTS: usize = 1_000;
/// Of a larger book, a random sample of this many positions is kept.
const BOOK_SAMPLE: usize = 50_000;
const BOOK_LIMIT: Limit = Limit { megabytes: 512, lines: 8_000_000 };

pub fn run(request: &str, out: &mut impl Write) -> Result<()> {
    let (numbers, rest) = request.split_once(" book ").context(USAGE)?;
    let words: Vec<&str> = numbers.split_whitespace().collect();
    let [count, "seed", seed] = words[..] else { bail!(USAGE) };
    let count: u64 = count.parse().context(USAGE)?;
    let mut rng = ChaCha8Rng::seed_from_u64(seed.parse().context(USAGE)?);
    let book = match book_path(rest.trim()) {
        // OpenBench referees these games as classical chess.
        "None" => vec![Position::default()],
        path => sample_book(Path::new(path), &mut rng)?,
    };
    let mut engine = Engine::new()?;
    for _ in 0..count {
        let mut openings = (0..ATTEMPTS).filter_map(|_| draw(&book, &mut rng));
        let opening = openings.find(|game| is_balanced(&mut engine, game));
        let opening = opening.context("the book leads to no balanced opening")?;
        writeln!(out, "info string genfens {}", opening.position())?;
    }
    Ok(())
}

/// OpenBench does not quote the path, and follows it with `quit` and perhaps words meant for other
/// engines. So the path is the longest run of words that names a file, or else the first word.
fn book_path(text: &str) -> &str {
    let ends = text.match_indices(' ').map(|(end, _)| end).chain([text.len()]);
    let mut runs = ends.map(|end| text[..end].trim_matches('"'));
    let first = runs.next().unwrap_or_default();
    runs.rfind(|path| Path::new(path).is_file()).unwrap_or(first)
}

fn sample_book(path: &Path, rng: &mut impl Rng) -> Result<Vec<Position>> {
    let (mut sample, mut rows) = (Vec::new(), 0);
    text_file::for_each_row(path, BOOK_LIMIT, |row, _| {
        // Whatever follows the four fields of EPD is of no use here.
        let fields = row.split(';').next().unwrap_or_default().split_whitespace().take(4);
        let position = Position::from_fen(&fields.collect::<Vec<_>>().join(" "))?;
        rows += 1;
        if sample.len() < BOOK_SAMPLE {
            sample.push(position);
        } else if let Some(place) = sample.get_mut(rng.random_range(0..rows)) {
            *place = position;
        }
        Ok(())
    })?;
    ensure!(!sample.is_empty(), "{} holds no position", path.display());
    Ok(sample)
}

/// Random moves from a book position.
fn draw(book: &[Position], rng: &mut impl Rng) -> Option<Game> {
    let mut game = Game::new(*book.choose(rng)?);
    for _ in 0..rng.random_range(RANDOM_PLIES) {
        game.play(*game.position().legal_moves().choose(rng)?).ok()?;
    }
    game.outcome().is_none().then_some(game)
}

fn is_balanced(engine: &mut Engine, game: &Game) -> bool {
    let report = engine.search(game, Limits::nodes(SEARCH_NODES)).wait();
    matches!(report.best().score, Score::Centipawns(score) if score.abs() <= MAX_CENTIPAWNS)
}
