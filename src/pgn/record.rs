//! A game as a tree.

use std::fmt;

use super::{Fault, start};
use crate::chess::{Color, Move, Position};
use crate::game::Game;
use crate::notation::MoveError;

/// One game of a PGN file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Names and values, in their order.
    pub tags: Vec<(String, String)>,
    /// The position before the first move.
    pub start: Position,
    /// The moves that were played.
    pub line: Line,
    /// What ends the moves or, if nothing does, what the `Result` tag says.
    pub result: GameResult,
}

/// A game's moves, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first move.
    pub preface: Vec<String>,
    /// The moves.
    pub plies: Vec<Ply>,
    /// The comments after the closing bracket, or after the game's result.
    pub afterword: Vec<String>,
}

/// A move, and all that is said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// None for a null move, which passes the turn.
    pub mv: Option<Move>,
    /// Numeric annotation glyphs: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub marks: Vec<u8>,
    /// The comments after it, with commands such as `[%clk 0:05:00]` left in.
    pub comments: Vec<String>,
    /// The lines that could have been played instead.
    pub variations: Vec<Line>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Won(Color),
    /// `1/2-1/2`.
    Drawn,
    /// `*`: it goes on, or nobody knows.
    Open,
}

impl Record {
    /// A game without moves. It has the seven required tags, and `Variant`, `SetUp` and `FEN`
    /// as far as its start needs them.
    pub fn new(start: Position) -> Record {
        let unknown = |name: &str| match name {
            "Date" => (name.to_owned(), "????.??.??".to_owned()),
            "Result" => (name.to_owned(), GameResult::Open.to_string()),
            _ => (name.to_owned(), "?".to_owned()),
        };
        let required = ["Event", "Site", "Date", "Round", "White", "Black", "Result"].map(unknown);
        let tags = required.into_iter().chain(start::describe(&start)).collect();
        Record { tags, start, line: Line::default(), result: GameResult::Open }
    }

    /// The value of the first tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        start::values(&self.tags, name).next()
    }

    /// Replaces a tag's value, or adds the tag.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.into(),
            None => self.tags.push((name.into(), value.into())),
        }
    }

    /// Sets the result, and its tag.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
        self.set_tag("Result", &result.to_string());
    }

    /// Whether the tags say Chess960, or the start has castling rights that classical chess lacks.
    pub fn is_chess960(&self) -> bool {
        self.tag("Variant").is_some_and(start::names_chess960)
            || start::castles_as_in_chess960(&self.start)
    }

    /// The game that was played. It fails at a null move, which no game has.
    pub fn game(&self) -> Result<Game, Fault> {
        let mut game = Game::new(self.start);
        for ply in &self.line.plies {
            let played = ply.mv.and_then(|mv| game.play(mv).ok());
            played.ok_or_else(|| ply.refusal(game.position()))?;
        }
        Ok(game)
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let mut record = Record::new(*game.start());
        record.line = game.moves().iter().copied().collect();
        record.set_result(game.outcome().map_or(GameResult::Open, |outcome| {
            outcome.winner().map_or(GameResult::Drawn, GameResult::Won)
        }));
        record
    }
}

impl FromIterator<Move> for Line {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Line {
        Line { plies: moves.into_iter().map(|mv| Ply::new(Some(mv))).collect(), ..Line::default() }
    }
}

impl Ply {
    pub(crate) const NULL_MOVE: &str = "--";

    /// A move of which nothing is said yet.
    pub fn new(mv: Option<Move>) -> Ply {
        Ply { mv, marks: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }

    /// The position after it, given the one before. A side in check cannot pass.
    pub fn play(&self, position: &Position) -> Result<Position, Fault> {
        let next = self.mv.map_or_else(|| position.pass(), |mv| position.play(mv).ok());
        next.ok_or_else(|| self.refusal(position))
    }

    /// Its SAN, given the positions before and after it.
    pub(crate) fn san(&self, position: &Position, next: &Position) -> String {
        self.mv.map_or(Ply::NULL_MOVE.into(), |mv| position.san_leading_to(mv, next))
    }

    fn refusal(&self, position: &Position) -> Fault {
        let text = self.mv.map_or(Ply::NULL_MOVE.into(), |mv| mv.to_string());
        Fault::Move { number: position.fullmove_number(), cause: MoveError::Illegal(text) }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            GameResult::Won(winner) => winner.pick("1-0", "0-1"),
            GameResult::Drawn => "1/2-1/2",
            GameResult::Open => "*",
        })
    }
}
