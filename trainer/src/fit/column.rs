//! The forward and backward passes of one block of neurons.
//!
//! A network's output is the sum of its columns' outputs. A thread works on a whole column, so no
//! weights are copied and no gradients merged, and what a pass touches stays in a near cache.

use backrank::internals::{INPUTS, LANES, Layers, Matrix, output_row};
use bytemuck::Zeroable;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::block::{Block, VECTORS, add};
use super::factors;
use super::inputs::{Batch, Inputs};
use super::model::Model;

/// A number for each of a column's weights. Every row is one block, and the layers that are only
/// one block wide have no rows beyond the first column.
#[derive(Clone)]
pub struct Weights {
    pub layers: Layers<Matrix<Block>>,
    pub shared: Matrix<Block>,
}

impl Weights {
    pub fn of(model: &Model, column: usize) -> Weights {
        let cut = |matrix: &Matrix<Block>| {
            let rows = if column < matrix.row_blocks() { matrix.rows().count() } else { 0 };
            let mut narrow = Matrix::zeroed(rows, LANES);
            narrow
                .blocks_mut()
                .iter_mut()
                .zip(0..)
                .for_each(|(block, row)| *block = matrix.row(row)[column]);
            narrow
        };
        Weights { layers: model.layers.each().map(cut), shared: cut(&model.shared) }
    }

    pub fn write_to(&self, model: &mut Model, column: usize) {
        let layers = model.layers.each_mut().zip(self.layers.each()).into_array();
        for (wide, narrow) in layers.into_iter().chain([(&mut model.shared, &self.shared)]) {
            narrow
                .blocks()
                .iter()
                .zip(0..)
                .for_each(|(block, row)| wide.row_mut(row)[column] = *block);
        }
    }

    fn zeroed(&self) -> Weights {
        let zeroed = |matrix: &Matrix<Block>| matrix.map(|_| 0.0);
        Weights { layers: self.layers.each().map(zeroed), shared: zeroed(&self.shared) }
    }
}

pub struct Column {
    pub weights: Weights,
    /// Summed over the samples since the last step.
    pub gradient: Weights,
    /// The whole weights of the piece inputs that are on.
    folded: Vec<Block>,
    /// The neurons before activation, by sample and side.
    sums: Vec<[Block; 2]>,
    /// This column's part of each sample's logit.
    pub logits: Vec<f32>,
}

impl Column {
    pub fn new(weights: Weights) -> Column {
        let (gradient, folded) = (weights.zeroed(), bytemuck::zeroed_vec(INPUTS));
        Column { weights, gradient, folded, sums: Vec::new(), logits: Vec::new() }
    }

    /// Brings the rows that a batch needs up to date.
    #[simd]
    pub fn fold<S: Simd>(&mut self, _: S, batch: &Batch) {
        for &input in &batch.pieces_on {
            self.folded[input] =
                factors::fold(&self.weights.layers.pieces, &self.weights.shared, input, 0);
        }
    }

    /// Passes the gradient of each input that is on to the rows that it shares in.
    #[simd]
    pub fn share_gradient<S: Simd>(&mut self, _: S, batch: &Batch) {
        for &input in &batch.pieces_on {
            for row in factors::rows(input) {
                self.gradient.shared.blocks_mut()[row] +=
                    self.gradient.layers.pieces.blocks()[input];
            }
        }
    }

    #[simd]
    pub fn forward<S: Simd>(&mut self, simd: S, samples: &[Inputs]) {
        let Layers { biases, outputs, activity, output_biases, .. } =
            self.weights.layers.each().map(Matrix::blocks);
        let pieces = &self.folded[..INPUTS];
        self.sums.resize(samples.len(), Zeroable::zeroed());
        self.logits.resize(samples.len(), 0.0);
        for ((inputs, kept), logit) in samples.iter().zip(&mut self.sums).zip(&mut self.logits) {
            let mut sums = [biases[0].load(simd); 2];
            for [ours, theirs] in inputs.pieces() {
                sums = [
                    add(sums[0], pieces[ours].load(simd)),
                    add(sums[1], pieces[theirs].load(simd)),
                ];
            }
            if !activity.is_empty() {
                for [ours, theirs] in inputs.activity() {
                    sums = [
                        add(sums[0], activity[ours].load(simd)),
                        add(sums[1], activity[theirs].load(simd)),
                    ];
                }
            }
            let mut output = f32x8::splat(simd, 0.0);
            for side in 0..2 {
                kept[side].store(sums[side]);
                let weights = outputs[output_row(inputs.bucket, side)].load(simd);
                for (sums, weights) in sums[side].into_iter().zip(weights) {
                    let clipped = sums.max(0.0).min(1.0);
                    output += clipped * clipped * weights;
                }
            }
            *logit = output.reduce_sum()
                + output_biases.first().map_or(0.0, |biases| biases.0[inputs.bucket]);
        }
    }

    /// Follows [`Column::forward`], given the loss's slope by each sample's logit.
    #[simd]
    pub fn backward<S: Simd>(&mut self, simd: S, samples: &[Inputs], slopes: &[f32]) {
        let (zero, output_weights) =
            (f32x8::splat(simd, 0.0), self.weights.layers.outputs.blocks());
        let Layers { pieces, biases, outputs, activity, output_biases } =
            self.gradient.layers.each_mut().map(Matrix::blocks_mut);
        for ((inputs, sums), &slope) in samples.iter().zip(&self.sums).zip(slopes) {
            let mut by_sums = [[zero; VECTORS]; 2];
            for side in 0..2 {
                let row = output_row(inputs.bucket, side);
                let (sums, weights) = (sums[side].load(simd), output_weights[row].load(simd));
                let mut by_weights = [zero; VECTORS];
                for lane in 0..VECTORS {
                    let clipped = sums[lane].max(0.0).min(1.0);
                    by_weights[lane] = clipped * clipped * slope;
                    let passed_back = clipped * weights[lane] * (2.0 * slope);
                    by_sums[side][lane] = sums[lane].simd_lt(1.0).select(passed_back, zero);
                }
                outputs[row].accumulate(simd, by_weights);
            }
            biases[0].accumulate(simd, add(by_sums[0], by_sums[1]));
            for [ours, theirs] in inputs.pieces() {
                pieces[ours].accumulate(simd, by_sums[0]);
                pieces[theirs].accumulate(simd, by_sums[1]);
            }
            if !activity.is_empty() {
                for [ours, theirs] in inputs.activity() {
                    activity[ours].accumulate(simd, by_sums[0]);
                    activity[theirs].accumulate(simd, by_sums[1]);
                }
            }
            if let Some(biases) = output_biases.first_mut() {
                biases.0[inputs.bucket] += slope;
            }
        }
    }
}
