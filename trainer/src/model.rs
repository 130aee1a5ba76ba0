//! The network in floating point: its weights, checkpoints and quantisation.

use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use backrank::internals::{ACTIVATION_ONE, MAX_OUTPUT_WEIGHT, Network, Shape, WEIGHT_ONE};
use bytemuck::{Pod, Zeroable};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "backrank-checkpoint";
const VERSION: u32 = 2;
/// Keeps the rows of 32 pieces and the biases within 16 bits. The activity inputs' share is small
/// in practice; a sum that did overflow would wrap, and misjudge only its position.
const MAX_HIDDEN_WEIGHT: f32 = i16::MAX as f32 / 33.0 / ACTIVATION_ONE as f32;

pub const LANES: usize = 32;

/// Two cache lines of weights, aligned so that no vector straddles a line.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [f32; LANES]);

/// A number for each of a network's weights, in the order of [`Shape::parts`].
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub shape: Shape,
    /// The last block holds the output biases.
    pub blocks: Vec<Block>,
}

/// One part of the weights, and how it is quantised.
pub struct Part {
    pub range: Range<usize>,
    /// What 1.0 becomes.
    one: f32,
    /// The largest weight that fits.
    pub limit: f32,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    format: String,
    version: u32,
    hidden: usize,
    buckets: usize,
    weights: Vec<f32>,
}

impl Model {
    pub fn zeroed(shape: Shape) -> Model {
        let blocks = shape.parts().iter().sum::<usize>().div_ceil(LANES);
        Model { shape, blocks: vec![Block::zeroed(); blocks] }
    }

    pub fn random(shape: Shape, rng: &mut impl Rng) -> Model {
        let mut model = Model::zeroed(shape);
        let [inputs, biases, outputs, activity, _] = model.parts().map(|part| part.range);
        let output_spread = (2.0 * shape.hidden as f32).sqrt().recip();
        model.weights_mut()[inputs].fill_with(|| rng.random_range(-0.04..0.04));
        model.weights_mut()[activity].fill_with(|| rng.random_range(-0.01..0.01));
        // A neuron below zero has no gradient, so each starts a little above.
        model.weights_mut()[biases].fill(0.2);
        model.weights_mut()[outputs].fill_with(|| rng.random_range(-output_spread..output_spread));
        model
    }

    pub fn weights(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.blocks)[..self.shape.parts().iter().sum()]
    }

    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.blocks)[..self.shape.parts().iter().sum()]
    }

    pub fn parts(&self) -> [Part; 5] {
        let (activation, weight) = (f32::from(ACTIVATION_ONE), f32::from(WEIGHT_ONE));
        let hidden = (activation, MAX_HIDDEN_WEIGHT);
        let output_limit = f32::from(MAX_OUTPUT_WEIGHT) / weight;
        let scales =
            [hidden, hidden, (weight, output_limit), hidden, (activation * weight, output_limit)];
        let (lengths, mut end) = (self.shape.parts(), 0);
        std::array::from_fn(|index| {
            end += lengths[index];
            Part { range: end - lengths[index]..end, one: scales[index].0, limit: scales[index].1 }
        })
    }

    pub fn quantise(&self) -> Result<Network> {
        let weights = self.parts().into_iter().flat_map(|Part { range, one, limit }| {
            self.weights()[range].iter().map(move |w| (w.clamp(-limit, limit) * one).round() as i16)
        });
        Ok(Network::new(self.shape, &weights.collect::<Vec<_>>())?)
    }

    pub fn from_network(network: &Network) -> Model {
        let (mut model, quantised) = (Model::zeroed(network.shape()), network.weights());
        for Part { range, one, .. } in model.parts() {
            for index in range {
                model.weights_mut()[index] = f32::from(quantised[index]) / one;
            }
        }
        model
    }

    /// The same function in a shape that is no narrower: new neurons start with no say in the
    /// output, and each new bucket starts as the old one for its positions.
    pub fn grown(&self, shape: Shape, rng: &mut impl Rng) -> Result<Model> {
        let Shape { hidden, buckets } = self.shape;
        ensure!(shape.hidden >= hidden, "cannot narrow a network of {hidden} neurons");
        let mut grown = Model::random(shape, rng);
        let [.., outputs, activity, output_biases] = grown.parts().map(|part| part.range);
        grown.weights_mut()[outputs.clone()].fill(0.0);
        let (first_output, old) = (outputs.start / shape.hidden, self.weights());
        let old_bucket = |bucket: usize| bucket * buckets / shape.buckets;
        for row in 0..outputs.end / shape.hidden {
            let old_row = row
                .checked_sub(first_output)
                .map_or(row, |output| first_output + 2 * old_bucket(output / 2) + output % 2);
            grown.weights_mut()[row * shape.hidden..][..hidden]
                .copy_from_slice(&old[old_row * hidden..][..hidden]);
        }
        let [.., old_activity, _] = self.parts();
        grown.weights_mut()[activity].copy_from_slice(&old[old_activity.range]);
        for (bucket, bias) in grown.weights_mut()[output_biases].iter_mut().enumerate() {
            *bias = old[old.len() - buckets + old_bucket(bucket)];
        }
        Ok(grown)
    }

    pub fn save_checkpoint(&self, path: &Path) -> Result<()> {
        let (Shape { hidden, buckets }, weights) = (self.shape, self.weights().to_vec());
        let checkpoint =
            Checkpoint { format: FORMAT.into(), version: VERSION, hidden, buckets, weights };
        crate::write_whole(path, &serde_json::to_vec(&checkpoint)?)
    }

    pub fn load_checkpoint(path: &Path) -> Result<Model> {
        let read = || -> Result<Model> {
            let mut checkpoint: Checkpoint = serde_json::from_slice(&fs::read(path)?)?;
            ensure!(checkpoint.format == FORMAT, "it is not a checkpoint");
            let version = checkpoint.version;
            ensure!((1..=VERSION).contains(&version), "it has unknown version {version}");
            let mut model = Model::zeroed(Shape::new(checkpoint.hidden, checkpoint.buckets)?);
            if version == 1 {
                model.shape.add_silent_activity(&mut checkpoint.weights);
            }
            ensure!(
                model.weights().len() == checkpoint.weights.len(),
                "its weights do not fit its shape"
            );
            model.weights_mut().copy_from_slice(&checkpoint.weights);
            Ok(model)
        };
        read().with_context(|| format!("cannot use the checkpoint {}", path.display()))
    }
}
