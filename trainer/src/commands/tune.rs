//! The `tune` command: games between two nearby sets of search parameters, over and over.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use backrank::internals::{Network, Params};
use indicatif::ProgressBar;

use crate::games::duel::{self, Control};
use crate::games::player::Player;
use crate::games::spsa::{Knob, Spsa};
use crate::{progress, util};

/// Pairs between printouts, so that a run that is cut short still has a result.
const REPORT_PAIRS: u64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// Parameters to tune; `a+b-c` moves a and b together, and c against them [default: each alone]
    #[arg(value_parser = Knob::parse)]
    knobs: Vec<Knob>,
    /// Pairs of games to play
    #[arg(long, default_value = "10000")]
    pairs: NonZeroU64,
    /// Each side's clock in milliseconds; every move adds a hundredth of it
    #[arg(long, default_value = "1000")]
    time: NonZeroU64,
    /// How far each side strays from the current values, as a share of their ranges
    #[arg(long, default_value_t = 0.2, value_parser = util::fraction)]
    spread: f32,
    /// How far luck alone would move a value in the whole run, as a share of its range
    #[arg(long, default_value_t = 0.08, value_parser = util::fraction)]
    pace: f32,
    /// Games to play at once
    #[arg(long, default_value_t = util::cores())]
    threads: NonZeroUsize,
    /// Decides the openings and the trials
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let knobs = if args.knobs.is_empty() { Knob::all() } else { args.knobs.clone() };
    let step = args.pace / (args.pairs.get() as f32).sqrt();
    let tuner = Mutex::new(Spsa::new(knobs, args.spread, step));
    let next_pair = AtomicU64::new(0);
    let bar = progress::bar(args.pairs.get(), "pairs");
    util::on_threads(args.threads, || play_pairs(args, &next_pair, &tuner, &bar))?;
    bar.finish_and_clear();
    Ok(())
}

fn play_pairs(
    args: &Args,
    next_pair: &AtomicU64,
    tuner: &Mutex<Spsa>,
    bar: &ProgressBar,
) -> Result<()> {
    let player = || Player::new(Network::embedded(), duel::HASH_MEGABYTES);
    let (mut first, mut second) = (player()?, player()?);
    while let pair = next_pair.fetch_add(1, Relaxed)
        && pair < args.pairs.get()
    {
        let mut rng = util::numbered_rng(args.seed, pair);
        let trial = util::lock(tuner).propose(&mut rng);
        first.set_params(trial.sides[0]);
        second.set_params(trial.sides[1]);
        // Real clocks let the tuner weigh what a parameter costs in speed.
        let (points, _) =
            duel::play_pair([&mut first, &mut second], Control::clock(args.time), &mut rng);

        let mut tuner = util::lock(tuner);
        tuner.learn(&trial, 2.0 * (points - 1.0));
        bar.inc(1);
        // A suspended bar is locked, so it must be read first.
        let played = bar.position();
        if played.is_multiple_of(REPORT_PAIRS) || played == args.pairs.get() {
            bar.suspend(|| report(played, tuner.current()));
        }
    }
    Ok(())
}

fn report(pairs: u64, mut params: Params) {
    println!("after {pairs} pairs:");
    for (tunable, &mut value) in Params::TUNABLES.iter().zip(params.values_mut()) {
        if value != tunable.default {
            println!("  {} = {value} (was {})", tunable.name, tunable.default);
        }
    }
}
