//! A position as `position fen … moves …` gives it: a start, and moves from there.

use std::str::FromStr;

use anyhow::{Context, Result};
use backrank::{Color, FenError, Move, Piece, Position, Role, Setup, Square};

/// What a FEN says. A `Position` forgets an en passant square on which no pawn may capture, but
/// that is just where a generator goes wrong.
#[derive(Clone, Copy, PartialEq)]
pub struct Start {
    pub position: Position,
    /// The square that a pawn has just skipped.
    pub skipped: Option<Square>,
}

impl Start {
    /// Keeps `skipped` only if a double push over it can have led here.
    pub fn new(position: Position, skipped: Option<Square>) -> Start {
        let pushed = Start { position, skipped }.with_push_replayed();
        // An edited position may allow a capture that it had forgotten.
        let restored =
            pushed.and_then(|_| Setup::from(position).set_en_passant(skipped).finish().ok());
        restored.map_or(position.into(), |position| Start { position, skipped })
    }

    /// The same position, reached by its double push.
    pub fn with_push_replayed(&self) -> Option<Line> {
        let (file, pusher) = (self.skipped?.file(), !self.position.turn());
        let (home, skipped, arrival) = if pusher == Color::White { (1, 2, 3) } else { (6, 5, 4) };
        let (from, to) = (Square::new(file, home)?, Square::new(file, arrival)?);
        let pawn = Piece { color: pusher, role: Role::Pawn };
        if self.skipped != Square::new(file, skipped)
            || self.position.piece_at(to) != Some(pawn)
            || self.position.piece_at(from).is_some()
        {
            return None;
        }
        let mut setup = Setup::from(self.position);
        let before = setup.remove(to).put(from, pawn).set_turn(pusher).finish().ok()?;
        Line::new(before.into(), &[before.parse_uci(&format!("{from}{to}")).ok()?])
    }

    pub fn fen(&self, has_file_letters: bool) -> String {
        let fen = if has_file_letters { self.position.shredder_fen() } else { self.position.fen() };
        let mut fields: Vec<String> = fen.split(' ').map(String::from).collect();
        if let Some(square) = self.skipped {
            fields[EN_PASSANT_FIELD] = square.to_string();
        }
        fields.join(" ")
    }

    fn after(&self, mv: Move) -> Option<Start> {
        let (from, to) = (mv.from(), mv.to());
        let is_double_push = self.position.piece_at(from)?.role == Role::Pawn
            && from.rank().abs_diff(to.rank()) == 2;
        let skipped = Square::new(from.file(), from.rank().midpoint(to.rank()));
        let position = self.position.play(mv).ok()?;
        Some(Start { position, skipped: skipped.filter(|_| is_double_push) })
    }
}

const EN_PASSANT_FIELD: usize = 3;

impl From<Position> for Start {
    fn from(position: Position) -> Start {
        Start { position, skipped: position.en_passant() }
    }
}

impl FromStr for Start {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Start, FenError> {
        let field = fen.split_whitespace().nth(EN_PASSANT_FIELD);
        Ok(Start::new(Position::from_fen(fen)?, field.and_then(|square| square.parse().ok())))
    }
}

/// Its moves are always legal.
#[derive(Clone, PartialEq)]
pub struct Line {
    /// The start, and the position after each move.
    stops: Vec<Start>,
    moves: Vec<Move>,
}

impl Line {
    /// None if a move is not legal.
    pub fn new(start: Start, moves: &[Move]) -> Option<Line> {
        moves.iter().try_fold(Line::from(start), |line, &mv| line.then(mv))
    }

    /// Reads moves in any notation, with or without move numbers and commas.
    pub fn parse(start: Start, text: &str) -> Result<Line> {
        let words = text.split(|symbol: char| symbol.is_whitespace() || ",.".contains(symbol));
        let mut words = words.filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
        words.try_fold(Line::from(start), |line, word| {
            let place = format!("--moves, move {}", line.moves.len() + 1);
            let mv = line.end().parse_move(word).context(place.clone())?;
            line.then(mv).context(place)
        })
    }

    pub fn then(mut self, mv: Move) -> Option<Line> {
        self.stops.push(self.last_stop().after(mv)?);
        self.moves.push(mv);
        Some(self)
    }

    /// The line from the position after this many plies.
    pub fn tail(&self, ply: usize) -> Line {
        Line { stops: self.stops[ply..].to_vec(), moves: self.moves[ply..].to_vec() }
    }

    /// The line up to the position after this many plies.
    pub fn head(&self, ply: usize) -> Line {
        Line { stops: self.stops[..=ply].to_vec(), moves: self.moves[..ply].to_vec() }
    }

    pub fn start(&self) -> &Start {
        &self.stops[0]
    }

    pub fn last_stop(&self) -> &Start {
        &self.stops[self.moves.len()]
    }

    pub fn end(&self) -> &Position {
        &self.last_stop().position
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move between the positions before and after it.
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = (&Position, Move, &Position)> {
        let pairs = self.stops.windows(2).zip(&self.moves);
        pairs.map(|(pair, &mv)| (&pair[0].position, mv, &pair[1].position))
    }
}

impl From<Start> for Line {
    fn from(start: Start) -> Line {
        Line { stops: vec![start], moves: Vec::new() }
    }
}
