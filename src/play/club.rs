//! What all requests share, and the actions that involve both the store and the computer.

use std::sync::{Mutex, MutexGuard};

use backrank::{BackRank, Color};

use super::computer::{Computer, lock};
use super::error::Result;
use super::record::{Challenge, GameId, Record};
use super::store::Store;

pub struct Club {
    store: Mutex<Store>,
    computer: Computer,
}

impl Club {
    pub fn new(store: Store, computer: Computer) -> Club {
        Club { store: Mutex::new(store), computer }
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        lock(&self.store)
    }

    pub fn start(&self, back_rank: BackRank, challenge: Option<Challenge>) -> Result<Record> {
        // While the store is held, no search can begin that this should spare.
        let store = self.store();
        let record = store.create_game(back_rank, challenge)?;
        self.computer.interrupt(|_| true);
        Ok(record)
    }

    pub fn resign(&self, id: GameId, color: Color) -> Result<Record> {
        let record = self.store().change_game(id, |record| record.resign(color))?;
        self.computer.interrupt(|searched| searched == id);
        Ok(record)
    }

    /// Lets the computer answer a ply. A resignation or a new game meanwhile calls that off, and
    /// the game comes back without the move.
    pub fn reply(&self, id: GameId, ply: usize) -> Result<Record> {
        let (level, newest) = {
            let store = self.store();
            (store.game(id)?.expect_computers_turn(ply)?, store.newest_game()?)
        };
        let mut turn = self.computer.queue()?;
        // Much can happen during the wait: even an answer to this very ply.
        let record = self.store().game(id)?;
        let choice = turn.choose_move(&record, level, || {
            let store = self.store();
            Ok(store.game(id)?.expect_computers_turn(ply).is_ok() && store.newest_game()? == newest)
        })?;
        let mut store = self.store();
        match choice {
            Some(mv) if store.newest_game()? == newest => {
                store.change_game(id, |record| record.play_reply(ply, mv))
            }
            _ => store.game(id),
        }
    }
}
