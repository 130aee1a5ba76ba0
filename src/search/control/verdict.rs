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

    /// Puts better-founded lines first. The older ones stay, but can be no better than those.
    pub fn lead_with(&mut self, mut newer: Vec<Line>) {
        let (count, ceiling) = (self.lines.len().max(newer.len()), newer[newer.len() - 1].score);
        self.lines.retain(|old| newer.iter().all(|new| new.moves.first() != old.moves.first()));
        for old in self.lines.iter_mut().filter(|old| old.score > ceiling) {
            (old.score, old.bound) = (ceiling, Bound::Upper);
        }
        newer.append(&mut self.lines);
        newer.truncate(count);
        self.lines = newer;
    }
}

/// Where iterative deepening stands. It outlives a stop, and a panic.
pub(crate) struct Standing {
    /// Possibly from an iteration that did not end.
    pub verdict: Verdict,
    /// A mate, for either side, that is known from elsewhere than the iterations.
    pub known_mate: Option<Line>,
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
            known_mate: None,
            finished_depth: 0,
            stability: 0,
            is_final,
        }
    }

    /// The verdict, led by the known mate unless the iterations have found one as short.
    pub fn answer(&self) -> Verdict {
        let mut verdict = self.verdict.clone();
        if let Some(mate) =
            self.known_mate.as_ref().filter(|_| self.score() != verdict.best().score)
        {
            verdict.lead_with(vec![mate.clone()]);
        }
        verdict
    }

    /// That of the answer.
    pub fn score(&self) -> i32 {
        let found = self.verdict.best().score;
        self.known_mate.as_ref().map_or(found, |mate| {
            if mate.score > DRAW { found.max(mate.score) } else { found.min(mate.score) }
        })
    }
}
