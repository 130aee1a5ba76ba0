//! Why a move is bad. The search says where to look, and the board must bear the reason out.

use serde::Serialize;

use super::finding::{Finding, san_line};
use super::material::{Tally, exchange, fork, recapture, takings};
use super::text::{as_names, listed, piece_on, wing_name};
use crate::chess::{Move, Position, Square, Wing};
use crate::search::Score;

/// The search may not have found the shortest of longer mates.
const LONGEST_COUNTED_MATE: i32 = 5;

/// Why a move is bad.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What kind of fault it is.
    pub kind: ReasonKind,
    /// A sentence, such as "It allows mate in 2."
    pub text: String,
    /// Where the pieces that it names stand.
    #[serde(serialize_with = "as_names")]
    pub squares: Vec<Square>,
}

/// What a bad move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ReasonKind {
    /// The opponent can force mate.
    AllowsMate,
    /// The mover could have forced mate.
    MissesMate,
    /// It stalemates the opponent.
    Stalemates,
    /// A piece can be taken for nothing, or for less than it is worth.
    LeavesLoose,
    /// One piece can attack two, and win one of them.
    AllowsFork,
    /// The best line after it ends with less material.
    LosesMaterial,
    /// A capture would have won material.
    MissesCapture,
    /// A fork would have.
    MissesFork,
    /// A longer line would have.
    MissesMaterial,
    /// The mover can no longer castle on a wing, which the best move would have kept or used.
    GivesUpCastling,
}

/// A move that was played, beside a better one.
pub(super) struct Comparison<'a> {
    before: &'a Position,
    after: Position,
    mv: Move,
    /// It starts with the move.
    played: &'a Finding,
    best: &'a Finding,
    played_tally: Tally,
    best_tally: Tally,
}

impl<'a> Comparison<'a> {
    /// Both lines start from the position, and neither is empty.
    pub fn new(before: &'a Position, played: &'a Finding, best: &'a Finding) -> Comparison<'a> {
        let [played_tally, best_tally] = [played, best].map(|line| Tally::of(before, &line.moves));
        let mv = played.moves[0];
        Comparison { before, after: before.after(mv), mv, played, best, played_tally, best_tally }
    }

    /// The weightiest reason that the board gives.
    pub fn reason(&self) -> Option<Reason> {
        let weightiest = || match self.best_tally.gain > -self.played_tally.gain {
            true => self.missed_gain().or_else(|| self.loss()),
            false => self.loss().or_else(|| self.missed_gain()),
        };
        let ending =
            self.stalemate().or_else(|| self.allowed_mate()).or_else(|| self.missed_mate());
        ending.or_else(weightiest).or_else(|| self.lost_castling())
    }

    /// How the opponent wins material or mates, if that is the fault.
    pub fn punishment(&self) -> Option<Reason> {
        self.allowed_mate().or_else(|| self.loss())
    }

    fn stalemate(&self) -> Option<Reason> {
        let king = self.after.king(self.after.turn());
        self.after.is_stalemate().then(|| say(ReasonKind::Stalemates, "gives stalemate", [king]))
    }

    fn allowed_mate(&self) -> Option<Reason> {
        let Score::Mate(moves @ ..0) = self.played.score else { return None };
        Some(say(ReasonKind::AllowsMate, &format!("allows {}", mate_in(-moves)), []))
    }

    fn missed_mate(&self) -> Option<Reason> {
        let Score::Mate(moves @ 1..) = self.best.score else { return None };
        Some(say(ReasonKind::MissesMate, &format!("misses {}", mate_in(moves)), []))
    }

    fn loss(&self) -> Option<Reason> {
        if self.played_tally.gain >= self.best_tally.gain.min(0) {
            return None;
        }
        let answer = &self.played.moves[1..];
        let in_a_line = || {
            let line = san_line(&self.after, &self.played.moves[1..self.played_tally.plies]);
            say(ReasonKind::LosesMaterial, &format!("loses material to {line}"), [])
        };
        let forked = || name_fork(ReasonKind::AllowsFork, "allows", &self.after, answer);
        Some(self.loose_piece(answer[0]).or_else(forked).unwrap_or_else(in_a_line))
    }

    /// Only if the capture accounts for the loss: a pawn may fall on the way to a queen.
    fn loose_piece(&self, capture: Move) -> Option<Reason> {
        let (role, square) = (self.after.captured_by(capture)?, capture.victim_square());
        let loss = exchange(&self.after, capture) - takings(self.before, self.mv);
        let (piece, taking) = (piece_on(role, square), san_line(&self.after, &[capture]));
        let words = match recapture(&self.after.after(capture), capture.to()) {
            None => format!("leaves {piece} loose, and {taking} takes it"),
            Some(_) => format!("lets {taking} take {piece}, which wins material"),
        };
        accounts_for(loss, -self.played_tally.gain)
            .then(|| say(ReasonKind::LeavesLoose, &words, [square]))
    }

    fn missed_gain(&self) -> Option<Reason> {
        if self.best_tally.gain <= self.played_tally.gain.max(0) {
            return None;
        }
        let in_a_line = || {
            let line = san_line(self.before, &self.best.moves[..self.best_tally.plies]);
            say(ReasonKind::MissesMaterial, &format!("misses {line}, which wins material"), [])
        };
        let forking = || name_fork(ReasonKind::MissesFork, "misses", self.before, &self.best.moves);
        Some(self.missed_capture().or_else(forking).unwrap_or_else(in_a_line))
    }

    fn missed_capture(&self) -> Option<Reason> {
        let capture = self.best.moves[0];
        let (role, square) = (self.before.captured_by(capture)?, capture.victim_square());
        let taking = san_line(self.before, &[capture]);
        let words = format!("misses {taking}, which takes {}", piece_on(role, square));
        let gain = exchange(self.before, capture);
        (accounts_for(gain, self.best_tally.gain) && capture.to() != self.mv.to())
            .then(|| say(ReasonKind::MissesCapture, &words, [square]))
    }

    fn lost_castling(&self) -> Option<Reason> {
        let (side, best) = (self.before.turn(), self.best.moves[0]);
        let may = |position: &Position, wing| position.castling_rook(side, wing).is_some();
        let is_lost = |&wing: &Wing| may(self.before, wing) && !may(&self.after, wing);
        let is_wanted = |&wing: &Wing| {
            may(&self.before.after(best), wing) || best.castling_wing() == Some(wing)
        };
        let wing = Wing::ALL.into_iter().filter(is_lost).find(is_wanted)?;
        let words = match Wing::ALL.into_iter().any(|wing| may(&self.after, wing)) {
            true => format!("gives up castling {}", wing_name(wing)),
            false => "gives up castling".into(),
        };
        (!self.mv.is_castling()).then(|| say(ReasonKind::GivesUpCastling, &words, []))
    }
}

fn accounts_for(part: i32, whole: i32) -> bool {
    part > 0 && 2 * part >= whole
}

fn name_fork(kind: ReasonKind, verb: &str, position: &Position, line: &[Move]) -> Option<Reason> {
    let targets = fork(position, line)?;
    let names: Vec<_> = targets.iter().map(|&(role, square)| piece_on(role, square)).collect();
    let (forking, names) = (san_line(position, &line[..1]), listed(&names, "and"));
    let squares = targets.into_iter().map(|(_, square)| square);
    Some(say(kind, &format!("{verb} {forking}, which forks {names}"), squares))
}

fn mate_in(moves: i32) -> String {
    if moves <= LONGEST_COUNTED_MATE { format!("mate in {moves}") } else { "a forced mate".into() }
}

fn say(kind: ReasonKind, words: &str, squares: impl IntoIterator<Item = Square>) -> Reason {
    Reason { kind, text: format!("It {words}."), squares: squares.into_iter().collect() }
}
