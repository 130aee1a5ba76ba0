//! The analysis board. The page holds the game as PGN and sends it along, so only reviews are kept.

mod briefing;
mod lines;
mod opening;
mod review;
mod tree;

pub use briefing::{BriefingRequest, BriefingView};
pub use lines::{Inspection, Lines, LinesRequest};
pub use opening::{MAX_FILE_BYTES, Offer, open};
pub use review::{Attempt, KeptReview, ReviewRequest};
pub use tree::{Edit, Tree, edit};

use super::ErrorKind::Invalid;
use super::Result;
use crate::pgn::{Reader, Record};

fn read_game(pgn: &str) -> Result<Record> {
    Ok(Reader::new(pgn.as_bytes()).next().ok_or_else(|| Invalid.because("there is no game"))??)
}
