//! Games that a tournament manager wrote, with the engine's score after each move.

use anyhow::{Result, bail, ensure};
use backrank::internals::Scale;
use backrank::pgn::{GameResult, Ply, Record};
use backrank::{Color, Game};
use bulletformat::ChessBoard;

use super::record::Transcript;

/// The endings after which a result says something of the position.
const FAIR_ENDINGS: [&str; 2] = ["normal", "adjudication"];

/// The records of a game between two engines whose names hold `player`, and whose network had
/// this scale.
pub fn records(record: &Record, player: &str, scale: Scale) -> Result<Vec<ChessBoard>> {
    for name in ["White", "Black"].map(|tag| record.tag(tag).unwrap_or("?")) {
        let is_ours = name.to_lowercase().contains(&player.to_lowercase());
        ensure!(is_ours, "{name:?} is not named like {player:?}, and only our own games may teach");
    }
    let ending = record.tag("Termination").unwrap_or(FAIR_ENDINGS[0]);
    ensure!(FAIR_ENDINGS.contains(&&*ending.to_lowercase()), "it ended by {ending:?}");
    let result = match record.result {
        GameResult::Won(winner) => f32::from(winner == Color::White),
        GameResult::Drawn => 0.5,
        GameResult::Open => bail!("it has no result"),
    };
    let (mut game, mut transcript) = (Game::new(record.start), Transcript::default());
    for (ply, &mv) in record.line.plies.iter().zip(record.game()?.moves()) {
        if let Some(pawns) = pawns(ply) {
            let for_white = if game.position().turn() == Color::White { pawns } else { -pawns };
            transcript.note(&game, mv, scale.outlook(game.position()).score(100.0 * for_white));
        }
        game.play(mv)?;
    }
    let records = transcript.finish(result);
    ensure!(!records.is_empty(), "no quiet move has a score such as {{+0.31/12}}");
    Ok(records)
}

/// The mover's score, which Cute Chess, fastchess and OpenBench put first. Book moves and mates have none.
fn pawns(ply: &Ply) -> Option<f64> {
    let word = ply.comments.first()?.split(['/', ' ', ',']).next()?;
    // A time such as `1.5s` is no number, and a mate such as `+M5` none either.
    word.parse().ok().filter(|pawns: &f64| pawns.is_finite())
}

#[cfg(test)]
mod tests {
    use backrank::pgn::Reader;

    use super::*;
    use crate::data::record;

    const GAME: &str = "[White \"Backrank-dev\"] [Black \"backrank\"] \
        1. e4 {book} d5 {-0.50/9 0.1s} 2. exd5 {+0.60/9} c6 {-1.00 9/12 30 4000} 3. d4 {+M9/30} 1-0";

    fn import(text: &str) -> Result<Vec<ChessBoard>> {
        let scale = Scale { even_odds: [30_000, 0], spread: [10_000, 0] };
        records(&Reader::new(text.as_bytes()).next().unwrap().unwrap(), "backrank", scale)
    }

    #[test]
    fn quiet_moves_are_stored_with_scores_in_the_networks_units() {
        let facts = |record: &ChessBoard| (record::ply(record), record.score, record.result);
        assert_eq!(
            import(GAME).unwrap().iter().map(facts).collect::<Vec<_>>(),
            [(1, -150, 0), (3, -300, 0)]
        );
    }

    #[test]
    fn foreign_unfinished_and_forfeited_games_teach_nothing() {
        for (text, cause) in [
            (GAME.replace("\"backrank", "\"Other"), "only our own games"),
            (GAME.replace("1-0", "*"), "no result"),
            (format!("[Termination \"time forfeit\"] {GAME}"), "time forfeit"),
            (GAME.replace('{', "{a "), "no quiet move has a score"),
        ] {
            assert!(import(&text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
