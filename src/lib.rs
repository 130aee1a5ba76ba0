//! A chess engine and library made for Chess960. It plays Double Chess960 and classical chess too.
//!
//! - [`BackRank`] gives the 960 start positions.
//! - [`Position`] knows the rules, and reads and writes FEN, UCI moves and SAN.
//! - [`Game`] adds history: undo, repetition, the [`Outcome`] and PGN.
//! - [`pgn`] reads and writes games as trees, and [`study`] reviews them and briefs start positions.
//! - [`Searcher`] searches on the caller's thread, and builds for `wasm32-unknown-unknown` too.
//! - [`Engine`] searches on its own threads and streams [`Event`]s.
//! - [`uci::run`] speaks UCI over any reader and writer.
//!
//! ```
//! use backrank::{BackRank, Engine, Game, Level, Limits};
//!
//! let mut game = Game::new(BackRank::from_number(42)?.position());
//! game.play(game.position().parse_move("e4")?)?;
//!
//! let mut engine = Engine::new()?;
//! engine.set_strength(Level::Normal);
//! let reply = engine.search(&game, Limits::depth(8)).wait().best_move();
//! game.play(reply.ok_or("the game is over")?)?;
//! println!("{}", game.pgn(&[("Black", "Backrank")]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Without a system there is no `engine`, and what only it uses lies idle.
#![cfg_attr(target_os = "unknown", allow(dead_code, unused_imports))]

mod chess;
#[cfg(not(target_os = "unknown"))]
mod engine;
mod eval;
mod game;
mod notation;
pub mod pgn;
mod search;
pub mod study;
mod tablebase;
pub mod uci;

pub use chess::{
    BackRank, Color, DateError, IllegalMove, Move, PerftStats, Piece, Position, PositionError,
    Role, Setup, Square, SquareError, StartError, Wing,
};
#[cfg(not(target_os = "unknown"))]
pub use engine::{Engine, PerftTable, Search, Stopper};
pub use eval::NetworkError;
pub use game::{Game, Outcome};
pub use notation::{CastlingStyle, FenError, MoveError};
pub use search::{
    Bound, EngineError, Event, Host, Level, Limits, Pulse, Report, Score, Searcher, Strength,
    Variation, VectorLevel, Wdl,
};
pub use tablebase::TableSummary;

#[cfg(feature = "club")]
#[doc(hidden)]
pub mod club;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
