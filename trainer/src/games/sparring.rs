//! Paired games of one network, with other search parameters in each pair.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use backrank::internals::{Network, Params};
use rand::Rng;

use super::duel::{self, Control};
use super::player::Player;
use crate::{progress, util};

/// What chooses each pair's parameters, and learns from its result.
pub trait Experiment: Send {
    /// The choices behind one pair's parameters.
    type Lots;

    /// Pairs between printouts, so that a run that is cut short still has a result.
    const REPORT_PAIRS: u64;

    fn propose(&self, rng: &mut impl Rng) -> ([Params; 2], Self::Lots);

    /// `points` are the first side's, from 0 to 2.
    fn learn(&mut self, lots: Self::Lots, points: f32);

    fn report(&self);
}

pub struct Sparring {
    pub network: Arc<Network>,
    pub control: Control,
    pub pairs: NonZeroU64,
    pub threads: NonZeroUsize,
    pub seed: u64,
}

impl Sparring {
    pub fn run<E: Experiment>(&self, experiment: E) -> Result<()> {
        let (experiment, next_pair) = (Mutex::new(experiment), AtomicU64::new(0));
        let bar = progress::bar(self.pairs.get(), "pairs");
        util::on_threads(self.threads, || {
            let player = || Player::new(Arc::clone(&self.network), duel::HASH_MEGABYTES);
            let (mut first, mut second) = (player()?, player()?);
            while let pair = next_pair.fetch_add(1, Relaxed)
                && pair < self.pairs.get()
            {
                let mut rng = util::numbered_rng(self.seed, pair);
                let (sides, lots) = util::lock(&experiment).propose(&mut rng);
                first.set_params(sides[0]);
                second.set_params(sides[1]);
                let (points, _) =
                    duel::play_pair([&mut first, &mut second], self.control, &mut rng);

                let mut experiment = util::lock(&experiment);
                experiment.learn(lots, points);
                bar.inc(1);
                // A suspended bar is locked, so it must be read first.
                let played = bar.position();
                if played.is_multiple_of(E::REPORT_PAIRS) || played == self.pairs.get() {
                    bar.suspend(|| {
                        println!("after {played} pairs:");
                        experiment.report();
                    });
                }
            }
            Ok(())
        })?;
        bar.finish_and_clear();
        Ok(())
    }
}
