//! The `match` command: paired games between two networks.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::games::duel::{Duel, Thinking};
use crate::games::pairs::{Pairs, Sprt};
use crate::{progress, util};

#[derive(clap::Args)]
pub struct Args {
    /// The network whose lead is measured: a file, or `embedded`
    first: PathBuf,
    /// Its opponent
    #[arg(default_value = util::EMBEDDED)]
    second: PathBuf,
    #[command(flatten)]
    thinking: Thinking,
    /// The most pairs of games to play
    #[arg(long, default_value = "10000")]
    pairs: NonZeroU64,
    #[command(flatten)]
    sprt: Sprt,
    /// Play all the pairs, without a sequential test
    #[arg(long, conflicts_with_all = ["elo0", "elo1"])]
    fixed: bool,
    /// Store the first network's positions as shards in this folder
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Games to play at once
    #[arg(long, default_value_t = util::cores())]
    threads: NonZeroUsize,
    /// Decides the openings [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(args: &Args) -> Result<()> {
    let Sprt { elo0, elo1 } = args.sprt;
    ensure!(elo0 < elo1, "--elo0 must be below --elo1");
    let (first, second) = (util::load_network(&args.first)?, util::load_network(&args.second)?);
    let duel = Duel {
        networks: [&first, &second],
        control: args.thinking.control(),
        folder: args.data.as_deref(),
        seed: args.seed.unwrap_or_else(rand::random),
    };
    let verdict = |pairs| args.sprt.verdict(pairs).filter(|_| !args.fixed);
    let bar = progress::bar(args.pairs.get(), "pairs");
    let pairs = duel.run(args.threads, Pairs::default(), |pairs| {
        bar.set_position(pairs.count());
        bar.set_message(pairs.to_string());
        Ok(pairs.count() < args.pairs.get() && verdict(pairs).is_none())
    })?;
    bar.finish_and_clear();
    println!("{} against {}: {pairs}", first.name(), second.name());
    println!("pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", pairs.0);
    match verdict(pairs) {
        Some(true) => println!("the test passed: the lead is nearer to {elo1} than to {elo0}"),
        Some(false) => println!("the test failed: the lead is nearer to {elo0} than to {elo1}"),
        None if args.fixed => {}
        None => println!("the test is undecided"),
    }
    Ok(())
}
