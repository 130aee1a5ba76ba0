//! The opponent: one engine, and a short queue for it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use backrank::club::{Assignment, ErrorKind, GameId, Result};
use backrank::{Engine, Move, Stopper};

/// The search that runs and those that wait for it.
const MAX_REQUESTS: usize = 4;

pub struct Computer {
    /// With the game that it searched last.
    engine: Mutex<(Engine, Option<GameId>)>,
    latest_search: Mutex<Option<(GameId, Stopper)>>,
    requests: AtomicUsize,
}

/// The sole use of the engine, until it is dropped.
pub struct Turn<'a> {
    engine: MutexGuard<'a, (Engine, Option<GameId>)>,
    computer: &'a Computer,
}

impl Computer {
    pub fn new() -> Result<Computer> {
        Ok(Computer {
            engine: Mutex::new((Engine::new()?, None)),
            latest_search: Mutex::new(None),
            requests: AtomicUsize::new(0),
        })
    }

    /// Waits for the engine, or refuses at once if the queue is full.
    pub fn queue(&self) -> Result<Turn<'_>> {
        let join = |requests| (requests < MAX_REQUESTS).then_some(requests + 1);
        self.requests
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, join)
            .map_err(|_| ErrorKind::Busy.because("the computer is busy with other games"))?;
        Ok(Turn { engine: lock(&self.engine), computer: self })
    }

    /// Ends the running search early, if its move is no longer wanted.
    pub fn interrupt(&self, is_unwanted: impl FnOnce(GameId) -> bool) {
        if let Some((id, stopper)) = &*lock(&self.latest_search)
            && is_unwanted(*id)
        {
            stopper.stop();
        }
    }
}

impl Turn<'_> {
    /// The move, and the time that it took.
    /// `is_wanted` is asked once the search can be interrupted, so that no interruption is missed.
    pub fn choose_move(
        &mut self,
        assignment: &Assignment,
        is_wanted: impl FnOnce() -> Result<bool>,
    ) -> Result<Option<(Move, Duration)>> {
        let (engine, last_game) = &mut *self.engine;
        if last_game.replace(assignment.id) != Some(assignment.id) {
            engine.new_game();
        }
        engine.set_strength(assignment.strength);
        let search = engine.search(&assignment.game, assignment.limits.clone());
        *lock(&self.computer.latest_search) = Some((assignment.id, search.stopper()));
        let report = is_wanted()?.then(|| search.wait());
        Ok(report.and_then(|report| Some((report.best_move()?, report.time))))
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.computer.requests.fetch_sub(1, Ordering::Relaxed);
    }
}

/// A panic in one request must not fail all later ones.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
