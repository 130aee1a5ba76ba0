//! What a search is asked, how long it may take, and what it has found.

mod budget;
mod handicap;
mod job;
mod promise;
mod reporting;
mod root;
mod verdict;
mod watch;

pub(super) use budget::Confidence;
pub(super) use handicap::Handicap;
pub(crate) use job::{Job, Options};
pub(super) use promise::Promise;
pub(super) use root::{Root, proof_score};
pub(crate) use verdict::{Line, Standing, Verdict};
pub(super) use watch::{Abort, Watch};
