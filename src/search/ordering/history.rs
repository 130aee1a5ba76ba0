//! Which moves have caused cutoffs lately, so that their like is tried first.

use bytemuck::Zeroable;

use crate::chess::{Bitboard, Color, Move, Piece, Position, Role, Square};

const LIMIT: i32 = 16_384;

/// How many plies back lie the moves that a quiet move is judged as a sequel to.
pub(crate) const SEQUEL_DISTANCES: [usize; 3] = [1, 2, 4];
/// Pawn structures share this many tables.
const STRUCTURES: usize = 1 << u8::BITS;

/// A running score that forgets old news as it nears `±LIMIT`.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Tally<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// `change` must lie within the limit.
    #[inline(always)]
    pub fn nudge(&mut self, change: i32) {
        self.0 = (self.get() + change - self.get() * change.abs() / LIMIT) as i16;
    }
}

/// A piece and where it went: how the tables know a move across positions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Arrival(u16);

impl Arrival {
    pub const COUNT: usize = Piece::COUNT * 64;
    /// Stands for a pass, or a move before the root: no white pawn ever arrives on a1.
    pub const NONE: Arrival = Arrival(0);

    #[inline(always)]
    pub fn new(piece: Piece, mv: Move) -> Arrival {
        Arrival((piece.index() * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Arrival {
        Arrival::new(position.mover(mv), mv)
    }

    #[inline(always)]
    pub fn is_on(self, square: Square) -> bool {
        self != Arrival::NONE && self.index() % 64 == square.index()
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a quiet move's history depends on, besides the move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    /// The moves at [`SEQUEL_DISTANCES`].
    pub earlier: [Arrival; SEQUEL_DISTANCES.len()],
    /// Part of the pawn structure's key.
    pub structure: u8,
}

/// By whether the origin is attacked, the origin, the target, and whether that is attacked.
type Routes = [[[[Tally<LIMIT>; 2]; 64]; 64]; 2];
/// By piece and target.
type Sequels = [[Tally<LIMIT>; 64]; Piece::COUNT];

#[derive(Zeroable)]
pub(crate) struct History {
    /// By colour.
    routes: [Routes; 2],
    /// By an earlier move.
    sequels: [Sequels; Arrival::COUNT],
    /// By pawn structure.
    plans: [Sequels; STRUCTURES],
    /// By move and victim.
    captures: [[Tally<LIMIT>; Role::ALL.len()]; Arrival::COUNT],
}

/// The king's place, which no capture uses, serves promotions that capture nothing.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.captured_by(mv).unwrap_or(Role::King) as usize
}

/// The parts of the history that bear on one node's quiet moves.
#[derive(Clone, Copy)]
pub(crate) struct QuietHistory<'a> {
    color: Color,
    pub threats: Bitboard,
    routes: &'a Routes,
    plans: &'a Sequels,
    sequels: [&'a Sequels; SEQUEL_DISTANCES.len()],
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub fn get(self, role: Role, mv: Move) -> i32 {
        let (piece, from, to) = (Piece { color: self.color, role }.index(), mv.from(), mv.to());
        let route = &self.routes[usize::from(self.threats.contains(from))][from.index()];
        let tally = |table: &Sequels| table[piece][to.index()].get();
        let [last, second_last, fourth_last] = self.sequels;
        route[to.index()][usize::from(self.threats.contains(to))].get()
            + tally(last)
            + tally(second_last)
            + (tally(fourth_last) + tally(self.plans)) / 2
    }
}

impl History {
    #[inline(always)]
    pub fn quiets(&self, context: &Context, color: Color) -> QuietHistory<'_> {
        let sequels = context.earlier.map(|earlier| &self.sequels[earlier.index()]);
        QuietHistory {
            color,
            threats: context.threats,
            routes: &self.routes[color as usize],
            plans: &self.plans[usize::from(context.structure)],
            sequels,
        }
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.captures[Arrival::of(position, mv).index()][victim(position, mv)].get()
    }

    #[inline(always)]
    pub fn nudge_quiet(&mut self, context: &Context, piece: Piece, mv: Move, change: i32) {
        self.nudge_route(context, piece, mv, change);
        self.plans[usize::from(context.structure)][piece.index()][mv.to().index()].nudge(change);
        for earlier in context.earlier {
            if earlier != Arrival::NONE {
                self.sequels[earlier.index()][piece.index()][mv.to().index()].nudge(change);
            }
        }
    }

    #[inline(always)]
    pub fn nudge_route(&mut self, context: &Context, piece: Piece, mv: Move, change: i32) {
        let is_attacked = |square| usize::from(context.threats.contains(square));
        let route =
            &mut self.routes[piece.color as usize][is_attacked(mv.from())][mv.from().index()];
        route[mv.to().index()][is_attacked(mv.to())].nudge(change);
    }

    #[inline(always)]
    pub fn nudge_noisy(&mut self, position: &Position, mv: Move, change: i32) {
        self.captures[Arrival::of(position, mv).index()][victim(position, mv)].nudge(change);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_arrives_nowhere() {
        assert!(!Square::all().any(|square| Arrival::NONE.is_on(square)));
    }
}
