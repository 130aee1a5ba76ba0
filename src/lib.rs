//! A chess engine and library made for Chess960.

mod chess;
mod engine;
mod eval;
mod game;
mod notation;
mod search;
mod tablebase;
pub mod uci;

pub use chess::{
    BackRank, Color, DateError, IllegalMove, Move, Piece, Position, PositionError, Role, Square,
    SquareError, StartError, Wing,
};
pub use engine::{
    Engine, EngineError, Event, Level, Report, Score, Search, Stopper, Strength, Variation,
    VectorLevel, Wdl,
};
pub use eval::NetworkError;
pub use game::{Game, Outcome};
pub use notation::{CastlingStyle, FenError, MoveError};
pub use search::{Bound, Limits};
#[cfg(feature = "syzygy")]
pub use tablebase::TableSummary;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
