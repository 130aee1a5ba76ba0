//! The network in floating point: how it starts, grows and is quantised.

use anyhow::{Result, ensure};
use backrank::internals::{
    ACTIVITY_INPUTS, INPUTS, Layers, Layout, Matrix, Network, Scale, Shape, output_row,
};
use rand::{Rng, RngExt};

use super::block::Block;
use super::factors::{Both, Factors, both};

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The inputs' rows hold only what the shared ones leave over.
    pub layers: Layers<Matrix<Block>>,
    /// See [`Factors`].
    pub shared: Both<Matrix<Block>>,
    pub scale: Scale,
}

impl Model {
    /// The model whose whole weights are these.
    pub fn new(mut layers: Layers<Matrix<Block>>, scale: Scale) -> Model {
        let [pieces, activity] = Factors::of(layers.shape());
        let shared = [pieces.extract(&mut layers.pieces), activity.extract(&mut layers.activity)];
        Model { layers, shared, scale }
    }

    pub fn random(shape: Shape, rng: &mut impl Rng) -> Model {
        let mut layers = Layers::<Matrix<Block>>::zeroed(shape);
        let mut scatter = |matrix: &mut Matrix<Block>, spread: f32| {
            matrix.rows_mut().for_each(|row| row.fill_with(|| rng.random_range(-spread..spread)));
        };
        scatter(&mut layers.pieces, 0.04);
        scatter(&mut layers.activity, 0.01);
        scatter(&mut layers.outputs, (2.0 * shape.hidden as f32).sqrt().recip());
        // A neuron below zero has no gradient, so each starts a little above.
        layers.biases.rows_mut().for_each(|row| row.fill(0.2));
        Model::new(layers, Scale::USUAL)
    }

    pub fn from_network(network: &Network) -> Model {
        let layers = network.layers().each().zip(network.shape().layouts());
        let layers = layers.map(|(matrix, Layout { one, .. })| {
            matrix.map(|weight| f32::from(weight) / f32::from(one))
        });
        Model::new(layers, network.scale())
    }

    /// The weights that the engine would see.
    pub(super) fn whole(&self) -> Layers<Matrix<Block>> {
        let mut layers = self.layers.clone();
        for (layer, whole) in both(layers.each_mut()).into_iter().enumerate() {
            let parts = [both(self.layers.each())[layer], &self.shared[layer]];
            let (factors, length) = (Factors::of(self.shape())[layer], whole.row_blocks());
            for (index, block) in whole.blocks_mut().iter_mut().enumerate() {
                *block = factors.fold(parts, index / length, index % length);
            }
        }
        layers
    }

    pub fn quantise(&self) -> Result<Network> {
        let layers =
            self.whole().zip(self.shape().layouts()).map(|(matrix, Layout { one, limit, .. })| {
                matrix.map(|weight| ((weight * f32::from(one)).round() as i16).clamp(-limit, limit))
            });
        Ok(Network::new(layers, self.scale)?)
    }

    pub fn shape(&self) -> Shape {
        self.layers.shape()
    }

    /// The same function in a shape that is no narrower: new neurons start with no say in the
    /// output, and each new bucket or table starts as the old one for its positions.
    pub fn grown(&self, shape: Shape, rng: &mut impl Rng) -> Result<Model> {
        let Shape { hidden, buckets, zones, situations } = self.shape();
        if shape == self.shape() {
            return Ok(self.clone());
        }
        ensure!(shape.hidden >= hidden, "cannot narrow a network of {hidden} neurons");
        ensure!(
            shape.zones.is_multiple_of(zones) && shape.situations.is_multiple_of(situations),
            "a network of {zones} zones and {situations} situations can only get multiples of those"
        );
        let plain = Shape { zones: 1, situations: 1, ..shape };
        let (fresh, old) = (Model::random(plain, rng).whole(), self.whole());
        let mut layers = Layers::<Matrix<Block>>::zeroed(shape);
        spread(&mut layers.pieces, &fresh.pieces, INPUTS);
        spread(&mut layers.pieces, &old.pieces, INPUTS);
        spread(&mut layers.biases, &fresh.biases, 1);
        spread(&mut layers.biases, &old.biases, 1);
        spread(&mut layers.activity, &old.activity, ACTIVITY_INPUTS);
        spread(&mut layers.outputs, &old.outputs, output_row(1, 0));
        for bucket in 0..shape.buckets {
            layers.output_biases.row_mut(0)[0].0[bucket] =
                old.output_biases.row(0)[0].0[bucket * buckets / shape.buckets];
        }
        Ok(Model::new(layers, self.scale))
    }
}

/// Copies each of the `old` tables, which have so many rows, to the front of those that it becomes.
fn spread(new: &mut Matrix<Block>, old: &Matrix<Block>, rows: usize) {
    let [new_tables, old_tables] = [&*new, old].map(|matrix| matrix.rows().len() / rows);
    for row in 0..new_tables * rows {
        let source = old.row(row / rows * old_tables / new_tables * rows + row % rows);
        new.row_mut(row)[..source.len()].copy_from_slice(source);
    }
}
