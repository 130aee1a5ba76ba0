//! A position's briefing.

use std::cmp::Reverse;
use std::ops::Range;

use serde::Serialize;

use super::analyst::{Analyst, Effort, Observer, Question, Round, StudyError};
use super::facts::{CastlingPlan, LoosePawn};
use super::finding::{Continuation, Finding};
use super::review::start_number;
use super::traps::{Candidate, Trap};
use crate::chess::{Move, Position};
use crate::game::Game;
use crate::notation::CastlingStyle;

/// The parts of the effort that go to each step.
const EVERY_MOVE: Range<f64> = 0.0..0.2;
const BEST_MOVES: Range<f64> = 0.2..0.6;
const NATURAL_REPLIES: Range<f64> = 0.6..0.8;
const LIKELY_TRAPS: Range<f64> = 0.8..1.0;

/// How many first moves get a closer look, and how many are shown.
const SHORT_LIST: usize = 6;
const SHOWN_MOVES: usize = 4;

/// What a player should know before the first move. It serializes to the JSON of
/// `backrank position --study --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Briefing {
    /// The position.
    pub fen: String,
    /// Its number, if it is a Chess960 start.
    pub position: Option<u16>,
    /// The best first moves with their lines, best first.
    pub best: Vec<Continuation>,
    /// Both sides' undefended pawns.
    pub loose_pawns: Vec<LoosePawn>,
    /// How each side can castle.
    pub castling: Vec<CastlingPlan>,
    /// Natural moves that lose material or worse, the worst first.
    pub traps: Vec<Trap>,
}

impl Analyst {
    /// Briefs a position, with this effort in all. It is made for start positions, but takes any.
    pub fn briefing(
        &mut self,
        position: &Position,
        effort: Effort,
        observer: &dyn Observer,
    ) -> Result<Briefing, StudyError> {
        let mut lines_after = |openings: &[Vec<Move>], span| {
            let round = self.share(effort, openings.len(), span, observer);
            self.lines_after(position, openings, round)
        };
        let openings: Vec<_> = position.legal_moves().into_iter().map(|mv| vec![mv]).collect();
        let mut firsts = best_first(lines_after(&openings, EVERY_MOVE)?);

        let openings: Vec<_> =
            firsts.iter().take(SHORT_LIST).map(|line| vec![line.moves[0]]).collect();
        let best = best_first(lines_after(&openings, BEST_MOVES)?);
        firsts.splice(..best.len(), best.iter().cloned());

        let openings = Candidate::natural_replies(position, &firsts);
        let replies = lines_after(&openings, NATURAL_REPLIES)?;

        let mut candidates = Candidate::most_likely(position, &firsts, replies);
        let openings: Vec<_> = candidates.iter().map(Candidate::opening).collect();
        let refutations = lines_after(&openings, LIKELY_TRAPS)?;
        candidates.iter_mut().zip(refutations).for_each(|(candidate, line)| candidate.line = line);

        observer.progress(1.0);
        let show = |line: &Finding| line.show(position, CastlingStyle::KingTakesRook);
        Ok(Briefing {
            fen: position.fen(),
            position: start_number(position),
            best: best.iter().take(SHOWN_MOVES).map(show).collect(),
            loose_pawns: LoosePawn::all(position),
            castling: CastlingPlan::all(position),
            traps: Trap::among(position, candidates),
        })
    }

    /// The best line that begins with each opening.
    fn lines_after(
        &mut self,
        start: &Position,
        openings: &[Vec<Move>],
        round: Round,
    ) -> Result<Vec<Finding>, StudyError> {
        let findings = self.ask(round, openings, |opening| {
            let mut game = Game::new(*start);
            opening.iter().for_each(|&mv| game.play(mv).expect("the move was generated there"));
            Question { game, except: None }
        })?;
        let join = |(found, opening): (Finding, &Vec<Move>)| {
            opening.iter().rfold(found, |line, &mv| line.behind(mv))
        };
        Ok(findings.into_iter().zip(openings).map(join).collect())
    }
}

fn best_first(mut lines: Vec<Finding>) -> Vec<Finding> {
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}
