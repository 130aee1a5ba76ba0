//! Portable Game Notation: games as trees, with their tags, comments, marks and variations.
//!
//! ```
//! use backrank::pgn::Reader;
//!
//! let text = "[White \"Ada\"]\n\n1. e4 {[%clk 0:02:59]} e5?! (1... c5 2. Nf3) 2. Nf3 *\n";
//! for record in Reader::new(text.as_bytes()) {
//!     let record = record?;
//!     assert_eq!(record.tag("White"), Some("Ada"));
//!     assert_eq!(record.line.plies[0].clock().map(|time| time.as_secs()), Some(179));
//!     assert_eq!(record.line.plies[1].variations[0].plies.len(), 2);
//!     assert!(record.to_pgn()?.contains("1... e5 $6 (1... c5 2. Nf3) 2. Nf3 *"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod commands;
mod error;
mod lines;
mod reader;
mod record;
mod start;
mod tokens;
mod words;
mod writer;

pub use error::{Error, Fault};
pub use reader::Reader;
pub use record::{GameResult, Line, Ply, Record};

/// The most text that one game may have, in megabytes.
pub const MAX_GAME_MEGABYTES: usize = error::MAX_GAME_MEGABYTES;
/// How deep variations may lie within each other.
pub const MAX_NESTING: usize = error::MAX_NESTING;
