//! Slider attacks by magic multiplication, tabulated at compile time.

use super::{Bitboard, Square, magic_numbers};

/// Steps as (files, ranks).
pub(super) type Directions = [(i8, i8); 4];
pub(super) const DIAGONAL: Directions = [(1, 1), (-1, -1), (1, -1), (-1, 1)];
pub(super) const STRAIGHT: Directions = [(1, 0), (-1, 0), (0, 1), (0, -1)];

const BISHOP_ENTRIES: usize = 5_248;
const ROOK_ENTRIES: usize = 102_400;

static BISHOPS: Slider<BISHOP_ENTRIES> = Slider::new(&DIAGONAL, &magic_numbers::BISHOP);
#[allow(long_running_const_eval)]
static ROOKS: Slider<ROOK_ENTRIES> = Slider::new(&STRAIGHT, &magic_numbers::ROOK);

#[inline(always)]
pub(crate) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    BISHOPS.attacks(square, occupied)
}

#[inline(always)]
pub(crate) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    ROOKS.attacks(square, occupied)
}

#[derive(Clone, Copy)]
struct Magic {
    /// The squares where a piece can shorten a ray.
    blockers: u64,
    multiplier: u64,
    shift: u32,
    offset: u32,
}

impl Magic {
    #[inline(always)]
    const fn index(&self, occupied: u64) -> usize {
        let hash = (occupied & self.blockers).wrapping_mul(self.multiplier) >> self.shift;
        self.offset as usize + hash as usize
    }
}

struct Slider<const ENTRIES: usize> {
    magics: [Magic; 64],
    table: [u64; ENTRIES],
}

impl<const ENTRIES: usize> Slider<ENTRIES> {
    const fn new(directions: &Directions, multipliers: &[u64; 64]) -> Self {
        let mut magics = [Magic { blockers: 0, multiplier: 0, shift: 0, offset: 0 }; 64];
        let mut table = [0; ENTRIES];
        let (mut square, mut offset) = (0, 0);
        while square < 64 {
            let blockers = slide(square, directions, 0) & !far_edges(square);
            let shift = 64 - blockers.count_ones();
            magics[square] = Magic { blockers, multiplier: multipliers[square], shift, offset };
            let mut subset = 0;
            loop {
                table[magics[square].index(subset)] = slide(square, directions, subset);
                subset = subset.wrapping_sub(blockers) & blockers;
                if subset == 0 {
                    break;
                }
            }
            offset += 1 << blockers.count_ones();
            square += 1;
        }
        Slider { magics, table }
    }

    #[inline(always)]
    fn attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(self.table[self.magics[square.index()].index(occupied.0)])
    }
}

/// The board's edges, but for those that `square` lies on.
const fn far_edges(square: usize) -> u64 {
    let square = Square::from_index(square);
    (Bitboard::rank(0).0 | Bitboard::rank(7).0) & !Bitboard::rank(square.rank()).0
        | (Bitboard::file(0).0 | Bitboard::file(7).0) & !Bitboard::file(square.file()).0
}

/// Walks from `square` in each direction, up to and including the first occupied square.
pub(super) const fn slide(square: usize, directions: &[(i8, i8)], occupied: u64) -> u64 {
    let (mut reached, mut direction) = (0, 0);
    while direction < directions.len() {
        let (files, ranks) = directions[direction];
        let (mut file, mut rank) = (square as i8 % 8 + files, square as i8 / 8 + ranks);
        while (file | rank) & !7 == 0 {
            let bit = 1 << (rank * 8 + file);
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
            file += files;
            rank += ranks;
        }
        direction += 1;
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_no_collision<const N: usize>(slider: &Slider<N>, directions: &Directions) {
        for square in Square::all() {
            let blockers = slider.magics[square.index()].blockers;
            let next = |&subset: &u64| (subset != 0).then(|| (subset - 1) & blockers);
            for subset in std::iter::successors(Some(blockers), next) {
                let walked = slide(square.index(), directions, subset);
                assert_eq!(slider.attacks(square, Bitboard(subset)).0, walked, "{square}");
            }
        }
    }

    #[test]
    fn every_blocker_set_finds_its_attacks() {
        assert_no_collision(&BISHOPS, &DIAGONAL);
        assert_no_collision(&ROOKS, &STRAIGHT);
    }
}
