//! The network in floating point: how it starts, grows and is quantised.

use anyhow::{Result, ensure};
use backrank::internals::{INPUTS, Layers, Layout, Matrix, Network, Scale, Shape, output_row};
use rand::{Rng, RngExt};

use super::block::Block;
use super::factors;

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The piece inputs' rows hold only what the shared ones leave over.
    pub layers: Layers<Matrix<Block>>,
    /// See [`factors`].
    pub shared: Matrix<Block>,
    pub scale: Scale,
}

impl Model {
    /// The model whose whole weights are these.
    pub fn new(mut layers: Layers<Matrix<Block>>, scale: Scale) -> Model {
        let mut shared = Matrix::zeroed(factors::ROWS, layers.shape().hidden);
        factors::extract(&mut layers.pieces, &mut shared);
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

    pub fn quantise(&self) -> Result<Network> {
        let mut layers = self.layers.clone();
        for input in 0..INPUTS {
            for (block, whole) in layers.pieces.row_mut(input).iter_mut().enumerate() {
                *whole = factors::fold(&self.layers.pieces, &self.shared, input, block);
            }
        }
        let layers =
            layers.zip(self.shape().layouts()).map(|(matrix, Layout { one, limit, .. })| {
                matrix.map(|weight| ((weight * f32::from(one)).round() as i16).clamp(-limit, limit))
            });
        Ok(Network::new(layers, self.scale)?)
    }

    pub fn shape(&self) -> Shape {
        self.layers.shape()
    }

    /// The same function in a shape that is no narrower: new neurons start with no say in the
    /// output, and each new bucket starts as the old one for its positions.
    pub fn grown(&self, shape: Shape, rng: &mut impl Rng) -> Result<Model> {
        let Shape { hidden, buckets } = self.shape();
        ensure!(shape.hidden >= hidden, "cannot narrow a network of {hidden} neurons");
        let Model { mut layers, mut shared, .. } = Model::random(shape, rng);
        let old = &self.layers;
        for (wide, narrow) in [
            (&mut layers.pieces, &old.pieces),
            (&mut layers.biases, &old.biases),
            (&mut shared, &self.shared),
        ] {
            wide.rows_mut()
                .zip(narrow.rows())
                .for_each(|(wide, narrow)| wide[..hidden].copy_from_slice(narrow));
        }
        layers.activity = old.activity.clone();
        layers.outputs = layers.outputs.map(|_| 0.0);
        for bucket in 0..shape.buckets {
            let old_bucket = bucket * buckets / shape.buckets;
            layers.output_biases.row_mut(0)[0].0[bucket] =
                old.output_biases.row(0)[0].0[old_bucket];
            for side in 0..2 {
                let weights = old.outputs.row(output_row(old_bucket, side));
                layers.outputs.row_mut(output_row(bucket, side))[..weights.len()]
                    .copy_from_slice(weights);
            }
        }
        Ok(Model { layers, shared, scale: self.scale })
    }
}
