//! The engine's lines for the position on the board.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::club::Result;
use crate::club::step::Step;
use crate::club::words::replay;
use crate::study::chances;
use crate::{Color, Game, Limits, Report, Variation};

const LINES: usize = 3;
const SHOWN_PLIES: usize = 12;
/// A board that is left open must not keep a processor busy.
const LONGEST_SEARCH: Duration = Duration::from_secs(30);
const DEEPEST_SEARCH: u32 = 40;
const HINT_NODES: u64 = 300_000;

/// A position, by the moves that lead to it, so that repetitions count.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LinesRequest {
    fen: String,
    moves: Vec<String>,
    /// Asks for one line, soon.
    #[serde(default)]
    hint: bool,
}

/// The search that the host runs for live lines, apart from any game's.
pub struct Inspection {
    /// What to search.
    pub game: Game,
    /// How long.
    pub limits: Limits,
    /// For how many lines.
    pub lines: usize,
}

/// The state of that search.
#[derive(Serialize)]
pub struct Lines {
    depth: u32,
    /// How the game has ended, if it has. There are no lines then.
    outcome: Option<String>,
    /// White's, from 0 to 100.
    chances: f64,
    lines: Vec<ScoredLine>,
}

#[derive(Serialize)]
struct ScoredLine {
    /// For White.
    score: String,
    moves: Vec<Step>,
}

impl Inspection {
    /// The search that answers a request.
    pub fn new(request: &LinesRequest) -> Result<Inspection> {
        let game = replay(&request.fen, &request.moves.join(" "))?;
        let mut limits = Limits::move_time(LONGEST_SEARCH);
        limits.depth = Some(if game.outcome().is_some() { 1 } else { DEEPEST_SEARCH });
        limits.nodes = request.hint.then_some(HINT_NODES);
        Ok(Inspection { game, limits, lines: if request.hint { 1 } else { LINES } })
    }

    /// One of its reports, for the page.
    pub fn show(&self, report: &Report) -> Result<Lines> {
        if let Some(outcome) = self.game.outcome() {
            let chances = outcome.winner().map_or(50.0, |winner| winner.pick(100.0, 0.0));
            return Ok(Lines {
                depth: 0,
                outcome: Some(outcome.to_string()),
                chances,
                lines: vec![],
            });
        }
        let position = self.game.position();
        let for_white = |line: &Variation| match position.turn() {
            Color::White => line.score,
            Color::Black => -line.score,
        };
        let show = |line: &Variation| {
            let moves = Step::line(position, &line.moves[..line.moves.len().min(SHOWN_PLIES)])?;
            Ok(ScoredLine { score: for_white(line).to_string(), moves })
        };
        Ok(Lines {
            depth: report.depth,
            outcome: None,
            chances: chances(for_white(report.best())),
            lines: report.variations.iter().map(show).collect::<Result<_>>()?,
        })
    }
}
