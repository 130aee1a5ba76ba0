//! The 64 squares.

use std::fmt;
use std::str::FromStr;

/// A square of the board. Files and ranks count from 0, so `e1` is file 4, rank 0.
///
/// ```
/// let square: backrank::Square = "e1".parse()?;
/// assert_eq!((square.file(), square.rank(), square.index()), (4, 0, 4));
/// # Ok::<(), backrank::SquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a square from a1 to h8")]
pub struct SquareError(String);

impl Square {
    /// The square on this file and rank, if both are below 8.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 8 && rank < 8 { Some(Square::at(file, rank)) } else { None }
    }

    /// Every square, from `a1` by way of `b1` to `h8`.
    pub fn all() -> impl DoubleEndedIterator<Item = Square> + ExactSizeIterator {
        (0..64).map(Square)
    }

    /// The file, from 0 (a) to 7 (h).
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, from 0 (White's back rank) to 7.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// The square's place in [`Square::all`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask tells the compiler that tables of 64 need no bounds check.
        self.0 as usize & 63
    }

    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square(rank * 8 + file)
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Square {
        Square(index as u8 & 63)
    }

    /// The square `step` indices on, which the caller knows to be on the board.
    #[inline(always)]
    pub(crate) const fn offset(self, step: i8) -> Square {
        Square(self.0.wrapping_add_signed(step))
    }

    /// In king's moves.
    #[inline(always)]
    pub(crate) fn distance(self, other: Square) -> u32 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank())).into()
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }
}

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(text: &str) -> Result<Square, SquareError> {
        match text.as_bytes() {
            &[file, rank] => {
                Square::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
            }
            _ => None,
        }
        .ok_or_else(|| SquareError(text.to_owned()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
