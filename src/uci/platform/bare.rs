//! The engine and the clock where there is no system. This engine only notes its next job, which
//! the caller's own thread must then do.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::chess::{Move, Position};
use crate::game::Game;
use crate::search::{EngineError, Event, Limits, Searcher, Strength};
use crate::tablebase::TableSummary;

pub type Moment = Duration;

pub fn now(engine: &Engine) -> Moment {
    (engine.clock)()
}

pub enum Work {
    Search { game: Game, limits: Limits, listener: Box<dyn FnMut(Event)> },
    Count { position: Position, depth: u32, counted: Sender<(Move, u64)> },
}

#[derive(Clone)]
pub struct Stopper(pub Rc<Signals>);

pub struct Signals {
    clock: fn() -> Moment,
    asked: Moment,
    pub is_stopped: Cell<bool>,
    pub ponder_hit: Cell<Option<Duration>>,
}

impl Stopper {
    pub fn stop(&self) {
        self.0.is_stopped.set(true);
    }

    pub fn ponder_hit(&self) {
        self.0.ponder_hit.set(Some(self.elapsed()));
    }

    pub fn elapsed(&self) -> Duration {
        (self.0.clock)().saturating_sub(self.0.asked)
    }
}

pub struct Engine {
    /// Lent out during a search, when no command touches it.
    pub searcher: Option<Searcher>,
    pub job: Option<(Work, Stopper)>,
    clock: fn() -> Moment,
    entropy: fn() -> u64,
    seed: Option<u64>,
}

impl Engine {
    pub const MAX_THREADS: usize = 1;

    pub fn new(clock: fn() -> Moment, entropy: fn() -> u64) -> Result<Engine, EngineError> {
        let mut searcher = Searcher::new()?;
        searcher.set_seed(entropy());
        Ok(Engine { searcher: Some(searcher), job: None, clock, entropy, seed: None })
    }

    pub fn search_with(
        &mut self,
        asked: Moment,
        game: &Game,
        limits: Limits,
        listener: impl FnMut(Event) + 'static,
    ) -> Stopper {
        self.note(Work::Search { game: game.clone(), limits, listener: Box::new(listener) }, asked)
    }

    pub fn divide(&mut self, position: Position, depth: u32) -> (Receiver<(Move, u64)>, Stopper) {
        let (counted, counts) = unbounded();
        (counts, self.note(Work::Count { position, depth, counted }, now(self)))
    }

    fn note(&mut self, work: Work, asked: Moment) -> Stopper {
        let (is_stopped, ponder_hit) = Default::default();
        let stopper =
            Stopper(Rc::new(Signals { clock: self.clock, asked, is_stopped, ponder_hit }));
        self.job.insert((work, stopper)).1.clone()
    }

    fn searcher(&mut self) -> &mut Searcher {
        self.searcher.as_mut().expect("commands wait for the search to end")
    }

    pub fn new_game(&mut self) {
        self.clear_hash();
        self.set_seed(self.seed);
    }

    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.searcher().evaluate(position)
    }

    pub fn clear_hash(&mut self) {
        self.searcher().new_game();
    }

    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), EngineError> {
        let is_same = self.searcher().settings.table.megabytes() == megabytes;
        if is_same { Ok(()) } else { self.searcher().set_hash(megabytes) }
    }

    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        EngineError::check_range("Threads", threads as u64, 1, Engine::MAX_THREADS as u64)
    }

    pub fn set_multi_pv(&mut self, lines: usize) -> Result<(), EngineError> {
        self.searcher().set_multi_pv(lines)
    }

    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.searcher().set_move_overhead(overhead);
    }

    pub fn set_network(&mut self, path: Option<&Path>) -> Result<String, EngineError> {
        self.searcher().set_network(path)
    }

    pub fn set_strength(&mut self, strength: Strength) {
        self.searcher().set_strength(strength);
    }

    pub fn set_seed(&mut self, seed: Option<u64>) {
        let drawn = seed.unwrap_or_else(self.entropy);
        self.seed = seed;
        self.searcher().set_seed(drawn);
    }

    pub fn set_tablebases(&mut self, folders: &[PathBuf]) -> Result<TableSummary, EngineError> {
        self.searcher().set_tablebases(folders)
    }

    pub fn set_probe_limit(&mut self, pieces: u32) {
        self.searcher().settings.options.probe_limit = pieces;
    }

    pub fn set_probe_depth(&mut self, plies: u32) {
        self.searcher().settings.options.probe_depth = plies;
    }
}
