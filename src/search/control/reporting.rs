//! Turning what the search found into what its caller is told.

use std::time::Duration;

use super::job::Job;
use super::verdict::{Line, Verdict};
use crate::search::value::{mate_distance, tablebase_distance};
use crate::search::{Bound, Report, Score, Variation, Wdl};

/// What a tablebase win is reported as, less one for each ply before the tables take over.
const TABLEBASE_CENTIPAWNS: i32 = 20_000;

impl Job {
    pub fn report(&self, verdict: &Verdict, time: Duration) -> Report {
        Report {
            depth: verdict.depth,
            selective_depth: verdict.selective_depth,
            variations: verdict.lines.iter().map(|line| self.variation(line)).collect(),
            nodes: self.nodes(),
            tablebase_hits: self.tablebase_hits(),
            hash_permille: self.table.permille_full(),
            time,
        }
    }

    fn variation(&self, line: &Line) -> Variation {
        let (position, proven) = (&self.root.position, self.proven_score(line));
        let outlook = self.options.network.scale().outlook(position);
        let (value, bound) = proven.map_or((line.score, line.bound), |score| (score, Bound::Exact));
        let score = match (mate_distance(value), tablebase_distance(value)) {
            (Some(moves), _) => Score::Mate(moves),
            (_, Some(plies)) => Score::Centipawns(value.signum() * (TABLEBASE_CENTIPAWNS - plies)),
            _ => Score::Centipawns(outlook.centipawns(value)),
        };
        let is_settled = proven.is_some() || line.moves.is_empty() || position.has_dead_material();
        let (wins, losses) = if is_settled && value == 0 {
            (0, 0)
        } else {
            (outlook.wins(value), outlook.wins(-value))
        };
        let wdl = Wdl { wins, draws: 1000 - wins - losses, losses };
        Variation { score, bound, wdl, moves: line.moves.clone(), value }
    }

    /// What the tables prove of a line, unless the search has found the mate.
    fn proven_score(&self, line: &Line) -> Option<i32> {
        let proven = self.root.proven_score(*line.moves.first()?)?;
        let has_mate =
            mate_distance(line.score).is_some() && line.score.signum() == proven.signum();
        (!has_mate).then_some(proven)
    }
}
