//! The forward and backward passes of one block of neurons.
//!
//! A network's output is the sum of its columns' outputs. A thread works on a whole column, so no
//! weights are copied and no gradients merged, and what a pass touches stays in a near cache.

use std::ops::Range;

use backrank::internals::{LANES, Layers, Matrix, output_row};
use bytemuck::Zeroable;
use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::block::{Block, ROUNDED_ONE, Rounded, VECTORS, add};
use super::factors::{Both, Factors, both};
use super::inputs::{Batch, Inputs};
use super::model::Model;

/// From here on a neuron is fully on, and passes nothing back.
const SATURATED: f32 = 1.0 - 0.5 / ROUNDED_ONE as f32;

/// A number for each of a column's weights. Every row is one block, and the layers that are only
/// one block wide have no rows beyond the first column.
#[derive(Clone)]
pub struct Weights {
    pub layers: Layers<Matrix<Block>>,
    pub shared: Both<Matrix<Block>>,
}

impl Weights {
    pub fn of(model: &Model, column: usize) -> Weights {
        let cut = |matrix: &Matrix<Block>| {
            let rows = if column < matrix.row_blocks() { matrix.rows().len() } else { 0 };
            let mut narrow = Matrix::zeroed(rows, LANES);
            narrow
                .blocks_mut()
                .iter_mut()
                .zip(0..)
                .for_each(|(block, row)| *block = matrix.row(row)[column]);
            narrow
        };
        Weights { layers: model.layers.each().map(cut), shared: model.shared.each_ref().map(cut) }
    }

    pub fn write_to(&self, model: &mut Model, column: usize) {
        let layers = model.layers.each_mut().zip(self.layers.each()).into_array();
        for (wide, narrow) in layers.into_iter().chain(model.shared.iter_mut().zip(&self.shared)) {
            narrow
                .blocks()
                .iter()
                .zip(0..)
                .for_each(|(block, row)| wide.row_mut(row)[column] = *block);
        }
    }

    fn zeroed(&self) -> Weights {
        let zeroed = |matrix: &Matrix<Block>| matrix.map(|_| 0.0);
        Weights {
            layers: self.layers.each().map(zeroed),
            shared: self.shared.each_ref().map(zeroed),
        }
    }
}

pub struct Column {
    pub weights: Weights,
    /// Summed over the samples since the last step.
    pub gradient: Weights,
    /// The whole weights of the inputs that are on.
    whole: Both<Vec<Rounded>>,
    factors: Both<Factors>,
    /// The neurons, clipped but not yet squared, by sample and side.
    neurons: Vec<[Rounded; 2]>,
    /// This column's part of each sample's logit.
    pub logits: Vec<f32>,
}

impl Column {
    pub fn of(model: &Model, column: usize) -> Column {
        let weights = Weights::of(model, column);
        Column {
            gradient: weights.zeroed(),
            whole: both(weights.layers.each()).map(|own| bytemuck::zeroed_vec(own.blocks().len())),
            factors: Factors::of(model.shape()),
            weights,
            neurons: Vec::new(),
            logits: Vec::new(),
        }
    }

    /// Only the first column hears the activity inputs.
    fn input_layers(&self) -> Range<usize> {
        0..self.whole.iter().filter(|rows| !rows.is_empty()).count()
    }

    /// Brings the rows that a batch needs up to date.
    #[simd]
    pub fn fold<S: Simd>(&mut self, simd: S, batch: &Batch) {
        for layer in self.input_layers() {
            let parts = [both(self.weights.layers.each())[layer], &self.weights.shared[layer]];
            for &row in &batch.rows_on[layer] {
                self.whole[layer][row] = Rounded::of(simd, self.factors[layer].fold(parts, row, 0));
            }
        }
    }

    /// Passes the gradient of each input that is on to the rows that it shares in.
    #[simd]
    pub fn share_gradient<S: Simd>(&mut self, _: S, batch: &Batch) {
        for layer in self.input_layers() {
            let own = both(self.gradient.layers.each())[layer].blocks();
            let shared = self.gradient.shared[layer].blocks_mut();
            for &row in &batch.rows_on[layer] {
                self.factors[layer].rows(row).for_each(|group| shared[group] += own[row]);
            }
        }
    }

    #[simd]
    pub fn forward<S: Simd>(&mut self, simd: S, samples: &[Inputs]) {
        let Layers { biases, outputs, output_biases, .. } =
            self.weights.layers.each().map(Matrix::blocks);
        let [pieces, activity] = self.whole.each_ref().map(Vec::as_slice);
        let biases = Rounded::of(simd, biases[0]).load(simd);
        self.neurons.resize(samples.len(), Zeroable::zeroed());
        self.logits.resize(samples.len(), 0.0);
        for ((inputs, neurons), logit) in
            samples.iter().zip(&mut self.neurons).zip(&mut self.logits)
        {
            let mut sums = [biases; 2];
            for [ours, theirs] in inputs.pieces() {
                sums = [sums[0] + pieces[ours].load(simd), sums[1] + pieces[theirs].load(simd)];
            }
            if !activity.is_empty() {
                for [ours, theirs] in inputs.activity() {
                    sums = [
                        sums[0] + activity[ours].load(simd),
                        sums[1] + activity[theirs].load(simd),
                    ];
                }
            }
            let mut outputs_by_side = [f32x16::splat(simd, 0.0); 2];
            for (side, output) in outputs_by_side.iter_mut().enumerate() {
                sums[side].max(0).min(ROUNDED_ONE).store_array(&mut neurons[side].0);
                let weights = outputs[output_row(inputs.bucket, side)].load(simd);
                for (clipped, weights) in neurons[side].to_floats(simd).into_iter().zip(weights) {
                    *output += clipped * clipped * weights;
                }
            }
            let output = outputs_by_side[0] + outputs_by_side[1];
            *logit = output.reduce_sum()
                + output_biases.first().map_or(0.0, |biases| biases.0[inputs.bucket]);
        }
    }

    /// Follows [`Column::forward`], given the loss's slope by each sample's logit.
    #[simd]
    pub fn backward<S: Simd>(&mut self, simd: S, samples: &[Inputs], slopes: &[f32]) {
        let (zero, output_weights) =
            (f32x16::splat(simd, 0.0), self.weights.layers.outputs.blocks());
        let Layers { pieces, biases, outputs, activity, output_biases } =
            self.gradient.layers.each_mut().map(Matrix::blocks_mut);
        for ((inputs, neurons), &slope) in samples.iter().zip(&self.neurons).zip(slopes) {
            let mut by_sums = [[zero; VECTORS]; 2];
            for side in 0..2 {
                let row = output_row(inputs.bucket, side);
                let (neurons, weights) =
                    (neurons[side].to_floats(simd), output_weights[row].load(simd));
                let mut by_weights = [zero; VECTORS];
                for lane in 0..VECTORS {
                    let clipped = neurons[lane];
                    by_weights[lane] = clipped * clipped * slope;
                    let passed_back = clipped * weights[lane] * (2.0 * slope);
                    by_sums[side][lane] = clipped.simd_lt(SATURATED).select(passed_back, zero);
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
