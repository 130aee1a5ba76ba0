//! The engine as front ends see it: settings, threads and searches. It never prints.

mod error;
mod perft;
mod pool;
mod report;
mod search;
mod settings;
mod strength;
#[cfg(feature = "syzygy")]
mod syzygy;
#[cfg(test)]
mod tests;
mod vector_level;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use error::EngineError;
use pool::Pool;
pub use report::{Report, Score, Variation, Wdl};
pub use search::{Event, Search, Stopper};
pub use strength::{Level, Strength};
pub use vector_level::VectorLevel;

use crate::chess::Position;
use crate::eval::Network;
use crate::game::Game;
use crate::search::{Clock, Job, Limits, Params, Signals, Table};
use crate::tablebase::{self, Tablebase};

/// A chess engine with its own threads and hash table.
///
/// It does one thing at a time: a new search, a new game or a change of its resources first
/// stops the search that is running.
///
/// ```
/// use backrank::{Engine, Game, Limits, Score};
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/2R3K1 w - - 0 1".parse()?);
/// let report = Engine::new()?.search(&game, Limits::depth(4)).wait();
/// assert_eq!(report.best_move(), Some(game.position().parse_move("Rc8")?));
/// assert_eq!(report.best().score, Score::Mate(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    pool: Pool,
    table: Arc<Table>,
    hash_megabytes: usize,
    network: Arc<Network>,
    tablebase: Option<Arc<Tablebase>>,
    probe_limit: u32,
    multi_pv: usize,
    move_overhead: Duration,
    strength: Strength,
    /// The seed that the user chose, if any.
    seed: Option<u64>,
    /// What decides the errors of weakened play in this game.
    game_seed: u64,
    vector_level: fearless_simd::Level,
    pub(crate) params: Params,
    /// The signals of the last search or count.
    latest: Option<Arc<Signals>>,
}

impl Engine {
    /// An engine at full strength, with one thread and a hash table of 16 MB.
    pub fn new() -> Result<Engine, EngineError> {
        Ok(Engine {
            pool: Pool::new()?,
            table: settings::allocate(Engine::DEFAULT_HASH)?,
            hash_megabytes: Engine::DEFAULT_HASH,
            network: Network::embedded(),
            tablebase: None,
            probe_limit: tablebase::MAX_PIECES,
            multi_pv: 1,
            move_overhead: Engine::DEFAULT_MOVE_OVERHEAD,
            strength: Strength::FULL,
            seed: None,
            game_seed: rand::random(),
            vector_level: fearless_simd::Level::new(),
            params: Params::DEFAULT,
            latest: None,
        })
    }

    /// Forgets earlier searches, so that the next one plays as a fresh engine would.
    pub fn new_game(&mut self) {
        self.clear_hash();
        self.set_seed(self.seed);
    }

    /// Starts searching the game's current position and returns at once.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Search {
        self.search_by(Instant::now(), game, limits)
    }

    /// Like [`Engine::search`], with time told by `clock`.
    pub(crate) fn search_by(
        &mut self,
        clock: impl Clock + 'static,
        game: &Game,
        limits: Limits,
    ) -> Search {
        let signals = self.begin(clock);
        let mut job = Job::new(game, limits, Arc::clone(&self.table), signals);
        job.multi_pv = self.multi_pv;
        job.move_overhead = self.move_overhead;
        job.vector_level = self.vector_level;
        job.network = Arc::clone(&self.network);
        job.params = self.params;
        if self.strength == Strength::FULL {
            job.set_threads(self.pool.len());
            if let Some(tablebase) = &self.tablebase {
                job.use_tablebase(tablebase, self.probe_limit, game);
            }
        } else {
            self.strength.weaken(&mut job, self.game_seed);
        }
        Search::start(&self.pool, job)
    }

    /// The position's worth to the side to move without any search, in centipawns.
    /// It overlooks threats, so it means little in check or in the middle of an exchange.
    pub fn evaluate(&self, position: &Position) -> i32 {
        self.network.scale().outlook(position).centipawns(self.network.evaluate(position))
    }

    /// Makes way for a new task and returns its signals.
    fn begin(&mut self, clock: impl Clock + 'static) -> Arc<Signals> {
        self.halt();
        Arc::clone(self.latest.insert(Arc::new(Signals::new(clock))))
    }

    /// Stops the running task. Workers take tasks in order, so later ones need not wait here.
    fn halt(&mut self) {
        if let Some(signals) = self.latest.take() {
            signals.stop();
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.halt();
    }
}
