//! A game's review.

use serde::{Serialize, Serializer};

use super::analyst::{Analyst, Effort, Observer, StudyError};
use super::chances::{Judgement, accuracy, to_tenths};
use super::finding::Continuation;
use super::inquiry::Inquiry;
use super::reasons::{Comparison, Reason};
use super::text::in_lower_case;
use crate::chess::{Color, Position};
use crate::notation::CastlingStyle;
use crate::pgn::{Ply, Record};
use crate::search::Score;

/// What the engine makes of the moves that were played. It serializes to the JSON of
/// `backrank review --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Review {
    /// The game's tags.
    #[serde(serialize_with = "as_object")]
    pub tags: Vec<(String, String)>,
    /// The position before the first move.
    pub start_fen: String,
    /// Its number, if it is a Chess960 start.
    pub position: Option<u16>,
    /// How well each side played.
    pub accuracy: Accuracy,
    /// The moves.
    pub moves: Vec<ReviewedMove>,
}

/// From 0 to 100, or none for a side that never had a choice of moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Accuracy {
    /// White's.
    pub white: Option<f64>,
    /// Black's.
    pub black: Option<f64>,
}

/// A move of the game, and the verdict on it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its number on the score sheet.
    pub number: u32,
    /// Who made it.
    #[serde(serialize_with = "in_lower_case")]
    pub color: Color,
    /// The move in SAN, or `--` for a null move.
    pub san: String,
    /// The move in UCI notation, or `0000`. In Chess960, the king castles by taking its rook.
    pub uci: String,
    /// The position after it.
    pub fen: String,
    /// White's score after it. Mate in 0 says that the move mates, whoever made it.
    pub score: Score,
    /// White's [`chances`](super::chances) after it.
    pub chances: f64,
    /// The points of its side's chances that it gave away.
    pub cost: f64,
    /// The best line from the position before it.
    pub best: Continuation,
    /// How bad it is, if at all.
    pub judgement: Option<Judgement>,
    /// Why, where the board gives a reason.
    pub reason: Option<Reason>,
}

impl Analyst {
    /// Reviews a game's main line, with this effort for each position.
    pub fn review(
        &mut self,
        record: &Record,
        effort: Effort,
        observer: &dyn Observer,
    ) -> Result<Review, StudyError> {
        let inquiry = Inquiry::hold(self, record, effort, observer)?;
        let style = if record.is_chess960() {
            CastlingStyle::KingTakesRook
        } else {
            CastlingStyle::Classical
        };
        let [white, black] = Color::ALL.map(|color| accuracy(&costs_of_choices(&inquiry, color)));
        let plies = record.line.plies.iter().enumerate();
        Ok(Review {
            tags: record.tags.clone(),
            start_fen: record.start.fen(),
            position: start_number(&record.start),
            accuracy: Accuracy { white, black },
            moves: plies.map(|(index, ply)| verdict(&inquiry, index, ply, style)).collect(),
        })
    }
}

fn verdict(inquiry: &Inquiry, index: usize, ply: &Ply, style: CastlingStyle) -> ReviewedMove {
    let (before, after) = (&inquiry.positions[index], &inquiry.positions[index + 1]);
    let (best, judgement) = (&inquiry.findings[index], inquiry.judgement(index));
    let (score, chances) = inquiry.findings[index + 1].for_white(after.turn());
    let blamed = judgement.and_then(|_| inquiry.played(index));
    ReviewedMove {
        number: before.fullmove_number(),
        color: before.turn(),
        san: ply.san(before, after),
        uci: ply.mv.map_or("0000".into(), |mv| mv.uci(style)),
        fen: after.fen(),
        score,
        chances,
        cost: to_tenths(inquiry.cost(index)),
        best: best.show(before, style),
        judgement,
        reason: blamed.and_then(|played| Comparison::new(before, &played, best).reason()),
    }
}

fn costs_of_choices(inquiry: &Inquiry, color: Color) -> Vec<f64> {
    let is_choice = |&index: &usize| {
        let position = &inquiry.positions[index];
        position.turn() == color
            && inquiry.moves[index].is_some()
            && position.legal_moves().len() > 1
    };
    (0..inquiry.moves.len()).filter(is_choice).map(|index| inquiry.cost(index)).collect()
}

pub(super) fn start_number(start: &Position) -> Option<u16> {
    start.back_ranks().filter(|[white, black]| white == black).map(|[rank, _]| rank.number())
}

/// Of a repeated tag, JSON gets the first.
fn as_object<S: Serializer>(tags: &[(String, String)], to: S) -> Result<S::Ok, S::Error> {
    let mut seen = std::collections::BTreeSet::new();
    to.collect_map(tags.iter().map(|(name, value)| (name, value)).filter(|tag| seen.insert(tag.0)))
}
