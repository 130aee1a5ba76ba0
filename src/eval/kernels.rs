//! The network's arithmetic. Sums wrap, so every vector level gives the same result for any weights.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use super::layers::{ACTIVATION_ONE, LANES, Lanes};

/// One cache line of neurons or weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub(super) [i16; LANES]);

impl Lanes for Block {
    type Weight = i16;
}

/// Sets `target` to `source`, plus the rows in `added`, minus those in `removed`.
#[inline(always)]
pub(super) fn update<S: Simd, const ADDED: usize, const REMOVED: usize>(
    simd: S,
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    for (index, (target, source)) in target.iter_mut().zip(source).enumerate() {
        let mut sum = load(simd, source);
        for row in added {
            sum += load(simd, &row[index]);
        }
        for row in removed {
            sum -= load(simd, &row[index]);
        }
        sum.store_array(&mut target.0);
    }
}

#[inline(always)]
pub(super) fn add<S: Simd>(simd: S, target: &mut [Block], row: &[Block]) {
    for (target, weights) in target.iter_mut().zip(row) {
        (load(simd, target) + load(simd, weights)).store_array(&mut target.0);
    }
}

#[inline(always)]
pub(super) fn subtract<S: Simd>(simd: S, target: &mut [Block], row: &[Block]) {
    for (target, weights) in target.iter_mut().zip(row) {
        (load(simd, target) - load(simd, weights)).store_array(&mut target.0);
    }
}

/// The weighted sum of the neurons, each clipped and then squared, spread over a vector.
#[inline(always)]
pub(super) fn activate<S: Simd>(simd: S, neurons: &[Block], weights: &[Block]) -> S::i32s {
    let mut sum = S::i32s::splat(simd, 0);
    for (neurons, weights) in neurons.iter().zip(weights) {
        let pairs = neurons.0.chunks_exact(S::i16s::LEN).zip(weights.0.chunks_exact(S::i16s::LEN));
        for (neurons, weights) in pairs {
            let clipped = S::i16s::from_slice(simd, neurons).max(0).min(ACTIVATION_ONE);
            // Output weights stay within ±127, so this product fits 16 bits.
            sum += (clipped * S::i16s::from_slice(simd, weights)).pairwise_dot_product(clipped);
        }
    }
    sum
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, block: &Block) -> fearless_simd::i16x32<S> {
    fearless_simd::i16x32::load_array_ref(simd, &block.0)
}
