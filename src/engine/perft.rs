//! Counting moves on all of the engine's threads.

use std::time::Instant;

use crossbeam_channel::{Receiver, unbounded};

use super::{Engine, Stopper};
use crate::chess::{Move, Position, perft};

impl Engine {
    /// Starts a count of at least one ply. Each legal move arrives with its leaves, and then the
    /// channel closes. A move whose count was stopped never arrives.
    pub(crate) fn divide(
        &mut self,
        position: Position,
        depth: u32,
    ) -> (Receiver<(Move, u64)>, Stopper) {
        let stopper = self.begin(Instant::now());
        let signals = stopper.clone();
        let ((to_count, moves), (counted, counts)) = (unbounded(), unbounded());
        for mv in position.legal_moves() {
            let _ = to_count.send(mv);
        }
        self.pool.broadcast(move |_, _| {
            for mv in moves.try_iter() {
                let leaves = perft::count(position.after(mv).board(), depth - 1, &signals.0.stop);
                if signals.is_stopped() || counted.send((mv, leaves)).is_err() {
                    break;
                }
            }
        });
        (counts, stopper)
    }
}
