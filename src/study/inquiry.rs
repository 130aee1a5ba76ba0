//! The searches behind a review: every position once, and again around each suspect move.

use super::analyst::{Analyst, Effort, Observer, Question, Round, StudyError};
use super::chances::{Judgement, chances};
use super::finding::Finding;
use crate::chess::{FIFTY_MOVES, Move, Position};
use crate::game::{Game, Outcome};
use crate::pgn::Record;
use crate::search::Score;

/// How much more a second look gets.
const SECOND_LOOK: f64 = 3.0;
/// The part of the progress that the first look makes up, and the part of the rest that each
/// later round does.
const SURVEY_SHARE: f64 = 0.6;
const ROUND_SHARE: f64 = 0.8;
/// The longest mate that a player is expected to see, however won the game still is.
const SHORT_MATE: i32 = 3;

/// How closely a position has been searched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    First,
    Second,
    /// Without the move that was played, which it liked but the next position's search did not.
    Alternatives,
}

pub(super) struct Inquiry {
    /// One more than there are moves.
    pub positions: Vec<Position>,
    /// None for a null move.
    pub moves: Vec<Option<Move>>,
    /// One for each position.
    pub findings: Vec<Finding>,
    looks: Vec<Look>,
}

impl Inquiry {
    pub fn hold(
        analyst: &mut Analyst,
        record: &Record,
        effort: Effort,
        observer: &dyn Observer,
    ) -> Result<Inquiry, StudyError> {
        let mut positions = vec![record.start];
        for (index, ply) in record.line.plies.iter().enumerate() {
            positions.push(ply.play(&positions[index])?);
        }
        let count = positions.len();
        let mut inquiry = Inquiry {
            positions,
            moves: record.line.plies.iter().map(|ply| ply.mv).collect(),
            findings: vec![Finding::DRAW; count],
            looks: vec![Look::First; count],
        };
        let mut wanted: Vec<_> = (0..count).map(|index| (index, Look::First)).collect();
        let mut round = Round { effort, span: 0.0..SURVEY_SHARE, observer };
        while !wanted.is_empty() {
            let done = round.span.end;
            let findings = analyst.ask(round, &wanted, |&want| inquiry.question(want))?;
            wanted.into_iter().zip(findings).for_each(|(want, found)| inquiry.take(want, found));
            wanted = inquiry.doubts();
            let span = done..done + (1.0 - done) * ROUND_SHARE;
            round = Round { effort: effort.times(SECOND_LOOK), span, observer };
        }
        observer.progress(1.0);
        Ok(inquiry)
    }

    /// The best line that starts with the move played.
    pub fn played(&self, index: usize) -> Option<Finding> {
        self.moves[index].map(|mv| self.findings[index + 1].behind(mv))
    }

    /// The points of its side's chances that a move gave away.
    pub fn cost(&self, index: usize) -> f64 {
        if self.is_best(index) { 0.0 } else { self.drop(index) }
    }

    pub fn judgement(&self, index: usize) -> Option<Judgement> {
        self.suspicion(index).filter(|_| !self.is_best(index))
    }

    fn is_best(&self, index: usize) -> bool {
        self.findings[index].best_move().is_none_or(|best| self.moves[index] == Some(best))
    }

    fn drop(&self, index: usize) -> f64 {
        let fall = |played: Finding| chances(self.findings[index].score) - chances(played.score);
        self.played(index).map_or(0.0, fall).max(0.0)
    }

    fn suspicion(&self, index: usize) -> Option<Judgement> {
        let lets_mate_go = matches!(self.findings[index].score, Score::Mate(1..=SHORT_MATE))
            && !matches!(self.played(index)?.score, Score::Mate(1..));
        Judgement::of(self.drop(index)).or(lets_mate_go.then_some(Judgement::Inaccuracy))
    }

    /// The searches that must come before the suspect moves can be blamed or cleared.
    fn doubts(&self) -> Vec<(usize, Look)> {
        let mut wanted = Vec::new();
        for index in (0..self.moves.len()).filter(|&index| self.suspicion(index).is_some()) {
            let unchecked =
                [index, index + 1].into_iter().filter(|&at| self.looks[at] == Look::First);
            wanted.extend(unchecked.clone().map(|at| (at, Look::Second)));
            let has_choice = self.positions[index].legal_moves().len() > 1;
            if unchecked.count() == 0 && self.is_best(index) && has_choice {
                wanted.push((index, Look::Alternatives));
            }
        }
        wanted.retain(|&(index, look)| look > self.looks[index]);
        wanted.dedup();
        wanted
    }

    fn question(&self, (index, look): (usize, Look)) -> Question {
        let except = if look == Look::Alternatives { self.moves[index] } else { None };
        Question { game: self.game_up_to(index), except }
    }

    fn take(&mut self, (index, look): (usize, Look), finding: Finding) {
        let is_last = index == self.moves.len();
        let is_drawn = |outcome: Outcome| outcome.winner().is_none();
        self.looks[index] = look;
        self.findings[index] = match look {
            Look::Alternatives => {
                self.played(index).filter(|played| played.score >= finding.score).unwrap_or(finding)
            }
            _ if is_last && self.game_up_to(index).outcome().is_some_and(is_drawn) => Finding::DRAW,
            _ => finding,
        };
    }

    /// The game as far back as repetitions can reach, which is never across a null move.
    fn game_up_to(&self, index: usize) -> Game {
        let reach = self.positions[index].halfmove_clock().min(FIFTY_MOVES) as usize;
        let recent = self.moves[..index].iter().rev().take(reach).take_while(|mv| mv.is_some());
        let first = index - recent.count();
        let mut game = Game::new(self.positions[first]);
        for &mv in self.moves[first..index].iter().flatten() {
            game.play(mv).expect("the move was played before");
        }
        game
    }
}
