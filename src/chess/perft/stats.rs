//! Sorting the leaves of the move tree by their last move.

use std::iter::Sum;
use std::ops::Add;

use crate::chess::movegen::Selection;
use crate::chess::{Move, Position};

/// How many move sequences end in each kind of move, as the published perft tables count them.
/// Those of several positions can be added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PerftStats {
    /// All of them.
    pub nodes: u64,
    /// Captures, en passant included.
    pub captures: u64,
    /// Captures en passant.
    pub en_passant: u64,
    /// Castlings.
    pub castlings: u64,
    /// Promotions, one for each piece that the pawn may become.
    pub promotions: u64,
    /// Checks, mates included.
    pub checks: u64,
    /// Mates.
    pub mates: u64,
}

impl Position {
    /// Like [`Position::perft`], with the kinds of last move. It plays every one, so it is slower.
    ///
    /// ```
    /// let stats = backrank::Position::default().perft_stats(4);
    /// assert_eq!((stats.nodes, stats.captures, stats.mates), (197_281, 1_576, 8));
    /// ```
    pub fn perft_stats(&self, depth: u32) -> PerftStats {
        let mut stats = PerftStats { nodes: u64::from(depth == 0), ..PerftStats::default() };
        if depth > 0 {
            stats.walk(self, depth);
        }
        stats
    }
}

impl PerftStats {
    fn walk(&mut self, position: &Position, depth: u32) {
        position.generate(Selection::All, &mut |mv| self.visit(position, mv, depth));
    }

    // The generator would otherwise hold a copy for each kind of move.
    #[inline(never)]
    fn visit(&mut self, position: &Position, mv: Move, depth: u32) {
        if depth > 1 {
            return self.walk(&position.after(mv), depth - 1);
        }
        self.nodes += 1;
        self.captures += u64::from(position.captured_by(mv).is_some());
        self.en_passant += u64::from(mv.is_en_passant());
        self.castlings += u64::from(mv.is_castling());
        self.promotions += u64::from(mv.promotion().is_some());
        let child = position.board().after(position.mover(mv).role, mv);
        if child.pressure().checkers.is_occupied() {
            self.checks += 1;
            self.mates += u64::from(position.after(mv).is_checkmate());
        }
    }
}

impl Add for PerftStats {
    type Output = PerftStats;

    fn add(self, other: PerftStats) -> PerftStats {
        PerftStats {
            nodes: self.nodes + other.nodes,
            captures: self.captures + other.captures,
            en_passant: self.en_passant + other.en_passant,
            castlings: self.castlings + other.castlings,
            promotions: self.promotions + other.promotions,
            checks: self.checks + other.checks,
            mates: self.mates + other.mates,
        }
    }
}

impl Sum for PerftStats {
    fn sum<I: Iterator<Item = PerftStats>>(parts: I) -> PerftStats {
        parts.fold(PerftStats::default(), Add::add)
    }
}
