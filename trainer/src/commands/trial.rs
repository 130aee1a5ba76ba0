//! The `try` command: what changes to the search's parameters are worth.
//!
//! In each pair of games, every change goes to one side or the other at random. So all the games
//! measure every change, and the other changes only add a little noise.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use backrank::internals::Params;
use rand::RngExt;

use crate::games::change::Change;
use crate::games::duel::{self, Control};
use crate::games::pairs::Pairs;
use crate::games::player::Player;
use crate::{progress, util};

/// Pairs between printouts, so that a run that is cut short still has a result.
const REPORT_PAIRS: u64 = 100;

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
    /// Each side's clock in milliseconds; every move adds a hundredth of it
    #[arg(long, default_value = "1000")]
    time: NonZeroU64,
    /// Nodes a move, instead of a clock
    #[arg(long, conflicts_with = "time")]
    nodes: Option<NonZeroU64>,
    /// Games to play at once
    #[arg(long, default_value_t = util::cores())]
    threads: NonZeroUsize,
    /// Decides the openings and the sides [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(args: &Args) -> Result<()> {
    let (network, seed) =
        (util::load_network(&args.network)?, args.seed.unwrap_or_else(rand::random));
    let mut base = Params::DEFAULT;
    args.base.iter().for_each(|change| change.apply(&mut base));
    let tallies = Mutex::new(vec![Pairs::default(); args.changes.len()]);
    let (next_pair, bar) = (AtomicU64::new(0), progress::bar(args.pairs.get(), "pairs"));
    util::on_threads(args.threads, || {
        let player = || Player::new(Arc::clone(&network), duel::HASH_MEGABYTES);
        let (mut first, mut second) = (player()?, player()?);
        while let pair = next_pair.fetch_add(1, Relaxed)
            && pair < args.pairs.get()
        {
            let mut rng = util::numbered_rng(seed, pair);
            let owners: Vec<usize> = args.changes.iter().map(|_| rng.random_range(0..2)).collect();
            let mut sides = [base; 2];
            args.changes
                .iter()
                .zip(&owners)
                .for_each(|(change, &owner)| change.apply(&mut sides[owner]));
            first.set_params(sides[0]);
            second.set_params(sides[1]);
            let (points, _) = duel::play_pair(
                [&mut first, &mut second],
                args.nodes.map_or(Control::clock(args.time), |nodes| Control::Nodes(nodes.get())),
                &mut rng,
            );

            let mut tallies = util::lock(&tallies);
            tallies
                .iter_mut()
                .zip(owners)
                .for_each(|(pairs, owner)| pairs.add([points, 2.0 - points][owner]));
            bar.inc(1);
            let played = tallies[0].count();
            if played.is_multiple_of(REPORT_PAIRS) || played == args.pairs.get() {
                bar.suspend(|| report(&args.changes, &tallies));
            }
        }
        Ok(())
    })
}

fn report(changes: &[Change], tallies: &[Pairs]) {
    println!("after {} pairs:", tallies[0].count());
    for (change, pairs) in changes.iter().zip(tallies) {
        println!("  {pairs} for {}", change.text);
    }
}
