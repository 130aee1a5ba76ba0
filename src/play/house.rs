//! What all requests share, and the actions that involve both the club and an engine.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use backrank::club::{AtPly, Club, GameId, GameView, Moment, NewGame, Result};

use super::analysis::Analysis;
use super::computer::{Computer, lock};
use super::store::Database;

pub struct House {
    club: Mutex<Club<Database>>,
    computer: Computer,
    move_time: Duration,
    pub analysis: Analysis,
}

impl House {
    pub fn new(database: Database, move_time: Duration) -> Result<House> {
        let club = Mutex::new(Club::open(database, now, rand::random())?);
        Ok(House { club, computer: Computer::new()?, move_time, analysis: Analysis::new()? })
    }

    pub fn club(&self) -> MutexGuard<'_, Club<Database>> {
        lock(&self.club)
    }

    pub fn start(&self, request: NewGame) -> Result<GameView> {
        self.call_off(|_| true, |club| club.start(request))
    }

    pub fn resign(&self, id: GameId, color: &str) -> Result<GameView> {
        self.call_off(|searched| searched == id, |club| club.resign(id, color))
    }

    pub fn take_back(&self, id: GameId, at: AtPly) -> Result<GameView> {
        self.call_off(|searched| searched == id, |club| club.take_back(id, at))
    }

    /// Lets the computer answer a ply. If that is called off, the game comes back without a move.
    pub fn reply(&self, id: GameId, at: AtPly) -> Result<GameView> {
        let assignment = self.club().assign(id, at, self.move_time)?;
        let mut turn = self.computer.queue()?;
        // Much can happen during the wait: even an answer to this very ply.
        match turn.choose_move(&assignment, || self.club().awaits(&assignment))? {
            Some((mv, time)) => self.club().reply(&assignment, mv, time),
            None => self.club().game(id),
        }
    }

    /// Makes a change after which the running search may be in vain.
    fn call_off(
        &self,
        is_unwanted: impl FnOnce(GameId) -> bool,
        change: impl FnOnce(&mut Club<Database>) -> Result<GameView>,
    ) -> Result<GameView> {
        // While the club is held, no search can begin that this should spare.
        let mut club = self.club();
        change(&mut club).inspect(|_| self.computer.interrupt(is_unwanted))
    }
}

fn now() -> Moment {
    jiff::Timestamp::now().as_millisecond()
}
