//! What pairs of games say about a difference in strength.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Standard deviations on either side of a 95% interval.
const Z_95: f64 = 1.96;
/// Fewer pairs than this say too little about their own variance to end a test.
const MIN_PAIRS: u64 = 30;

/// How many pairs gave the first side 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairs(pub [u64; 5]);

/// A sequential probability ratio test between two Elo differences.
#[derive(Clone, Copy, clap::Args)]
pub struct Sprt {
    /// The test's lower hypothesis, in Elo
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    pub elo0: f64,
    /// The test's upper hypothesis, in Elo
    #[arg(long, default_value_t = 10.0, allow_negative_numbers = true)]
    pub elo1: f64,
}

impl Sprt {
    /// The chance of either wrong answer.
    const ERROR: f64 = 0.05;

    /// Whether the upper hypothesis holds, once the pairs settle that.
    pub fn verdict(&self, pairs: Pairs) -> Option<bool> {
        let (ratio, bound) = (self.log_ratio(pairs), ((1.0 - Sprt::ERROR) / Sprt::ERROR).ln());
        (pairs.count() >= MIN_PAIRS && ratio.abs() >= bound).then_some(ratio > 0.0)
    }

    /// The logarithm of how much likelier the upper hypothesis is, taking the mean to be normal.
    fn log_ratio(&self, pairs: Pairs) -> f64 {
        let [low, high] = [self.elo0, self.elo1].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        (high - low) * (pairs.score() - low.midpoint(high)) / pairs.standard_error().powi(2)
    }
}

impl Pairs {
    /// Counts a pair in which the first side made these points.
    pub fn add(&mut self, points: f32) {
        self.0[(2.0 * points) as usize] += 1;
    }

    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// Whether the whole 95% interval lies above zero.
    pub fn is_clear_win(self) -> bool {
        self.count() >= MIN_PAIRS && self.elo()[0] > 0.0
    }

    /// The first side's lead between the two ends of its 95% interval.
    pub fn elo(self) -> [f64; 3] {
        [-Z_95, 0.0, Z_95].map(|deviations| {
            let score = (self.score() + deviations * self.standard_error()).clamp(0.001, 0.999);
            400.0 * (score / (1.0 - score)).log10()
        })
    }

    fn score(self) -> f64 {
        self.mean(|score| score)
    }

    /// The floor keeps identical pairs from looking certain.
    fn standard_error(self) -> f64 {
        let (mean, count) = (self.score(), self.count().max(1) as f64);
        (self.mean(|score| (score - mean).powi(2)).max(0.25 / count) / count).sqrt()
    }

    fn mean(self, of: impl Fn(f64) -> f64) -> f64 {
        let each = self
            .0
            .iter()
            .zip(0..)
            .map(|(&count, halves)| count as f64 * of(f64::from(halves) / 4.0));
        each.sum::<f64>() / self.count().max(1) as f64
    }
}

impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([low, elo, high], games) = (self.elo(), 2 * self.count());
        if games == 0 {
            return f.write_str("no games");
        }
        write!(f, "{elo:+.1} Elo ({low:+.1} to {high:+.1}, {games} games)")
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn the_margin_comes_from_the_spread_of_pairs() {
        // A mean of 0.55, and a standard error of (0.06 / 100)^½.
        let pairs = Pairs([5, 15, 45, 25, 10]);
        assert_eq!(pairs.to_string(), "+34.9 Elo (+1.4 to +69.0, 200 games)");
        assert!(pairs.is_clear_win() && !Pairs([5, 16, 45, 25, 10]).is_clear_win());
        assert!(!Pairs([0, 0, 0, 0, 5]).is_clear_win());
    }

    #[test]
    fn the_sequential_test_errs_about_as_often_as_it_says() {
        let (sprt, rng) = (Sprt { elo0: 0.0, elo1: 35.0 }, &mut StdRng::seed_from_u64(1));
        let mut passes = |chances: [u32; 5]| {
            let test = |_: &u32| {
                let mut pairs = Pairs::default();
                while sprt.verdict(pairs).is_none() {
                    pairs.0
                        [*[0, 1, 2, 3, 4].choose_weighted(rng, |&kind| chances[kind]).unwrap()] +=
                        1;
                }
                sprt.verdict(pairs) == Some(true)
            };
            (0..400).filter(test).count()
        };
        assert!((8..=32).contains(&passes([7, 21, 44, 21, 7])));
        assert!((368..=392).contains(&passes([5, 15, 45, 25, 10])));
    }
}
