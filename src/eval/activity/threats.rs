//! What the enemy threatens, or could with one more move.

use fearless_simd::Simd;

use super::army::Army;
use super::group::{flag, flags, up_to_three, vector};
use crate::chess::{Bitboard, Role, Square, attacks};

impl Army<'_> {
    /// Which roles are attacked and undefended, and which are attacked by something cheaper.
    /// The spare bits tell of a double threat, and of how much is attacked at all.
    #[inline(always)]
    pub fn threatened<S: Simd>(&self, simd: S, enemy: &Army) -> [u32; 2] {
        let [pawns, knights, bishops, rooks, queens, kings] = self.board.roles;
        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = enemy.by_role;
        let attacked = self.board.color(self.color) & !kings & enemy.once;
        let hanging = attacked & !self.once;
        let by_minors = by_knights | by_bishops;
        let outranked =
            attacked & (by_pawns & !pawns | by_minors & (rooks | queens) | by_rooks & queens);
        let is_forked = (hanging | outranked).has_several();
        let roles = vector(simd, [queens, rooks, bishops, knights]);
        [
            flags(roles & hanging.0) << 2 | flag(hanging & pawns) << 1 | u32::from(is_forked),
            flags(roles & outranked.0) << 2 | up_to_three(attacked),
        ]
    }

    /// Which roles can safely give check, and how many weak squares beside the king are attacked.
    #[inline(always)]
    pub fn king_danger<S: Simd>(&self, simd: S, enemy: &Army) -> u32 {
        let king = self.board.king(self.color);
        let [_, by_knights, by_bishops, by_rooks, by_queens, _] = enemy.by_role;
        let weak = attacks::king(king) & !self.twice;
        let safe = !self.board.color(enemy.color) & (!self.once | weak & enemy.twice);
        let checks =
            vector(simd, [by_queens, by_rooks, by_bishops, by_knights]) & self.posts(simd, king);
        flags(checks & safe.0) << 2 | up_to_three(weak & enemy.once)
    }

    /// What alone stands between an enemy slider and the king, or a cheaper one and the queen: an
    /// officer or pawn that is pinned, or an enemy officer that can uncover the attack.
    #[inline(always)]
    pub fn pins<S: Simd>(&self, simd: S) -> u32 {
        let (board, queens) = (self.board, self.pieces(Role::Queen));
        let of_king = self.shields(
            board.king(self.color),
            board.diagonal_sliders(),
            board.straight_sliders(),
        );
        let of_queen = if queens.is_empty() {
            Bitboard::EMPTY
        } else {
            self.shields(self.first(queens), board.role(Role::Bishop), board.role(Role::Rook))
        };
        let enemy_officers = board.color(!self.color) & !board.role(Role::Pawn);
        let kinds = vector(
            simd,
            [self.officers(), self.pieces(Role::Pawn), enemy_officers, Bitboard::EMPTY],
        );
        flags(kinds & of_king.0) << 3 | flags(kinds & of_queen.0)
    }

    /// The pieces that alone stand between a square and the enemy's among these sliders.
    #[inline(always)]
    fn shields(&self, target: Square, diagonal: Bitboard, straight: Bitboard) -> Bitboard {
        let aligned =
            attacks::diagonal_rays(target) & diagonal | attacks::straight_rays(target) & straight;
        let mut shields = Bitboard::EMPTY;
        for slider in aligned & self.board.color(!self.color) {
            let between = attacks::between(target, slider) & self.board.occupied();
            shields |= if between.has_several() { Bitboard::EMPTY } else { between };
        }
        shields
    }

    /// How many pawns and officers are attacked where no pawn defends them, and whether one of
    /// either has two attackers but not two defenders.
    #[inline(always)]
    pub fn pressure(&self, enemy: &Army) -> u32 {
        let (pawns, officers) = (self.pieces(Role::Pawn), self.officers());
        let attacked = enemy.once & !self.by_pawns();
        let outnumbered = attacked & enemy.twice & !self.twice;
        up_to_three(attacked & pawns) << 4
            | up_to_three(attacked & officers) << 2
            | flag(outnumbered & officers) << 1
            | flag(outnumbered & pawns)
    }

    /// How many officers are undefended, whether a safe step of a pawn would attack one, and which
    /// cheaper pieces can safely attack the queen.
    #[inline(always)]
    pub fn harassment<S: Simd>(&self, simd: S, enemy: &Army) -> u32 {
        let (occupied, forward) = (self.board.occupied(), enemy.color.forward());
        let steps = enemy.pieces(Role::Pawn).shift(forward) & !occupied;
        let leaps =
            (steps & Bitboard::rank(enemy.color.relative_rank(2))).shift(forward) & !occupied;
        let safe_steps = (steps | leaps) & !self.by_pawns() & (enemy.once | !self.once);
        let kicked = attacks::pawns(enemy.color, safe_steps) & self.officers();
        let number = up_to_three(self.officers() & !self.once) << 4 | flag(kicked) << 3;
        if self.pieces(Role::Queen).is_empty() {
            return number;
        }
        let (queen, none) = (self.first(self.pieces(Role::Queen)), Bitboard::EMPTY);
        let [_, by_knights, by_bishops, by_rooks, ..] = enemy.by_role;
        // The queen would take a slider that has no support.
        let chasers =
            vector(simd, [by_knights, by_bishops & enemy.twice, by_rooks & enemy.twice, none]);
        let posts = [
            attacks::knight(queen),
            attacks::bishop(queen, occupied),
            attacks::rook(queen, occupied),
            none,
        ];
        number | flags(chasers & vector(simd, posts) & self.safe_for(enemy).0)
    }

    /// The one of these that is nearest to its own edge.
    #[inline(always)]
    fn first(&self, squares: Bitboard) -> Square {
        self.upright(Bitboard::of(self.upright(squares).lowest())).lowest()
    }
}
