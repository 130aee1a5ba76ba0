//! The network's piece inputs: one for each piece on each square, as either side sees the board.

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
        Feature((piece.index() * 64 + square.index()) as u16)
    }
}

/// One side's way of seeing the board: as White, with its king on files a to d.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View(u16);

impl View {
    const SWAP_COLORS: u16 = 0b1_000_000;
    const FLIP_RANKS: u16 = 0b111_000;
    const FLIP_FILES: u16 = 0b111;

    /// The view of the side whose king stands on `king`.
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> View {
        let mirror = if king.file() >= 4 { View::FLIP_FILES } else { 0 };
        View(color.pick(0, View::SWAP_COLORS | View::FLIP_RANKS) | mirror)
    }

    /// The input that a feature switches on in this view.
    #[inline(always)]
    pub fn input(self, feature: Feature) -> usize {
        usize::from(feature.0 ^ self.0)
    }
}

/// Which of `buckets` output layers judges positions with this many pieces.
#[inline(always)]
pub fn bucket(pieces: u32, buckets: usize) -> usize {
    (pieces.clamp(1, 32) as usize - 1) * buckets / 32
}
