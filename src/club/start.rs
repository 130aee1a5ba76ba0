//! Start positions: reading, dealing and naming them.

use rand::Rng;

use super::words::{day_of, word};
use super::{ErrorKind, Moment, Result};
use crate::{BackRank, Position};

/// Reads `daily`, `random`, `double`, or what [`read`] does. A deal is never the start to avoid.
pub fn choose(
    text: &str,
    avoided: Option<Position>,
    now: Moment,
    rng: &mut impl Rng,
) -> Result<Position> {
    match &*gist(text) {
        "daily" => Ok(daily(now)?.position()),
        kind @ ("random" | "double") => Ok(deal(kind == "double", avoided, rng)),
        _ => read(text),
    }
}

/// Reads a number, a back rank, two of those as `white/black`, or a FEN.
pub fn read(text: &str) -> Result<Position> {
    if text.matches('/').count() > 1 {
        return Ok(Position::from_fen(text)?);
    }
    let text = gist(text);
    let text = text.trim_start_matches("double");
    let (white, black) = text.split_once('/').unwrap_or((text, text));
    Ok(Position::double_chess960(white.parse()?, black.parse()?))
}

fn gist(text: &str) -> String {
    word(text).replace(char::is_whitespace, "").trim_start_matches("position").into()
}

fn deal(is_double: bool, avoided: Option<Position>, rng: &mut impl Rng) -> Position {
    loop {
        let white = BackRank::random(rng);
        let black = if is_double { BackRank::random(rng) } else { white };
        let start = Position::double_chess960(white, black);
        if Some(start) != avoided && is_double == (white != black) {
            return start;
        }
    }
}

pub fn daily(now: Moment) -> Result<BackRank> {
    let day = day_of(now, 0)?;
    BackRank::daily(day.year(), day.month(), day.day())
        .map_err(|cause| ErrorKind::Failed.because(cause))
}

/// The back rank of a Chess960 start.
pub fn back_rank(start: &Position) -> Option<BackRank> {
    let [white, black] = start.back_ranks()?;
    (white == black).then_some(white)
}

/// The shortest text that [`read`] takes as this start.
pub fn spelling(start: &Position) -> String {
    match start.back_ranks() {
        Some([white, black]) if white == black => white.number().to_string(),
        Some([white, black]) => format!("{}/{}", white.number(), black.number()),
        None => start.fen(),
    }
}

pub fn title(start: &Position) -> String {
    match start.back_ranks() {
        Some([white, black]) if white == black => format!("Position #{}", spelling(start)),
        Some(_) => format!("Double #{}", spelling(start)),
        None => "Custom position".into(),
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_deal_is_never_the_position_on_the_table() {
        for kind in ["random", "double"] {
            let deal = |avoided| choose(kind, avoided, 0, &mut ChaCha8Rng::seed_from_u64(1));
            let first = deal(None).unwrap();
            assert_eq!(deal(None).unwrap(), first);
            assert_ne!(deal(Some(first)).unwrap(), first);
        }
    }
}
