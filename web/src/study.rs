//! Reviews and briefings. They keep the thread until they are done.

use std::time::Duration;

use anyhow::{Result, bail};
use backrank::study::{Analyst, Effort, Observer, Review};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::host::{self, Answer, Listener, answer};
use crate::rules::{read_only_game, read_start};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    nodes: Option<u64>,
    time: Option<f64>,
}

impl Options {
    fn effort(&self, usual: Effort) -> Result<Effort> {
        Ok(match (self.nodes, self.time) {
            (Some(_), Some(_)) => bail!("give nodes or a time, not both"),
            (Some(nodes), None) => Effort::Nodes(nodes),
            (None, Some(time)) => Effort::Time(host::milliseconds(time)?),
            (None, None) => usual,
        })
    }
}

/// An observer that tells its listener, if it has one, of the progress.
pub struct Reporter<'a>(pub Option<&'a Listener>);

impl Observer for Reporter<'_> {
    fn elapsed(&self) -> Duration {
        host::now()
    }

    fn progress(&self, share: f64) {
        self.0.inspect(|listener| listener.progress(&host::json(&share)));
    }
}

#[derive(Serialize)]
struct Annotated {
    #[serde(flatten)]
    review: Review,
    pgn: String,
}

#[wasm_bindgen]
pub fn review(request: &str, listener: &Listener) -> Answer {
    answer(request, |(pgn, options): (String, Options)| {
        let (mut record, effort) = (read_only_game(&pgn)?, options.effort(Effort::REVIEW)?);
        let review = Analyst::new()?.review(&record, effort, &Reporter(Some(listener)))?;
        review.annotate(&mut record);
        Ok(Annotated { review, pgn: record.to_pgn()? })
    })
}

#[wasm_bindgen]
pub fn briefing(request: &str, listener: &Listener) -> Answer {
    answer(request, |(start, options): (String, Options)| {
        let (position, effort) = (read_start(&start)?, options.effort(Effort::BRIEFING)?);
        Ok(Analyst::new()?.briefing(&position, effort, &Reporter(Some(listener)))?)
    })
}
