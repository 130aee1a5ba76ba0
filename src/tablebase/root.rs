//! Ranking the root's moves by the tables, so that the search chooses only among the best.

use std::collections::HashSet;

use super::{MoveProof, Proof, Tablebase};
use crate::chess::{FIFTY_MOVES, Move};
use crate::game::Game;

/// A win that would reset the fifty-move count later than this gets no more freedom.
const UNHURRIED_PLIES: u32 = 70;

/// What the tables prove about a root move.
#[derive(Clone, Copy)]
pub(crate) struct RootVerdict {
    pub mv: Move,
    pub proof: Proof,
    /// False on the very edge of the fifty-move rule, where a stored distance may be one too short.
    pub is_certain: bool,
    /// Greater is better; the search decides between equals.
    pub rank: (Proof, i32),
}

impl Tablebase {
    /// A verdict on each legal move, if the tables have the game's position and all that follow.
    pub(crate) fn judge_moves(&self, game: &Game) -> Option<Vec<RootVerdict>> {
        let (clock, mut seen) = (game.position().halfmove_clock(), HashSet::new());
        let has_repeated = !game.recent_keys().all(|key| seen.insert(key));
        let judge = |MoveProof { mv, proof, plies_to_zero }| {
            // With time to spare, the search finds more natural wins than the shortest way to a
            // capture. Only that way is sure to make progress, though.
            let repeats = game.position().play(mv).is_ok_and(|child| seen.contains(&child.key()));
            let is_unhurried =
                !has_repeated && !repeats && clock.saturating_add(plies_to_zero) <= UNHURRIED_PLIES;
            let urgency = match proof {
                Proof::Win | Proof::Loss if is_unhurried => 0,
                Proof::Draw => 0,
                Proof::Win | Proof::SpoiltWin => -(plies_to_zero as i32),
                Proof::Loss | Proof::SavedLoss => plies_to_zero as i32,
            };
            let is_certain = proof == Proof::Draw
                || plies_to_zero <= 1
                || clock.saturating_add(plies_to_zero) != FIFTY_MOVES;
            RootVerdict { mv, proof, is_certain, rank: (proof, urgency) }
        };
        Some(self.probe_moves(game.position())?.into_iter().map(judge).collect())
    }
}
