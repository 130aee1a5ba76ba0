//! The rules: squares, pieces, positions, legal moves and start positions.

pub(crate) mod attacks;
mod back_rank;
mod bitboard;
mod board;
mod castling;
mod daily;
mod flood;
mod magic;
mod magic_numbers;
pub(crate) mod movegen;
mod moves;
pub(crate) mod perft;
mod piece;
mod position;
mod setup;
mod square;
pub(crate) mod zobrist;

pub use back_rank::{BackRank, StartError};
pub use bitboard::Bitboard;
pub(crate) use board::Board;
pub use castling::Wing;
pub use daily::DateError;
pub use moves::Move;
pub(crate) use moves::{MAX_MOVES, MoveKind};
pub use perft::PerftStats;
pub use piece::{Color, Piece, Role};
pub(crate) use position::FIFTY_MOVES;
pub use position::{IllegalMove, Position};
pub use setup::{PositionError, Setup};
pub use square::{Square, SquareError};
