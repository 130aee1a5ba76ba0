//! What a score is worth between people, and what a move that costs some of it is called.

use std::fmt;

use serde::Serialize;

use crate::search::Score;

/// The lead that multiplies a player's odds by e. `docs/review.md` says why.
const CENTIPAWNS_PER_LOGIT: f64 = 300.0;
/// The mean cost of a side's moves that halves its accuracy.
const HALVING_COST: f64 = 8.0;

/// The percentage of the points that a club player with this score can expect. People turn a lead
/// into a win far less surely than the engine, whose own chances are a [`Wdl`](crate::Wdl).
pub fn chances(score: Score) -> f64 {
    match score {
        Score::Mate(1..) => 100.0,
        Score::Mate(_) => 0.0,
        Score::Centipawns(lead) => 100.0 / (1.0 + (-f64::from(lead) / CENTIPAWNS_PER_LOGIT).exp()),
    }
}

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Judgement {
    /// It costs 6 points of [`chances`] or more, or lets a short mate go.
    Inaccuracy,
    /// It costs 12 or more.
    Mistake,
    /// It costs 20 or more.
    Blunder,
}

impl Judgement {
    /// From the mildest to the worst.
    pub const ALL: [Judgement; 3] = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder];

    /// `?!`, `?` or `??`.
    pub fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub(super) fn of(cost: f64) -> Option<Judgement> {
        Judgement::ALL.into_iter().rfind(|&judgement| cost >= [6.0, 12.0, 20.0][judgement as usize])
    }

    /// Its numeric annotation glyph.
    pub(super) fn mark(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Inaccuracy", "Mistake", "Blunder"][*self as usize])
    }
}

/// From 0 to 100, given what each of a side's moves cost.
pub(super) fn accuracy(costs: &[f64]) -> Option<f64> {
    let mean = costs.iter().sum::<f64>() / costs.len() as f64;
    (!costs.is_empty()).then(|| to_tenths(100.0 * 0.5_f64.powf(mean / HALVING_COST)))
}

pub(super) fn to_tenths(percentage: f64) -> f64 {
    (percentage * 10.0).round() / 10.0
}
