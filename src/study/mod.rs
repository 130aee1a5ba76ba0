//! Studies: where a game went wrong, and what there is to know about a start position.
//!
//! ```
//! use std::time::Instant;
//!
//! use backrank::pgn::Reader;
//! use backrank::study::{Analyst, Effort, Judgement};
//!
//! let record = Reader::new("1. f3 e5 2. g4 Qh4#".as_bytes()).next().ok_or("no game")??;
//! let review = Analyst::new()?.review(&record, Effort::Nodes(2_000), &Instant::now())?;
//! assert_eq!(review.moves[2].judgement, Some(Judgement::Blunder));
//! assert_eq!(review.moves[2].reason.as_ref().ok_or("none")?.text, "It allows mate in 1.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod annotation;
mod briefing;
mod chances;
mod facts;
mod finding;
mod inquiry;
mod material;
mod reasons;
mod review;
mod text;
mod traps;

pub use analyst::{Analyst, Effort, Observer, StudyError};
pub use briefing::Briefing;
pub use chances::{Judgement, chances};
pub use facts::{CastlingPlan, LoosePawn};
pub use finding::Continuation;
pub use reasons::{Reason, ReasonKind};
pub use review::{Accuracy, Review, ReviewedMove};
pub use traps::Trap;
