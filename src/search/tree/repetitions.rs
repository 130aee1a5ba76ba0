//! Finding repetitions, from the positions that led to a node.

use crate::chess::{Bitboard, Move, MoveKind, Position};
use crate::search::value::MAX_PLY;

/// Each side must move out and back before a position can recur.
const SHORTEST_CYCLE: usize = 4;

#[derive(Clone, Copy, Default)]
struct Footprint {
    key: u64,
    /// Known only below the root.
    occupied: Bitboard,
}

pub(super) struct Repetitions {
    /// Those of the game, and then of the current line.
    footprints: Vec<Footprint>,
    root: usize,
    /// The first footprint that counts: none from before a pass does.
    earliest: usize,
}

impl Repetitions {
    /// `keys` are the game's, and end with the root's.
    pub fn new(keys: &[u64]) -> Repetitions {
        let mut footprints: Vec<_> =
            keys.iter().map(|&key| Footprint { key, ..Footprint::default() }).collect();
        footprints.resize(keys.len() + MAX_PLY, Footprint::default());
        Repetitions { footprints, root: keys.len() - 1, earliest: 0 }
    }

    #[inline(always)]
    pub fn visit(&mut self, position: &Position, ply: usize) {
        let (key, occupied) = (position.key(), position.board().occupied());
        self.footprints[self.root + ply] = Footprint { key, occupied };
    }

    /// Hides all that came before `ply`, until the returned mark goes to [`Repetitions::reveal`].
    #[inline(always)]
    pub fn hide_before(&mut self, ply: usize) -> usize {
        std::mem::replace(&mut self.earliest, self.root + ply)
    }

    #[inline(always)]
    pub fn reveal(&mut self, mark: usize) {
        self.earliest = mark;
    }

    /// How many plies back an equal position could lie.
    #[inline(always)]
    fn reach(&self, position: &Position, ply: usize) -> usize {
        (position.halfmove_clock() as usize).min(self.root + ply - self.earliest)
    }

    /// Within the tree one repetition is a draw, since the side that chose it can choose it again.
    /// A position of the game itself must be there twice.
    #[inline(always)]
    pub fn is_repetition(&self, position: &Position, ply: usize) -> bool {
        let (mut distance, mut seen_in_game) = (SHORTEST_CYCLE, false);
        while distance <= self.reach(position, ply) {
            if self.footprints[self.root + ply - distance].key == position.key() {
                if distance < ply || seen_in_game {
                    return true;
                }
                seen_in_game = true;
            }
            distance += 2;
        }
        false
    }

    /// Whether the side to move can repeat a position of the tree at once.
    #[inline(always)]
    pub fn can_repeat(&self, position: &Position, ply: usize) -> bool {
        let mut distance = SHORTEST_CYCLE - 1;
        while distance <= self.reach(position, ply) && distance < ply {
            if self.footprints[self.root + ply - distance].is_one_move_from(position) {
                return true;
            }
            distance += 2;
        }
        false
    }
}

impl Footprint {
    #[inline(always)]
    fn is_one_move_from(self, position: &Position) -> bool {
        let board = position.board();
        let (vacated, entered) =
            (board.occupied() & !self.occupied, self.occupied & !board.occupied());
        // No capture lies between the two, so as many squares are entered as vacated.
        vacated.len() == 1 && (vacated & board.color(board.turn)).is_occupied() && {
            let mv = Move::new(vacated.lowest(), entered.lowest(), MoveKind::Plain);
            position.likely_key_after(mv) == self.key && position.is_legal(mv)
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn a_repetition_is_foreseen_exactly_when_a_move_makes_one() {
        let (mut rng, mut foreseen) = (StdRng::seed_from_u64(1), 0);
        for _ in 0..200 {
            let mut position = Position::from_fen("6nk/5p1p/8/8/8/8/P1P5/KB6 w").unwrap();
            let mut seen = Repetitions::new(&[position.key()]);
            for ply in 0..40 {
                let moves = position.legal_moves();
                let repeats = |&mv: &Move| {
                    let key = position.after(mv).key();
                    seen.footprints[..ply].iter().skip(1).any(|earlier| earlier.key == key)
                };
                let can_repeat = moves.iter().any(repeats);
                assert_eq!(seen.can_repeat(&position, ply), can_repeat, "{position:?}");
                foreseen += u32::from(can_repeat);
                let Some(&mv) = moves.choose(&mut rng) else { break };
                position = position.after(mv);
                seen.visit(&position, ply + 1);
            }
        }
        assert!(foreseen > 100, "{foreseen}");
    }
}
