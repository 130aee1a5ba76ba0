//! The forward and backward passes, over sparse inputs.

use backrank::internals::{ACTIVITY_INPUTS, INPUTS, bucket};
use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use fearless_simd_macros::simd;

use crate::dataset::{Sample, sigmoid};
use crate::model::{Block, LANES, Model};
use crate::record::Inputs;

/// Samples taken through each pass together.
const CHUNK: usize = 512;
const VECTORS: usize = LANES / 8;
/// The row of the neurons' biases, which follows the inputs' rows.
const BIASES: usize = INPUTS;

type Vectors<S> = [f32x8<S>; VECTORS];

/// One block of neurons. The passes take one column at a time, so that what they touch stays in the
/// nearest cache. In the model, these blocks lie a row apart and would compete for the same places.
#[derive(Clone, Copy, Zeroable)]
struct Column {
    weights: [Block; BIASES + 1],
    gradient: [Block; BIASES + 1],
    /// By sample and side.
    sums: [[Block; 2]; CHUNK],
}

/// One thread's sum of gradients, and its room to work.
pub struct Workspace {
    pub gradient: Model,
    /// The sum of squared errors.
    pub loss: f64,
    columns: Vec<Column>,
    inputs: Vec<Inputs>,
    /// For each sample of the chunk, its logit, and then the loss's slope by that logit.
    outputs: Vec<f32>,
}

impl Workspace {
    pub fn new(model: &Model) -> Workspace {
        let columns = bytemuck::zeroed_vec(model.shape.hidden / LANES);
        let gradient = Model::zeroed(model.shape);
        Workspace { gradient, loss: 0.0, columns, inputs: Vec::new(), outputs: Vec::new() }
    }

    /// Sets `loss` and `gradient` to their sums over these samples.
    pub fn differentiate(&mut self, model: &Model, samples: &[Sample]) {
        self.take_weights(model);
        self.gradient.blocks[(BIASES + 1) * self.columns.len()..].fill(Block::zeroed());
        self.loss = 0.0;
        for chunk in samples.chunks(CHUNK) {
            dispatch!(Level::new(), simd => {
                self.forward(simd, model, chunk);
                self.judge(model, chunk);
                self.backward(simd, model);
            });
        }
        self.collect_gradient();
    }

    /// The network's logit for each sample.
    pub fn predict(&mut self, model: &Model, samples: &[Sample]) -> Vec<f32> {
        self.take_weights(model);
        let mut logits = Vec::with_capacity(samples.len());
        for chunk in samples.chunks(CHUNK) {
            dispatch!(Level::new(), simd => self.forward(simd, model, chunk));
            logits.extend(&self.outputs);
        }
        logits
    }

    fn take_weights(&mut self, model: &Model) {
        for (row, blocks) in model.blocks.chunks(self.columns.len()).take(BIASES + 1).enumerate() {
            for (column, block) in self.columns.iter_mut().zip(blocks) {
                column.weights[row] = *block;
            }
        }
    }

    /// Leaves the columns' gradients at zero.
    fn collect_gradient(&mut self) {
        let rows = self.gradient.blocks.chunks_mut(self.columns.len());
        for (row, blocks) in rows.take(BIASES + 1).enumerate() {
            for (column, block) in self.columns.iter_mut().zip(blocks) {
                *block = std::mem::replace(&mut column.gradient[row], Block::zeroed());
            }
        }
    }

    #[simd]
    fn forward<S: Simd>(&mut self, simd: S, model: &Model, samples: &[Sample]) {
        self.inputs.clear();
        self.outputs.clear();
        for sample in samples {
            let inputs = Inputs::of(simd, sample.board());
            self.outputs.push(model.blocks[model.blocks.len() - 1].0[bucket_of(model, &inputs)]);
            self.inputs.push(inputs);
        }
        let activity = first_activity_block(model);
        for (index, Column { weights, sums, .. }) in self.columns.iter_mut().enumerate() {
            for ((inputs, kept), logit) in self.inputs.iter().zip(sums).zip(&mut self.outputs) {
                let mut sums = [load(simd, &weights[BIASES]); 2];
                for (&ours, &theirs) in inputs.side(0).iter().zip(inputs.side(1)) {
                    sums[0] = add(sums[0], load(simd, &weights[usize::from(ours)]));
                    sums[1] = add(sums[1], load(simd, &weights[usize::from(theirs)]));
                }
                if index == 0 {
                    for [ours, theirs] in inputs.activity() {
                        sums[0] = add(sums[0], load(simd, &model.blocks[activity + ours]));
                        sums[1] = add(sums[1], load(simd, &model.blocks[activity + theirs]));
                    }
                }
                let mut output = f32x8::splat(simd, 0.0);
                for side in 0..2 {
                    store(&mut kept[side], sums[side]);
                    let weights =
                        load(simd, &model.blocks[output_row(model, inputs, side) + index]);
                    for (sums, weights) in sums[side].into_iter().zip(weights) {
                        let clipped = sums.max(0.0).min(1.0);
                        output += clipped * clipped * weights;
                    }
                }
                *logit += output.reduce_sum();
            }
        }
    }

    /// Adds up the loss, and turns the logits into its slopes.
    fn judge(&mut self, model: &Model, samples: &[Sample]) {
        let output_biases = &mut self.gradient.blocks[model.blocks.len() - 1].0;
        for ((output, sample), inputs) in self.outputs.iter_mut().zip(samples).zip(&self.inputs) {
            let expected = sigmoid(*output);
            let error = expected - sample.target();
            self.loss += f64::from(error * error);
            *output = 2.0 * error * expected * (1.0 - expected);
            output_biases[bucket_of(model, inputs)] += *output;
        }
    }

    #[simd]
    fn backward<S: Simd>(&mut self, simd: S, model: &Model) {
        let (zero, activity) = (f32x8::splat(simd, 0.0), first_activity_block(model));
        for (index, Column { gradient, sums, .. }) in self.columns.iter_mut().enumerate() {
            for ((inputs, sums), &slope) in self.inputs.iter().zip(&*sums).zip(&self.outputs) {
                let mut by_sums = [[zero; VECTORS]; 2];
                for side in 0..2 {
                    let place = output_row(model, inputs, side) + index;
                    let (sums, weights) =
                        (load(simd, &sums[side]), load(simd, &model.blocks[place]));
                    let mut by_weights = [zero; VECTORS];
                    for lane in 0..VECTORS {
                        let clipped = sums[lane].max(0.0).min(1.0);
                        by_weights[lane] = clipped * clipped * slope;
                        let passed_back = clipped * weights[lane] * (2.0 * slope);
                        by_sums[side][lane] = sums[lane].simd_lt(1.0).select(passed_back, zero);
                    }
                    add_to(simd, &mut self.gradient.blocks[place], by_weights);
                }
                add_to(simd, &mut gradient[BIASES], add(by_sums[0], by_sums[1]));
                for (&ours, &theirs) in inputs.side(0).iter().zip(inputs.side(1)) {
                    add_to(simd, &mut gradient[usize::from(ours)], by_sums[0]);
                    add_to(simd, &mut gradient[usize::from(theirs)], by_sums[1]);
                }
                if index == 0 {
                    for [ours, theirs] in inputs.activity() {
                        add_to(simd, &mut self.gradient.blocks[activity + ours], by_sums[0]);
                        add_to(simd, &mut self.gradient.blocks[activity + theirs], by_sums[1]);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn bucket_of(model: &Model, inputs: &Inputs) -> usize {
    bucket(inputs.count as u32, model.shape.buckets)
}

/// Where the activity inputs' weights start. They feed only the first column.
#[inline(always)]
fn first_activity_block(model: &Model) -> usize {
    model.blocks.len() - 1 - ACTIVITY_INPUTS
}

/// The first block of the output weights for one side of a position.
#[inline(always)]
fn output_row(model: &Model, inputs: &Inputs, side: usize) -> usize {
    (BIASES + 1 + 2 * bucket_of(model, inputs) + side) * model.shape.hidden / LANES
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
