//! One side of a game: a searcher, and how long it may think.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use backrank::internals::{self, Clock, Job, Network, Params, Searcher, Signals, Table};
use backrank::{Color, Game, Limits, Move, Position};

/// A search that explodes is cut off at this multiple of its soft limit.
const HARD_LIMIT_FACTOR: u64 = 8;

struct Stopwatch(Duration);
impl Clock for Stopwatch {
    fn elapsed(&self) -> Duration {
        cpu_time::ThreadTime::now().as_duration() - self.0
    }
}

/// A search's result.
#[derive(Clone, Copy)]
pub struct Choice {
    pub mv: Move,
    /// For White, in the search's own units.
    pub score: i32,
    pub time: Duration,
}

pub struct Player {
    pub params: Params,
    searcher: Searcher,
    table: Arc<Table>,
    network: Arc<Network>,
}

impl Player {
    pub fn new(network: Arc<Network>, hash_megabytes: usize) -> Result<Player> {
        let table = Arc::new(Table::new(hash_megabytes)?);
        Ok(Player { params: Params::DEFAULT, searcher: Searcher::default(), table, network })
    }

    pub fn new_game(&mut self) {
        self.searcher.clear();
        self.table.clear(0, 1);
    }

    /// Searches an unfinished game.
    pub fn think(&mut self, game: &Game, limits: Limits) -> Choice {
        self.run(game, limits, None)
    }

    fn run(&mut self, game: &Game, limits: Limits, soft_nodes: Option<u64>) -> Choice {
        let start = cpu_time::ThreadTime::now().as_duration();
        let signals = Arc::new(Signals::new(Stopwatch(start)));
        let mut job = Job::new(game, limits, Arc::clone(&self.table), signals);
        job.network = Arc::clone(&self.network);
        (job.params, job.soft_nodes) = (self.params, soft_nodes);
        let verdict = self.searcher.run(&job, 0, &mut |_| {});
        let sign = if game.position().turn() == Color::White { 1 } else { -1 };
        Choice {
            mv: verdict.best().moves[0],
            score: sign * verdict.best().score,
            time: Stopwatch(start).elapsed(),
        }
    }

    /// Searches until an iteration ends beyond this many nodes.
    pub fn glance(&mut self, game: &Game, nodes: u64) -> Choice {
        self.run(game, Limits::nodes(nodes.saturating_mul(HARD_LIMIT_FACTOR)), Some(nodes))
    }

    /// Whether a search of this game has been in the position.
    pub fn has_visited(&self, position: &Position) -> bool {
        internals::has_visited(&self.table, position)
    }
}
