//! Finding the best move. The search spawns no thread and is handed its clock and stop signal.

mod budget;
mod corrections;
mod deepening;
mod endings;
mod exchange;
mod handicap;
mod history;
mod job;
mod learning;
mod limits;
mod line;
mod margins;
mod move_loop;
mod negamax;
mod node;
pub(crate) mod params;
mod picker;
mod pruning;
mod quiescence;
mod ranking;
mod score;
mod signals;
mod state;
mod table;
mod table_memory;

pub(crate) use handicap::Handicap;
pub use job::Job;
pub use limits::Limits;
pub use line::{Line, Verdict};
pub use params::Params;
pub(crate) use score::{is_decisive, mate_distance, tablebase_distance};
pub use signals::{Clock, Signals};
pub use state::Searcher;
pub use table::{Bound, Table};
