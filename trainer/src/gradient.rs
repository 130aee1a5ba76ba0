//! The forward and backward passes, over sparse inputs.

use backrank::internals::{INPUTS, bucket};
use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use fearless_simd_macros::simd;

use crate::dataset::{Sample, sigmoid};
use crate::model::{Block, LANES, Model};
use crate::record::Inputs;

/// Samples taken through each pass together. Each pass goes one column of blocks at a time, so
/// that the weights which it touches stay in the nearest caches.
const CHUNK: usize = 256;
const VECTORS: usize = LANES / 8;

type Vectors<S> = [f32x8<S>; VECTORS];

/// One thread's sum of gradients, and its room to work.
pub struct Workspace {
    pub gradient: Model,
    /// The sum of squared errors.
    pub loss: f64,
    inputs: Vec<Inputs>,
    /// By sample, side and column: first the neurons' sums, then their gradients.
    hidden: Vec<Block>,
    /// The logits of the last chunk.
    outputs: Vec<f32>,
}

impl Workspace {
    pub fn new(model: &Model) -> Workspace {
        let hidden = vec![Block::zeroed(); CHUNK * 2 * model.shape.hidden / LANES];
        let gradient = Model::zeroed(model.shape);
        Workspace { gradient, loss: 0.0, inputs: Vec::new(), hidden, outputs: Vec::new() }
    }

    /// Sets `loss` and `gradient` to their sums over these samples.
    pub fn differentiate(&mut self, model: &Model, samples: &[Sample]) {
        self.gradient.blocks.fill(Block::zeroed());
        self.loss = 0.0;
        for chunk in samples.chunks(CHUNK) {
            dispatch!(Level::new(), simd => {
                self.forward(simd, model, chunk);
                self.backward(simd, model, chunk);
            });
        }
    }

    /// The network's logit for each sample.
    pub fn predict(&mut self, model: &Model, samples: &[Sample]) -> Vec<f32> {
        let mut logits = Vec::with_capacity(samples.len());
        for chunk in samples.chunks(CHUNK) {
            dispatch!(Level::new(), simd => self.forward(simd, model, chunk));
            logits.extend(&self.outputs);
        }
        logits
    }

    #[simd]
    fn forward<S: Simd>(&mut self, simd: S, model: &Model, samples: &[Sample]) {
        let (columns, weights) = (model.shape.hidden / LANES, &model.blocks[..]);
        self.inputs.clear();
        for sample in samples {
            self.inputs.push(Inputs::of(sample.board()));
        }
        for column in 0..columns {
            for (inputs, hidden) in
                self.inputs.iter().zip(self.hidden.chunks_exact_mut(2 * columns))
            {
                let mut sums = [load(simd, &weights[INPUTS * columns + column]); 2];
                for (&ours, &theirs) in inputs.side(0).iter().zip(inputs.side(1)) {
                    sums[0] =
                        add(sums[0], load(simd, &weights[usize::from(ours) * columns + column]));
                    sums[1] =
                        add(sums[1], load(simd, &weights[usize::from(theirs) * columns + column]));
                }
                store(&mut hidden[column], sums[0]);
                store(&mut hidden[columns + column], sums[1]);
            }
        }
        self.outputs.clear();
        for (inputs, hidden) in self.inputs.iter().zip(self.hidden.chunks_exact(2 * columns)) {
            let (bucket, first) = output_layer(model, inputs);
            let mut sum = f32x8::splat(simd, 0.0);
            for (neurons, weights) in hidden.iter().zip(&weights[first..]) {
                for (neurons, weights) in load(simd, neurons).into_iter().zip(load(simd, weights)) {
                    let clipped = neurons.max(0.0).min(1.0);
                    sum += clipped * clipped * weights;
                }
            }
            self.outputs.push(sum.reduce_sum() + weights[weights.len() - 1].0[bucket]);
        }
    }

    #[simd]
    fn backward<S: Simd>(&mut self, simd: S, model: &Model, samples: &[Sample]) {
        let (columns, gradient) = (model.shape.hidden / LANES, &mut self.gradient.blocks[..]);
        for (index, hidden) in
            self.hidden.chunks_exact_mut(2 * columns).take(samples.len()).enumerate()
        {
            let expected = sigmoid(self.outputs[index]);
            let error = expected - samples[index].target();
            self.loss += f64::from(error * error);
            let slope = 2.0 * error * expected * (1.0 - expected);
            let (bucket, first) = output_layer(model, &self.inputs[index]);
            gradient[gradient.len() - 1].0[bucket] += slope;
            for (neurons, place) in hidden.iter_mut().zip(first..) {
                let (mut sums, mut changes) = (load(simd, neurons), load(simd, &gradient[place]));
                let weights = load(simd, &model.blocks[place]);
                for lane in 0..VECTORS {
                    let clipped = sums[lane].max(0.0).min(1.0);
                    changes[lane] += clipped * clipped * slope;
                    let passed_back = clipped * weights[lane] * (2.0 * slope);
                    sums[lane] =
                        sums[lane].simd_lt(1.0).select(passed_back, f32x8::splat(simd, 0.0));
                }
                store(&mut gradient[place], changes);
                store(neurons, sums);
            }
        }
        for column in 0..columns {
            for (inputs, hidden) in self.inputs.iter().zip(self.hidden.chunks_exact(2 * columns)) {
                for side in 0..2 {
                    let change = load(simd, &hidden[side * columns + column]);
                    add_to(simd, &mut gradient[INPUTS * columns + column], change);
                    for &input in inputs.side(side) {
                        add_to(simd, &mut gradient[usize::from(input) * columns + column], change);
                    }
                }
            }
        }
    }
}

/// A position's bucket, and the first block of that bucket's weights.
#[inline(always)]
fn output_layer(model: &Model, inputs: &Inputs) -> (usize, usize) {
    let bucket = bucket(inputs.count as u32, model.shape.buckets);
    (bucket, (INPUTS + 1 + 2 * bucket) * model.shape.hidden / LANES)
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> Vectors<S> {
    let [a, b, c, d] = bytemuck::cast_ref::<_, [[f32; 8]; VECTORS]>(block);
    [
        f32x8::load_array_ref(simd, a),
        f32x8::load_array_ref(simd, b),
        f32x8::load_array_ref(simd, c),
        f32x8::load_array_ref(simd, d),
    ]
}

#[inline(always)]
fn store<S: Simd>(block: &mut Block, vectors: Vectors<S>) {
    for (lanes, vector) in block.0.as_chunks_mut().0.iter_mut().zip(vectors) {
        vector.store_array(lanes);
    }
}

#[inline(always)]
fn add<S: Simd>(left: Vectors<S>, right: Vectors<S>) -> Vectors<S> {
    [left[0] + right[0], left[1] + right[1], left[2] + right[2], left[3] + right[3]]
}

#[inline(always)]
fn add_to<S: Simd>(simd: S, block: &mut Block, change: Vectors<S>) {
    store(block, add(load(simd, block), change));
}
