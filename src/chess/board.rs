//! The part of a position that decides which moves are legal: bitboards and rights.

use fearless_simd::Simd;

use super::{Bitboard, Color, Move, MoveKind, Piece, Role, Square, attacks, flood};

/// For each piece, which of a board's roles and then colours it belongs to: all squares or none.
static MEMBERSHIPS: [[Bitboard; 8]; Piece::COUNT] = {
    let (mut masks, mut piece) = ([[Bitboard::EMPTY; 8]; Piece::COUNT], 0);
    while piece < Piece::COUNT {
        masks[piece][piece / 2] = Bitboard::FULL;
        masks[piece][Role::ALL.len() + piece % 2] = Bitboard::FULL;
        piece += 1;
    }
    masks
};

#[derive(Clone, Copy, PartialEq, Eq)]
// Roles and colours stay side by side, so that a move can change them as one vector.
#[repr(C)]
pub(crate) struct Board {
    pub roles: [Bitboard; 6],
    pub colors: [Bitboard; 2],
    /// The rooks that may still castle.
    pub castling: Bitboard,
    pub en_passant: Option<Square>,
    pub turn: Color,
}

/// What bears on the king of the side to move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Pressure {
    pub checkers: Bitboard,
    pub pinned: Bitboard,
}

impl Board {
    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    #[inline(always)]
    pub fn color(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.color(color) & self.role(role)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Role::King).lowest()
    }

    /// Whether the side to move has no piece but its king and pawns.
    #[inline(always)]
    pub fn has_only_pawns(&self) -> bool {
        (self.color(self.turn) & !(self.role(Role::Pawn) | self.role(Role::King))).is_empty()
    }

    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// Puts the piece on an empty square. Treating all sets alike keeps them in vector registers.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        let masks = &MEMBERSHIPS[piece.index()];
        for (squares, &mask) in self.roles.iter_mut().zip(masks) {
            *squares |= mask & Bitboard::of(square);
        }
        for (squares, &mask) in self.colors.iter_mut().zip(&masks[Role::ALL.len()..]) {
            *squares |= mask & Bitboard::of(square);
        }
    }

    /// The pieces of both colours that would attack `square` if only `occupied` blocked rays.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::White, square) & self.pieces(Color::Black, Role::Pawn)
            | attacks::pawn(Color::Black, square) & self.pieces(Color::White, Role::Pawn)
            | attacks::knight(square) & self.role(Role::Knight)
            | attacks::king(square) & self.role(Role::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// All the squares that the opponent attacks.
    #[inline(always)]
    pub fn threats<S: Simd>(&self, simd: S) -> Bitboard {
        let (them, theirs) = (!self.turn, self.color(!self.turn));
        let (straight, diagonal) = (self.straight_sliders(), self.diagonal_sliders());
        attacks::pawns(them, self.pieces(them, Role::Pawn))
            | attacks::king(self.king(them))
            | flood::attacks(
                simd,
                [self.role(Role::Knight) & theirs, straight & theirs, diagonal & theirs],
                self.obstacles(),
            )
    }

    /// Those of a few squares that the opponent attacks.
    #[inline(always)]
    pub fn threats_among(&self, squares: Bitboard) -> Bitboard {
        let mut threats = Bitboard::EMPTY;
        for square in squares {
            if (self.attackers(square, self.obstacles()) & self.color(!self.turn)).is_occupied() {
                threats |= Bitboard::of(square);
            }
        }
        threats
    }

    /// What stops the opponent's rays. They pass through our king, which cannot hide behind itself.
    #[inline(always)]
    fn obstacles(&self) -> Bitboard {
        self.occupied() ^ self.pieces(self.turn, Role::King)
    }

    /// The sliders of both colours that would attack `square` on an empty board.
    #[inline(always)]
    pub fn sliders_in_line_with(&self, square: Square) -> Bitboard {
        attacks::diagonal_rays(square) & self.diagonal_sliders()
            | attacks::straight_rays(square) & self.straight_sliders()
    }

    #[inline(always)]
    pub fn pressure(&self) -> Pressure {
        let (king, theirs) = (self.king(self.turn), self.color(!self.turn));
        let mut checkers = theirs
            & (attacks::knight(king) & self.role(Role::Knight)
                | attacks::pawn(self.turn, king) & self.role(Role::Pawn));
        let mut pinned = Bitboard::EMPTY;
        for slider in self.sliders_in_line_with(king) & theirs {
            let shield = attacks::between(king, slider) & self.occupied();
            if shield.is_empty() {
                checkers |= Bitboard::of(slider);
            } else if !shield.has_several() {
                pinned |= shield;
            }
        }
        Pressure { checkers, pinned: pinned & self.color(self.turn) }
    }

    /// The pawns that can legally capture on the en passant square.
    #[inline(always)]
    pub fn en_passant_capturers(&self) -> Bitboard {
        let Some(target) = self.en_passant else { return Bitboard::EMPTY };
        let (us, them) = (self.turn, !self.turn);
        let victim = Bitboard::of(target.offset(them.forward()));
        let mut capturers = attacks::pawn(them, target) & self.pieces(us, Role::Pawn);
        for from in capturers {
            // Two pawns leave their squares at once, which no pin mask describes.
            let occupied = self.occupied() ^ Bitboard::of(from) ^ victim ^ Bitboard::of(target);
            if (self.attackers(self.king(us), occupied) & self.color(them) & !victim).is_occupied()
            {
                capturers ^= Bitboard::of(from);
            }
        }
        capturers
    }

    /// The board if the side to move could pass.
    #[inline(always)]
    pub fn after_pass(&self) -> Board {
        Board { turn: !self.turn, en_passant: None, ..*self }
    }

    /// Positions that differ only by a square nobody can capture on are the same position.
    #[inline(always)]
    pub fn drop_useless_en_passant(&mut self) {
        if self.en_passant_capturers().is_empty() {
            self.en_passant = None;
        }
    }

    /// The board after a legal move by a piece of this role. After any double push it has an
    /// en passant square, usable or not.
    #[inline(always)]
    pub fn after(&self, role: Role, mv: Move) -> Board {
        let (us, them) = (self.turn, !self.turn);
        let vacated = Bitboard::of(mv.from()) | Bitboard::of(mv.victim_square());
        let mut next = Board {
            roles: self.roles.map(|squares| squares & !vacated),
            colors: self.colors.map(|squares| squares & !vacated),
            turn: them,
            en_passant: None,
            ..*self
        };
        if mv.is_castling() {
            let castling = mv.castling();
            next.put(Piece { color: us, role: Role::Rook }, castling.rook_to);
            next.put(Piece { color: us, role: Role::King }, castling.king_to);
        } else {
            next.put(Piece { color: us, role: mv.promotion().unwrap_or(role) }, mv.to());
        }
        next.castling &= !(Bitboard::of(mv.from()) | Bitboard::of(mv.to()));
        if role == Role::King {
            next.castling &= !Bitboard::rank(us.relative_rank(0));
        }
        if mv.kind() == MoveKind::DoublePush {
            next.en_passant = Some(mv.from().offset(us.forward()));
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::chess::BackRank;

    #[test]
    fn threats_found_at_once_are_those_found_square_by_square() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..30 {
            let start = BackRank::random(&mut rng).position();
            let game = std::iter::successors(Some(start), |position| {
                position.legal_moves().choose(&mut rng).map(|&mv| position.after(mv))
            });
            for position in game.take(200) {
                let board = position.board();
                for level in [Level::baseline(), Level::new()] {
                    let at_once = dispatch!(level, simd => board.threats(simd));
                    assert_eq!(at_once, board.threats_among(Bitboard::FULL), "{position:?}");
                }
            }
        }
    }
}
