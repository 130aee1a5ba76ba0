//! What a search finds.

use super::score::{DRAW, mated_in};
use super::{Bound, Job};
use crate::chess::Move;

/// A line of best play from the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its score for the side to move, in the search's own units.
    pub score: i32,
    /// Whether the score is exact.
    pub bound: Bound,
    /// Its moves; none if the game is over.
    pub moves: Vec<Move>,
}

/// The best lines of one thread so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The iteration that found them.
    pub depth: u32,
    /// The longest line that it followed.
    pub selective_depth: u32,
    /// At least one line, best first.
    pub lines: Vec<Line>,
}

impl Verdict {
    /// What to answer if not even the first iteration ends.
    pub(crate) fn first_guess(job: &Job) -> Verdict {
        let moves = Vec::from_iter(job.root_moves.first().copied());
        let score = if job.position.is_checkmate() { mated_in(0) } else { DRAW };
        let line = Line { score, bound: Bound::Exact, moves };
        Verdict { depth: 0, selective_depth: 0, lines: vec![line] }
    }

    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }
}
