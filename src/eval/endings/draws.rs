//! Positions in which a lead in material cannot be turned into a win.

use super::Ending;
use crate::chess::{Bitboard, Color, Square, attacks};

/// From here on, the queen's king is too far from a pawn on its seventh rank.
const TOO_FAR: u32 = 5;
/// The same for a bishop's pawn whose king is on the corner's side of it.
const TOO_FAR_FROM_CORNER: u32 = 3;

impl Ending {
    pub(super) fn is_book_draw(&self) -> bool {
        self.lacks_mating_force()
            || self.has_wrong_rook_pawn()
            || self.is_stalemate_defence()
            || self.is_rook_fortress()
    }

    /// A minor piece cannot force mate. Two knights can only while the defender has a move to spare.
    fn lacks_mating_force(&self) -> bool {
        let Ending { attacker, defender } = self;
        attacker.men.is_empty()
            || attacker.lone(attacker.knights | attacker.bishops).is_some()
            || attacker.men == attacker.knights
                && attacker.knights.len() == 2
                && defender.pawns.is_empty()
    }

    /// Nothing can drive a king from the corner before a rook's pawn, but a bishop of that colour.
    fn has_wrong_rook_pawn(&self) -> bool {
        let Ending { attacker, defender } = self;
        let holds = |(file, neighbour): (u8, u8)| {
            let corner = Square::at(file, 7);
            attacker.pawns.is_occupied()
                && attacker.men == attacker.pawns & Bitboard::file(file) | attacker.bishops
                && !attacker.has_bishop_on(Bitboard::DARK_SQUARES.contains(corner))
                && defender.king.distance(corner) <= 1
                // A capture would take the pawn off its file.
                && (defender.men & (Bitboard::file(neighbour) | !defender.pawns)).is_empty()
        };
        [(0, 1), (7, 6)].into_iter().any(holds)
    }

    /// A queen alone cannot win a rook's or bishop's pawn that is about to promote, for stalemate.
    fn is_stalemate_defence(&self) -> bool {
        let Ending { attacker, defender } = self;
        let (Some(queen), Some(pawn)) =
            (attacker.lone(attacker.queens), defender.lone(defender.pawns))
        else {
            return false;
        };
        let is_by_corner = matches!((pawn.file(), defender.king.file()), (2, 0..=1) | (5, 6..=7));
        pawn.rank() == 1
            && matches!(pawn.file(), 0 | 2 | 5 | 7)
            && (defender.king.distance(Square::at(pawn.file(), 0)) <= 1
                || is_by_corner && defender.king.rank() <= 1)
            && queen != Square::at(pawn.file(), 0)
            && attacker.king.distance(pawn)
                >= if is_by_corner { TOO_FAR_FROM_CORNER } else { TOO_FAR }
    }

    /// A rook that an unmoved pawn defends keeps the queen's king away for ever.
    fn is_rook_fortress(&self) -> bool {
        let Ending { attacker, defender } = self;
        let anchors = defender.pawns
            & Bitboard::rank(6)
            & attacks::king(defender.king)
            & !(Bitboard::file(0) | Bitboard::file(7));
        attacker.lone(attacker.queens).is_some()
            && attacker.king.rank() <= 4
            && defender.king.rank() >= 6
            && (attacks::pawns(Color::Black, anchors) & defender.rooks).is_occupied()
    }
}
