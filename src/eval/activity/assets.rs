//! What a side owns: its material, its bishop's colour and its rights.

use super::army::Army;
use super::group::flag;
use crate::chess::{Bitboard, Role};

/// By the points of a side's officers: none, a minor piece, a rook, and ever wider steps.
const FORCE_CLASSES: [u8; 25] =
    [0, 1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 7];

impl Army<'_> {
    /// The number of pawns, and the class of the officers' force.
    #[inline(always)]
    pub fn material(&self) -> u32 {
        let minors = self.pieces(Role::Knight) | self.pieces(Role::Bishop);
        let force = 3 * minors.len()
            + 5 * self.pieces(Role::Rook).len()
            + 9 * self.pieces(Role::Queen).len();
        let class = FORCE_CLASSES[(force as usize).min(FORCE_CLASSES.len() - 1)];
        self.pieces(Role::Pawn).len().min(7) << 3 | u32::from(class)
    }

    /// How many knights, bishops and rooks it has, up to two of each, and whether a queen.
    #[inline(always)]
    pub fn roster(&self) -> u32 {
        let up_to_two = |role| self.pieces(role).len().min(2);
        let lesser =
            9 * up_to_two(Role::Knight) + 3 * up_to_two(Role::Bishop) + up_to_two(Role::Rook);
        lesser << 1 | flag(self.pieces(Role::Queen))
    }

    /// For bishops of only one colour: each side's pawns on that colour, and whether the enemy's
    /// bishops keep to the other. Otherwise zero.
    #[inline(always)]
    pub fn lone_bishop(&self, enemy: &Army) -> u32 {
        let (bishops, rivals) = (self.pieces(Role::Bishop), enemy.pieces(Role::Bishop));
        let (dark, light) =
            (flag(bishops & Bitboard::DARK_SQUARES), flag(bishops & !Bitboard::DARK_SQUARES));
        let shade = if dark == 1 { Bitboard::DARK_SQUARES } else { !Bitboard::DARK_SQUARES };
        let number = ((self.pieces(Role::Pawn) & shade).len().min(6) + 1) << 3
            | ((enemy.pieces(Role::Pawn) & shade).len() / 2).min(3) << 1
            | flag(rivals) & !flag(rivals & shade);
        number * (dark ^ light)
    }

    /// The wings on which it may castle, and the king's file. Without a right, zero.
    #[inline(always)]
    pub fn castling(&self) -> u32 {
        let (rooks, file) = (
            self.upright(self.board.castling) & Bitboard::rank(0),
            self.board.king(self.color).file(),
        );
        let queenside = Bitboard((1 << file) - 1);
        (flag(rooks & !queenside) << 4 | flag(rooks & queenside) << 3 | u32::from(file))
            * flag(rooks)
    }
}
