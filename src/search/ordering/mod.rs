//! The order in which a node's moves are tried, and the histories that decide it.

pub(super) mod exchange;
mod hints;
pub(super) mod history;
mod picker;
mod ranking;

pub(super) use picker::Picker;
