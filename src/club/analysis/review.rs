//! Reviews as the page shows them and the store keeps them, and second tries at a mistake.

use serde::{Deserialize, Serialize};

use super::read_game;
use super::tree::main_moves;
use crate::Position;
use crate::club::ErrorKind::Invalid;
use crate::club::step::Step;
use crate::club::words::word;
use crate::club::{Club, Result, Store};
use crate::pgn::Record;
use crate::study::{Analyst, Effort, Observer, ReviewedMove};

const VERSION: u32 = 1;
const MAX_PLIES: usize = 1200;

/// A game whose main line is to be reviewed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    pgn: String,
}

/// Another move in a position where a bad one was made.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    fen: String,
    r#move: String,
}

/// The review of some moves, whoever made them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeptReview {
    version: u32,
    white_accuracy: Option<f64>,
    black_accuracy: Option<f64>,
    /// White's, from 0 to 100, before the first move.
    start_chances: f64,
    moves: Vec<Verdict>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Verdict {
    /// The position after the move.
    fen: String,
    /// White's, after the move.
    chances: f64,
    fault: Option<Fault>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Fault {
    judgement: String,
    mark: String,
    reason: Option<String>,
    /// Where the pieces that the reason names stand.
    squares: Vec<String>,
    better: Vec<Step>,
}

impl ReviewRequest {
    /// Reviews the game. The host should ask the club for a kept review first.
    pub fn review(&self, analyst: &mut Analyst, observer: &dyn Observer) -> Result<KeptReview> {
        let record = read_game(&self.pgn)?;
        match record.line.plies.len() {
            0 => Err(Invalid.because("there is no move to review")),
            1..=MAX_PLIES => KeptReview::of(&record, analyst, observer),
            _ => Err(Invalid.because(format!("a review takes at most {} moves", MAX_PLIES / 2))),
        }
    }

    /// The start and the moves.
    fn key(&self) -> Result<String> {
        let record = read_game(&self.pgn)?;
        let moves = main_moves(&record).into_iter();
        let moves = moves.map(|mv| mv.map_or("0000".into(), |mv| mv.to_string()));
        Ok([record.start.fen()].into_iter().chain(moves).collect::<Vec<_>>().join(" "))
    }
}

impl Attempt {
    /// The review of this one move. Any move in which a review finds no fault is good.
    pub fn judge(&self, analyst: &mut Analyst, observer: &dyn Observer) -> Result<KeptReview> {
        let mut record = Record::new(Position::from_fen(&self.fen)?);
        record.line = [record.start.parse_move(&self.r#move)?].into_iter().collect();
        KeptReview::of(&record, analyst, observer)
    }
}

impl<S: Store> Club<S> {
    /// The review that was made of these moves, if one was.
    pub fn kept_review(&self, request: &ReviewRequest) -> Result<Option<KeptReview>> {
        self.store.review(&request.key()?)
    }

    /// Keeps a review.
    pub fn keep_review(&mut self, request: &ReviewRequest, review: &KeptReview) -> Result<()> {
        let key = request.key()?;
        self.store.atomically(|store| store.save_review(&key, review))
    }
}

impl KeptReview {
    fn of(record: &Record, analyst: &mut Analyst, observer: &dyn Observer) -> Result<KeptReview> {
        let review = analyst.review(record, Effort::REVIEW, observer)?;
        let mut position = record.start;
        let mut moves = Vec::new();
        for (ply, reviewed) in record.line.plies.iter().zip(&review.moves) {
            let fault = Fault::of(reviewed, &position)?;
            position = ply.play(&position)?;
            moves.push(Verdict { fen: position.fen(), chances: reviewed.chances, fault });
        }
        Ok(KeptReview {
            version: VERSION,
            white_accuracy: review.accuracy.white,
            black_accuracy: review.accuracy.black,
            start_chances: review.moves[0].best.chances,
            moves,
        })
    }
}

impl Fault {
    fn of(reviewed: &ReviewedMove, before: &Position) -> Result<Option<Fault>> {
        let Some(judgement) = reviewed.judgement else { return Ok(None) };
        let squares = reviewed.reason.iter().flat_map(|reason| &reason.squares);
        Ok(Some(Fault {
            judgement: word(judgement),
            mark: judgement.symbol().into(),
            reason: reviewed.reason.as_ref().map(|reason| reason.text.clone()),
            squares: squares.map(ToString::to_string).collect(),
            better: Step::line(before, &reviewed.best.moves)?,
        }))
    }
}
