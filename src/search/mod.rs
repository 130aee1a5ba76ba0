//! Finding the best move. The search spawns no thread, and asks its host for the time.
//!
//! From the bottom up: `value` and `params` are its numbers, `table` and `ordering` its memory,
//! `control` says what to search and for how long, `tree` searches, with `mate` to prove
//! mates for it, and `searcher` is its face.

mod control;
mod error;
mod host;
mod limits;
mod margins;
mod mate;
mod ordering;
pub(crate) mod params;
mod prefetch;
mod report;
mod score;
mod searcher;
mod settings;
mod strength;
mod table;
mod tree;
mod value;
mod vector_level;

pub(crate) use control::{Job, Standing, Verdict};
pub use error::EngineError;
pub use host::Host;
pub use limits::Limits;
pub(crate) use prefetch::prefetch;
pub use report::{Event, Pulse, Report, Variation, Wdl};
pub use score::Score;
pub use searcher::Searcher;
pub(crate) use settings::Settings;
pub use strength::{Level, Strength};
pub use table::Bound;
pub(crate) use table::Memory;
pub(crate) use tree::Thinker;
pub(crate) use value::is_decisive;
pub use vector_level::VectorLevel;
