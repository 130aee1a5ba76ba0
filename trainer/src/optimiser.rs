//! AdamW, with weights kept within what quantisation can hold.

use fearless_simd::{Level, dispatch};

use crate::factors::Factors;
use crate::model::{Model, Part};

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
/// Keeps a weight that is almost never used from taking huge steps.
const EPSILON: f32 = 1e-8;
/// Added to every gradient, so that unused weights' moments never sink to slow subnormal numbers.
const GRADIENT_FLOOR: f32 = 1e-15;
/// The weight decay of all but the inputs' own weights.
const LIGHT_DECAY: f32 = 0.02;

/// Weights, with running means of their gradients and of those squared.
struct Adam {
    weights: Vec<f32>,
    momenta: Vec<f32>,
    variances: Vec<f32>,
}

/// What is the same for every weight in one step.
#[derive(Clone, Copy)]
struct Step {
    rate: f32,
    /// Undoes the understatement of means that started at zero.
    correction: f32,
    per_sample: f32,
}

impl Adam {
    fn new(weights: Vec<f32>) -> Adam {
        Adam { momenta: vec![0.0; weights.len()], variances: vec![0.0; weights.len()], weights }
    }

    fn descend(&mut self, slopes: &[f32], step: Step, decay: f32, limit: f32) {
        let weights = self.weights.iter_mut().zip(slopes);
        let moments = self.momenta.iter_mut().zip(&mut self.variances);
        let (kept, stride) = (1.0 - step.rate * decay, step.rate * step.correction);
        dispatch!(Level::new(), _ => {
            for ((weight, slope), (momentum, variance)) in weights.zip(moments) {
                let slope = slope * step.per_sample + GRADIENT_FLOOR;
                *momentum += (1.0 - MOMENTUM_DECAY) * (slope - *momentum);
                *variance += (1.0 - VARIANCE_DECAY) * (slope * slope - *variance);
                let change = stride * *momentum / (variance.sqrt() + EPSILON);
                *weight = (*weight * kept - change).max(-limit).min(limit);
            }
        });
    }
}

pub struct Optimiser {
    factors: Factors,
    shared: Adam,
    /// The model's parts, where the inputs' weights are what the shared ones leave over.
    parts: [Adam; 5],
    weight_decay: f32,
    steps: i32,
}

impl Optimiser {
    pub fn new(model: &Model, weight_decay: f32) -> Optimiser {
        let factors = Factors { hidden: model.shape.hidden };
        let mut parts = model.parts().map(|part| Adam::new(model.weights()[part.range].to_vec()));
        let shared = Adam::new(factors.extract(&mut parts[0].weights));
        Optimiser { factors, shared, parts, weight_decay, steps: 0 }
    }

    /// Moves the model against a gradient that was summed over `samples`.
    pub fn step(&mut self, model: &mut Model, gradient: &Model, samples: usize, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let correction = (1.0 - VARIANCE_DECAY.powi(self.steps)).sqrt()
            / (1.0 - MOMENTUM_DECAY.powi(self.steps));
        let step = Step { rate, correction, per_sample: (samples as f32).recip() };
        let decays = [self.weight_decay, LIGHT_DECAY, LIGHT_DECAY, self.weight_decay, LIGHT_DECAY];
        for ((part, adam), decay) in model.parts().into_iter().zip(&mut self.parts).zip(decays) {
            adam.descend(&gradient.weights()[part.range.clone()], step, decay, part.limit);
            model.weights_mut()[part.range].copy_from_slice(&adam.weights);
        }

        let [Part { range, limit, .. }, ..] = model.parts();
        let slopes = self.factors.gather(&gradient.weights()[range.clone()]);
        self.shared.descend(&slopes, step, LIGHT_DECAY, limit);
        self.factors.fold(&self.shared.weights, &mut model.weights_mut()[range], limit);
    }
}
