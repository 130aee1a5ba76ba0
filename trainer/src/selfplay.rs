//! One game of the engine against itself, and the positions worth learning from it.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use backrank::internals::{self, Job, Network, Params, Searcher, Signals, Table};
use backrank::{BackRank, Color, Game, Limits, Move, Position};
use bulletformat::ChessBoard;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::record;

/// Small enough to stay in the processor's cache.
const TABLE_MEGABYTES: usize = 1;
/// A search that explodes is cut off at this multiple of its soft limit.
const HARD_LIMIT_FACTOR: u64 = 8;
const RANDOM_PLIES: std::ops::RangeInclusive<u32> = 2..=9;
/// The share of games that go on to the end; without them nothing teaches how to mate.
const PLAYED_OUT_SHARE: f64 = 0.2;
/// An opening that is this lopsided teaches little.
const OPENING_LIMIT: i32 = 700;
const WON_SCORE: i32 = 1400;
const WON_PLIES: usize = 4;
const DRAWN_SCORE: i32 = 12;
const DRAWN_PLIES: usize = 12;
const DRAWN_FROM_PLY: usize = 70;
/// Positions after this many reversible plies repeat what earlier ones taught.
const SHUFFLING_PLIES: u32 = 40;

/// A searcher with a table of its own.
pub struct Player {
    pub params: Params,
    searcher: Searcher,
    table: Arc<Table>,
    network: Arc<Network>,
}

impl Player {
    pub fn new(network: Arc<Network>) -> Result<Player> {
        let table = Arc::new(Table::new(TABLE_MEGABYTES)?);
        Ok(Player { params: Params::DEFAULT, searcher: Searcher::default(), table, network })
    }

    pub fn new_game(&mut self) {
        self.searcher.clear();
        self.table.clear(0, 1);
    }

    /// The best move of an unfinished game, and its score for White.
    pub fn think(&mut self, game: &Game, limits: Limits, soft_nodes: Option<u64>) -> (Move, i32) {
        let signals = Arc::new(Signals::new(Instant::now()));
        let mut job = Job::new(game, limits, Arc::clone(&self.table), signals);
        job.network = Arc::clone(&self.network);
        (job.params, job.soft_nodes) = (self.params, soft_nodes);
        let verdict = self.searcher.run(&job, 0, &mut |_| {});
        let sign = if game.position().turn() == Color::White { 1 } else { -1 };
        (verdict.best().moves[0], sign * verdict.best().score)
    }

    fn choose(&mut self, game: &Game, nodes: u64) -> (Move, i32) {
        self.think(game, Limits::nodes(nodes.saturating_mul(HARD_LIMIT_FACTOR)), Some(nodes))
    }

    /// A random opening that either side could still win.
    #[cfg(feature = "tune")]
    pub fn level_opening(&mut self, rng: &mut impl Rng) -> Game {
        const LIMIT: i32 = 150;
        const NODES: u64 = 1000;
        loop {
            let game = random_opening(rng);
            if game.outcome().is_none() && self.choose(&game, NODES).1.abs() <= LIMIT {
                return game;
            }
        }
    }

    /// Plays a game and returns its quiet positions, in order, with score and result.
    pub fn record_game(&mut self, nodes: u64, rng: &mut impl Rng) -> Vec<ChessBoard> {
        self.new_game();
        let mut game = random_opening(rng);
        let plays_out = rng.random_bool(PLAYED_OUT_SHARE);
        let (mut scores, mut kept) = (Vec::new(), Vec::new());
        let result = loop {
            if let Some(result) = result(&game).or(adjudicate(&scores).filter(|_| !plays_out)) {
                break result;
            }
            let (mv, score) = self.choose(&game, nodes);
            if scores.is_empty() && score.abs() > OPENING_LIMIT {
                return Vec::new();
            }
            if is_worth_learning(game.position(), mv, score) {
                kept.push((*game.position(), game.moves().len(), score));
            }
            scores.push(score);
            game.play(mv).expect("the search gives legal moves");
        };
        let records = kept.iter().enumerate().map(|(index, (position, ply, score))| {
            let mut record = record::new(position, *score, result);
            record::set_place(&mut record, *ply as u16, index + 1 == kept.len());
            record
        });
        records.collect()
    }
}

/// Mostly Double Chess960, whose variety teaches the most, and then a few random moves.
pub fn random_opening(rng: &mut impl Rng) -> Game {
    let mut game = Game::new(match rng.random_range(0..10) {
        0 => Position::default(),
        1..=3 => BackRank::random(rng).position(),
        _ => Position::double_chess960(BackRank::random(rng), BackRank::random(rng)),
    });
    for _ in 0..rng.random_range(RANDOM_PLIES) {
        if let Some(&mv) = game.position().legal_moves().choose(rng) {
            game.play(mv).expect("a listed move is legal");
        }
    }
    game
}

/// White's points, if the rules have ended the game.
pub fn result(game: &Game) -> Option<f32> {
    game.outcome().map(|outcome| match outcome.winner() {
        Some(Color::White) => 1.0,
        Some(Color::Black) => 0.0,
        None => 0.5,
    })
}

/// White's points, if White's scores so far leave no doubt.
pub fn adjudicate(scores: &[i32]) -> Option<f32> {
    let last = scores.last_chunk::<WON_PLIES>()?;
    if last.iter().all(|&score| score >= WON_SCORE) {
        return Some(1.0);
    }
    if last.iter().all(|&score| score <= -WON_SCORE) {
        return Some(0.0);
    }
    let is_level = scores.last_chunk::<DRAWN_PLIES>()?.iter().all(|s| s.abs() <= DRAWN_SCORE);
    (is_level && scores.len() >= DRAWN_FROM_PLY).then_some(0.5)
}

/// The network is only ever trusted in quiet positions, so it learns from no others.
fn is_worth_learning(position: &Position, best: Move, score: i32) -> bool {
    !position.is_check()
        && !internals::is_noisy(position, best)
        && !internals::is_decisive(score)
        && position.halfmove_clock() <= SHUFFLING_PLIES
}
