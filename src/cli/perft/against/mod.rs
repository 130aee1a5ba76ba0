//! `backrank perft --against`: finds where another engine's move generator is wrong.
//!
//! `work` chooses a `query`, the `examiner` puts it to the `suspect` and names each `symptom`,
//! `diagnosis` narrows a wrong answer down, and `report` explains it with the `rules`.

mod diagnosis;
mod examiner;
mod query;
mod report;
mod rules;
mod simpler;
mod suspect;
mod symptom;
mod work;

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish};

use super::counter::Counter;
use super::{Args, MAX_DEPTH, suite};
use diagnosis::{Case, diagnose, difference_before_crash};
use examiner::Examiner;
use query::Query;
use suspect::{Breakdown, Suspect};
use work::{Schedule, Tour, Work};

const USUAL_TIME: Duration = Duration::from_secs(20);
/// Random games played for each question to an engine, and to a script, which answers slowly.
const GAMES_FOR_UCI: usize = 3;
const GAMES_FOR_SCRIPT: usize = 20;

pub fn run(command: &str, args: &Args, counter: &Counter, out: &mut impl Write) -> Result<()> {
    let failure = match examine(command, args, counter, out) {
        Ok(None) => return Ok(()),
        Ok(Some(report)) => report,
        Err(error) => {
            let breakdown = error.downcast::<Breakdown>()?;
            // The verdict stands even if nobody reads it.
            let _ = writeln!(out, "\nNo verdict: {breakdown}");
            let last = breakdown.sent.iter().rfind(|command| *command != "isready");
            return Err(anyhow!(
                "the engine {} after: {}",
                breakdown.deed,
                last.map_or("", |last| last)
            ));
        }
    };
    // Nothing may follow the report's last line, so this is no error to print.
    let _ = writeln!(out, "\n{failure}").and_then(|()| out.flush());
    std::process::exit(1)
}

/// Returns the report of a fault, if there is one.
fn examine(
    command: &str,
    args: &Args,
    counter: &Counter,
    out: &mut impl Write,
) -> Result<Option<String>> {
    let mut work = listed_work(args)?;
    let mut examiner = Examiner::new(Suspect::start(command, args.timeout)?, counter);
    let chess960 = examiner.suspect.offers_chess960 || args.chess960;
    examiner.learn_spelling(false)?;
    if chess960 {
        examiner.learn_spelling(true)?;
    }
    let mut say = |text: String| drop(writeln!(out, "{text}"));
    say(introduction(&examiner.suspect, chess960));
    if !chess960 {
        let listed = work.listed.len();
        work.listed.retain(|query| !query.chess960);
        ensure!(
            listed == 0 || !work.listed.is_empty(),
            "that needs Chess960; --chess960 tries it anyway"
        );
        if work.listed.len() < listed {
            say(format!("{} counts need Chess960, and are skipped.", listed - work.listed.len()));
        }
    }
    if args.chess960 {
        work.listed.iter_mut().for_each(|query| query.chess960 = true);
    }
    if !args.names_positions() {
        let games = if examiner.suspect.verb.is_some() { GAMES_FOR_UCI } else { GAMES_FOR_SCRIPT };
        work.tour = Some(Tour::new(args.seed, chess960, games)?);
    }

    let (mut schedule, started) = (Schedule::new(work), Instant::now());
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let (mut previous, mut deepest) = (None, 0);
    (examiner.counts, examiner.leaves) = (0, 0);
    while let Some(query) = schedule.next(&examiner.suspect) {
        spinner.set_message(format!("{} counts agree", examiner.counts));
        let case = match examiner.symptoms(&query) {
            Ok(symptoms) if symptoms.is_empty() => {
                (deepest, previous) = (deepest.max(query.depth), Some(query));
                continue;
            }
            Ok(symptoms) => Case { query, symptoms },
            Err(error) => {
                let crash =
                    error.downcast_ref::<Breakdown>().filter(|breakdown| breakdown.is_crash);
                let case = crash.and_then(|_| difference_before_crash(&mut examiner, &query));
                let Some(case) = case else { return Err(error) };
                spinner
                    .suspend(|| say(format!("First {error}\nA wrong answer comes before that.")));
                case
            }
        };
        drop(spinner);
        say(report::first_difference(&examiner.suspect, &case.query));
        let (case, fault) = diagnose(&mut examiner, case, previous)?;
        return Ok(Some(report::diagnosis(&examiner.suspect, &case, &fault)));
    }
    spinner.finish_and_clear();
    let (Examiner { counts, leaves, .. }, seconds) = (examiner, started.elapsed().as_secs_f64());
    ensure!(counts > 0, "the time was up before the first count");
    say(format!(
        "No difference in {counts} counts of {leaves} nodes, up to depth {deepest} ({seconds:.1} s)."
    ));
    if schedule.unasked() > 0 && (args.depth.is_some() || args.suite.is_some()) {
        say(format!(
            "{} counts were too long for the time; --time allows more.",
            schedule.unasked()
        ));
    }
    Ok(None)
}

/// The counts that the arguments name, and their limits.
fn listed_work(args: &Args) -> Result<Work> {
    ensure!(args.depth != Some(0), "depth 0 has no moves to compare");
    let (max_depth, max_leaves) =
        (args.depth.unwrap_or(MAX_DEPTH), args.max_nodes.unwrap_or(u64::MAX));
    let listed = if let Some(path) = &args.suite {
        let mut counts = suite::read(path)?;
        counts.retain(|count| count.depth > 0 && count.leaves <= max_leaves);
        counts.sort_by_key(|count| count.leaves);
        let mut queries: Vec<_> = counts
            .iter()
            .map(|count| Query::new(count.start.into(), count.depth.min(max_depth)))
            .collect();
        let mut seen = std::collections::HashSet::new();
        queries.retain(|query| seen.insert((query.line.start().fen(true), query.depth)));
        ensure!(!queries.is_empty(), "{}: no count to check", path.display());
        queries.into()
    } else if args.names_positions() || args.depth.is_some() {
        let line = args.line()?;
        (1..=max_depth).map(|depth| Query::new(line.clone(), depth)).collect()
    } else {
        Default::default()
    };
    let has_an_end = args.names_positions() && args.depth.is_some();
    let time = args.time.or((!has_an_end).then_some(USUAL_TIME));
    Ok(Work { listed, tour: None, time, max_depth, max_leaves })
}

fn introduction(suspect: &Suspect, chess960: bool) -> String {
    let manner =
        suspect.verb.map_or("as a perftree script".into(), |verb| format!("with `{verb}`"));
    let scope = match (chess960, suspect.verb) {
        (true, _) if suspect.spellings[1].has_file_letters => "in classical chess and Chess960.",
        (true, _) => {
            "in classical chess and Chess960. It gets X-FEN, because it misreads castling rights such as HAha, which many GUIs send."
        }
        (false, Some(_)) => {
            "in classical chess. Chess960 is not tested: it does not offer UCI_Chess960."
        }
        (false, None) => "in classical chess. Chess960 is not tested unless you add --chess960.",
    };
    format!("Testing {} {manner}, {scope}", suspect.name)
}
