//! Which squares a piece attacks, and the lines between squares.

use super::magic::{DIAGONAL, STRAIGHT, slide};
pub(crate) use super::magic::{bishop, rook};
use super::{Bitboard, Color, Square};

const KNIGHT_JUMPS: [(i8, i8); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const KING_STEPS: [(i8, i8); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

// On a full board every slide ends after one step.
static KNIGHT: [u64; 64] = tabulate(&KNIGHT_JUMPS, u64::MAX);
static KING: [u64; 64] = tabulate(&KING_STEPS, u64::MAX);
static PAWN: [[u64; 64]; 2] =
    [tabulate(&[(-1, 1), (1, 1)], u64::MAX), tabulate(&[(-1, -1), (1, -1)], u64::MAX)];
static RISING: [u64; 64] = tabulate(DIAGONAL.split_at(2).0, 0);
static FALLING: [u64; 64] = tabulate(DIAGONAL.split_at(2).1, 0);
static STRAIGHT_RAYS: [u64; 64] = tabulate(&STRAIGHT, 0);
static BETWEEN: [[u64; 64]; 64] = tabulate_rays(true);
static RAY: [[u64; 64]; 64] = tabulate_rays(false);

const fn tabulate(directions: &[(i8, i8)], occupied: u64) -> [u64; 64] {
    let (mut table, mut square) = ([0; 64], 0);
    while square < 64 {
        table[square] = slide(square, directions, occupied);
        square += 1;
    }
    table
}

const fn tabulate_rays(stop_short: bool) -> [[u64; 64]; 64] {
    let (mut table, mut index) = ([[0; 64]; 64], 0);
    while index < 64 * KING_STEPS.len() {
        let (from, direction) = (index % 64, [KING_STEPS[index / 64]]);
        let ray = slide(from, &direction, 0);
        let mut targets = ray;
        while targets != 0 {
            let to = targets.trailing_zeros() as usize;
            table[from][to] =
                if stop_short { slide(from, &direction, 1 << to) ^ 1 << to } else { ray };
            targets &= targets - 1;
        }
        index += 1;
    }
    table
}

#[inline(always)]
pub(crate) fn knight(square: Square) -> Bitboard {
    Bitboard(KNIGHT[square.index()])
}

#[inline(always)]
pub(crate) fn king(square: Square) -> Bitboard {
    Bitboard(KING[square.index()])
}

#[inline(always)]
pub(crate) fn pawn(color: Color, square: Square) -> Bitboard {
    Bitboard(PAWN[color as usize][square.index()])
}

/// The squares that any of these pawns attacks.
#[inline(always)]
pub(crate) fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns & !Bitboard::file(0)).shift(color.forward() - 1)
        | (pawns & !Bitboard::file(7)).shift(color.forward() + 1)
}

/// These squares and their neighbours.
#[inline(always)]
pub(crate) fn surroundings(squares: Bitboard) -> Bitboard {
    let row = squares
        | (squares & !Bitboard::file(0)).shift(-1)
        | (squares & !Bitboard::file(7)).shift(1);
    Bitboard(row.0 | row.0 << 8 | row.0 >> 8)
}

/// The other squares of the diagonal through `square` that runs like a1-h8.
#[inline(always)]
pub(crate) fn rising_diagonal(square: Square) -> Bitboard {
    Bitboard(RISING[square.index()])
}

/// The other squares of the diagonal through `square` that runs like a8-h1.
#[inline(always)]
pub(crate) fn falling_diagonal(square: Square) -> Bitboard {
    Bitboard(FALLING[square.index()])
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub(crate) fn diagonal_rays(square: Square) -> Bitboard {
    rising_diagonal(square) | falling_diagonal(square)
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub(crate) fn straight_rays(square: Square) -> Bitboard {
    Bitboard(STRAIGHT_RAYS[square.index()])
}

/// The squares strictly between two that share a line; otherwise none.
#[inline(always)]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(BETWEEN[from.index()][to.index()])
}

/// The squares from beside `from`, by way of `through`, to the edge; none if they share no line.
#[inline(always)]
pub(crate) fn ray(from: Square, through: Square) -> Bitboard {
    Bitboard(RAY[from.index()][through.index()])
}
