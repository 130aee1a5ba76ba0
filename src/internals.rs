//! What the trainer and the fuzzer share with the engine. It may change in any release.

use std::sync::Arc;

use fearless_simd::Simd;

use crate::chess::{Bitboard, Board};
pub use crate::eval::activity::topic::Topic;
use crate::eval::activity::{self, Extent};
pub use crate::eval::activity::{ACTIVITY_INPUTS, MAX_ACTIVITY};
pub use crate::eval::features::{
    Feature, INPUTS, MAX_SITUATIONS, MAX_ZONES, View, bucket, situation,
};
pub use crate::eval::layers::{
    ACTIVITY_ROWS, FIRST_WITH_TABLES, LANES, Lanes, Layers, Layout, Matrix, Shape, output_row,
};
pub use crate::eval::network::{Network, SCORE_SCALE};
pub use crate::eval::outlook::{MATERIAL_ENDS, SCALE_GRAIN, Scale, material, points};
pub use crate::search::params::Params;
#[cfg(feature = "tune")]
pub use crate::search::params::Tunable;
pub use crate::tablebase::{Proof, Tablebase};
use crate::{Color, Move, Position, Searcher, Variation};

/// The squares of White, of Black, and of each role from pawn to king.
pub fn bitboards(position: &Position) -> [u64; 8] {
    let board = position.board();
    let mut sets = board.colors.iter().chain(&board.roles);
    std::array::from_fn(|_| sets.next().map_or(0, |set| set.0))
}

/// Calls `switch_on` with each activity input, as White sees it, of a board given as by
/// [`bitboards`]. Each side must have a king. `castling` holds a square of the back rank on each
/// wing where there is a right, if those are known.
#[inline(always)]
pub fn find_activity<S: Simd>(
    simd: S,
    bitboards: [u64; 8],
    castling: Option<u64>,
    mut switch_on: impl FnMut(usize),
) {
    let [white, black, roles @ ..] = bitboards.map(Bitboard);
    let (knows_castling, turn) = (castling.is_some(), Color::White);
    let castling = Bitboard(castling.unwrap_or_default());
    let board = Board { roles, colors: [white, black], castling, en_passant: None, turn };
    activity::find(
        simd,
        &board,
        Extent::FULL,
        #[inline(always)]
        |input| {
            if knows_castling || !activity::tells_castling(input) {
                switch_on(input);
            }
        },
    );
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

/// Whether the searcher's table knows the position.
pub fn has_visited(searcher: &Searcher, position: &Position) -> bool {
    searcher.settings.table.holds(position)
}

/// Gives a searcher a network that is in memory. Its next search must follow a `new_game`.
pub fn set_network(searcher: &mut Searcher, network: Arc<Network>) {
    searcher.settings.options.network = network;
}

/// Gives a searcher other parameters, which differ only with the `tune` feature.
pub fn set_params(searcher: &mut Searcher, params: Params) {
    searcher.settings.options.params = params;
}

/// A line's score in the search's own units.
pub fn value(variation: &Variation) -> i32 {
    variation.value
}
