//! What a search tells its caller.

use std::time::Duration;

use crate::chess::Move;
use crate::search::{Bound, Job, Line, Verdict, mate_distance, tablebase_distance};

/// What a tablebase win is reported as, less one for each ply before the tables take over.
const TABLEBASE_CENTIPAWNS: i32 = 20_000;

/// A position's worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate, on a scale where 100 means about even odds of winning.
    /// A win that tablebases prove is close to 20,000.
    Centipawns(i32),
    /// Mate in this many moves: negative when being mated, and 0 when already mated.
    Mate(i32),
}

/// The expected results of a thousand games, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wdl {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

/// A line of best play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// What the line is worth.
    pub score: Score,
    /// Whether that score is exact.
    pub bound: Bound,
    /// The chances that it stands for.
    pub wdl: Wdl,
    /// Its moves, legal in turn; none if there is no move to make.
    pub moves: Vec<Move>,
}

/// The state of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The plies searched.
    pub depth: u32,
    /// The longest line followed.
    pub selective_depth: u32,
    /// The best lines, best first. There is always at least one.
    pub variations: Vec<Variation>,
    /// Positions visited by all threads.
    pub nodes: u64,
    /// Positions found in tablebases.
    pub tablebase_hits: u64,
    /// Thousandths of the hash table that this search has filled.
    pub hash_permille: u32,
    /// Time since the search was asked for.
    pub time: Duration,
}

impl Report {
    /// The best line.
    pub fn best(&self) -> &Variation {
        &self.variations[0]
    }

    /// The move to play, unless there is no legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.best().moves.first().copied()
    }

    /// The reply that the engine expects.
    pub fn ponder_move(&self) -> Option<Move> {
        self.best().moves.get(1).copied()
    }

    /// The speed so far.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }

    pub(super) fn new(job: &Job, verdict: &Verdict) -> Report {
        Report {
            depth: verdict.depth,
            selective_depth: verdict.selective_depth,
            variations: verdict.lines.iter().map(|line| variation(job, line)).collect(),
            nodes: job.nodes(),
            tablebase_hits: job.tablebase_hits(),
            hash_permille: job.table.permille_full(),
            time: job.signals.elapsed(),
        }
    }
}

fn variation(job: &Job, line: &Line) -> Variation {
    let (outlook, proven) = (job.network.scale().outlook(&job.position), job.proven_score(line));
    let (raw, bound) = proven.map_or((line.score, line.bound), |score| (score, Bound::Exact));
    let score = match (mate_distance(raw), tablebase_distance(raw)) {
        (Some(moves), _) => Score::Mate(moves),
        (_, Some(plies)) => Score::Centipawns(raw.signum() * (TABLEBASE_CENTIPAWNS - plies)),
        _ => Score::Centipawns(outlook.centipawns(raw)),
    };
    let is_settled = proven.is_some() || line.moves.is_empty() || job.position.has_dead_material();
    let (wins, losses) =
        if is_settled && raw == 0 { (0, 0) } else { (outlook.wins(raw), outlook.wins(-raw)) };
    let wdl = Wdl { wins, draws: 1000 - wins - losses, losses };
    Variation { score, bound, wdl, moves: line.moves.clone() }
}
