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

/// A position under construction, as in a board editor. It need not obey the rules until it is
/// finished. `Setup::from` starts from a [`Position`].
///
/// ```
/// use backrank::{Color, Piece, Role, Setup};
///
/// let mut setup = Setup::empty();
/// setup.put("b1".parse()?, Piece { color: Color::White, role: Role::King });
/// setup.put("h1".parse()?, Piece { color: Color::White, role: Role::Rook });
/// setup.put("e8".parse()?, Piece { color: Color::Black, role: Role::King });
/// setup.set_turn(Color::Black).set_castling("h1".parse()?, true);
/// assert_eq!(setup.finish()?.fen(), "4k3/8/8/8/8/8/8/1K5R b K - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Setup {
    pub(crate) board: Board,
    pub(crate) halfmove_clock: u32,
    pub(crate) fullmove_number: u32,
}

impl Setup {
    /// An empty board, with White to make the first move.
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
    pub fn finish(&self) -> Result<Position, PositionError> {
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

    /// Puts a piece on a square, in place of whatever stood there.
    pub fn put(&mut self, square: Square, piece: Piece) -> &mut Setup {
        self.remove(square).board.put(piece, square);
        self
    }

    /// Empties a square.
    pub fn remove(&mut self, square: Square) -> &mut Setup {
        for squares in self.board.roles.iter_mut().chain(&mut self.board.colors) {
            *squares &= !Bitboard::of(square);
        }
        self
    }

    /// Sets the side to move.
    pub fn set_turn(&mut self, turn: Color) -> &mut Setup {
        self.board.turn = turn;
        self
    }

    /// Gives or denies the rook on this square the right to castle.
    pub fn set_castling(&mut self, rook: Square, may_castle: bool) -> &mut Setup {
        self.board.castling &= !Bitboard::of(rook);
        self.board.castling |= if may_castle { Bitboard::of(rook) } else { Bitboard::EMPTY };
        self
    }

    /// Sets the square that a pawn has just skipped.
    pub fn set_en_passant(&mut self, square: Option<Square>) -> &mut Setup {
        self.board.en_passant = square;
        self
    }

    /// Sets the plies since the last capture or pawn move, and the number of the next move.
    pub fn set_counters(&mut self, halfmove_clock: u32, fullmove_number: u32) -> &mut Setup {
        (self.halfmove_clock, self.fullmove_number) = (halfmove_clock, fullmove_number);
        self
    }
}

impl From<Position> for Setup {
    fn from(position: Position) -> Setup {
        let (halfmove_clock, fullmove_number) =
            (position.halfmove_clock(), position.fullmove_number());
        Setup { board: *position.board(), halfmove_clock, fullmove_number }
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
