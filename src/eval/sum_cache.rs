//! The sums that each view had when a king last entered it.
//!
//! A king that changes its zone or wing changes all of its side's inputs. But the search was in
//! that view a moment ago, with few pieces elsewhere, so only those need adding and subtracting.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Network;
use super::features::View;
use super::kernels::Block;
use super::placement::Placement;
use crate::chess::Position;

/// Both by view.
#[derive(Default)]
pub(super) struct SumCache {
    placements: Vec<Placement>,
    sums: Vec<Block>,
}

impl SumCache {
    /// Gives every view of this network an empty board.
    pub fn clear(&mut self, network: &Network) {
        self.placements.clear();
        self.sums.clear();
        for _ in 0..View::PER_ZONE * network.shape().zones {
            self.placements.push(Placement::default());
            self.sums.extend_from_slice(network.biases());
        }
    }

    /// Sets `target` to the position's sums in a view.
    #[simd]
    pub fn fetch<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        target: &mut [Block],
        position: &Position,
        view: View,
    ) {
        let sum = &mut self.sums[view.index() * target.len()..][..target.len()];
        let new = Placement::of(position);
        let old = std::mem::replace(&mut self.placements[view.index()], new);
        network.rearrange(simd, sum, view, &old, &new);
        target.copy_from_slice(sum);
    }
}
