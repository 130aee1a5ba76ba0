//! Counting material as players do: in an exchange, along a line, and under a fork.

use crate::chess::{Color, Move, Position, Role, Square};
use crate::eval::outlook::points;

/// How far into a line material is counted.
const HORIZON: usize = 10;
/// A single pawn that falls later than this explains nothing.
const PAWN_HORIZON: usize = 6;

fn balance(position: &Position, side: Color) -> i32 {
    let worth = |color, role| (points(role) * position.board().pieces(color, role).len()) as i32;
    Role::ALL.into_iter().map(|role| worth(side, role) - worth(!side, role)).sum()
}

/// What a move takes or promotes to, in points.
pub(super) fn takings(position: &Position, mv: Move) -> i32 {
    balance(&position.after(mv), position.turn()) - balance(position, position.turn())
}

/// The legal capture on a square by the least piece.
pub(super) fn recapture(position: &Position, square: Square) -> Option<Move> {
    let moves = position.legal_moves().into_iter();
    let captures = moves.filter(|&mv| mv.to() == square && position.captured_by(mv).is_some());
    captures.min_by_key(|&mv| (position.mover(mv).role as u8, -takings(position, mv)))
}

/// What a move wins once the captures on its square are over. Unlike the search's estimate, it
/// makes only legal ones.
pub(super) fn exchange(position: &Position, mv: Move) -> i32 {
    let next = position.after(mv);
    let answer = recapture(&next, mv.to()).map_or(0, |answer| exchange(&next, answer));
    takings(position, mv) - answer.max(0)
}

/// What a line wins for the side to move, at its last calm point within the horizon.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub gain: i32,
    /// The plies that it takes to show this.
    pub plies: usize,
}

impl Tally {
    const EVEN: Tally = Tally { gain: 0, plies: 0 };

    pub fn of(from: &Position, line: &[Move]) -> Tally {
        let (mut position, mut latest, mut tally) = (*from, Tally::EVEN, Tally::EVEN);
        for (index, &mv) in line.iter().enumerate().take(HORIZON) {
            let is_noisy = position.is_noisy(mv);
            position = position.after(mv);
            if is_noisy {
                latest = Tally { gain: evident_gain(from, &position, mv.to()), plies: index + 1 };
            }
            if latest.gain != tally.gain && is_calm(&position, &line[index + 1..]) {
                tally = latest;
            }
        }
        let is_incidental = tally.gain.abs() == 1 && tally.plies > PAWN_HORIZON;
        if is_incidental { Tally::of(from, &line[..PAWN_HORIZON]) } else { tally }
    }
}

/// The gain after a capture on a square. If a recapture would undo it, only deeper reasons make it
/// one, and a reader who is shown the line would not believe it.
fn evident_gain(from: &Position, position: &Position, square: Square) -> i32 {
    let gain = balance(position, from.turn()) - balance(from, from.turn());
    let owed = recapture(position, square).map_or(0, |mv| exchange(position, mv).max(0));
    let settled = if position.turn() == from.turn() { gain + owed } else { gain - owed };
    if settled.signum() == gain.signum() { gain } else { 0 }
}

/// Whether nothing is about to be taken, by the line or, where that ends, by the board.
fn is_calm(position: &Position, rest: &[Move]) -> bool {
    let is_quiet = match *rest {
        [] => position.legal_moves().into_iter().all(|mv| exchange(position, mv) <= 0),
        [next, ..] => !position.is_noisy(next) && !position.after(next).is_check(),
    };
    is_quiet && !position.is_check()
}

/// The pieces that a line's first move forks, if its third move takes one of them.
pub(super) fn fork(position: &Position, line: &[Move]) -> Option<Vec<(Role, Square)>> {
    let [first, _, third, ..] = *line else { return None };
    let (next, side) = (position.after(first), position.turn());
    let forker = next.role_at(first.to()).filter(|_| !first.is_castling())?;
    let is_threatened = |&(role, square): &(Role, Square)| {
        let is_defended = next.attackers(square, !side).next().is_some();
        next.attackers(square, side).any(|attacker| attacker == first.to())
            && role != Role::Pawn
            && (role == Role::King
                || !is_defended
                || forker != Role::King && points(role) > points(forker))
    };
    let pieces =
        next.board().color(!side).filter_map(|square| Some((next.role_at(square)?, square)));
    let mut targets: Vec<_> = pieces.filter(is_threatened).collect();
    targets.sort_by_key(|&(role, _)| std::cmp::Reverse(role as u8));
    let is_cashed = third.from() == first.to()
        && targets.iter().any(|&(_, square)| square == third.to() && square != line[1].from());
    (targets.len() >= 2 && is_cashed).then_some(targets)
}
