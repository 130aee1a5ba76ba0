//! One question to the engine.

use backrank::{Color, Position, Square, Wing};

use crate::cli::perft::line::Line;

#[derive(Clone, PartialEq)]
pub struct Query {
    pub line: Line,
    pub depth: u32,
    /// Whether `UCI_Chess960` is on.
    pub chess960: bool,
}

impl Query {
    /// It is asked as Chess960 only if it must be.
    pub fn new(line: Line, depth: u32) -> Query {
        Query { chess960: needs_chess960(&line.start().position), line, depth }
    }

    pub fn at_depth(&self, depth: u32) -> Query {
        Query { depth, ..self.clone() }
    }

    pub fn with_line(&self, line: Line) -> Query {
        Query { line, depth: self.depth, chess960: self.chess960 }
    }
}

/// Each rook that may still castle.
pub fn castling_rights(position: &Position) -> impl Iterator<Item = (Color, Wing, Square)> {
    let wings = Color::ALL.into_iter().flat_map(|color| Wing::ALL.map(|wing| (color, wing)));
    wings.filter_map(|(color, wing)| Some((color, wing, position.castling_rook(color, wing)?)))
}

pub fn needs_chess960(position: &Position) -> bool {
    castling_rights(position)
        .any(|(color, _, rook)| position.king(color).file() != 4 || !matches!(rook.file(), 0 | 7))
}
