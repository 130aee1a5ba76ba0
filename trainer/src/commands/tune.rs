//! The `tune` command: games between two nearby sets of search parameters, over and over.

use std::num::{NonZeroU64, NonZeroUsize};

use anyhow::Result;
use backrank::internals::Network;

use crate::games::duel::Control;
use crate::games::sparring::Sparring;
use crate::games::spsa::{Knob, Spsa};
use crate::util;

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
    let sparring = Sparring {
        network: Network::embedded(),
        // Real clocks let the tuner weigh what a parameter costs in speed.
        control: Control::clock(args.time),
        pairs: args.pairs,
        threads: args.threads,
        seed: args.seed,
    };
    sparring.run(Spsa::new(knobs, args.spread, step))
}
