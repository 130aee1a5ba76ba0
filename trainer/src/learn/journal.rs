//! What a run has done so far. It is the one record from which a killed run goes on.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::games::pairs::Pairs;

pub const FORMAT: &str = "backrank-journal";
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    format: String,
    version: u32,
    /// From generation 1 on; the network that the run started from is generation 0.
    pub finished: Vec<Generation>,
    /// Where the next generation stands.
    pub phase: Phase,
    /// The time that has gone into that generation.
    pub spent: Duration,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Playing,
    /// The generation's checkpoint has had this share of its fit, if that is above zero.
    Fitting(f64),
    Matching(Generation),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generation {
    pub network: String,
    /// In the pool that it was fitted on.
    pub positions: usize,
    pub validation_loss: f64,
    /// That of the best network before it, on the same positions.
    pub loss_before: f64,
    /// Its match against that network.
    pub pairs: Pairs,
    pub is_promoted: bool,
}

impl Default for Journal {
    fn default() -> Journal {
        let (format, finished) = (FORMAT.to_owned(), Vec::new());
        Journal { format, version: VERSION, finished, phase: Phase::Playing, spent: Duration::ZERO }
    }
}

impl Journal {
    /// The number of the generation in the making.
    pub fn current(&self) -> usize {
        self.finished.len() + 1
    }

    /// The number of the last one that was promoted.
    pub fn best(&self) -> usize {
        self.finished
            .iter()
            .rposition(|generation| generation.is_promoted)
            .map_or(0, |index| index + 1)
    }

    pub fn finish(&mut self, generation: Generation) {
        self.finished.push(generation);
        (self.phase, self.spent) = (Phase::Playing, Duration::ZERO);
    }

    /// A line for each finished generation.
    pub fn log(&self) -> impl Iterator<Item = String> {
        self.finished
            .iter()
            .zip(1..)
            .map(|(generation, number)| format!("generation {number}: {generation}\n"))
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Generation { network, positions, validation_loss, loss_before, pairs, is_promoted } =
            self;
        let verdict = if *is_promoted { "promoted" } else { "not promoted" };
        write!(
            f,
            "network {network}, {positions} positions, validation loss {validation_loss:.6} \
             (was {loss_before:.6}), {pairs}, {verdict}"
        )
    }
}
