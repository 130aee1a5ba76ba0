//! The `inspect` command: what shards hold, how well a network fits them, and what scores mean.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use bulletformat::{BulletFormat, ChessBoard};
use rand::prelude::*;

use crate::data::dataset::Sample;
use crate::data::{odds, record, shard};
use crate::fit::learner::Learner;
use crate::fit::model::Model;
use crate::{progress, util};

#[derive(clap::Args)]
pub struct Args {
    /// Folders of shards, searched in depth
    #[arg(long, num_args = 1.., default_values_os_t = [shard::default_folder()])]
    data: Vec<PathBuf>,
    /// The network to measure
    #[arg(long, value_name = "FILE", default_value = util::EMBEDDED)]
    network: PathBuf,
    /// About how many positions to measure and fit on
    #[arg(long, default_value_t = 500_000)]
    sample: usize,
    /// Decides which positions those are
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Default)]
struct Totals {
    shards: usize,
    positions: usize,
    games: usize,
    draws: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let network = util::load_network(&args.network)?;
    let shards = shard::require(&args.data)?;
    let positions = shard::positions(&shards);
    let share = (args.sample as f64 / positions as f64).min(1.0);
    let (mut rng, bar) =
        (StdRng::seed_from_u64(args.seed), progress::bar(positions as u64, "read"));
    let (mut sources, mut sample) = (BTreeMap::<_, Totals>::new(), Vec::<ChessBoard>::new());
    for shard in &shards {
        let records = shard.read()?;
        let totals = sources.entry((&shard.manifest.network, shard.manifest.nodes)).or_default();
        totals.shards += 1;
        totals.positions += records.len();
        for last in records
            .iter()
            .filter(|record| record::ends_game(record) && !record::stands_alone(record))
        {
            totals.games += 1;
            totals.draws += usize::from(last.result_idx() == 1);
        }
        bar.inc(records.len() as u64);
        let of_games = records.into_iter().filter(|record| !record::stands_alone(record));
        sample.extend(of_games.filter(|_| rng.random_bool(share)));
    }
    bar.finish_and_clear();

    println!(
        "{:<12} {:>7} {:>7} {:>9} {:>11} {:>6}",
        "played by", "nodes", "shards", "games", "positions", "drawn"
    );
    for ((player, nodes), Totals { shards, positions, games, draws }) in sources {
        let drawn = 100 * draws / games.max(1);
        println!("{player:<12} {nodes:>7} {shards:>7} {games:>9} {positions:>11} {drawn:>5}%");
    }
    println!("{positions} positions in all");

    let samples: Vec<_> =
        sample.iter().map(|&record| Sample::new(record, record.result())).collect();
    let loss = Learner::idle(&Model::from_network(&network)).validate(&samples).on_results;
    let (name, shape) = (network.name(), network.shape());
    println!(
        "network {name} ({} neurons, {} buckets): loss {loss:.6} against results",
        shape.hidden, shape.buckets
    );
    println!("{}", odds::describe(odds::fit(&sample)));
    Ok(())
}
