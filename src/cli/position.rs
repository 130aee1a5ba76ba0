//! `backrank position`: start positions on demand.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use backrank::BackRank;
use backrank::study::Effort;
use jiff::civil::Date;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::Serialize;
use serde_json::{Map, Value, from_value, to_value};

use super::briefing::Sheet;
use super::{effort, system};

#[derive(clap::Args)]
pub struct Args {
    /// A number from 0 to 959, or a back rank such as BBQNNRKR [default: a random one]
    #[arg(group = "choice", allow_negative_numbers = true)]
    position: Option<BackRank>,
    /// Draw the random position from this seed
    #[arg(long, group = "choice")]
    seed: Option<u64>,
    /// The position of the day, the same for everyone on one UTC day
    #[arg(long, group = "choice")]
    daily: bool,
    /// The day for --daily [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = ["position", "seed", "all"])]
    date: Option<Date>,
    /// All 960 positions
    #[arg(long, group = "choice")]
    all: bool,
    /// Print JSON
    #[arg(long, conflicts_with = "epd")]
    json: bool,
    /// Print EPD; with --all, that is an opening book for tournament managers
    #[arg(long)]
    epd: bool,
    /// Add a briefing: best first moves, undefended pawns, castling and traps
    #[arg(long, conflicts_with_all = ["all", "epd"])]
    study: bool,
    /// Time for the briefing [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = effort::seconds, requires = "study")]
    time: Option<Duration>,
    /// Positions to search instead, which gives the same briefing every time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(requires = "study", conflicts_with = "time")]
    nodes: Option<u64>,
    /// Threads for the briefing [default: one for each core]
    #[arg(long, value_name = "N", requires = "study")]
    threads: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Description {
    id: u16,
    back_rank: String,
    fen: String,
    shredder_fen: String,
}

impl Description {
    fn of(back_rank: BackRank) -> Description {
        let position = back_rank.position();
        Description {
            id: back_rank.number(),
            back_rank: back_rank.to_string(),
            fen: position.fen(),
            shredder_fen: position.shredder_fen(),
        }
    }

    /// EPD has no move counters.
    fn epd(&self) -> String {
        self.shredder_fen.split(' ').take(4).collect::<Vec<_>>().join(" ")
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let text = match args {
        Args { all: true, .. } => describe_all(args)?,
        Args { study: true, .. } => study(args, choose(args)?)?,
        _ => describe(args, choose(args)?)?,
    };
    Ok(writeln!(out, "{text}")?)
}

fn choose(args: &Args) -> Result<BackRank> {
    Ok(match *args {
        Args { position: Some(back_rank), .. } => back_rank,
        Args { date: Some(date), .. } => BackRank::daily(date.year(), date.month(), date.day())?,
        Args { daily: true, .. } => system::today(),
        Args { seed, .. } => {
            BackRank::random(&mut ChaCha8Rng::seed_from_u64(seed.unwrap_or_else(system::entropy)))
        }
    })
}

fn describe(args: &Args, choice: BackRank) -> Result<String> {
    let description = Description::of(choice);
    let Description { id, back_rank, fen, shredder_fen } = &description;
    Ok(match *args {
        Args { json: true, .. } => serde_json::to_string(&description)?,
        Args { epd: true, .. } => description.epd(),
        _ => format!(
            "Chess960 position {id} ({back_rank})\n\
             FEN:          {fen}\n\
             Shredder-FEN: {shredder_fen}\n\n{}",
            choice.position().diagram()
        ),
    })
}

fn study(args: &Args, choice: BackRank) -> Result<String> {
    let effort = effort::choose(args.nodes, args.time, Effort::BRIEFING);
    let mut analyst = system::analyst(args.threads)?;
    let briefing = analyst.briefing(&choice.position(), effort, &system::stopwatch())?;
    if !args.json {
        return Ok(format!("{}\n\n{}", describe(args, choice)?, Sheet(&briefing)));
    }
    // Both have the FEN, which an object holds once.
    let mut fields: Map<String, Value> = from_value(to_value(Description::of(choice))?)?;
    fields.extend(from_value::<Map<String, Value>>(to_value(briefing)?)?);
    Ok(serde_json::to_string(&fields)?)
}

fn describe_all(args: &Args) -> Result<String> {
    let all: Vec<Description> = BackRank::all().map(Description::of).collect();
    if args.json {
        return Ok(serde_json::to_string(&all)?);
    }
    let row = |one: &Description| {
        if args.epd { one.epd() } else { format!("{:<3} {} {}", one.id, one.back_rank, one.fen) }
    };
    Ok(all.iter().map(row).collect::<Vec<_>>().join("\n"))
}
