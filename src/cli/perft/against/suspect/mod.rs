//! The engine under test, whichever way it speaks.

mod breakdown;
mod pace;
mod process;
mod reply;
mod script;
mod uci;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use backrank::{CastlingStyle, Position};

use super::query::Query;
use crate::cli::perft::MAX_SECONDS;
use crate::cli::perft::line::Start;
pub use breakdown::Breakdown;
use pace::Pace;
pub use reply::Reply;
use uci::{Request, Session};

/// The commands that engines count on, the usual one first.
const VERBS: [&str; 3] = ["go perft", "divide", "perft"];
/// The wait for an answer to any but the usual one.
const BRIEF_WAIT: Duration = Duration::from_secs(2);
/// A count may take this many times as long as expected, on top of the timeout.
const SLACK: f64 = 5.0;

/// How positions are written for the engine, with `UCI_Chess960` on or off.
#[derive(Clone, Copy, PartialEq)]
pub struct Spelling {
    pub castling: CastlingStyle,
    pub has_file_letters: bool,
}

pub struct Suspect {
    command: Vec<String>,
    timeout: Duration,
    /// None for a perftree script.
    pub verb: Option<&'static str>,
    session: Option<Session>,
    pub name: String,
    pub offers_chess960: bool,
    /// For classical chess, then for Chess960.
    pub spellings: [Spelling; 2],
    pub pace: Pace,
}

impl Suspect {
    /// Starts the engine and finds out how to ask it.
    pub fn start(command: &str, timeout: Duration) -> Result<Suspect> {
        process::end_engines_on_interrupt()?;
        let mut suspect = Suspect {
            command: split(command)?,
            timeout,
            verb: None,
            session: None,
            name: command.into(),
            offers_chess960: false,
            spellings: [
                Spelling { castling: CastlingStyle::Classical, has_file_letters: false },
                Spelling { castling: CastlingStyle::KingTakesRook, has_file_letters: true },
            ],
            pace: Pace::default(),
        };
        let mut session = Session::start(&suspect.command, timeout)?;
        match session.greet() {
            Ok(()) => suspect.find_verb(session)?,
            Err(breakdown) if session.name.is_some() => Err(breakdown)?,
            Err(breakdown) => {
                drop(session);
                suspect.count(&first_query(), 0).map_err(|second| {
                    anyhow::anyhow!(
                        "'{command}' is neither a UCI engine nor a perftree script.\n\
                         Asked over UCI, {breakdown}\nRun as a script, {second}"
                    )
                })?;
            }
        }
        Ok(suspect)
    }

    fn find_verb(&mut self, session: Session) -> Result<()> {
        self.name = session.name.clone().unwrap_or(self.name.clone());
        (self.offers_chess960, self.session) = (session.offers_chess960, Some(session));
        self.verb = Some(VERBS[0]);
        let Err(failure) = self.ask(&first_query(), true, self.timeout) else { return Ok(()) };
        for verb in &VERBS[1..] {
            self.verb = Some(verb);
            if self.ask(&first_query(), true, self.timeout.min(BRIEF_WAIT)).is_ok() {
                return Ok(());
            }
        }
        Err(failure)
    }

    /// `leaves` is the true count, which says how long to wait.
    pub fn count(&mut self, query: &Query, leaves: u64) -> Result<Reply> {
        self.wake()?;
        let (patience, started) = (self.patience(leaves), Instant::now());
        let reply = self.ask(query, true, patience)?;
        self.pace.record(leaves, started.elapsed());
        Ok(reply)
    }

    /// Counts without a new `position`, on the board that the last count left behind. A script
    /// keeps none.
    pub fn count_again(&mut self, query: &Query) -> Option<Reply> {
        self.session.as_ref()?;
        self.ask(query, false, self.timeout).ok()
    }

    /// The next count is the first of a new process.
    pub fn stop(&mut self) {
        self.session = None;
    }

    fn patience(&self, leaves: u64) -> Duration {
        self.timeout
            + Duration::from_secs_f64((SLACK * self.pace.seconds_for(leaves)).min(MAX_SECONDS))
    }

    fn wake(&mut self) -> Result<()> {
        if self.verb.is_some() && self.session.is_none() {
            let mut session = Session::start(&self.command, self.timeout)?;
            session.greet()?;
            self.session = Some(session);
        }
        Ok(())
    }

    fn ask(&mut self, query: &Query, sets_position: bool, patience: Duration) -> Result<Reply> {
        self.wake()?;
        let (board, go) = (query.line.end(), self.go_command(query));
        let position = sets_position.then(|| self.position_command(query));
        let Some(session) = &mut self.session else {
            return script::count(&self.script_words(query), board, patience);
        };
        let request = Request { position, go, chess960: query.chess960, board, patience };
        Ok(session.count(&request).inspect_err(|_| self.stop())?)
    }

    pub fn spelling(&self, query: &Query) -> Spelling {
        self.spellings[usize::from(query.chess960)]
    }

    /// The FEN, and the moves with spaces between them.
    pub fn spell(&self, query: &Query) -> (String, String) {
        let Spelling { castling, has_file_letters } = self.spelling(query);
        let moves: Vec<String> = query.line.moves().iter().map(|mv| mv.uci(castling)).collect();
        (query.line.start().fen(has_file_letters), moves.join(" "))
    }

    pub fn position_command(&self, query: &Query) -> String {
        let (fen, moves) = self.spell(query);
        let keyword = if moves.is_empty() { "" } else { " moves " };
        format!("position fen {fen}{keyword}{moves}")
    }

    pub fn go_command(&self, query: &Query) -> String {
        format!("{} {}", self.verb.unwrap_or(VERBS[0]), query.depth)
    }

    /// What it takes to repeat a count, beside the `position` and `go` commands.
    pub fn preparation(&self, query: &Query) -> Option<String> {
        match self.verb {
            Some(_) => query.chess960.then(|| uci::set_chess960(true)),
            None => Some(script::quoted(&self.script_words(query))),
        }
    }

    fn script_words(&self, query: &Query) -> Vec<String> {
        let (fen, moves) = self.spell(query);
        let arguments = [query.depth.to_string(), fen, moves];
        let arguments = arguments.into_iter().filter(|argument| !argument.is_empty());
        self.command.iter().cloned().chain(arguments).collect()
    }
}

fn first_query() -> Query {
    Query::new(Start::from(Position::default()).into(), 1)
}

fn split(command: &str) -> Result<Vec<String>> {
    // A path with spaces arrives without the quotes that it was typed in.
    if command.contains(' ') && Path::new(command).is_file() {
        return Ok(vec![command.into()]);
    }
    #[cfg(windows)]
    let words = Some(winsplit::split(command));
    #[cfg(not(windows))]
    let words = shlex::split(command);
    let words = words.with_context(|| format!("--against: a quote is not closed in: {command}"))?;
    ensure!(!words.is_empty(), "--against needs the command that starts your engine");
    // No shell has expanded a `~` inside quotes.
    let expand = |word: String| match (word.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest).display().to_string(),
        _ => word,
    };
    Ok(words.into_iter().map(expand).collect())
}
