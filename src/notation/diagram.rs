//! The board in letters and dots.

use std::fmt;

use crate::chess::{Piece, Position, Square};

impl Position {
    /// Eight lines of piece letters and dots, with White at the bottom.
    pub fn diagram(&self) -> String {
        let row = |rank| {
            let cell = |file| self.piece_at(Square::at(file, rank)).map_or('.', Piece::letter);
            (0..8).map(|file| cell(file).to_string()).collect::<Vec<_>>().join(" ")
        };
        (0..8).rev().map(row).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.shredder_fen()).finish()
    }
}
