//! Why the club refuses something.

use serde::Serialize;

use crate::study::StudyError;
use crate::{EngineError, FenError, IllegalMove, MoveError, StartError, pgn};

/// What the club answers.
pub type Result<T> = std::result::Result<T, Error>;

/// A refusal. What was refused has changed nothing.
#[derive(Debug, thiserror::Error, Serialize)]
#[error("{message}")]
pub struct Error {
    /// What a program can do about it.
    pub kind: ErrorKind,
    #[serde(rename = "error")]
    message: String,
}

/// The kinds of refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ErrorKind {
    /// What was sent is wrong in itself.
    Invalid,
    /// It does not fit the state of the game or the profiles.
    Conflict,
    /// It answers an earlier state of the game.
    Stale,
    /// It names something that is not there.
    Missing,
    /// It may succeed later.
    Busy,
    /// The store or the host is at fault.
    Failed,
}

impl ErrorKind {
    /// An error of this kind, with a sentence for the player.
    pub fn because(self, message: impl ToString) -> Error {
        Error { kind: self, message: message.to_string() }
    }
}

macro_rules! invalid_input {
    ($($source:ty),+) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Error {
                ErrorKind::Invalid.because(error)
            }
        }
    )+};
}

invalid_input!(EngineError, FenError, IllegalMove, MoveError, StartError);
invalid_input!(pgn::Error, pgn::Fault, StudyError);
