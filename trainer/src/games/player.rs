//! One side of a game: a searcher, and its clock.

use std::sync::Arc;
use std::time::Duration;
#[cfg(not(unix))]
use std::time::Instant as Moment;

use anyhow::Result;
use backrank::internals::{self, Network};
use backrank::{Color, Game, Host, Limits, Move, Position, Searcher};
#[cfg(unix)]
use cpu_time::ThreadTime as Moment;

/// A search that explodes is cut off at this multiple of its soft limit.
const HARD_LIMIT_FACTOR: u64 = 8;

/// Counts only the time in which this thread runs, so that a match stays fair on a busy machine.
/// Windows counts that too coarsely, and gets the time on the wall.
struct Stopwatch(Option<Moment>);

impl Host for Stopwatch {
    fn elapsed(&self) -> Duration {
        self.0.as_ref().map_or(Duration::ZERO, Moment::elapsed)
    }

    fn wants_progress(&self) -> bool {
        false
    }
}

/// A search's result.
#[derive(Clone, Copy)]
pub struct Choice {
    pub mv: Move,
    /// For White, in the search's own units.
    pub score: i32,
    /// Zero without a clock.
    pub time: Duration,
}

pub struct Player(Searcher);

impl Player {
    pub fn new(network: Arc<Network>, hash_megabytes: usize) -> Result<Player> {
        let mut searcher = Searcher::with_hash(hash_megabytes)?;
        searcher.set_move_overhead(Duration::ZERO);
        internals::set_network(&mut searcher, network);
        Ok(Player(searcher))
    }

    #[cfg(feature = "tune")]
    pub fn set_params(&mut self, params: internals::Params) {
        internals::set_params(&mut self.0, params);
    }

    pub fn new_game(&mut self) {
        self.0.new_game();
    }

    /// Searches an unfinished game.
    pub fn think(&mut self, game: &Game, limits: Limits) -> Choice {
        let mut stopwatch = Stopwatch(limits.time_left.map(|_| Moment::now()));
        let report = self.0.search(game, limits, &mut stopwatch);
        let sign = if game.position().turn() == Color::White { 1 } else { -1 };
        Choice {
            mv: report.best().moves[0],
            score: sign * internals::value(report.best()),
            time: report.time,
        }
    }

    /// Searches until an iteration ends beyond this many nodes.
    pub fn glance(&mut self, game: &Game, nodes: u64) -> Choice {
        let mut limits = Limits::nodes(nodes.saturating_mul(HARD_LIMIT_FACTOR));
        limits.soft_nodes = Some(nodes);
        self.think(game, limits)
    }

    /// Whether a search of this game has been in the position.
    pub fn has_visited(&self, position: &Position) -> bool {
        internals::has_visited(&self.0, position)
    }
}
