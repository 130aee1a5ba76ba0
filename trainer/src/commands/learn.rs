//! The `learn` command's arguments.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::data::shard;
use crate::fit::course::Method;
use crate::games::duel::Control;
use crate::games::selfplay::Recipe;
use crate::learn::{self, Settings};
use crate::util;

#[derive(clap::Args)]
// A network that is good already takes smaller and steadier steps than a new one.
#[command(mut_arg("batch", |arg| arg.default_value("16384")))]
#[command(mut_arg("rate", |arg| arg.default_value("0.0001")))]
#[command(mut_arg("weight_decay", |arg| arg.default_value("1")))]
#[command(mut_arg("anchor", |arg| arg.default_value("1")))]
#[command(mut_arg("lookahead", |arg| arg.default_value("0.87")))]
pub struct Args {
    /// Where the run keeps its shards, networks and log
    #[arg(default_value_os_t = shard::cache_folder())]
    folder: PathBuf,
    /// More folders of shards to fit on, such as other machines'; they are only read
    #[arg(long, value_name = "FOLDER", num_args = 1..)]
    pool: Vec<PathBuf>,
    /// End after this long, with a last fit and match [default: never]
    #[arg(long, value_parser = |text: &str| duration(text, 3600.0))]
    hours: Option<Duration>,
    /// About how long a generation takes
    #[arg(long, default_value = "60", value_parser = |text: &str| duration(text, 60.0))]
    minutes: Duration,
    #[command(flatten)]
    recipe: Recipe,
    /// The most passes over the pool in each fit
    #[arg(long, default_value = "2")]
    epochs: NonZeroUsize,
    #[command(flatten)]
    method: Method,
    /// Each side's clock in the matches, in milliseconds; every move adds a hundredth of it
    #[arg(long, default_value = "500")]
    time: NonZeroU64,
    /// Threads to play and fit on
    #[arg(long, default_value_t = util::cores())]
    threads: NonZeroUsize,
    /// Decides the games; give each machine its own [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

fn duration(text: &str, unit_seconds: f64) -> Result<Duration> {
    let number: f64 = text.parse()?;
    ensure!(number > 0.0 && number <= 100_000.0, "it must be above 0, and 100000 at most");
    Ok(Duration::from_secs_f64(number * unit_seconds))
}

pub fn run(args: &Args) -> Result<()> {
    let settings = Settings {
        pool: args.pool.clone(),
        generation: args.minutes,
        recipe: args.recipe.clone(),
        epochs: args.epochs,
        method: args.method,
        control: Control::clock(args.time),
        threads: args.threads,
        seed: args.seed.unwrap_or_else(rand::random),
    };
    learn::run(&args.folder, &settings, args.hours)
}
