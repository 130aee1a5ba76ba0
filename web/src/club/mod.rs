//! The page's club without a server: the routes of `backrank play`, over a store in memory.

mod analysis;
mod memory;
mod routes;

use std::collections::BTreeMap;
use std::time::Duration;

use backrank::club::{Assignment, Club, ErrorKind, GameId, Moment, Result, TICK};
use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host;
use memory::Memory;

/// What `backrank play` gives the computer for a move.
const MOVE_TIME: Duration = Duration::from_secs(1);

/// Each call answers with `{"done": …}`, or with `{"kind": …, "error": …}`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Clubhouse {
    memory: Memory,
    /// It opens with the first request, when the stored rows are in.
    club: Option<Club<Memory>>,
    assignments: BTreeMap<GameId, Assignment>,
}

#[wasm_bindgen]
impl Clubhouse {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Clubhouse {
        Clubhouse::default()
    }

    #[wasm_bindgen(js_name = tickMilliseconds)]
    pub fn tick_milliseconds() -> u32 {
        TICK.as_millis() as u32
    }

    /// Takes a row that the device has stored. One that is damaged must not hide the others.
    pub fn load(&self, key: &str, row: &str) {
        let _ = self.memory.load(key, row);
    }

    /// The keys and rows that the device has yet to store.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&self) -> String {
        host::json(&self.memory.take_changes())
    }

    pub fn request(&mut self, path: &str, body: Option<Vec<u8>>) -> String {
        outcome(self.club().and_then(|club| routes::answer(club, path, body.as_deref())))
    }

    /// What to search for the computer's answer, as `Thinker` takes it.
    pub fn assign(&mut self, id: &str, body: &[u8]) -> String {
        outcome(routes::game_id(id).and_then(|id| {
            let assignment = self.club()?.assign(id, routes::read(body)?, MOVE_TIME)?;
            let search = describe(&assignment);
            self.assignments.insert(id, assignment);
            Ok(search)
        }))
    }

    /// Plays what the assigned search has found, if the game still awaits it.
    pub fn reply(&mut self, id: &str, mv: &str, milliseconds: u32) -> String {
        outcome(routes::game_id(id).and_then(|id| {
            let Some(assignment) = self.assignments.remove(&id) else {
                return self.club()?.game(id);
            };
            let mv = assignment.game.position().parse_uci(mv)?;
            self.club()?.reply(&assignment, mv, Duration::from_millis(milliseconds.into()))
        }))
    }

    fn club(&mut self) -> Result<&mut Club<Memory>> {
        if self.club.is_none() {
            self.club = Some(Club::open(self.memory.clone(), now, host::entropy())?);
        }
        self.club.as_mut().ok_or_else(|| ErrorKind::Failed.because("the club is not open"))
    }
}

fn describe(Assignment { game, strength, limits, .. }: &Assignment) -> Value {
    let milliseconds = |time: Duration| time.as_millis() as u64;
    let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
    let options = json!({
        "elo": strength.elo(),
        "moveTime": limits.move_time.map(milliseconds),
        "timeLeft": limits.time_left.map(milliseconds),
        "increment": milliseconds(limits.increment),
    });
    json!([{ "start": game.start().fen(), "moves": moves }, options])
}

fn outcome(result: Result<impl Serialize>) -> String {
    result.map_or_else(|error| json!(error), |done| json!({ "done": done })).to_string()
}

fn now() -> Moment {
    host::milliseconds_since_1970() as Moment
}
