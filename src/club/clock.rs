//! A game's clock, with the study time before it.
//!
//! It counts only time during which the club is open. The host shows that by a tick each second.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Moment, Result};
use crate::{Color, EngineError};

/// How often the host calls [`Club::tick`](super::Club::tick).
pub const TICK: Duration = Duration::from_secs(1);
/// After this many milliseconds without a tick, the host has slept and nobody could move.
const LONGEST_GAP: i64 = 5_000;
const MAX_SECONDS: u64 = 3 * 60 * 60;
const MAX_INCREMENT: u64 = 180;
const MAX_STUDY: u64 = 60 * 60;

/// All in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    seconds: u32,
    #[serde(default)]
    increment: u32,
    #[serde(default)]
    study: u32,
}

/// As PGN writes it.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.seconds, self.increment)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    control: TimeControl,
    left: Left,
    state: State,
    /// When `left` was true.
    at: Moment,
}

/// In milliseconds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Left {
    white: i64,
    black: i64,
    study: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum State {
    Still,
    Running,
    /// It would run, but waits until somebody looks at the game again.
    Interrupted,
}

impl Clock {
    pub fn new(control: TimeControl, now: Moment) -> Result<Clock> {
        let TimeControl { seconds, increment, study } = control;
        EngineError::check_range("the clock's seconds", seconds.into(), 1, MAX_SECONDS)?;
        EngineError::check_range("the increment's seconds", increment.into(), 0, MAX_INCREMENT)?;
        EngineError::check_range("the study time's seconds", study.into(), 0, MAX_STUDY)?;
        let [each, study] = [seconds, study].map(|seconds| i64::from(seconds) * 1000);
        let left = Left { white: each, black: each, study };
        Ok(Clock { control, left, state: State::Still, at: now })
    }

    pub fn control(&self) -> TimeControl {
        self.control
    }

    pub fn left(&self, color: Color) -> Duration {
        Duration::from_millis(color.pick(self.left.white, self.left.black).unsigned_abs())
    }

    pub fn increment(&self) -> Duration {
        Duration::from_secs(self.control.increment.into())
    }

    pub fn has_study_time(&self) -> bool {
        self.control.study > 0
    }

    pub fn is_studying(&self) -> bool {
        self.left.study > 0
    }

    pub fn is_running(&self) -> bool {
        self.state == State::Running
    }

    /// Takes the time since the last call from the study time, and then from the payer.
    pub fn advance(&mut self, payer: Option<Color>, now: Moment) {
        let elapsed = (now - self.at).max(0);
        if elapsed > LONGEST_GAP {
            self.interrupt();
        }
        if self.is_running() {
            let studied = elapsed.min(self.left.study);
            self.left.study -= studied;
            if let Some(payer) = payer {
                self.charge(payer, elapsed - studied);
            }
            self.at = now;
        }
    }

    pub fn interrupt(&mut self) {
        if self.is_running() {
            self.state = State::Interrupted;
        }
    }

    pub fn run(&mut self, now: Moment) {
        (self.state, self.at) = (State::Running, now);
    }

    pub fn stop(&mut self) {
        self.state = State::Still;
    }

    pub fn end_study(&mut self) {
        self.left.study = 0;
    }

    /// The mover has moved.
    pub fn press(&mut self, mover: Color) {
        self.end_study();
        self.charge(mover, -i64::from(self.control.increment) * 1000);
    }

    pub fn charge(&mut self, color: Color, milliseconds: i64) {
        let left = match color {
            Color::White => &mut self.left.white,
            Color::Black => &mut self.left.black,
        };
        *left = (*left - milliseconds).max(0);
    }
}
