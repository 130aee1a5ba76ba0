//! The groups of activity inputs, and how sets of squares become their numbers.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::chess::Bitboard;

/// Within a group, a number of six bits names the input that is on.
pub(super) const GROUP_SIZE: usize = 64;

/// Network files depend on this order and on each group's numbers, so a group is only ever added.
#[derive(Clone, Copy)]
pub(super) enum Group {
    // One input for each such piece.
    Knight,
    Bishop,
    Rook,
    Queen,
    // One for each side.
    Hanging,
    Outranked,
    KingDanger,
    LeadingPasser,
    Castling,
    Pins,
    Pressure,
    Harassment,
    Material,
    LoneBishop,
    Structure,
    // One for each passed pawn.
    PasserAndFoe,
    PasserAndFriend,
    PasserPath,
}

/// How many activity inputs there are. They come in pairs that differ in the lowest bit, which is
/// clear for the viewer's own pieces and set for the opponent's.
pub const ACTIVITY_INPUTS: usize = inputs_up_to(Group::PasserPath);
/// How many there were at first.
pub const FIRST_ACTIVITY_INPUTS: usize = inputs_up_to(Group::LeadingPasser);
/// The most that are on with 32 pieces: three for each of 16 passed pawns, one for each other
/// piece but the kings, and those of each side.
#[cfg(feature = "internals")]
pub const MAX_ACTIVITY: usize =
    3 * 16 + 14 + 2 * (Group::Structure as usize - Group::Queen as usize);

const fn inputs_up_to(last: Group) -> usize {
    (last as usize + 1) * GROUP_SIZE * 2
}

#[inline(always)]
pub(super) fn vector<S: Simd>(simd: S, [a, b, c, d]: [Bitboard; 4]) -> u64x4<S> {
    [a.0, b.0, c.0, d.0].simd_into(simd)
}

/// A bit for each set that has a square, with the first set's lowest.
#[inline(always)]
pub(super) fn flags<S: Simd>(sets: u64x4<S>) -> u32 {
    sets.simd_eq(0).to_bitmask() as u32 ^ 0b1111
}

#[inline(always)]
pub(super) fn flag(squares: Bitboard) -> u32 {
    squares.is_occupied().into()
}

#[inline(always)]
pub(super) fn up_to_three(squares: Bitboard) -> u32 {
    squares.len().min(3)
}
