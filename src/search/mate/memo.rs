//! What the prover has settled about positions in which the attacker is to move.

use std::collections::HashMap;

use crate::chess::Move;

const REFUTATIONS: usize = 1 << 17;
/// About 35 MB. The prover gives up beyond that.
const MAX_PROOFS: usize = 1 << 20;

/// How far an attack may go.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub moves: u8,
    /// What its moves may cost together. The more replies a move leaves, the more it costs.
    pub effort: u8,
}

/// A move that mates within so many.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub mv: Move,
    pub moves: u8,
}

pub(super) struct Memo {
    /// None is ever dropped, so that a proof's line can be read off whole.
    pub proofs: HashMap<u64, Proof>,
    /// The widest reach that was searched in vain, beside the position's key.
    refutations: Vec<(u64, Reach)>,
}

impl Memo {
    pub fn new() -> Memo {
        Memo { proofs: HashMap::new(), refutations: vec![(0, Reach::default()); REFUTATIONS] }
    }

    pub fn is_full(&self) -> bool {
        self.proofs.len() >= MAX_PROOFS
    }

    pub fn is_refuted(&self, key: u64, reach: Reach) -> bool {
        let (known, searched) = self.refutations[key as usize % REFUTATIONS];
        known == key && searched.moves >= reach.moves && searched.effort >= reach.effort
    }

    pub fn refute(&mut self, key: u64, reach: Reach) {
        self.refutations[key as usize % REFUTATIONS] = (key, reach);
    }
}
