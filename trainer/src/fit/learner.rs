//! A model at work: its columns, side by side on the current thread pool.

use backrank::internals::LANES;
use bulletformat::BulletFormat;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::column::{Column, Weights};
use super::inputs::Batch;
use super::model::Model;
use super::optimiser::{Optimiser, Step, UsedRows};
use crate::data::dataset::{Sample, sigmoid};

/// Samples taken through each pass together. More would push their sums out of the cache.
const CHUNK: usize = 4096;

/// Mean squared errors.
#[derive(Clone, Copy, Debug)]
pub struct Loss {
    pub on_targets: f64,
    pub on_results: f64,
}

pub struct Learner {
    /// As it was at the start; the columns have the current weights.
    model: Model,
    columns: Vec<Column>,
    optimisers: Vec<Optimiser>,
    batch: Batch,
    travelled: f64,
}

impl Learner {
    pub fn new(model: &Model, weight_decay: f32) -> Learner {
        let columns =
            (0..model.shape().hidden / LANES).map(|index| Column::new(Weights::of(model, index)));
        let columns: Vec<Column> = columns.collect();
        let optimiser =
            |column: &Column| Optimiser::new(&column.weights, model.shape(), weight_decay);
        let optimisers = columns.iter().map(optimiser).collect();
        Learner {
            model: model.clone(),
            columns,
            optimisers,
            batch: Batch::default(),
            travelled: 0.0,
        }
    }

    pub fn model(&self) -> Model {
        self.assemble(|column| &column.weights)
    }

    /// Takes one step on a batch, and returns the sum of its squared errors before that.
    pub fn learn(&mut self, samples: &[Sample], rate: f32) -> f64 {
        let loss = self.differentiate(samples);
        self.travelled += f64::from(rate);
        let step =
            Step { rate, travelled: self.travelled, per_sample: (samples.len() as f32).recip() };
        let used = UsedRows::of(&self.batch, self.model.shape());
        self.columns.par_iter_mut().zip(&mut self.optimisers).for_each(|(column, optimiser)| {
            dispatch!(Level::new(), simd => {
                column.share_gradient(simd, &self.batch);
                optimiser.step(simd, column, &used, step);
            });
        });
        loss
    }

    /// The network's logit for each sample.
    pub fn predict(&mut self, samples: &[Sample]) -> Vec<f32> {
        let predict = |chunk| {
            self.batch.fill(chunk, self.model.shape().buckets);
            self.forward(0)
        };
        samples.chunks(CHUNK).flat_map(predict).collect()
    }

    pub fn validate(&mut self, samples: &[Sample]) -> Loss {
        let logits = self.predict(samples);
        let mean_error = |truth: fn(&Sample) -> f32| {
            let errors =
                logits.iter().zip(samples).map(|(&logit, sample)| sigmoid(logit) - truth(sample));
            errors.map(|error| f64::from(error * error)).sum::<f64>() / samples.len() as f64
        };
        Loss {
            on_targets: mean_error(Sample::target),
            on_results: mean_error(|sample| sample.board().result()),
        }
    }

    /// Adds the samples' gradients to the columns', and returns the sum of their squared errors.
    fn differentiate(&mut self, samples: &[Sample]) -> f64 {
        self.batch.fill(samples, self.model.shape().buckets);
        let mut loss = 0.0;
        for (index, samples) in samples.chunks(CHUNK).enumerate() {
            let slope = |(logit, sample): (f32, &Sample)| {
                let expected = sigmoid(logit);
                let error = expected - sample.target();
                loss += f64::from(error * error);
                2.0 * error * expected * (1.0 - expected)
            };
            let slopes: Vec<f32> =
                self.forward(index).into_iter().zip(samples).map(slope).collect();
            let inputs = &self.batch.inputs[index * CHUNK..][..samples.len()];
            self.columns.par_iter_mut().with_max_len(1).for_each(|column| {
                dispatch!(Level::new(), simd => column.backward(simd, inputs, &slopes));
            });
        }
        loss
    }

    /// The logits of one of the batch's chunks, which must be asked for in order.
    fn forward(&mut self, chunk: usize) -> Vec<f32> {
        let inputs = self.batch.inputs.chunks(CHUNK).nth(chunk).unwrap_or_default();
        self.columns.par_iter_mut().with_max_len(1).for_each(|column| {
            dispatch!(Level::new(), simd => {
                if chunk == 0 {
                    column.fold(simd, &self.batch);
                }
                column.forward(simd, inputs);
            });
        });
        let mut logits = vec![0.0; inputs.len()];
        for column in &self.columns {
            logits.iter_mut().zip(&column.logits).for_each(|(sum, part)| *sum += part);
        }
        logits
    }

    fn assemble(&self, part: impl Fn(&Column) -> &Weights) -> Model {
        let mut model = self.model.clone();
        self.columns
            .iter()
            .zip(0..)
            .for_each(|(column, index)| part(column).write_to(&mut model, index));
        model
    }

    /// The gradient of the sum of squared errors, in the model's own layout.
    #[cfg(test)]
    pub fn gradient(mut self, samples: &[Sample]) -> Model {
        self.differentiate(samples);
        for column in &mut self.columns {
            dispatch!(Level::new(), simd => column.share_gradient(simd, &self.batch));
        }
        self.assemble(|column| &column.gradient)
    }
}
