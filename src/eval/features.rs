//! The network's piece inputs as either side sees the board, and which weights a position picks.

use crate::chess::{Color, Piece, Square};

/// How many piece inputs there are.
pub const INPUTS: usize = Piece::COUNT * 64;

/// A piece on a square.
#[derive(Clone, Copy)]
pub struct Feature(u16);

impl Feature {
    /// This piece on this square.
    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Feature {
        Feature::of_index(piece.index(), square)
    }

    #[inline(always)]
    pub(super) fn of_index(piece: usize, square: Square) -> Feature {
        Feature((piece * 64 + square.index()) as u16)
    }
}

/// The most tables of weights that the piece inputs can have, of which the king's square picks one.
pub const MAX_ZONES: usize = 8;
/// The most that the activity inputs can have, of which the turn and the queens pick one.
pub const MAX_SITUATIONS: usize = 4;

/// By rank and file as the king's side sees them. With fewer zones, neighbouring numbers merge.
const ZONES: [[u8; 4]; 8] =
    [[0, 1, 2, 3], [4, 4, 5, 5], [6; 4], [6; 4], [7; 4], [7; 4], [7; 4], [7; 4]];

/// One side's way of seeing the board: as White, with its king on files a to d, and through the
/// weights of that king's zone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    flips: u8,
    zone: u8,
}

impl View {
    const SWAP_COLORS: u8 = 0b1_000_000;
    const FLIP_RANKS: u8 = 0b111_000;
    const FLIP_FILES: u8 = 0b111;
    /// For each zone: either colour, mirrored or not.
    pub(super) const PER_ZONE: usize = 4;

    /// The view of the side whose king stands on `king`, in a network with so many zones.
    #[inline(always)]
    pub fn new(color: Color, king: Square, zones: usize) -> View {
        let mirror = if king.file() >= 4 { View::FLIP_FILES } else { 0 };
        let flips = color.pick(0, View::SWAP_COLORS | View::FLIP_RANKS) | mirror;
        let square = king.index() ^ usize::from(flips);
        let zone = usize::from(ZONES[square / 8 % 8][square % 4]) * zones / MAX_ZONES;
        View { flips, zone: zone as u8 }
    }

    /// The row of weights that a feature switches on in this view.
    #[inline(always)]
    pub fn input(self, feature: Feature) -> usize {
        usize::from(self.zone) * INPUTS + usize::from(feature.0 ^ u16::from(self.flips))
    }

    /// Its own number, below [`View::PER_ZONE`] times the network's zones.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        let has = |flip: u8| usize::from(self.flips & flip != 0);
        usize::from(self.zone) * View::PER_ZONE + 2 * has(View::SWAP_COLORS) + has(View::FLIP_FILES)
    }
}

/// Which of `situations` tables of activity weights a side's view uses. A threat means one thing
/// to the side that may move and another to the side that waits, and less without queens.
#[inline(always)]
pub fn situation(is_to_move: bool, has_queens: bool, situations: usize) -> usize {
    (2 * usize::from(!is_to_move) + usize::from(!has_queens)) * situations / MAX_SITUATIONS
}

/// Which of `buckets` output layers judges positions with this many pieces.
#[inline(always)]
pub fn bucket(pieces: u32, buckets: usize) -> usize {
    (pieces.clamp(1, 32) as usize - 1) * buckets / 32
}
