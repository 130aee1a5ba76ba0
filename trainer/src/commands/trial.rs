//! The `try` command: what changes to the search's parameters are worth.
//!
//! In each pair of games, every change goes to one side or the other at random. So all the games
//! measure every change, and the other changes only add a little noise.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::Result;
use backrank::internals::Params;
use rand::{Rng, RngExt};

use crate::games::change::Change;
use crate::games::duel::Thinking;
use crate::games::pairs::Pairs;
use crate::games::sparring::{Experiment, Sparring};
use crate::util;

#[derive(clap::Args)]
pub struct Args {
    /// Changes to measure, each as `name=value` or `name=value,name=value`
    #[arg(required = true, value_parser = Change::parse)]
    changes: Vec<Change>,
    /// A change that both sides have to begin with
    #[arg(long, value_parser = Change::parse)]
    base: Vec<Change>,
    /// The network that both sides use
    #[arg(long, value_name = "FILE", default_value = util::EMBEDDED)]
    network: PathBuf,
    /// Pairs of games to play
    #[arg(long, default_value = "1000")]
    pairs: NonZeroU64,
    #[command(flatten)]
    thinking: Thinking,
    /// Games to play at once
    #[arg(long, default_value_t = util::cores())]
    threads: NonZeroUsize,
    /// Decides the openings and the sides [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut base = Params::DEFAULT;
    args.base.iter().for_each(|change| change.apply(&mut base));
    let sparring = Sparring {
        network: util::load_network(&args.network)?,
        control: args.thinking.control(),
        pairs: args.pairs,
        threads: args.threads,
        seed: args.seed.unwrap_or_else(rand::random),
    };
    let changes = args.changes.iter().map(|change| (change, Pairs::default())).collect();
    sparring.run(Trial { base, changes })
}

struct Trial<'a> {
    base: Params,
    /// Each with the results of the side that had it.
    changes: Vec<(&'a Change, Pairs)>,
}

impl Experiment for Trial<'_> {
    /// The side that has each change.
    type Lots = Vec<usize>;

    const REPORT_PAIRS: u64 = 100;

    fn propose(&self, rng: &mut impl Rng) -> ([Params; 2], Vec<usize>) {
        let owners: Vec<usize> = self.changes.iter().map(|_| rng.random_range(0..2)).collect();
        let mut sides = [self.base; 2];
        for ((change, _), &owner) in self.changes.iter().zip(&owners) {
            change.apply(&mut sides[owner]);
        }
        (sides, owners)
    }

    fn learn(&mut self, owners: Vec<usize>, points: f32) {
        for ((_, pairs), owner) in self.changes.iter_mut().zip(owners) {
            pairs.add([points, 2.0 - points][owner]);
        }
    }

    fn report(&self) {
        for (change, pairs) in &self.changes {
            println!("  {pairs} for {}", change.text);
        }
    }
}
