//! Colours, levels and start positions as requests and the database spell them.

use std::fmt::Display;

use backrank::{BackRank, Color};

use super::error::{Error, Result};

/// The spelling of a colour or a level.
pub fn word(value: impl Display) -> String {
    value.to_string().to_lowercase()
}

pub fn parse_color(text: &str) -> Result<Color> {
    let color = Color::ALL.into_iter().find(|color| word(color) == word(text.trim()));
    color.ok_or_else(|| Error::invalid(format!("'{text}' is not one of White, Black")))
}

/// Reads a number, a back rank, `daily` or `random`. Spaces count for nothing.
pub fn parse_position(text: &str) -> Result<BackRank> {
    let text = word(text).replace(char::is_whitespace, "");
    Ok(match text.trim_start_matches("position") {
        "daily" => BackRank::today(),
        "random" => BackRank::random(&mut rand::rng()),
        text => text.parse()?,
    })
}
