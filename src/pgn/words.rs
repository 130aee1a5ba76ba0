//! The words among the moves that are no moves.

use super::GameResult;
use crate::chess::Color;
use crate::notation::DASHES;

pub(super) fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

pub(super) fn result(word: &str) -> Option<GameResult> {
    match word.split_once(|sign| DASHES.contains(&sign) || sign == ':') {
        Some(("1", "0")) => Some(GameResult::Won(Color::White)),
        Some(("0", "1")) => Some(GameResult::Won(Color::Black)),
        Some(("1/2", "1/2") | ("½", "½")) => Some(GameResult::Drawn),
        None if word == "1/2" || word == "½" => Some(GameResult::Drawn),
        None if word == "*" => Some(GameResult::Open),
        _ => None,
    }
}

/// The numeric annotation glyph that a word stands for.
pub(super) fn mark(word: &str) -> Option<u8> {
    Some(match word {
        "!" => 1,
        "?" => 2,
        "!!" | "‼" => 3,
        "??" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "⩲" | "+=" | "+/=" => 14,
        "⩱" | "=+" | "=/+" => 15,
        "±" | "+/-" => 16,
        "∓" | "-/+" => 17,
        "+-" | "+−" | "+–" => 18,
        "-+" | "−+" | "–+" => 19,
        "N" => 146,
        _ => return word.strip_prefix('$')?.parse().ok(),
    })
}
