//! Forsyth-Edwards Notation, in its X-FEN and Shredder-FEN forms.

use std::fmt;
use std::str::FromStr;

use crate::chess::{Bitboard, Board, Color, Piece, Position, PositionError, Setup, Square, Wing};

/// Why a text gives no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// There is no text.
    #[error("the FEN is empty")]
    Empty,
    /// The board has this many ranks instead of 8.
    #[error("the board has {0} ranks instead of 8")]
    RankCount(usize),
    /// This rank, counted from 1, does not have 8 squares.
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    /// This character of the board is neither a piece nor a count of empty squares.
    #[error("'{0}' is neither a piece nor a count of empty squares")]
    Piece(char),
    /// The side to move is missing, or is neither `w` nor `b`.
    #[error("the board must be followed by the side to move, w or b")]
    Turn,
    /// This character is no castling right.
    #[error("'{0}' is not a castling right: use KQkq, file letters or -")]
    Castling(char),
    /// This field is neither a square nor `-`.
    #[error("'{0}' is not an en passant square or -")]
    EnPassant(String),
    /// This field is no move counter.
    #[error("'{0}' is not a move counter")]
    Counter(String),
    /// This text follows the six fields.
    #[error("unexpected '{0}' after the six fields of the FEN")]
    Trailing(String),
    /// The pieces make no chess position.
    #[error(transparent)]
    Position(#[from] PositionError),
}

impl Position {
    /// Reads FEN, X-FEN or Shredder-FEN. Fields after the side to move may be left off.
    ///
    /// A castling right without its rook is dropped, and so is an en passant square on which
    /// no pawn can capture.
    ///
    /// ```
    /// let position = backrank::Position::from_fen("4k3/8/8/8/8/8/8/1R2K3 w KQ -")?;
    /// assert_eq!(position.shredder_fen(), "4k3/8/8/8/8/8/8/1R2K3 w B - 0 1");
    /// # Ok::<(), backrank::FenError>(())
    /// ```
    pub fn from_fen(fen: &str) -> Result<Position, FenError> {
        let mut fields = fen.split_whitespace();
        let mut setup = read_placement(fields.next().ok_or(FenError::Empty)?)?;
        setup.board.turn = match fields.next() {
            Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            _ => return Err(FenError::Turn),
        };
        if let Some(rights) = fields.next().filter(|&field| field != "-") {
            setup.board.castling = read_castling(&setup.board, rights)?;
        }
        if let Some(square) = fields.next().filter(|&field| field != "-") {
            let square = square.parse().map_err(|_| FenError::EnPassant(square.into()))?;
            setup.board.en_passant = Some(square);
        }
        for counter in [&mut setup.halfmove_clock, &mut setup.fullmove_number] {
            if let Some(field) = fields.next() {
                *counter = field.parse().map_err(|_| FenError::Counter(field.into()))?;
            }
        }
        match fields.next() {
            Some(extra) => Err(FenError::Trailing(extra.into())),
            None => Ok(setup.finish()?),
        }
    }

    /// The X-FEN: `KQkq`, with a file letter only for a rook that is not the outermost.
    /// For classical positions it is plain FEN.
    pub fn fen(&self) -> String {
        self.write_fen(|color, wing, rook| {
            match (self.board().outermost_rook(color, wing) == Some(rook), wing) {
                (true, Wing::Kingside) => 'k',
                (true, Wing::Queenside) => 'q',
                (false, _) => rook.file_letter(),
            }
        })
    }

    /// The Shredder-FEN, which names every castling rook by its file.
    pub fn shredder_fen(&self) -> String {
        self.write_fen(|_, _, rook| rook.file_letter())
    }

    fn write_fen(&self, right_letter: impl Fn(Color, Wing, Square) -> char) -> String {
        let ranks: Vec<String> = (0..8).rev().map(|rank| self.write_rank(rank)).collect();
        let mut rights = String::new();
        for color in Color::ALL {
            for wing in Wing::ALL {
                if let Some(rook) = self.castling_rook(color, wing) {
                    let letter = right_letter(color, wing, rook);
                    rights.push(color.pick(letter.to_ascii_uppercase(), letter));
                }
            }
        }
        format!(
            "{} {} {} {} {} {}",
            ranks.join("/"),
            self.turn().pick('w', 'b'),
            if rights.is_empty() { "-" } else { &rights },
            self.en_passant().map_or("-".into(), |square| square.to_string()),
            self.halfmove_clock(),
            self.fullmove_number(),
        )
    }

    fn write_rank(&self, rank: u8) -> String {
        let pieces: Vec<_> = Bitboard::rank(rank).map(|square| self.piece_at(square)).collect();
        pieces
            .chunk_by(|left, right| left.is_none() && right.is_none())
            .map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter))
            .collect()
    }
}

fn read_placement(placement: &str) -> Result<Setup, FenError> {
    let rank_count = placement.split('/').count();
    if rank_count != 8 {
        return Err(FenError::RankCount(rank_count));
    }
    let mut setup = Setup::empty();
    for (rank, row) in (0..8).rev().zip(placement.split('/')) {
        let wrong_length = || FenError::RankLength(rank + 1);
        let mut file = 0;
        for symbol in row.chars() {
            let square = Square::new(file, rank).ok_or_else(wrong_length)?;
            if let '1'..='9' = symbol {
                file += symbol as u8 - b'0';
            } else {
                setup.put(square, Piece::from_letter(symbol).ok_or(FenError::Piece(symbol))?);
                file += 1;
            }
        }
        if file != 8 {
            return Err(wrong_length());
        }
    }
    Ok(setup)
}

fn read_castling(board: &Board, rights: &str) -> Result<Bitboard, FenError> {
    rights.chars().try_fold(Bitboard::EMPTY, |rooks, right| {
        let color = if right.is_ascii_uppercase() { Color::White } else { Color::Black };
        let rook = match right.to_ascii_lowercase() {
            'k' => board.outermost_rook(color, Wing::Kingside),
            'q' => board.outermost_rook(color, Wing::Queenside),
            file @ 'a'..='h' => Square::new(file as u8 - b'a', color.relative_rank(0)),
            _ => return Err(FenError::Castling(right)),
        };
        Ok(rooks | rook.map_or(Bitboard::EMPTY, Bitboard::of))
    })
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Position, FenError> {
        Position::from_fen(fen)
    }
}

/// Writes the X-FEN.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen())
    }
}
