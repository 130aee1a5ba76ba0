//! Colours, roles and pieces.

use std::fmt;
use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first, up the board.
    White,
    /// Moves second, down the board.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Color; 2] = [Color::White, Color::Black];

    /// Whichever of the two values belongs to this colour.
    #[inline(always)]
    pub(crate) const fn pick<T: Copy>(self, white: T, black: T) -> T {
        match self {
            Color::White => white,
            Color::Black => black,
        }
    }

    /// The rank that lies `rank` steps from this colour's own edge.
    #[inline(always)]
    pub(crate) const fn relative_rank(self, rank: u8) -> u8 {
        self.pick(rank, 7 - rank)
    }

    /// What a pawn's step adds to its square's index.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i8 {
        self.pick(8, -8)
    }
}

impl Not for Color {
    type Output = Color;

    #[inline(always)]
    fn not(self) -> Color {
        self.pick(Color::Black, Color::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("White", "Black"))
    }
}

/// A kind of piece, whatever its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// Every role, from pawn to king.
    pub const ALL: [Role; 6] =
        [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

    /// The role's English letter, in upper case.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self as usize] as char
    }

    /// The role with this English letter, in either case.
    pub fn from_letter(letter: char) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }
}

/// A role with a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose piece it is.
    pub color: Color,
    /// How it moves.
    pub role: Role,
}

impl Piece {
    pub(crate) const COUNT: usize = 12;

    /// The piece's FEN letter: upper case for White, lower case for Black.
    pub const fn letter(self) -> char {
        self.color.pick(self.role.letter(), self.role.letter().to_ascii_lowercase())
    }

    /// The piece with this FEN letter.
    pub fn from_letter(letter: char) -> Option<Piece> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Role::from_letter(letter).map(|role| Piece { color, role })
    }

    /// A number below [`Piece::COUNT`] whose lowest bit is the colour.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.role as usize * 2 + self.color as usize
    }
}
