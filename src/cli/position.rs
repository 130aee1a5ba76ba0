//! `backrank position`: start positions on demand.

use std::io::Write;

use anyhow::Result;
use backrank::BackRank;
use jiff::civil::Date;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::Serialize;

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
    let text = if args.all { describe_all(args)? } else { describe(args, choose(args)?)? };
    Ok(writeln!(out, "{text}")?)
}

fn choose(args: &Args) -> Result<BackRank> {
    Ok(match *args {
        Args { position: Some(back_rank), .. } => back_rank,
        Args { date: Some(date), .. } => BackRank::daily(date.year(), date.month(), date.day())?,
        Args { daily: true, .. } => BackRank::today(),
        Args { seed: Some(seed), .. } => BackRank::random(&mut ChaCha8Rng::seed_from_u64(seed)),
        _ => BackRank::random(&mut rand::rng()),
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
