//! What a thread has found so far, in the search's own units.

use super::job::Job;
use crate::chess::Move;
use crate::search::Bound;
use crate::search::value::{DRAW, mated_in};

/// A line of best play from the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub score: i32,
    pub bound: Bound,
    /// None if the game is over.
    pub moves: Vec<Move>,
}

/// The best lines of one iteration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub depth: u32,
    /// The longest line that it followed.
    pub selective_depth: u32,
    /// At least one line, best first.
    pub lines: Vec<Line>,
}

impl Verdict {
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }
}

/// Where iterative deepening stands. It outlives a stop, and a panic.
pub(crate) struct Standing {
    /// Possibly from an iteration that did not end.
    pub verdict: Verdict,
    pub finished_depth: u32,
    /// Iterations in a row that kept the best move.
    pub stability: i32,
    /// Whether a limit has been reached, so that there is nothing to go on with.
    pub is_final: bool,
}

impl Standing {
    /// Its verdict is what to answer if not even the first iteration ends.
    pub fn new(job: &Job) -> Standing {
        let moves = Vec::from_iter(job.root.moves.first().copied());
        let is_final = moves.is_empty();
        let score = if is_final && job.root.position.is_check() { mated_in(0) } else { DRAW };
        let lines = vec![Line { score, bound: Bound::Exact, moves }];
        Standing {
            verdict: Verdict { depth: 0, selective_depth: 0, lines },
            finished_depth: 0,
            stability: 0,
            is_final,
        }
    }
}
