//! What the trainer and the fuzzer share with the engine. It may change in any release.

pub use crate::eval::features::{Feature, INPUTS, View, bucket};
pub use crate::eval::network::{
    ACTIVATION_ONE, MAX_OUTPUT_WEIGHT, Network, SCORE_SCALE, Shape, WEIGHT_ONE,
};
pub use crate::eval::outlook::{Outlook, material};
pub use crate::search::{Job, Line, Params, Searcher, Signals, Table, Verdict};
use crate::{Move, Position};

/// The squares of White, of Black, and of each role from pawn to king.
pub fn bitboards(position: &Position) -> [u64; 8] {
    let board = position.board();
    let mut sets = board.colors.iter().chain(&board.roles);
    std::array::from_fn(|_| sets.next().map_or(0, |set| set.0))
}

/// Whether a legal move captures or promotes.
pub fn is_noisy(position: &Position, mv: Move) -> bool {
    position.is_noisy(mv)
}

/// Whether a search score is a proven win or loss.
pub fn is_decisive(score: i32) -> bool {
    crate::search::is_decisive(score)
}

/// Parses a line of UCI without acting on it.
pub fn rehearse_uci(line: &str) {
    crate::uci::rehearse(line);
}
