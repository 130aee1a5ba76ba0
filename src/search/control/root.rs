//! The position to search, its moves, and what tablebases say of them.

use std::cmp::Reverse;
use std::sync::Arc;

use super::verdict::Line;
use crate::chess::{Move, Position};
use crate::game::Game;
use crate::search::value::{DRAW, TABLEBASE_WIN};
use crate::search::{Bound, Limits};
use crate::tablebase::{self, Proof, RootVerdict, Tablebase};

/// Tables, and up to how many pieces they are used.
pub(crate) struct Probing {
    pub tablebase: Arc<Tablebase>,
    pub pieces: u32,
    /// The depth from which those with that many are probed.
    pub least_depth: i32,
}

pub(crate) struct Root {
    pub position: Position,
    /// The keys of the positions that could be repeated, ending with the root's.
    pub recent_keys: Vec<u64>,
    /// The moves to choose from, in the order of their rank.
    pub moves: Vec<Move>,
    /// The tables to probe below the root.
    pub probing: Option<Probing>,
    /// What they say of each legal move, if they have the root.
    verdicts: Vec<RootVerdict>,
}

impl Root {
    pub fn new(game: &Game, limits: &Limits, probing: Option<Probing>) -> Root {
        let (position, mut moves) = (*game.position(), game.position().legal_moves());
        if moves.iter().any(|mv| limits.search_moves.contains(mv)) {
            moves.retain(|mv| limits.search_moves.contains(mv));
        }
        let in_reach =
            probing.as_ref().filter(|tables| tablebase::is_in_reach(&position, tables.pieces));
        let verdicts = in_reach.and_then(|tables| tables.tablebase.judge_moves(game));
        // With the root's result safe, probing below it would only hide the way to mate.
        let probing = probing.filter(|_| verdicts.is_none());
        let verdicts = verdicts.unwrap_or_default();
        moves.sort_by_key(|&mv| Reverse(find(&verdicts, mv).map(|verdict| verdict.rank)));
        Root { position, recent_keys: game.recent_keys().collect(), moves, probing, verdicts }
    }

    /// Whether a mate that an earlier search found still holds here. It may rest on stored
    /// results, which know nothing of this game's repetitions.
    pub fn may_follow(&self, line: &Line) -> bool {
        let choices = if line.score > 0 { &line.moves[..1] } else { &self.moves };
        self.best_ranked().contains(&line.moves[0])
            && !choices.iter().any(|&mv| self.allows_repetition(mv))
    }

    /// Whether the move, or a reply to it, brings a position of the game about for the third time.
    fn allows_repetition(&self, mv: Move) -> bool {
        let is_third = |position: Position| {
            self.recent_keys.iter().filter(|&&key| key == position.key()).count() >= 2
        };
        let child = self.position.after(mv);
        is_third(child) || child.legal_moves().into_iter().any(|reply| is_third(child.after(reply)))
    }

    /// Orders moves by what the tables say; without tables they are all equal.
    pub fn rank(&self, mv: Move) -> impl Ord + Copy + use<> {
        find(&self.verdicts, mv).map(|verdict| verdict.rank)
    }

    /// The moves that the tables rank highest.
    pub fn best_ranked(&self) -> &[Move] {
        self.moves
            .chunk_by(|&one, &next| self.rank(one) == self.rank(next))
            .next()
            .unwrap_or_default()
    }

    /// The score that the tables prove for a move.
    pub fn proven_score(&self, mv: Move) -> Option<i32> {
        Some(proof_score(find(&self.verdicts, mv).filter(|verdict| verdict.is_certain)?.proof, 0).0)
    }

    pub fn tablebase_hits(&self) -> u64 {
        self.verdicts.len() as u64
    }
}

fn find(verdicts: &[RootVerdict], mv: Move) -> Option<&RootVerdict> {
    verdicts.iter().find(|verdict| verdict.mv == mv)
}

/// A proof's score `ply` plies from the root. A win may turn out to be a mate, which scores more.
pub(crate) fn proof_score(proof: Proof, ply: usize) -> (i32, Bound) {
    match proof {
        Proof::Win => (TABLEBASE_WIN - ply as i32, Bound::Lower),
        Proof::Loss => (ply as i32 - TABLEBASE_WIN, Bound::Upper),
        Proof::SpoiltWin | Proof::Draw | Proof::SavedLoss => (DRAW, Bound::Exact),
    }
}
