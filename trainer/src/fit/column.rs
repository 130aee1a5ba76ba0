//! The forward and backward passes of one block of neurons.
//!
//! A network's output is the sum of its columns' outputs. A thread works on a whole column, so no
//! weights are copied and no gradients merged, and what a pass touches stays in a near cache.

use backrank::internals::{INPUTS, LANES, Layers, Matrix, output_row};
use bytemuck::Zeroable;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::block::{Block, ROUNDED_ONE, Rounded, VECTORS, add};
use super::factors;
use super::inputs::{Batch, Inputs};
use super::model::Model;

/// From here on a neuron is fully on, and passes nothing back.
const SATURATED: f32 = 1.0 - 0.5 / ROUNDED_ONE as f32;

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
    /// The whole weights of the inputs that are on.
    pieces: Vec<Rounded>,
    activity: Vec<Rounded>,
    /// The neurons, clipped but not yet squared, by sample and side.
    neurons: Vec<[Rounded; 2]>,
    /// This column's part of each sample's logit.
    pub logits: Vec<f32>,
}

impl Column {
    pub fn new(weights: Weights) -> Column {
        let [pieces, activity] = [&weights.layers.pieces, &weights.layers.activity]
            .map(|layer| bytemuck::zeroed_vec(layer.blocks().len()));
        Column {
            gradient: weights.zeroed(),
            weights,
            pieces,
            activity,
            neurons: Vec::new(),
            logits: Vec::new(),
        }
    }

    /// Brings the rows that a batch needs up to date.
    #[simd]
    pub fn fold<S: Simd>(&mut self, simd: S, batch: &Batch) {
        let Weights { layers, shared } = &self.weights;
        for &input in &batch.pieces_on {
            self.pieces[input] = Rounded::of(simd, factors::fold(&layers.pieces, shared, input, 0));
        }
        for &input in batch.activity_on.iter().filter(|_| !layers.activity.blocks().is_empty()) {
            self.activity[input] = Rounded::of(simd, layers.activity.blocks()[input]);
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
        let Layers { biases, outputs, output_biases, .. } =
            self.weights.layers.each().map(Matrix::blocks);
        let (pieces, activity) = (&self.pieces[..INPUTS], &self.activity[..]);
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
            let mut outputs_by_side = [f32x8::splat(simd, 0.0); 2];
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
            (f32x8::splat(simd, 0.0), self.weights.layers.outputs.blocks());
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
