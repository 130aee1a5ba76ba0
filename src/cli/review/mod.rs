//! `backrank review`: the games of a PGN file, explained.

mod output;
mod report;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use backrank::pgn::Reader;
use backrank::study::{Effort, Observer};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{effort, system};
use output::{Format, Output};
use report::printable;

const BAR_STEPS: u64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, or - for standard input
    file: PathBuf,
    /// Positions to search for each move [default: 200000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Time to search for each move
    #[arg(long, value_name = "SECONDS", value_parser = effort::seconds, conflicts_with = "nodes")]
    time: Option<Duration>,
    /// Review only this game of the file, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Positions to search at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Print the games with marks, scores and better lines
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let (name, input) = open(&args.file)?;
    let mut analyst = system::analyst(args.threads)?;
    let effort = effort::choose(args.nodes, args.time, Effort::REVIEW);
    let format = match args {
        Args { json: true, .. } => Format::Json,
        Args { pgn: true, .. } => Format::Pgn,
        _ => Format::Report,
    };
    let (mut output, mut games, mut bad_games) = (Output::begin(out, format)?, 0, 0);
    for (number, record) in (1..=args.game.unwrap_or(u64::MAX)).zip(Reader::new(input)) {
        games = number;
        match record {
            Err(error)
                if error.fault.ends_reading() || args.game.is_none_or(|only| only == number) =>
            {
                eprintln!("error: {name}: {}", printable(&error.to_string()));
                bad_games += 1;
            }
            Ok(record) if args.game.is_none_or(|only| only == number) => {
                let review = analyst.review(&record, effort, &Bar::new(number)?)?;
                output.add(number, record, &review)?;
            }
            _ => {}
        }
    }
    output.end()?;
    ensure!(games > 0, "{name} holds no game");
    match args.game {
        Some(only) if only > games => bail!("{name} has no game {only}: its last is game {games}"),
        None if bad_games > 0 => bail!("{bad_games} of {games} games could not be read"),
        _ => ensure!(bad_games == 0, "game {games} could not be read"),
    }
    Ok(())
}

fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == Path::new("-") {
        return Ok(("standard input".into(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    Ok((name, Box::new(file)))
}

/// One game's progress, shown if standard error is a terminal.
struct Bar {
    bar: ProgressBar,
    start: Instant,
}

impl Bar {
    fn new(game: u64) -> Result<Bar> {
        let bar = ProgressBar::new(BAR_STEPS)
            .with_style(ProgressStyle::with_template("Game {msg} {bar:40} {percent}%")?)
            .with_message(game.to_string())
            .with_finish(ProgressFinish::AndClear);
        Ok(Bar { bar, start: Instant::now() })
    }
}

impl Observer for Bar {
    fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    fn progress(&self, share: f64) {
        self.bar.set_position((share * BAR_STEPS as f64) as u64);
    }
}
