//! Moves, packed into 16 bits.

use std::fmt;
use std::num::NonZeroU16;

use super::{Role, Square};

/// Room for the moves of any position, reachable or not: `n` pieces have at most `27n` moves, and
/// the other `64 - n` squares at most 16 arrivals each, plus 72 under-promotions.
pub(crate) const MAX_MOVES: usize = 704;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Plain,
    DoublePush,
    Castle,
    EnPassant,
    PromoteKnight,
    PromoteBishop,
    PromoteRook,
    PromoteQueen,
}

impl MoveKind {
    pub(crate) const PROMOTIONS: [MoveKind; 4] = [
        MoveKind::PromoteQueen,
        MoveKind::PromoteKnight,
        MoveKind::PromoteRook,
        MoveKind::PromoteBishop,
    ];
}

/// A move, as a [`Position`](super::Position) lists or parses it.
///
/// Castling goes from the king's square to its rook's. `Display` writes UCI notation that way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    /// Always set, so that `Option<Move>` fits 16 bits too.
    const MARK: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();

    #[inline(always)]
    pub(crate) fn new(from: Square, to: Square, kind: MoveKind) -> Move {
        Move(Move::MARK | (from.index() as u16 | (to.index() as u16) << 6 | (kind as u16) << 12))
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.0.get() as usize)
    }

    /// The square that the piece goes to or, in castling, the rook's square.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index(self.0.get() as usize >> 6)
    }

    /// What the pawn becomes, if this move promotes one.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        match self.kind() {
            MoveKind::PromoteKnight => Some(Role::Knight),
            MoveKind::PromoteBishop => Some(Role::Bishop),
            MoveKind::PromoteRook => Some(Role::Rook),
            MoveKind::PromoteQueen => Some(Role::Queen),
            _ => None,
        }
    }

    /// Whether this move castles.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        matches!(self.kind(), MoveKind::Castle)
    }

    /// Whether this move captures en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        matches!(self.kind(), MoveKind::EnPassant)
    }

    /// Where the piece that this move captures stands, if it captures one.
    #[inline(always)]
    pub(crate) const fn victim_square(self) -> Square {
        if self.is_en_passant() {
            Square::at(self.to().file(), self.from().rank())
        } else {
            self.to()
        }
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> MoveKind {
        match self.0.get() >> 12 & 7 {
            0 => MoveKind::Plain,
            1 => MoveKind::DoublePush,
            2 => MoveKind::Castle,
            3 => MoveKind::EnPassant,
            4 => MoveKind::PromoteKnight,
            5 => MoveKind::PromoteBishop,
            6 => MoveKind::PromoteRook,
            _ => MoveKind::PromoteQueen,
        }
    }

    /// Both squares as one number below 4096.
    #[inline(always)]
    pub(crate) const fn route(self) -> usize {
        self.0.get() as usize & 0xfff
    }

    #[inline(always)]
    pub(crate) fn pack(mv: Option<Move>) -> u16 {
        mv.map_or(0, |mv| mv.0.get())
    }

    #[inline(always)]
    pub(crate) fn unpack(bits: u16) -> Option<Move> {
        NonZeroU16::new(bits).map(Move)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |role| write!(f, "{}", role.letter().to_ascii_lowercase()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
