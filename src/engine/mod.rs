//! The engine as front ends see it: a pool of threads over the search. It never prints.

mod analyst;
mod memory;
mod perft;
mod perft_table;
mod pool;
mod search;
mod settings;
mod signals;
mod team;

use std::time::Instant;

pub use perft_table::PerftTable;
use pool::Pool;
pub use search::Search;
pub use signals::Stopper;

use crate::chess::Position;
use crate::game::Game;
use crate::search::{EngineError, Event, Limits, Settings};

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
    pub(crate) settings: Settings,
    /// The seed that the user chose, if any.
    seed: Option<u64>,
    /// Stops the last search or count.
    latest: Option<Stopper>,
}

impl Engine {
    /// An engine at full strength, with one thread and a hash table of 16 MB.
    pub fn new() -> Result<Engine, EngineError> {
        let settings = Settings { seed: rand::random(), ..Settings::new(Settings::DEFAULT_HASH)? };
        Ok(Engine { pool: Pool::new()?, settings, seed: None, latest: None })
    }

    /// Forgets earlier searches, so that the next one plays as a fresh engine would.
    pub fn new_game(&mut self) {
        self.clear_hash();
        self.set_seed(self.seed);
    }

    /// Starts searching the game's current position and returns at once.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Search {
        let (news, events) = crossbeam_channel::unbounded();
        let stopper =
            self.search_with(Instant::now(), game, limits, move |event| drop(news.send(event)));
        Search { events, stopper }
    }

    /// Like [`Engine::search`], but hands each event to `listener` on the searching thread, for
    /// instance to wake an event loop. Time counts from when the search was `asked` for.
    pub fn search_with(
        &mut self,
        asked: Instant,
        game: &Game,
        limits: Limits,
        listener: impl FnMut(Event) + Send + 'static,
    ) -> Stopper {
        let stopper = self.begin(asked);
        team::start(
            &self.pool,
            self.settings.begin(game, limits, self.pool.len()),
            &stopper,
            listener,
        );
        stopper
    }

    /// The position's worth to the side to move without any search, in centipawns.
    /// It overlooks threats, so it means little in check or in the middle of an exchange.
    pub fn evaluate(&self, position: &Position) -> i32 {
        self.settings.evaluate(position)
    }

    /// Makes way for a new task and returns what stops it.
    fn begin(&mut self, asked: Instant) -> Stopper {
        self.halt();
        self.latest.insert(Stopper::new(asked)).clone()
    }

    /// Stops the running task. Workers take tasks in order, so later ones need not wait here.
    fn halt(&mut self) {
        if let Some(stopper) = self.latest.take() {
            stopper.stop();
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.halt();
    }
}
