//! AdamW that steps only the rows which a batch used, and keeps weights within what can be stored.

use backrank::internals::{Layers, Layout, Matrix, Shape};
use bytemuck::Zeroable;
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::block::Block;
use super::column::{Column, Weights};
use super::factors::{Both, Factors, both};
use super::inputs::Batch;
use crate::util;

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
/// Keeps a weight that is almost never used from taking huge steps.
const EPSILON: f32 = 1e-8;
/// Added to every gradient, so that a dead neuron's moments never sink to slow subnormal numbers.
const GRADIENT_FLOOR: f32 = 1e-15;
/// The weight decay of all weights but those of single inputs.
const LIGHT_DECAY: f32 = 0.02;
/// A row that starts at zero, like that of an input which an older network lacks, has nothing to
/// forget and far to go.
const NEW_ROW_PACE: f32 = 4.0;

/// What weights are drawn towards while the data leave them free.
#[derive(Clone, Copy, clap::Args)]
pub struct Decay {
    /// How strongly the inputs' own weights are drawn towards their anchors
    #[arg(long, default_value_t = 0.3, value_parser = util::fraction)]
    pub weight_decay: f32,
    /// A weight's anchor, as a share of its first value; at 0, inputs are drawn to what they share
    #[arg(long, default_value_t = 0.0, value_parser = util::fraction)]
    pub anchor: f32,
}

/// What is the same for every weight in one step.
#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    /// The sum of all rates so far.
    pub travelled: f64,
    pub per_sample: f32,
}

/// Running means of a row's gradients and of those squared.
#[derive(Clone, Copy, Zeroable)]
struct Moments {
    momenta: Block,
    variances: Block,
    anchors: Block,
    /// What its learning rate is multiplied by.
    pace: f32,
    decay: f32,
    /// What each of the two would be if every gradient so far had been one.
    fill: [f32; 2],
    /// [`Step::travelled`] at the row's last step, from which it makes up the decay that it missed.
    travelled: f64,
}

/// The optimiser of one layer.
struct Adam {
    rows: Vec<Moments>,
    limit: f32,
}

impl Adam {
    fn new(weights: &Matrix<Block>, layout: Layout, anchor: f32) -> Adam {
        let limit = f32::from(layout.limit) / f32::from(layout.one);
        let row = |block: &Block| {
            let pace = if *block == Block::zeroed() { NEW_ROW_PACE } else { 1.0 };
            Moments {
                pace,
                decay: LIGHT_DECAY,
                anchors: Block(block.0.map(|weight| anchor * weight)),
                ..Moments::zeroed()
            }
        };
        Adam { rows: weights.blocks().iter().map(row).collect(), limit }
    }

    /// Leaves the gradient at zero.
    #[simd]
    fn descend<S: Simd>(
        &mut self,
        _: S,
        [weights, gradient]: [&mut Matrix<Block>; 2],
        rows: &[usize],
        step: Step,
    ) {
        for &row in rows {
            let Some(Moments { momenta, variances, fill, travelled, pace, decay, anchors }) =
                self.rows.get_mut(row)
            else {
                return;
            };
            fill[0] += (1.0 - MOMENTUM_DECAY) * (1.0 - fill[0]);
            fill[1] += (1.0 - VARIANCE_DECAY) * (1.0 - fill[1]);
            let missed = (step.travelled - std::mem::replace(travelled, step.travelled)) as f32;
            let (kept, stride) =
                ((1.0 + missed * *decay).recip(), *pace * step.rate * fill[1].sqrt() / fill[0]);
            let slopes = std::mem::replace(&mut gradient.blocks_mut()[row], Block::zeroed());
            let moments = momenta.0.iter_mut().zip(&mut variances.0).zip(anchors.0);
            for ((weight, slope), ((momentum, variance), anchor)) in
                weights.blocks_mut()[row].0.iter_mut().zip(slopes.0).zip(moments)
            {
                let slope = slope * step.per_sample + GRADIENT_FLOOR;
                *momentum += (1.0 - MOMENTUM_DECAY) * (slope - *momentum);
                *variance += (1.0 - VARIANCE_DECAY) * (slope * slope - *variance);
                let change = stride * *momentum / (variance.sqrt() + EPSILON);
                *weight =
                    (anchor + (*weight - anchor) * kept - change).max(-self.limit).min(self.limit);
            }
        }
    }
}

/// The optimiser of one column.
pub struct Optimiser {
    layers: Layers<Adam>,
    shared: Both<Adam>,
}

impl Optimiser {
    pub fn new(
        weights: &Weights,
        shape: Shape,
        Decay { weight_decay, anchor }: Decay,
    ) -> Optimiser {
        let layouts = shape.layouts();
        let mut shared =
            weights.shared.each_ref().map(|shared| Adam::new(shared, layouts.pieces, anchor));
        let mut layers = weights
            .layers
            .each()
            .zip(layouts)
            .map(|(weights, layout)| Adam::new(weights, layout, anchor));
        for ((own, shared), factors) in
            both(layers.each_mut()).into_iter().zip(&mut shared).zip(Factors::of(shape))
        {
            let of_single_inputs = shared.rows.iter_mut().skip(factors.coarse_rows);
            of_single_inputs.chain(&mut own.rows).for_each(|row| row.decay = weight_decay);
            // A table's own weights start at zero too, but have little data and not far to go.
            if factors.has_tables() {
                own.rows.iter_mut().for_each(|row| row.pace = 1.0);
            }
        }
        Optimiser { layers, shared }
    }

    pub fn step<S: Simd>(&mut self, simd: S, column: &mut Column, used: &UsedRows, step: Step) {
        let Column { weights, gradient, .. } = column;
        for (layer, adam) in self.shared.iter_mut().enumerate() {
            let matrices = [&mut weights.shared[layer], &mut gradient.shared[layer]];
            adam.descend(simd, matrices, &used.shared[layer], step);
        }
        let layers = weights.layers.each_mut().zip(gradient.layers.each_mut());
        for ((adam, rows), matrices) in
            self.layers.each_mut().zip(used.layers.each()).zip(layers).into_array()
        {
            adam.descend(simd, matrices.into(), rows, step);
        }
    }
}

/// The rows that have a gradient after a batch.
pub struct UsedRows {
    layers: Layers<Vec<usize>>,
    shared: Both<Vec<usize>>,
}

impl UsedRows {
    pub fn of(batch: &Batch, shape: Shape) -> UsedRows {
        let Layers { biases, outputs, output_biases, .. } =
            shape.layouts().map(|layout| 0..layout.rows);
        let [pieces, activity] = batch.rows_on.clone();
        let layers = Layers {
            pieces,
            biases: biases.collect(),
            outputs: outputs.collect(),
            activity,
            output_biases: output_biases.collect(),
        };
        let shared = std::array::from_fn(|layer| {
            let factors = Factors::of(shape)[layer];
            let mut is_used = vec![false; factors.size().0];
            for &row in &batch.rows_on[layer] {
                factors.rows(row).for_each(|group| is_used[group] = true);
            }
            (0..is_used.len()).filter(|&group| is_used[group]).collect()
        });
        UsedRows { layers, shared }
    }
}
