//! Which moves have caused cutoffs lately, so that their like is tried first.

use bytemuck::Zeroable;

use crate::chess::{Bitboard, Move, Piece, Position, Role};

const LIMIT: i32 = 16_384;

/// How many plies back lie the moves that a quiet move is judged as a sequel to.
pub(super) const SEQUEL_DISTANCES: [usize; 3] = [1, 2, 4];

/// A running score that forgets old news as it nears `±LIMIT`.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Tally<const LIMIT: i32>(i16);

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
pub(super) struct Arrival(u16);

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
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a quiet move's history depends on, besides the move.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    /// The moves at [`SEQUEL_DISTANCES`].
    pub earlier: [Arrival; SEQUEL_DISTANCES.len()],
}

#[derive(Zeroable)]
pub(super) struct History {
    /// By colour, route, and whether its two squares are attacked.
    routes: [[[Tally<LIMIT>; 4]; 4096]; 2],
    /// By an earlier move and this one.
    sequels: [[Tally<LIMIT>; Arrival::COUNT]; Arrival::COUNT],
    /// By move and victim.
    captures: [[Tally<LIMIT>; Role::ALL.len()]; Arrival::COUNT],
}

#[inline(always)]
fn danger(threats: Bitboard, mv: Move) -> usize {
    2 * usize::from(threats.contains(mv.from())) + usize::from(threats.contains(mv.to()))
}

/// The king's place, which no capture uses, serves promotions that capture nothing.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.captured_by(mv).unwrap_or(Role::King) as usize
}

impl History {
    #[inline(always)]
    pub fn quiet(&self, context: &Context, piece: Piece, mv: Move) -> i32 {
        let arrival = Arrival::new(piece, mv).index();
        let [last, own_last, own_earlier] =
            context.earlier.map(|earlier| self.sequels[earlier.index()][arrival].get());
        let route = self.routes[piece.color as usize][mv.route()][danger(context.threats, mv)];
        route.get() + last + own_last + own_earlier / 2
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.captures[Arrival::of(position, mv).index()][victim(position, mv)].get()
    }

    #[inline(always)]
    pub fn nudge_quiet(&mut self, context: &Context, piece: Piece, mv: Move, change: i32) {
        self.nudge_route(context, piece, mv, change);
        for earlier in context.earlier {
            if earlier != Arrival::NONE {
                self.sequels[earlier.index()][Arrival::new(piece, mv).index()].nudge(change);
            }
        }
    }

    #[inline(always)]
    pub fn nudge_route(&mut self, context: &Context, piece: Piece, mv: Move, change: i32) {
        self.routes[piece.color as usize][mv.route()][danger(context.threats, mv)].nudge(change);
    }

    #[inline(always)]
    pub fn nudge_noisy(&mut self, position: &Position, mv: Move, change: i32) {
        self.captures[Arrival::of(position, mv).index()][victim(position, mv)].nudge(change);
    }
}
