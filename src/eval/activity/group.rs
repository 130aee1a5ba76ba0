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
    // One for each side.
    Forks,
    Raids,
    Officers,
    Levers,
    // One for each such piece.
    AttackedPawn,
    AttackedMinor,
    AttackedRook,
    AttackedQueen,
}

impl Group {
    /// The input with this number, for side 0 or 1.
    #[inline(always)]
    pub(super) fn input(self, number: usize, side: usize) -> usize {
        // The remainder changes no number, but spares the caller's table a bounds check.
        (self as usize * GROUP_SIZE + number % GROUP_SIZE) * 2 + side
    }
}

/// The groups that one version of the network file has. Each extent includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Extent {
    Version2,
    Version3,
    Version4,
}

impl Extent {
    pub const FULL: Extent = Extent::Version4;

    /// How many inputs its groups have.
    pub const fn inputs(self) -> usize {
        let last = match self {
            Extent::Version2 => Group::LeadingPasser,
            Extent::Version3 => Group::PasserPath,
            Extent::Version4 => Group::AttackedQueen,
        };
        (last as usize + 1) * GROUP_SIZE * 2
    }
}

/// How many activity inputs there are. They come in pairs that differ in the lowest bit, which is
/// clear for the viewer's own pieces and set for the opponent's.
pub const ACTIVITY_INPUTS: usize = Extent::FULL.inputs();
/// The most that are on with 32 pieces: four for each of 16 attacked passers, two for each other
/// piece but the kings, and fewer than one of each group for each side.
#[cfg(feature = "internals")]
pub const MAX_ACTIVITY: usize = 4 * 16 + 2 * 14 + ACTIVITY_INPUTS / GROUP_SIZE;

/// Whether the input tells of castling rights.
#[cfg(feature = "internals")]
#[inline(always)]
pub(crate) fn tells_castling(input: usize) -> bool {
    input / 2 / GROUP_SIZE == Group::Castling as usize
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
