//! A whole fit: passes over the shards, at a learning rate that falls to zero.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Result;
use rand::prelude::*;
use rayon::prelude::*;

use super::learner::Learner;
use super::optimiser::Decay;
use crate::data::dataset::{self, Labelling, Sample};
use crate::data::shard::{self, Shard};
use crate::{progress, util};

/// The share of a fit over which the learning rate rises at first.
const WARM_UP: f64 = 0.02;

/// How a fit takes its steps.
#[derive(Clone, Copy, clap::Args)]
pub struct Method {
    /// Positions in each step
    #[arg(long, default_value = "4096")]
    pub batch: NonZeroUsize,
    /// The highest learning rate, from which it falls evenly to zero
    #[arg(long, default_value_t = 0.001, value_parser = util::fraction)]
    pub rate: f32,
    #[command(flatten)]
    pub decay: Decay,
    #[command(flatten)]
    pub labelling: Labelling,
}

pub struct Course<'a> {
    pub shards: &'a [Shard],
    pub method: Method,
    pub epochs: NonZeroUsize,
    /// The time for the whole fit. If the epochs would take longer, the rate falls sooner.
    pub time: Duration,
}

/// How far a fit has come.
#[derive(Clone, Copy)]
pub struct Progress {
    /// From 0 to 1.
    pub done: f64,
    /// The mean loss of the pass that has just ended, if one has.
    pub epoch_loss: Option<f64>,
}

impl Course<'_> {
    /// Goes on from the share `from` of the fit, and tells `watch` of every step.
    pub fn run(
        &self,
        learner: &mut Learner,
        from: f64,
        rng: &mut impl Rng,
        mut watch: impl FnMut(&mut Learner, Progress) -> Result<()>,
    ) -> Result<()> {
        let (epoch, start) = (shard::positions(self.shards), Instant::now());
        let total = epoch as f64 * self.epochs.get() as f64;
        let bar = progress::bar(total as u64, "positions");
        let (windows, mut samples) = (dataset::windows(self.shards, rng), Vec::new());
        let (mut seen, mut loss) = (0, 0.0);
        for window in windows.iter().cycle() {
            if windows.len() > 1 || samples.is_empty() {
                drop(samples);
                samples = dataset::load(window, self.method.labelling)?;
            }
            samples.shuffle(rng);
            // The passes loop over the pieces, and those loops end predictably in a sorted batch.
            let by_pieces = |batch: &mut [Sample]| {
                batch.sort_unstable_by_key(|sample| sample.board().occ.count_ones())
            };
            samples.par_chunks_mut(self.method.batch.get()).for_each(by_pieces);
            let (mut batches, prepare) =
                (samples.chunks(self.method.batch.get()), learner.prepare());
            let mut next = batches.next().map(&prepare);
            while let Some(batch) = next.take() {
                seen += batch.targets.len();
                let advance =
                    (seen as f64 / total).max(start.elapsed().div_duration_f64(self.time));
                let done = (from + advance).min(1.0);
                // A fit that is taken up again has lost its moments, and warms up anew.
                let rate = self.method.rate * (advance / WARM_UP).min(1.0 - done) as f32;
                // Preparing the next batch keeps threads busy that would wait for this one's passes.
                rayon::join(
                    || loss += learner.learn(&batch, rate),
                    || next = batches.next().map(&prepare),
                );
                let epoch_loss =
                    seen.is_multiple_of(epoch).then(|| std::mem::take(&mut loss) / epoch as f64);
                bar.set_position((done * total) as u64);
                if epoch_loss.is_some() {
                    bar.suspend(|| watch(learner, Progress { done, epoch_loss }))?;
                } else {
                    watch(learner, Progress { done, epoch_loss })?;
                }
                if done >= 1.0 {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

/// Runs `work` with this many threads for its parallel parts.
pub fn on_pool<T: Send>(
    threads: NonZeroUsize,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build()?.install(work)
}
