//! A position as `position fen … moves …` gives it: a start, and moves from there.

use std::str::FromStr;

use anyhow::{Context, Result};
use backrank::{FenError, Move, Position};

#[derive(Clone, Copy, PartialEq)]
pub struct Start {
    pub position: Position,
}

impl From<Position> for Start {
    fn from(position: Position) -> Start {
        Start { position }
    }
}

impl FromStr for Start {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Start, FenError> {
        Ok(Position::from_fen(fen)?.into())
    }
}

/// Its moves are always legal.
#[derive(Clone, PartialEq)]
pub struct Line {
    end: Position,
    moves: Vec<Move>,
}

impl Line {
    /// Reads moves in any notation, with or without move numbers and commas.
    pub fn parse(start: Start, text: &str) -> Result<Line> {
        let mut line = Line { end: start.position, moves: Vec::new() };
        let words = text.split(|symbol: char| symbol.is_whitespace() || ",.".contains(symbol));
        for word in words.filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit())) {
            let ply = line.moves.len() + 1;
            let mv = line.end.parse_move(word).with_context(|| format!("--moves, move {ply}"))?;
            line.end = line.end.play(mv)?;
            line.moves.push(mv);
        }
        Ok(line)
    }

    pub fn end(&self) -> Position {
        self.end
    }
}
