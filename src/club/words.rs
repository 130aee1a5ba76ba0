//! Colours, moves and days as requests and the store spell them.

use std::fmt::Display;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use super::ErrorKind::{Failed, Invalid};
use super::{Moment, Result};
use crate::{Color, Game, Position};

/// The spelling of a colour or a level.
pub fn word(value: impl Display) -> String {
    value.to_string().to_lowercase()
}

pub fn parse_color(text: &str) -> Result<Color> {
    let color = Color::ALL.into_iter().find(|color| word(color) == word(text.trim()));
    color.ok_or_else(|| Invalid.because(format!("'{text}' is not one of White, Black")))
}

/// In UCI notation, separated by spaces.
pub fn write_moves(game: &Game) -> String {
    game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

pub fn replay(start_fen: &str, moves: &str) -> Result<Game> {
    let mut game = Game::new(Position::from_fen(start_fen)?);
    for mv in moves.split_whitespace() {
        game.play(game.position().parse_uci(mv)?)?;
    }
    Ok(game)
}

/// The day of a moment, for someone whose time is this many minutes ahead of UTC.
pub fn day_of(moment: Moment, utc_offset: i16) -> Result<Date> {
    let offset = Offset::from_seconds(i32::from(utc_offset) * 60)
        .map_err(|_| Invalid.because(format!("no place is {utc_offset} minutes ahead of UTC")))?;
    let moment = Timestamp::from_millisecond(moment).map_err(|cause| Failed.because(cause))?;
    Ok(offset.to_datetime(moment).date())
}
