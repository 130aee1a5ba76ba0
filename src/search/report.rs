//! What a search tells its caller.

use std::time::Duration;

use super::{Bound, Score};
use crate::chess::Move;

/// The expected results of a thousand games, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wdl {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

/// A line of best play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// What the line is worth.
    pub score: Score,
    /// Whether that score is exact.
    pub bound: Bound,
    /// The chances that it stands for.
    pub wdl: Wdl,
    /// Its moves, legal in turn; none if there is no move to make.
    pub moves: Vec<Move>,
    /// The score in the search's own units.
    pub(crate) value: i32,
}

/// The state of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The plies searched.
    pub depth: u32,
    /// The longest line followed.
    pub selective_depth: u32,
    /// The best lines, best first. There is always at least one.
    pub variations: Vec<Variation>,
    /// Positions visited by all threads.
    pub nodes: u64,
    /// Positions found in tablebases.
    pub tablebase_hits: u64,
    /// Thousandths of the hash table that this search has filled.
    pub hash_permille: u32,
    /// Time since the search was asked for.
    pub time: Duration,
}

impl Report {
    /// The best line.
    pub fn best(&self) -> &Variation {
        &self.variations[0]
    }

    /// The move to play, unless there is no legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.best().moves.first().copied()
    }

    /// The reply that the engine expects.
    pub fn ponder_move(&self) -> Option<Move> {
        self.best().moves.get(1).copied()
    }

    /// The speed so far.
    pub fn nodes_per_second(&self) -> u64 {
        per_second(self.nodes, self.time)
    }
}

/// A sign of life from a search that has had no other news for a while.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pulse {
    /// The iteration that is running.
    pub depth: u32,
    /// The root move that is being searched, and its place in the order, from 1.
    pub current_move: Option<(Move, u32)>,
    /// Positions visited by all threads.
    pub nodes: u64,
    /// Positions found in tablebases.
    pub tablebase_hits: u64,
    /// Thousandths of the hash table that this search has filled.
    pub hash_permille: u32,
    /// Time since the search was asked for.
    pub time: Duration,
}

impl Pulse {
    /// The speed so far.
    pub fn nodes_per_second(&self) -> u64 {
        per_second(self.nodes, self.time)
    }
}

/// News from a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// An iteration has ended.
    Progress(Report),
    /// The search has ended. This comes exactly once, and last.
    Finished(Report),
    /// The best line's score has jumped within an iteration, and is known only as a bound.
    /// None comes in a search's first second.
    Swing(Report),
    /// A sign of life, so that there is some event at least once a second.
    Pulse(Pulse),
}

fn per_second(count: u64, time: Duration) -> u64 {
    (u128::from(count) * 1_000_000 / time.as_micros().max(1)) as u64
}
