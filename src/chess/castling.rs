//! Where castling takes king and rook.

use super::{Bitboard, Move, Square, attacks};

/// The files on which the king and the rook end up.
const KINGSIDE_FILES: (u8, u8) = (6, 5);
const QUEENSIDE_FILES: (u8, u8) = (2, 3);

/// The side of the king on which a castling rook stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    /// Towards the h-file: `O-O` ends with the king on g and the rook on f.
    Kingside,
    /// Towards the a-file: `O-O-O` ends with the king on c and the rook on d.
    Queenside,
}

impl Wing {
    /// Kingside, then queenside.
    pub const ALL: [Wing; 2] = [Wing::Kingside, Wing::Queenside];

    #[inline(always)]
    pub(crate) fn of(king: Square, rook: Square) -> Wing {
        if rook > king { Wing::Kingside } else { Wing::Queenside }
    }
}

/// The four squares of a castling move. Either piece may stay where it is.
#[derive(Clone, Copy)]
pub(crate) struct Castling {
    pub king_from: Square,
    pub king_to: Square,
    pub rook_from: Square,
    pub rook_to: Square,
}

impl Castling {
    #[inline(always)]
    pub fn new(king_from: Square, rook_from: Square) -> Castling {
        let (king_file, rook_file) = match Wing::of(king_from, rook_from) {
            Wing::Kingside => KINGSIDE_FILES,
            Wing::Queenside => QUEENSIDE_FILES,
        };
        let (king_to, rook_to) =
            (Square::at(king_file, king_from.rank()), Square::at(rook_file, king_from.rank()));
        Castling { king_from, king_to, rook_from, rook_to }
    }

    /// The squares that the king crosses or lands on.
    #[inline(always)]
    pub fn king_path(self) -> Bitboard {
        attacks::between(self.king_from, self.king_to) | Bitboard::of(self.king_to)
    }

    /// The squares that must be empty.
    #[inline(always)]
    pub fn clearance(self) -> Bitboard {
        let files = CLEARANCE[self.king_from.file() as usize][self.rook_from.file() as usize];
        Bitboard(u64::from(files) << (8 * self.king_from.rank()))
    }
}

/// The files that must be empty, by the king's file and the rook's.
static CLEARANCE: [[u8; 8]; 8] = {
    let (mut table, mut index) = ([[0; 8]; 8], 0);
    while index < 64 {
        let (king, rook) = (index / 8, index % 8);
        let (king_to, rook_to) = if rook > king { KINGSIDE_FILES } else { QUEENSIDE_FILES };
        table[king as usize][rook as usize] =
            (span(king, king_to) | span(rook, rook_to)) & !(1 << king | 1 << rook);
        index += 1;
    }
    table
};

/// A bit for each of two files, and for each one between them.
const fn span(a: u8, b: u8) -> u8 {
    (u8::MAX << a ^ u8::MAX << b) | 1 << a | 1 << b
}

impl Move {
    /// The wing to which this move castles, if it does.
    pub fn castling_wing(self) -> Option<Wing> {
        self.is_castling().then(|| Wing::of(self.from(), self.to()))
    }

    /// Where the moving piece ends up. It differs from [`Move::to`] only in castling.
    #[inline(always)]
    pub fn destination(self) -> Square {
        if self.is_castling() { self.castling().king_to } else { self.to() }
    }

    /// The squares of this move, which must castle.
    #[inline(always)]
    pub(crate) fn castling(self) -> Castling {
        Castling::new(self.from(), self.to())
    }
}
