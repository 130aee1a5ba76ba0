//! Which moves are idle: sure to leave the opponent as many replies as a pass would.

use fearless_simd::Simd;

use crate::chess::castling::Castling;
use crate::chess::{Bitboard, Board, MoveKind, Role, Square, attacks, flood};

/// The squares that a piece of the side to move can leave and enter unnoticed, by role. A
/// square left out only costs time.
pub(super) struct Influence {
    unnoticed: [Bitboard; 6],
    /// Where a double push invites en passant.
    beside_pawns: Bitboard,
}

impl Influence {
    #[inline(always)]
    pub fn on_replies<S: Simd>(simd: S, board: &Board) -> Influence {
        let (us, them, occupied) = (board.turn, !board.turn, board.occupied());
        let (ours, theirs, king) = (board.color(us), board.color(them), board.king(them));
        let sliders_of = |side| {
            [Bitboard::EMPTY, board.straight_sliders() & side, board.diagonal_sliders() & side]
        };

        // Captures, and the ways of their sliders and pawns. A knight jumps whatever we do.
        let pawns = board.pieces(them, Role::Pawn);
        let (bites, steps) = (attacks::pawns(them, pawns), pawns.shift(them.forward()));
        let leaps = (steps & Bitboard::rank(them.relative_rank(2))).shift(them.forward());
        let slides = flood::attacks(simd, sliders_of(theirs), occupied);
        let mut noticed = theirs | slides | bites | steps | leaps;

        // The zone is where our attacks matter to their king.
        let mut zone = attacks::king(king) & !theirs | Bitboard::of(king);
        for rook in board.castling & theirs {
            let castling = Castling::new(king, rook);
            if (castling.clearance() & theirs).is_empty() {
                zone |= castling.king_path();
                noticed |= castling.clearance();
            }
        }
        let [jumps, straights, diagonals] = flood::attacks_by_kind(simd, [zone; 3], occupied);

        // Any piece can open or close one of our lines into the zone, or make or end a pin.
        let [_, our_straights, our_diagonals] =
            flood::attacks_by_kind(simd, sliders_of(ours), occupied);
        noticed |= straights & our_straights | diagonals & our_diagonals;
        for slider in board.sliders_in_line_with(king) & ours {
            noticed |= attacks::between(king, slider);
        }

        let for_bishops = diagonals | attacks::diagonal_rays(king);
        let for_rooks = straights | attacks::straight_rays(king);
        let for_pawns = attacks::pawns(them, zone & !Bitboard::rank(them.relative_rank(7)));
        Influence {
            unnoticed: [
                !(noticed | for_pawns),
                !(noticed | jumps),
                !(noticed | for_bishops),
                !(noticed | for_rooks),
                !(noticed | for_bishops | for_rooks),
                !(noticed | attacks::surroundings(zone)),
            ],
            beside_pawns: bites.shift(us.forward()),
        }
    }

    /// Where the piece on `from` could go idly.
    #[inline(always)]
    pub fn idle_targets(&self, role: Role, from: Square) -> Bitboard {
        let unnoticed = self.unnoticed[role as usize];
        if unnoticed.contains(from) { unnoticed } else { Bitboard::EMPTY }
    }

    /// Where a pawn could arrive idly by this step, short of the last rank.
    #[inline(always)]
    pub fn idle_pawn_targets(&self, step: i8, kind: MoveKind) -> Bitboard {
        let unnoticed = self.unnoticed[Role::Pawn as usize];
        let targets = unnoticed & unnoticed.shift(step);
        if kind == MoveKind::DoublePush { targets & !self.beside_pawns } else { targets }
    }
}
