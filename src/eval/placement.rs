//! Where the pieces stand, in a form that is quick to compare.

use super::features::Feature;
use crate::chess::{Bitboard, Color, Position, Square};

/// Each set holds one bit of every square's code, which is zero if it is empty and otherwise two
/// more than its piece's index. The default is an empty board.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement([Bitboard; 4]);

impl Placement {
    #[inline(always)]
    pub fn of(position: &Position) -> Placement {
        let [pawns, knights, bishops, rooks, queens, kings] = position.board().roles;
        Placement([
            position.board().color(Color::Black),
            pawns | bishops | queens,
            knights | bishops | kings,
            rooks | queens | kings,
        ])
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.0[1] | self.0[2] | self.0[3]
    }

    /// The squares on which the two differ.
    #[inline(always)]
    pub fn differences(&self, other: &Placement) -> Bitboard {
        self.0.iter().zip(other.0).fold(Bitboard::EMPTY, |all, (&own, other)| all | (own ^ other))
    }

    /// The square must be occupied.
    #[inline(always)]
    pub fn feature(&self, square: Square) -> Feature {
        let bits = self.0.iter().rev().map(|set| usize::from(set.contains(square)));
        Feature::of_index(bits.fold(0, |code, bit| 2 * code + bit) - 2, square)
    }
}
