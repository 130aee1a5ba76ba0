//! A model at work: its columns, side by side on the current thread pool.

use backrank::internals::LANES;
use bulletformat::BulletFormat;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::column::{Column, Weights};
use super::inputs::Batch;
use super::model::Model;
use super::optimiser::{Decay, Optimiser, Step, UsedRows};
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
    travelled: f64,
}

impl Learner {
    pub fn new(model: &Model, decay: Decay) -> Learner {
        let columns = (0..model.shape().hidden / LANES).map(|index| Column::of(model, index));
        let columns: Vec<Column> = columns.collect();
        let optimisers = columns
            .iter()
            .map(|column| Optimiser::new(&column.weights, model.shape(), decay))
            .collect();
        Learner { model: model.clone(), columns, optimisers, travelled: 0.0 }
    }

    /// One that is only there to be measured.
    pub fn idle(model: &Model) -> Learner {
        Learner::new(model, Decay { weight_decay: 0.0, anchor: 0.0 })
    }

    pub fn model(&self) -> Model {
        self.assemble(|column| &column.weights)
    }

    /// Finds the samples' inputs for this model.
    pub fn prepare(&self) -> impl Fn(&[Sample]) -> Batch + Sync + use<> {
        let shape = self.model.shape();
        move |samples| Batch::of(samples, shape)
    }

    /// Takes one step on a batch, and returns the sum of its squared errors before that.
    pub fn learn(&mut self, batch: &Batch, rate: f32) -> f64 {
        self.travelled += f64::from(rate);
        let step = Step {
            rate,
            travelled: self.travelled,
            per_sample: (batch.inputs.len() as f32).recip(),
        };
        let used = UsedRows::of(batch, self.model.shape());
        self.differentiate(batch, |column, optimiser| {
            dispatch!(Level::new(), simd => optimiser.step(simd, column, &used, step));
        })
    }

    /// The network's logit for each sample.
    pub fn predict(&mut self, samples: &[Sample]) -> Vec<f32> {
        let prepare = self.prepare();
        samples.chunks(CHUNK).flat_map(|chunk| self.forward(&prepare(chunk), 0)).collect()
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

    /// Finds a batch's gradient, and hands each column to `finish` as soon as it has its part.
    /// Returns the sum of the squared errors.
    fn differentiate(
        &mut self,
        batch: &Batch,
        finish: impl Fn(&mut Column, &mut Optimiser) + Sync,
    ) -> f64 {
        let (mut loss, chunks) = (0.0, batch.inputs.len().div_ceil(CHUNK));
        for (index, inputs) in batch.inputs.chunks(CHUNK).enumerate() {
            let slope = |(logit, target): (f32, &f32)| {
                let expected = sigmoid(logit);
                let error = expected - target;
                loss += f64::from(error * error);
                2.0 * error * expected * (1.0 - expected)
            };
            let logits = self.forward(batch, index).into_iter();
            let slopes: Vec<f32> = logits.zip(&batch.targets[index * CHUNK..]).map(slope).collect();
            self.columns.par_iter_mut().zip(&mut self.optimisers).with_max_len(1).for_each(
                |(column, optimiser)| {
                    dispatch!(Level::new(), simd => column.backward(simd, inputs, &slopes));
                    if index + 1 == chunks {
                        dispatch!(Level::new(), simd => column.share_gradient(simd, batch));
                        finish(column, optimiser);
                    }
                },
            );
        }
        loss
    }

    /// The logits of one of the batch's chunks, which must be asked for in order.
    fn forward(&mut self, batch: &Batch, chunk: usize) -> Vec<f32> {
        let inputs = batch.inputs.chunks(CHUNK).nth(chunk).unwrap_or_default();
        self.columns.par_iter_mut().with_max_len(1).for_each(|column| {
            dispatch!(Level::new(), simd => {
                if chunk == 0 {
                    column.fold(simd, batch);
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
        self.differentiate(&self.prepare()(samples), |_, _| {});
        self.assemble(|column| &column.gradient)
    }
}
