//! The `tune` command: games between two nearby sets of search parameters, over and over.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use backrank::internals::{Network, Params};
use backrank::{Game, Limits};
use indicatif::ProgressBar;

use crate::progress;
use crate::selfplay::{self, Player};
use crate::spsa::{Knob, Spsa};

/// The clock, in increments.
const INCREMENTS: u32 = 100;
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
    #[arg(long, default_value_t = 0.2, value_parser = crate::fraction)]
    spread: f32,
    /// How far luck alone would move a value in the whole run, as a share of its range
    #[arg(long, default_value_t = 0.08, value_parser = crate::fraction)]
    pace: f32,
    /// Games to play at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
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
    crate::on_threads(args.threads, || play_pairs(args, &next_pair, &tuner, &bar))?;
    bar.finish_and_clear();
    Ok(())
}

fn play_pairs(
    args: &Args,
    next_pair: &AtomicU64,
    tuner: &Mutex<Spsa>,
    bar: &ProgressBar,
) -> Result<()> {
    let lock = || tuner.lock().expect("no other thread has panicked");
    let (mut first, mut second) =
        (Player::new(Network::embedded())?, Player::new(Network::embedded())?);
    let clock = Duration::from_millis(args.time.get());
    while let pair = next_pair.fetch_add(1, Relaxed)
        && pair < args.pairs.get()
    {
        let mut rng = crate::numbered_rng(args.seed, pair);
        let (opening, trial) = (first.level_opening(&mut rng), lock().propose(&mut rng));
        [first.params, second.params] = trial.sides;
        let lead = play([&mut first, &mut second], opening.clone(), clock)
            - play([&mut second, &mut first], opening, clock);

        let mut tuner = lock();
        tuner.learn(&trial, 2.0 * lead);
        bar.inc(1);
        // A suspended bar is locked, so it must be read first.
        let played = bar.position();
        if played.is_multiple_of(REPORT_PAIRS) || played == args.pairs.get() {
            bar.suspend(|| report(played, tuner.current()));
        }
    }
    Ok(())
}

/// White's points. Real clocks let the tuner weigh what a parameter costs in speed.
fn play(mut players: [&mut Player; 2], mut game: Game, clock: Duration) -> f32 {
    players.iter_mut().for_each(|player| player.new_game());
    let (mut clocks, increment, mut scores) = ([clock; 2], clock / INCREMENTS, Vec::new());
    loop {
        if let Some(result) = selfplay::result(&game).or(selfplay::adjudicate(&scores)) {
            return result;
        }
        let (side, start) = (game.position().turn() as usize, Instant::now());
        let (mv, score) = players[side].think(&game, Limits::clock(clocks[side], increment), None);
        clocks[side] = clocks[side].saturating_sub(start.elapsed()) + increment;
        scores.push(score);
        game.play(mv).expect("the search gives legal moves");
    }
}

fn report(pairs: u64, mut params: Params) {
    println!("after {pairs} pairs:");
    for (tunable, &mut value) in Params::TUNABLES.iter().zip(params.values_mut()) {
        if value != tunable.default {
            println!("  {} = {value} (was {})", tunable.name, tunable.default);
        }
    }
}
