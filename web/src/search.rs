//! The engine, which searches until its listener wants the thread back, and can then go on.

use std::time::Duration;

use anyhow::{Result, bail};
use backrank::{Host, Level, Limits, Position, Report, Searcher, Strength, Variation, Wdl};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host::{self, Answer, Listener, RangeError, answer, milliseconds};
use crate::rules::{MoveView, Way};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Options {
    depth: Option<u32>,
    nodes: Option<u64>,
    mate: Option<u32>,
    move_time: Option<f64>,
    time_left: Option<f64>,
    increment: Option<f64>,
    level: Option<String>,
    elo: Option<u32>,
    lines: Option<usize>,
    seed: Option<u64>,
}

impl Options {
    fn limits(&self) -> Result<Limits> {
        let time = |count: Option<f64>| count.map(milliseconds).transpose();
        let mut limits = Limits::default();
        (limits.depth, limits.nodes, limits.mate) = (self.depth, self.nodes, self.mate);
        (limits.move_time, limits.time_left) = (time(self.move_time)?, time(self.time_left)?);
        limits.increment = time(self.increment)?.unwrap_or_default();
        Ok(limits)
    }

    fn strength(&self) -> Result<Strength> {
        Ok(match (&self.level, self.elo) {
            (Some(_), Some(_)) => bail!("give a level or an elo, not both"),
            (Some(level), None) => level.parse::<Level>()?.into(),
            (None, Some(elo)) => Strength::from_elo(elo)?,
            (None, None) => Strength::FULL,
        })
    }
}

/// It lives as long as its worker.
#[wasm_bindgen]
pub struct Thinker {
    searcher: Searcher,
    seed: u64,
    /// Of the latest search.
    root: Position,
    start: Duration,
}

#[wasm_bindgen]
impl Thinker {
    #[wasm_bindgen(constructor)]
    pub fn new(hash_megabytes: usize) -> Result<Thinker, RangeError> {
        let searcher =
            Searcher::with_hash(hash_megabytes).map_err(|cause| host::refusal(cause.into()))?;
        Ok(Thinker {
            searcher,
            seed: host::entropy(),
            root: Position::default(),
            start: Duration::ZERO,
        })
    }

    #[wasm_bindgen(js_name = newGame)]
    pub fn new_game(&mut self) {
        self.searcher.new_game();
        self.seed = host::entropy();
    }

    /// The first slice of a search.
    pub fn search(&mut self, request: &str, listener: &Listener) -> Answer {
        answer(request, |(way, options): (Way, Options)| {
            let (game, limits) = (way.game()?, options.limits()?);
            self.searcher.set_strength(options.strength()?);
            self.searcher.set_multi_pv(options.lines.unwrap_or(1))?;
            self.searcher.set_seed(options.seed.unwrap_or(self.seed));
            (self.root, self.start) = (*game.position(), host::now());
            let mut slice = Slice {
                listener,
                start: self.start,
                show: &|report| view(&self.root, report).to_string(),
            };
            Ok(view(&self.root, &self.searcher.search(&game, limits, &mut slice)))
        })
    }

    /// The next slice, unless the last one reached a limit.
    pub fn resume(&mut self, listener: &Listener) -> Option<String> {
        let mut slice = Slice {
            listener,
            start: self.start,
            show: &|report| view(&self.root, report).to_string(),
        };
        self.searcher.resume(&mut slice).map(|report| view(&self.root, &report).to_string())
    }
}

/// The listener, as a search's host.
pub struct Slice<'a> {
    pub listener: &'a Listener,
    /// When the first slice began.
    pub start: Duration,
    pub show: &'a dyn Fn(&Report) -> String,
}

impl Host for Slice<'_> {
    fn elapsed(&self) -> Duration {
        host::now().saturating_sub(self.start)
    }

    fn should_stop(&mut self) -> bool {
        self.listener.should_stop()
    }

    fn progress(&mut self, report: Report) {
        self.listener.progress(&(self.show)(&report));
    }
}

fn view(root: &Position, report: &Report) -> Value {
    let line = |line: &Variation| {
        let Wdl { wins, draws, losses } = line.wdl;
        let moves = MoveView::line(root, &line.moves).expect("a search gives legal moves");
        json!({ "score": line.score, "wdl": [wins, draws, losses], "moves": moves })
    };
    json!({
        "depth": report.depth,
        "nodes": report.nodes,
        "time": report.time.as_millis() as u64,
        "lines": report.variations.iter().map(line).collect::<Vec<_>>(),
    })
}
