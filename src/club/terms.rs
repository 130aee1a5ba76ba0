//! What is agreed before a game: the start, the opponent and the clock.

use std::fmt;

use serde::Deserialize;

use super::ErrorKind::Invalid;
use super::Result;
use super::clock::TimeControl;
use super::words::{parse_color, word};
use crate::{Color, Level, Strength};

/// The `level` of an opponent that has a rating instead of a name.
const RATED: &str = "rated";

/// A request for a game. Without `level` and `elo`, two people play.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    pub(super) position: Option<Typed>,
    /// A FEN that a random deal must differ from.
    pub(super) unlike: Option<String>,
    pub(super) level: Option<String>,
    pub(super) elo: Option<u32>,
    pub(super) color: Option<String>,
    pub(super) clock: Option<TimeControl>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a position is a number or a text")]
pub enum Typed {
    Text(String),
    Number(f64),
}

impl fmt::Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Typed::Text(text) => text.fmt(f),
            Typed::Number(number) => number.fmt(f),
        }
    }
}

/// The terms of a game against the computer.
#[derive(Clone, Copy)]
pub struct Challenge {
    /// Absent for an opponent that has only a rating.
    pub level: Option<Level>,
    pub strength: Strength,
    /// The person's colour.
    pub color: Color,
}

impl Challenge {
    pub fn parse(
        level: Option<&str>,
        elo: Option<u32>,
        color: Option<&str>,
    ) -> Result<Option<Challenge>> {
        let color = color.map_or(Ok(Color::White), parse_color)?;
        let (level, strength) = match (level, elo) {
            (None, None) => return Ok(None),
            (None | Some(RATED), Some(elo)) => (None, Strength::from_elo(elo)?),
            (Some(name), None) => name.parse().map(|level: Level| (Some(level), level.into()))?,
            (Some(_), Some(_)) => return Err(Invalid.because("give a level or an Elo, not both")),
        };
        Ok(Some(Challenge { level, strength, color }))
    }

    pub fn level_word(self) -> String {
        self.level.map_or(RATED.into(), word)
    }

    /// The rating of an opponent without a name.
    pub fn elo(self) -> Option<u32> {
        self.strength.elo().filter(|_| self.level.is_none())
    }

    pub fn computer_name(self) -> String {
        let rating = || self.elo().unwrap_or_default().to_string();
        format!("backrank {}", self.level.map_or_else(rating, |level| level.to_string()))
    }
}
