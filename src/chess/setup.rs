//! Turning pieces placed at will into a position, or saying why they make none.

use super::{Bitboard, Board, Color, Piece, Position, Role, Square, Wing};

/// The rule that a set of pieces breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// This colour has that many kings instead of one.
    #[error("{0} has {1} kings instead of one")]
    KingCount(Color, u32),
    /// A pawn stands on the first or last rank.
    #[error("a pawn stands on {0}")]
    PawnOnBackRank(Square),
    /// This colour is in check although it is not to move.
    #[error("{0} is in check but is not to move")]
    OpponentInCheck(Color),
    /// This colour claims castling rights with two rooks on the same side of its king.
    #[error("{0} has castling rights for two rooks on one side of the king")]
    TwoRooksOnOneWing(Color),
}

/// A position under construction.
pub(crate) struct Setup {
    pub board: Board,
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
}

impl Setup {
    pub fn empty() -> Setup {
        let board = Board {
            roles: [Bitboard::EMPTY; 6],
            colors: [Bitboard::EMPTY; 2],
            castling: Bitboard::EMPTY,
            en_passant: None,
            turn: Color::White,
        };
        Setup { board, halfmove_clock: 0, fullmove_number: 1 }
    }

    /// Checks the pieces, and silently drops rights that they cannot support.
    pub fn finish(self) -> Result<Position, PositionError> {
        let mut board = self.board;
        check_pieces(&board)?;
        board.castling &=
            board.castling_candidates(Color::White) | board.castling_candidates(Color::Black);
        for color in Color::ALL {
            for wing in Wing::ALL {
                if board.rooks_on_wing(color, wing).filter(|&r| board.castling.contains(r)).count()
                    > 1
                {
                    return Err(PositionError::TwoRooksOnOneWing(color));
                }
            }
        }
        board.en_passant = board.en_passant.filter(|&square| follows_double_push(&board, square));
        Ok(Position::new(board, self.halfmove_clock, self.fullmove_number.max(1)))
    }

    /// Places a piece on an empty square.
    pub fn place(&mut self, piece: Piece, square: Square) {
        self.board.toggle(piece, square);
    }
}

impl Board {
    /// The rook that `K` or `Q` stands for in X-FEN.
    pub(crate) fn outermost_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let rooks = self.rooks_on_wing(color, wing);
        match wing {
            Wing::Kingside => rooks.max(),
            Wing::Queenside => rooks.min(),
        }
    }

    fn rooks_on_wing(&self, color: Color, wing: Wing) -> impl Iterator<Item = Square> {
        let king = self.king(color);
        self.castling_candidates(color).filter(move |&rook| Wing::of(king, rook) == wing)
    }

    /// The rooks that share their home rank with their king.
    fn castling_candidates(&self, color: Color) -> Bitboard {
        let home = Bitboard::rank(color.relative_rank(0));
        let king_is_home = (self.pieces(color, Role::King) & home).is_occupied();
        if king_is_home { self.pieces(color, Role::Rook) & home } else { Bitboard::EMPTY }
    }
}

fn check_pieces(board: &Board) -> Result<(), PositionError> {
    for color in Color::ALL {
        let kings = board.pieces(color, Role::King).len();
        if kings != 1 {
            return Err(PositionError::KingCount(color, kings));
        }
    }
    if let Some(pawn) = (board.role(Role::Pawn) & (Bitboard::rank(0) | Bitboard::rank(7))).next() {
        return Err(PositionError::PawnOnBackRank(pawn));
    }
    let attackers = board.attackers(board.king(!board.turn), board.occupied());
    if (attackers & board.color(board.turn)).is_occupied() {
        return Err(PositionError::OpponentInCheck(!board.turn));
    }
    Ok(())
}

fn follows_double_push(board: &Board, skipped: Square) -> bool {
    let pusher = !board.turn;
    skipped.rank() == pusher.relative_rank(2)
        && board.pieces(pusher, Role::Pawn).contains(skipped.offset(pusher.forward()))
        && !board.occupied().contains(skipped)
        && !board.occupied().contains(skipped.offset(-pusher.forward()))
}
