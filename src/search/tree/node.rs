//! The facts about one node that the phases of the search share.

use crate::chess::{Move, Position};
use crate::search::control::{Abort, Line};
use crate::search::table::Entry;
use crate::search::value::is_decisive;

pub(super) type Searched<T = i32> = Result<T, Abort>;

/// A node's place in the tree, known at compile time.
pub(super) trait Kind {
    /// Whether its window is open, so that it may lie on the principal variation.
    const PV: bool;
    const ROOT: bool;
    /// The kind of a child that is searched with this node's whole window.
    type Heir: Kind;
}

pub(super) struct Root;
pub(super) struct Pv;
pub(super) struct NonPv;

impl Kind for Root {
    const PV: bool = true;
    const ROOT: bool = true;
    type Heir = Pv;
}

impl Kind for Pv {
    const PV: bool = true;
    const ROOT: bool = false;
    type Heir = Pv;
}

impl Kind for NonPv {
    const PV: bool = false;
    const ROOT: bool = false;
    type Heir = NonPv;
}

/// Scores strictly between `alpha` and `beta` must be exact; others only bound the truth.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// The window that asks only whether the score reaches `threshold`.
    #[inline(always)]
    pub fn reaching(threshold: i32) -> Window {
        Window { alpha: threshold - 1, beta: threshold }
    }

    /// Draws a score beyond beta towards it, the more so the shallower the search behind it.
    #[inline(always)]
    pub fn temper(self, score: i32, depth: i32) -> i32 {
        if score <= self.beta || is_decisive(score) || is_decisive(self.beta) {
            return score;
        }
        score - (score - self.beta) / (depth.max(1) + 1)
    }

    /// The same window as the opponent sees it.
    #[inline(always)]
    pub fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a parent asks of a node.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub window: Window,
    pub depth: i32,
    pub ply: usize,
    /// Whether the parent expects the score to reach beta.
    pub expects_cutoff: bool,
    /// A move to leave out, to learn how good the others are.
    pub excluded: Option<Move>,
}

/// A position's worth without searching it.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    /// What the evaluator said.
    pub raw: i32,
    /// The same, after what the search has learnt about positions like it.
    pub corrected: i32,
    /// The best guess: the table's score where that says more.
    pub estimate: i32,
    /// The size of the correction. Where evaluations err, shortcuts are less safe.
    pub doubt: i32,
}

pub(super) struct Node<'a> {
    pub position: &'a Position,
    pub window: Window,
    pub depth: i32,
    pub ply: usize,
    pub expects_cutoff: bool,
    pub excluded: Option<Move>,
    pub entry: Option<Entry>,
    pub table_move: Option<Move>,
    /// Whether the position is, or ever was, on a principal variation.
    pub was_pv: bool,
    /// None in check, where no static score can be trusted.
    pub eval: Option<Evaluation>,
    /// Whether the evaluation is higher than at this side's last turn or, for the moves, reaches beta.
    pub improving: bool,
}

impl Node<'_> {
    /// Whether it has an evaluation, and that is at least `deficit` below `alpha`.
    #[inline(always)]
    pub fn trails_by(&self, deficit: i32, alpha: i32) -> bool {
        self.eval.is_some_and(|eval| eval.corrected + deficit <= alpha)
    }

    /// A query for a child, whose window is given from this node's point of view.
    #[inline(always)]
    pub fn ask_child(&self, window: Window, depth: i32, expects_cutoff: bool) -> Query {
        Query { window: window.flipped(), depth, ply: self.ply + 1, expects_cutoff, excluded: None }
    }

    /// A query that puts another question to this same position.
    #[inline(always)]
    pub fn ask_again(&self, window: Window, depth: i32, excluded: Option<Move>) -> Query {
        Query { window, depth, ply: self.ply, expects_cutoff: self.expects_cutoff, excluded }
    }
}

/// A move about to be searched.
pub(super) struct Candidate {
    pub mv: Move,
    pub is_quiet: bool,
    /// Its place in the node's order, from 1.
    pub number: i32,
    pub history: i32,
    /// What it loses for coming late, before the node's circumstances are counted.
    pub base_reduction: i32,
}

/// The outcome of a node's moves.
pub(super) struct Best {
    pub score: i32,
    /// The last move that raised alpha.
    pub mv: Option<Move>,
    /// False when the score rests on no move's own search, so that it is not worth keeping.
    pub is_conclusive: bool,
}

impl Best {
    #[inline(always)]
    pub fn inconclusive(score: i32) -> Best {
        Best { score, mv: None, is_conclusive: false }
    }
}

/// What the root keeps beyond an ordinary node.
#[derive(Default)]
pub(super) struct Iteration {
    pub depth: i32,
    /// The longest line so far.
    pub selective_depth: usize,
    /// The lines that it has finished.
    pub lines: Vec<Line>,
    /// The moves that may head the line being searched.
    pub moves: Vec<Move>,
    pub first_move: Option<Move>,
    /// The best of those so far.
    pub candidate: Option<Line>,
    /// The nodes spent below each root move, in all iterations.
    pub effort: Vec<(Move, u64)>,
}
