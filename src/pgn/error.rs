//! Why a game cannot be read or written.

use crate::notation::{FenError, MoveError};

pub(super) const MAX_GAME_MEGABYTES: usize = 4;
pub(super) const MAX_GAME_BYTES: usize = MAX_GAME_MEGABYTES << 20;
/// A game that has not ended after this much text may never end, so reading does.
pub(super) const HOPELESS_BYTES: usize = 8 * MAX_GAME_BYTES;
pub(super) const MAX_NESTING: usize = 100;

/// A game that cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {fault}")]
#[non_exhaustive]
pub struct Error {
    /// The game's place in the file, from 1.
    pub game: u64,
    /// The line of the file, from 1.
    pub line: u64,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A word gives no move.
    #[error("at move {number}, {cause}")]
    Move {
        /// The number of the move that was due.
        number: u32,
        /// Why the word gives none.
        cause: MoveError,
    },
    /// This text starts like a tag, but is none.
    #[error("'{0}' is not a tag such as [Event \"Open\"]")]
    Tag(String),
    /// The `FEN` tag gives no position.
    #[error("the FEN tag gives no position: {0}")]
    Fen(FenError),
    /// Two tags give different starts.
    #[error("two FEN tags give different positions")]
    TwoStarts,
    /// This tag says that the game has a start position of its own, but none is given.
    #[error("{0} needs a start position, but there is no FEN tag")]
    NoStart(String),
    /// The game is of this other variant.
    #[error("the variant '{0}' is neither chess nor Chess960")]
    Variant(String),
    /// This bracket is never closed.
    #[error("the '{0}' is never closed")]
    Unclosed(char),
    /// This bracket closes nothing.
    #[error("the '{0}' closes nothing")]
    Unopened(char),
    /// A variation stands before any move that it could replace.
    #[error("a variation must follow the move that it replaces")]
    EarlyVariation,
    /// Variations lie deeper than [`MAX_NESTING`](super::MAX_NESTING).
    #[error("variations lie deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// The game has more text than [`MAX_GAME_MEGABYTES`](super::MAX_GAME_MEGABYTES).
    #[error("the game is larger than the limit of {MAX_GAME_MEGABYTES} MB")]
    TooLarge,
    /// The game is many times too large, and nothing after it is read.
    #[error(
        "the game is far larger than the limit of {MAX_GAME_MEGABYTES} MB, so reading ends here"
    )]
    Endless,
    /// The input is no text, and nothing more is read.
    #[error("this is not text; unpack a compressed file, or export a database as PGN")]
    Binary,
    /// The input failed for this reason, and nothing more is read.
    #[error("cannot read: {0}")]
    Input(String),
}

impl Fault {
    /// Whether the games after this one are lost too.
    pub fn ends_reading(&self) -> bool {
        matches!(self, Fault::Endless | Fault::Binary | Fault::Input(_))
    }
}
