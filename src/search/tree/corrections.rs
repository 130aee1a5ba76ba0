//! How far static evaluations have missed the search's scores in positions alike in some way.

use bytemuck::Zeroable;

use crate::chess::Position;
use crate::search::margins::percent;
use crate::search::ordering::history::{Arrival, Tally};
use crate::search::params::Params;
use crate::search::prefetch::prefetch;

const ENTRIES: usize = 1 << 13;
/// Tallies count in eighths of an evaluation unit.
const GRAIN: i32 = 8;
const LIMIT: i32 = 128 * GRAIN;

const PAWNS: usize = 0;
const WHITE_PIECES: usize = 1;
const BLACK_PIECES: usize = 2;
const MINORS: usize = 3;
const LAST_MOVES: usize = 4;
const TABLES: usize = 5;

/// One table for each kind of likeness, by side to move.
#[derive(Zeroable)]
pub(super) struct Corrections([[[Tally<LIMIT>; 2]; ENTRIES]; TABLES]);

/// Where a position falls in each table.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    entries: [usize; TABLES],
    turn: usize,
}

impl Likeness {
    #[inline(always)]
    pub fn of(position: &Position, last_moves: [Arrival; 2]) -> Likeness {
        let mut entries = [0; TABLES];
        entries[PAWNS] = position.keys().pawns as usize;
        entries[WHITE_PIECES] = position.keys().pieces[0] as usize;
        entries[BLACK_PIECES] = position.keys().pieces[1] as usize;
        entries[MINORS] = position.keys().minors as usize;
        // An odd stride spreads the pairs over the table.
        entries[LAST_MOVES] = last_moves[0].index() + last_moves[1].index() * (Arrival::COUNT + 1);
        Likeness { entries: entries.map(|entry| entry % ENTRIES), turn: position.turn() as usize }
    }
}

impl Corrections {
    #[inline(always)]
    pub fn prefetch(&self, likeness: Likeness) {
        for (table, entry) in self.0.iter().zip(likeness.entries) {
            prefetch(&table[entry]);
        }
    }

    /// What to add to the static evaluation.
    #[inline(always)]
    pub fn get(&self, likeness: Likeness, params: &Params) -> i32 {
        let mut tallies = [0; TABLES];
        for ((tally, table), entry) in tallies.iter_mut().zip(&self.0).zip(likeness.entries) {
            *tally = table[entry][likeness.turn].get();
        }
        (tallies[PAWNS] * params.pawn_correction()
            + (tallies[WHITE_PIECES] + tallies[BLACK_PIECES]) * params.piece_correction()
            + tallies[MINORS] * params.minor_correction()
            + tallies[LAST_MOVES] * params.move_correction())
            / (100 * GRAIN)
    }

    /// Learns that a search of this depth scored `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, likeness: Likeness, error: i32, depth: i32, params: &Params) {
        let most = percent(LIMIT, params.correction_step());
        let step = (error * depth / GRAIN).clamp(-most, most);
        for (table, entry) in self.0.iter_mut().zip(likeness.entries) {
            table[entry][likeness.turn].nudge(step);
        }
    }
}
