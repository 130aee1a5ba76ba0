//! Hash keys. They come from a generator of our own, so that no upgrade changes the bench count.

use super::{Bitboard, Piece, Square};

static PIECES: [u64; Piece::COUNT * 64] = keys(1);
static CASTLING_ROOKS: [u64; 64] = keys(2);
static EN_PASSANT_FILES: [u64; 8] = keys(3);
pub(crate) const BLACK_TO_MOVE: u64 = keys::<1>(4)[0];

/// The SplitMix64 output function: near inputs give unrelated outputs.
#[inline(always)]
pub(crate) const fn scramble(input: u64) -> u64 {
    let mut bits = input.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const fn keys<const N: usize>(stream: u64) -> [u64; N] {
    let (mut keys, mut index) = ([0; N], 0);
    while index < N {
        keys[index] = scramble(stream << 32 | index as u64);
        index += 1;
    }
    keys
}

#[inline(always)]
pub(crate) fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.index() * 64 + square.index()]
}

#[inline(always)]
pub(crate) fn castling(rooks: Bitboard) -> u64 {
    rooks.fold(0, |key, rook| key ^ CASTLING_ROOKS[rook.index()])
}

#[inline(always)]
pub(crate) fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| EN_PASSANT_FILES[square.file() as usize])
}
