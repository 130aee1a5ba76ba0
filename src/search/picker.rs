//! Hands out a node's moves, most promising first, generating each kind only when it is needed.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::{Params, exchange};
use crate::chess::movegen::{Selection, Sink};
use crate::chess::{Bitboard, Board, MAX_MOVES, Move, Piece, Position, Role};

/// Low bits of a sort key that hold the move's place in the list.
const PLACE_BITS: u32 = MAX_MOVES.next_power_of_two().ilog2();

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListNoisy,
    GoodNoisy,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// Moves with ranks. Most nodes want only one or two, so they are selected instead of sorted.
struct RankedMoves {
    moves: ArrayVec<Move, MAX_MOVES>,
    /// The rank of each move, above its place in `moves`.
    keys: ArrayVec<i32, MAX_MOVES>,
}

impl RankedMoves {
    #[inline(always)]
    fn push(&mut self, mv: Move, rank: i32) {
        self.keys.push(rank << PLACE_BITS | self.moves.len() as i32);
        self.moves.push(mv);
    }

    #[inline(always)]
    fn pop_best(&mut self) -> Option<Move> {
        let best = self.keys.iter().copied().max()?;
        let place = (best & ((1 << PLACE_BITS) - 1)) as usize;
        let last = self.keys.pop()?;
        if let Some(key) = self.keys.get_mut(place) {
            *key = last >> PLACE_BITS << PLACE_BITS | place as i32;
        }
        Some(self.moves.swap_remove(place))
    }
}

pub(super) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    wants_quiets: bool,
    /// With a threshold, only captures and promotions that net it are handed out.
    threshold: Option<i32>,
    ranked: RankedMoves,
    /// Captures that seem to lose material wait here until the quiet moves are through.
    deferred: ArrayVec<Move, MAX_DEFERRED>,
    next_deferred: usize,
}

/// Any further losing captures are simply tried early.
const MAX_DEFERRED: usize = 32;

impl Picker {
    /// Picks every legal move or, given a threshold, the noisy ones that net at least that.
    #[inline(always)]
    pub fn new(table_move: Option<Move>, threshold: Option<i32>) -> Picker {
        Picker {
            stage: Stage::TableMove,
            table_move,
            wants_quiets: threshold.is_none(),
            threshold,
            ranked: RankedMoves { moves: ArrayVec::new(), keys: ArrayVec::new() },
            deferred: ArrayVec::new(),
            next_deferred: 0,
        }
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        context: &Context,
        history: &History,
        params: &Params,
    ) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ListNoisy;
                    if let Some(mv) = self.table_move
                        && (self.wants_quiets || position.is_noisy(mv))
                        && position.is_legal(mv)
                    {
                        return Some(mv);
                    }
                }
                Stage::ListNoisy => {
                    self.stage = Stage::GoodNoisy;
                    let ranked = &mut self.ranked;
                    let mut lister = NoisyLister { ranked, position, history, params };
                    position.generate(Selection::Noisy, &mut lister);
                }
                Stage::GoodNoisy => match self.ranked.pop_best() {
                    Some(mv) if Some(mv) == self.table_move => {}
                    Some(mv) if self.is_good(position, history, params, mv) => return Some(mv),
                    Some(_) if self.threshold.is_some() => {}
                    Some(mv) if self.deferred.is_full() => return Some(mv),
                    Some(mv) => self.deferred.push(mv),
                    None => self.stage = Stage::ListQuiet,
                },
                Stage::ListQuiet | Stage::Quiet if !self.wants_quiets => {
                    self.stage = Stage::BadNoisy;
                }
                Stage::ListQuiet => {
                    self.stage = Stage::Quiet;
                    let ranked = &mut self.ranked;
                    let mut lister = QuietLister { ranked, position, history, context };
                    position.generate(Selection::Quiet, &mut lister);
                }
                Stage::Quiet => match self.ranked.pop_best() {
                    Some(mv) if Some(mv) == self.table_move => {}
                    Some(mv) => return Some(mv),
                    None => self.stage = Stage::BadNoisy,
                },
                Stage::BadNoisy => {
                    self.next_deferred += 1;
                    return self.deferred.get(self.next_deferred - 1).copied();
                }
            }
        }
    }

    #[inline(always)]
    fn is_good(&self, position: &Position, history: &History, params: &Params, mv: Move) -> bool {
        let by_history = || -history.noisy(position, mv) / params.noisy_history_per_unit();
        mv.promotion().is_none_or(|role| role == Role::Queen)
            && exchange::nets_at_least(
                params,
                position,
                mv,
                self.threshold.unwrap_or_else(by_history),
            )
    }
}

struct NoisyLister<'a> {
    ranked: &'a mut RankedMoves,
    position: &'a Position,
    history: &'a History,
    params: &'a Params,
}

impl Sink for NoisyLister<'_> {
    #[inline(always)]
    fn one(&mut self, _: Role, mv: Move) {
        let gain = exchange::gain(self.params, self.position, mv);
        let rank = gain * self.params.victim_weight() + self.history.noisy(self.position, mv);
        self.ranked.push(mv, rank);
    }
}

struct QuietLister<'a> {
    ranked: &'a mut RankedMoves,
    position: &'a Position,
    history: &'a History,
    context: &'a Context,
}

impl Sink for QuietLister<'_> {
    #[inline(always)]
    fn one(&mut self, role: Role, mv: Move) {
        let piece = Piece { color: self.position.turn(), role };
        self.ranked.push(mv, self.history.quiet(self.context, piece, mv));
    }

    #[inline(always)]
    fn threats(&self, _: &Board) -> Bitboard {
        self.context.threats
    }
}
