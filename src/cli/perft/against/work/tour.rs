//! The positions that we choose ourselves: the suites' traps first, then random games mixed with
//! all the suites, without end.

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::novelty::{Coverage, Features};
use super::{games, variants};
use crate::cli::perft::against::query::{Query, needs_chess960};
use crate::cli::perft::line::{Line, Start};
use crate::cli::perft::suite;

const TRAPS: [&str; 3] = [
    include_str!("../../../../../perft-suites/classical.epd"),
    include_str!("../../../../../perft-suites/rules.epd"),
    include_str!("../../../../../perft-suites/castling.epd"),
];
const OTHER_SUITES: [&str; 2] = [
    include_str!("../../../../../perft-suites/double960.epd"),
    include_str!("../../../../../perft-suites/starts.epd"),
];

pub struct Tour {
    traps: Vec<Start>,
    /// Each is asked once, between the games.
    variants: Vec<Start>,
    /// Empty without Chess960.
    others: Vec<Start>,
    rng: ChaCha8Rng,
    coverage: Coverage,
    /// How many games are played to choose one position.
    games: usize,
    stops: usize,
}

impl Tour {
    pub fn new(seed: u64, chess960: bool, games: usize) -> Result<Tour> {
        let mut traps = suite::starts(&TRAPS.concat())?;
        traps.retain(|start| chess960 || !needs_chess960(&start.position));
        let others = if chess960 { suite::starts(&OTHER_SUITES.concat())? } else { Vec::new() };
        let mut variants = if chess960 { variants::every_castling() } else { Vec::new() };
        variants.extend(traps.iter().flat_map(variants::mirror_images));
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Ok(Tour { traps, variants, others, rng, coverage: Coverage::default(), games, stops: 0 })
    }

    /// The next position, at depth 1.
    pub fn next_stop(&mut self) -> Query {
        let stop = self.stops;
        self.stops += 1;
        let listed = match stop % 5 {
            _ if stop < self.traps.len() => self.traps.get(stop).copied(),
            0..3 if !self.variants.is_empty() => self.variants.pop(),
            0 => self.traps.choose(&mut self.rng).copied(),
            1 => self.others.get(stop / 5 % self.others.len().max(1)).copied(),
            _ => None,
        };
        let query = match listed {
            Some(start) => Query::new(start.into(), 1),
            None => self.most_novel(),
        };
        self.coverage.record(&Features::of(&query.line));
        query
    }

    fn most_novel(&mut self) -> Query {
        let chess960 = !self.others.is_empty() && self.rng.random_bool(0.6);
        let mut best = (f64::MIN, Line::from(self.traps[0]));
        for _ in 0..self.games {
            let (start, plies) = self.opening(chess960);
            let mut game = Some(Line::from(start));
            while let Some(line) = game.filter(|line| line.moves().len() <= plies) {
                // A fault at the end of a short line is easier to narrow down.
                let novelty =
                    self.coverage.novelty(&Features::of(&line)) / (20 + line.moves().len()) as f64;
                if novelty > best.0 {
                    best = (novelty, line.clone());
                }
                game = games::next_move(&mut self.rng, &line).and_then(|mv| line.then(mv));
            }
        }
        Query { line: best.1, depth: 1, chess960 }
    }

    fn opening(&mut self, chess960: bool) -> (Start, usize) {
        const PLIES_FROM_A_TRAP: usize = 12;
        let images = self
            .traps
            .choose(&mut self.rng)
            .map(|trap| [vec![*trap], variants::mirror_images(trap)].concat());
        match images.unwrap_or_default().choose(&mut self.rng) {
            Some(&trap)
                if (chess960 || !needs_chess960(&trap.position)) && self.rng.random_bool(0.2) =>
            {
                (trap, PLIES_FROM_A_TRAP)
            }
            _ => {
                // Classical starts are Chess960 too, and the option must not spoil them.
                let is_shuffled = chess960 && self.rng.random_bool(0.9);
                games::opening(&mut self.rng, is_shuffled)
            }
        }
    }
}
