//! Simultaneous perturbation: turn every knob at random, and lean towards the side that won.

use anyhow::Result;
use backrank::internals::Params;
use rand::{Rng, RngExt};

use super::change;
use super::sparring::Experiment;

/// Parameters that move together, each by its index and with its direction.
///
/// Related parameters often err the same way, and few games show that sooner than each one's error.
#[derive(Clone, Debug, PartialEq)]
pub struct Knob(Vec<(usize, f32)>);

impl Knob {
    /// A knob for each parameter.
    pub fn all() -> Vec<Knob> {
        (0..Params::TUNABLES.len()).map(|index| Knob(vec![(index, 1.0)])).collect()
    }

    /// Reads `a+b-c`.
    pub fn parse(text: &str) -> Result<Knob> {
        let member = |term: &str| {
            let (name, direction) = term.strip_prefix('-').map_or((term, 1.0), |name| (name, -1.0));
            Ok((change::parameter(name)?, direction))
        };
        text.replace('-', "+-").split('+').map(member).collect::<Result<_>>().map(Knob)
    }
}

/// All amounts are shares of a parameter's range.
pub struct Spsa {
    knobs: Vec<Knob>,
    /// How far each knob is from the defaults.
    settings: Vec<f32>,
    spread: f32,
    step: f32,
}

impl Spsa {
    /// Trials stray by `spread`, and each game of a lead moves every knob by `step`.
    pub fn new(knobs: Vec<Knob>, spread: f32, step: f32) -> Spsa {
        Spsa { settings: vec![0.0; knobs.len()], knobs, spread, step }
    }

    fn current(&self) -> Params {
        self.params(self.settings.iter().copied(), || 0.5)
    }

    /// `rounding` gives what to add to a value before its fraction is dropped.
    fn params(
        &self,
        settings: impl Iterator<Item = f32>,
        mut rounding: impl FnMut() -> f32,
    ) -> Params {
        let mut shifts = vec![0.0; Params::TUNABLES.len()];
        for (Knob(members), setting) in self.knobs.iter().zip(settings) {
            members.iter().for_each(|&(index, direction)| shifts[index] += direction * setting);
        }
        let mut params = Params::DEFAULT;
        for ((value, tunable), shift) in params.values_mut().zip(Params::TUNABLES).zip(shifts) {
            let change = (shift * (tunable.max - tunable.min) as f32 + rounding()).floor() as i32;
            *value = (*value + change).clamp(tunable.min, tunable.max);
        }
        params
    }
}

impl Experiment for Spsa {
    /// Which way each knob is turned for the first side. The second has it the other way.
    type Lots = Vec<f32>;

    const REPORT_PAIRS: u64 = 1000;

    fn propose(&self, rng: &mut impl Rng) -> ([Params; 2], Vec<f32>) {
        let turns: Vec<f32> =
            self.knobs.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        let sides = [self.spread, -self.spread].map(|spread| {
            let settings = self.settings.iter().zip(&turns).map(|(at, turn)| at + turn * spread);
            // Rounding at random lets a small integer feel a fraction of a step.
            self.params(settings, || rng.random())
        });
        (sides, turns)
    }

    fn learn(&mut self, turns: Vec<f32>, points: f32) {
        let lead = points - (2.0 - points);
        for (setting, turn) in self.settings.iter_mut().zip(turns) {
            *setting += turn * lead * self.step;
        }
    }

    fn report(&self) {
        for (tunable, &mut value) in Params::TUNABLES.iter().zip(self.current().values_mut()) {
            if value != tunable.default {
                println!("  {} = {value} (was {})", tunable.name, tunable.default);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    /// Each value's place in its range.
    fn places(mut params: Params) -> Vec<f32> {
        let values = params.values_mut().zip(Params::TUNABLES);
        values.map(|(value, of)| (*value - of.min) as f32 / (of.max - of.min) as f32).collect()
    }

    #[test]
    fn tuning_finds_a_peak_through_noise_and_leaves_other_parameters_alone() {
        let (mut rng, peaks) = (StdRng::seed_from_u64(1), [0.8, 0.6]);
        let strength = |params| {
            -places(params).iter().zip(peaks).map(|(at, peak)| (at - peak).powi(2)).sum::<f32>()
        };
        let mut tuner = Spsa::new(Knob::all()[..2].to_vec(), 0.15, 0.001);
        for _ in 0..5000 {
            let ([first, second], turns) = tuner.propose(&mut rng);
            let gap = strength(first) - strength(second);
            tuner.learn(turns, 1.0 + 2.0 * gap + rng.random_range(-0.5..0.5));
        }
        let found = places(tuner.current());
        assert!(found.iter().zip(peaks).all(|(at, peak)| (at - peak).abs() < 0.05), "{found:?}");
        assert_eq!(found[2..], places(Params::DEFAULT)[2..]);
    }

    #[test]
    fn tuning_a_knob_moves_its_members_in_their_directions() {
        let knob = Knob::parse("pawn_value+knight_value-bishop_value").unwrap();
        let mut tuner = Spsa::new(vec![knob], 0.1, 0.1);
        tuner.learn(vec![1.0], 1.5);
        let (before, after) = (places(Params::DEFAULT), places(tuner.current()));
        let moved = [0, 1, 2, 3].map(|index| (10.0 * (after[index] - before[index])).round());
        assert_eq!(moved, [1.0, 1.0, -1.0, 0.0]);
    }

    #[test]
    fn tuning_an_unknown_parameter_is_refused_by_name() {
        let error = Knob::parse("pawn_value-horse_value").unwrap_err();
        assert_eq!(error.to_string(), "no parameter is named 'horse_value'");
    }
}
