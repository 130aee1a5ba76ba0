//! Moves in order of promise. Most nodes want only the first few, so nothing is sorted.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::chess::{MAX_MOVES, Move};

const LANES: usize = 8;
/// Ranks lose this many low bits, so that they fit 16.
const RANK_SHIFT: u32 = 2;

pub(super) struct Ranking {
    /// Each move's rank above its own bits, which makes every key unique and greater than zero.
    keys: ArrayVec<u32, { MAX_MOVES + LANES }>,
    remaining: usize,
    /// The last key handed out; zero at first.
    last: u32,
}

impl Ranking {
    #[inline(always)]
    pub fn new() -> Ranking {
        Ranking { keys: ArrayVec::new(), remaining: 0, last: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.keys.clear();
    }

    /// The rank must lie within ±131,071.
    #[inline(always)]
    pub fn push(&mut self, mv: Move, rank: i32) {
        let rank = ((rank >> RANK_SHIFT) - i32::from(i16::MIN)) as u32;
        self.keys.push(rank << 16 | u32::from(Move::pack(Some(mv))));
    }

    /// Ends the pushing and starts the handing out.
    #[inline(always)]
    pub fn close(&mut self) {
        (self.remaining, self.last) = (self.keys.len(), 0);
        // Keys that never win fill the last vector.
        let _ = self.keys.try_extend_from_slice(&[0; LANES - 1]);
    }

    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S) -> Option<Move> {
        self.remaining = self.remaining.checked_sub(1)?;
        // Subtracting the last key wraps the smaller ones round to the top, in their order.
        let mut greatest = u32x8::splat(simd, 0);
        for keys in self.keys.as_chunks().0 {
            greatest = greatest.max(u32x8::load_array_ref(simd, keys) - self.last);
        }
        self.last = greatest.reduce_max().wrapping_add(self.last);
        Move::unpack(self.last as u16)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::chess::Position;

    #[test]
    fn every_move_comes_once_and_the_best_first() {
        let moves = Position::default().legal_moves();
        for count in 0..=moves.len() {
            let mut ranking = Ranking::new();
            for (index, &mv) in moves[..count].iter().enumerate().rev() {
                ranking.push(mv, 131_071 - 13_796 * index as i32);
            }
            ranking.close();
            let next = || dispatch!(Level::new(), simd => ranking.next(simd));
            assert_eq!(std::iter::from_fn(next).collect::<Vec<_>>(), moves[..count]);
        }
    }
}
