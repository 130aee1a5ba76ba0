//! Traps: first moves and replies that look natural, and lose material or worse.

use std::cmp::Reverse;

use serde::Serialize;

use super::chances::{Judgement, chances};
use super::finding::{Continuation, Finding};
use super::reasons::{Comparison, Reason};
use crate::chess::{Move, Position, Role, Square};
use crate::notation::CastlingStyle;

/// How many likely traps get a closer look, and how many are shown.
const SHORT_LIST: usize = 10;
const SHOWN: usize = 6;

/// A natural move that loses material or worse.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trap {
    /// The moves that lead into it, ending with the bad one.
    pub line: Continuation,
    /// How bad that move is.
    pub judgement: Judgement,
    /// Why.
    pub reason: Reason,
    /// The best play after it.
    pub refutation: Continuation,
    /// The best play instead of it.
    pub better: Continuation,
}

/// A natural move that may be a trap. Both lines start from the briefing's position.
pub(super) struct Candidate<'a> {
    /// Which of the line's moves it is.
    ply: usize,
    pub line: Finding,
    /// It is the same up to that move.
    better: &'a Finding,
}

impl<'a> Candidate<'a> {
    /// Each sound first move with each natural reply. The best first move's line comes first.
    pub fn natural_replies(start: &Position, firsts: &[Finding]) -> Vec<Vec<Move>> {
        let is_sound = |line: &&Finding| Candidate::first(line, firsts).judgement().is_none();
        let with_replies = |line: &Finding| {
            let (first, next) = (line.moves[0], start.after(line.moves[0]));
            let replies = next.legal_moves().into_iter();
            let natural = replies.filter(move |&mv| is_natural(&next, mv) || mirrors(first, mv));
            natural.map(move |reply| vec![first, reply])
        };
        firsts.iter().filter(is_sound).flat_map(with_replies).collect()
    }

    /// The natural first moves that seem to be traps, and the worst reply to each other one.
    pub fn most_likely(
        start: &Position,
        firsts: &'a [Finding],
        replies: Vec<Finding>,
    ) -> Vec<Self> {
        let natural = firsts.iter().filter(|line| is_natural(start, line.moves[0]));
        let replies = replies.into_iter().filter_map(|line| {
            let better = firsts.iter().find(|first| first.moves[0] == line.moves[0])?;
            Some(Candidate { ply: 1, line, better })
        });
        let mut all: Vec<_> =
            natural.map(|line| Candidate::first(line, firsts)).chain(replies).collect();
        all.retain(|candidate| candidate.trap(start).is_some());
        worst_first(&mut all);
        let mut seen = std::collections::BTreeSet::new();
        all.retain(|candidate| seen.insert(Move::pack(candidate.line.best_move())));
        all.truncate(SHORT_LIST);
        all
    }

    pub fn opening(&self) -> Vec<Move> {
        self.line.moves[..=self.ply].to_vec()
    }

    fn first(line: &Finding, firsts: &'a [Finding]) -> Candidate<'a> {
        Candidate { ply: 0, line: line.clone(), better: &firsts[0] }
    }

    fn cost(&self) -> f64 {
        let [played, better] =
            [&self.line, self.better].map(|line| chances(line.beyond(self.ply).score));
        better - played
    }

    fn judgement(&self) -> Option<Judgement> {
        let better_move = self.better.moves.get(self.ply)?;
        Judgement::of(self.cost()).filter(|_| *better_move != self.line.moves[self.ply])
    }

    fn trap(&self, start: &Position) -> Option<Trap> {
        let (judgement, style) = (self.judgement()?, CastlingStyle::KingTakesRook);
        let before =
            self.line.moves[..self.ply].iter().fold(*start, |position, &mv| position.after(mv));
        let (played, better) = (self.line.beyond(self.ply), self.better.beyond(self.ply));
        Some(Trap {
            line: Finding { score: self.line.score, moves: self.opening() }.show(start, style),
            judgement,
            reason: Comparison::new(&before, &played, &better).punishment()?,
            refutation: played.beyond(1).show(&before.after(played.moves[0]), style),
            better: better.show(&before, style),
        })
    }
}

impl Trap {
    pub(super) fn among(start: &Position, mut candidates: Vec<Candidate>) -> Vec<Trap> {
        worst_first(&mut candidates);
        candidates.iter().filter_map(|candidate| candidate.trap(start)).take(SHOWN).collect()
    }
}

fn worst_first(candidates: &mut [Candidate]) {
    candidates.sort_by_key(|candidate| Reverse((candidate.cost() * 100.0) as i32));
}

/// What players do without thinking: they castle, capture, take the centre, bring a knight towards
/// it, or open a corner's long diagonal.
fn is_natural(position: &Position, mv: Move) -> bool {
    let (from, to) = (mv.from(), mv.to());
    let from_edge = |square: Square| square.file().min(7 - square.file());
    let corner = Square::at(if from.file() < 4 { 0 } else { 7 }, position.turn().relative_rank(0));
    let develops = match (position.mover(mv).role, from_edge(from)) {
        (Role::Knight, _) => {
            from_edge(to) > from_edge(from) && from.rank().abs_diff(to.rank()) == 2
        }
        (Role::Pawn, 3) => true,
        (Role::Pawn, 2) => from.rank().abs_diff(to.rank()) == 2,
        (Role::Pawn, 1) => matches!(position.role_at(corner), Some(Role::Bishop | Role::Queen)),
        _ => false,
    };
    develops || mv.is_castling() || position.captured_by(mv).is_some()
}

fn mirrors(first: Move, reply: Move) -> bool {
    let flip = |square: Square| Square::at(square.file(), 7 - square.rank());
    (flip(first.from()), flip(first.to())) == (reply.from(), reply.to())
}
