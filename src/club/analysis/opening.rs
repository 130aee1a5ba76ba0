//! Reading whatever is pasted or dropped: a start position, a FEN, or games in PGN.

use serde::Serialize;

use crate::Position;
use crate::club::ErrorKind::Invalid;
use crate::club::{Result, start};
use crate::pgn::{Reader, Record};

/// The most that can be opened at once.
pub const MAX_FILE_BYTES: usize = 4 << 20;
const MAX_GAMES: usize = 1000;

/// A game that can be opened, or the reason why it cannot.
#[derive(Serialize)]
pub struct Offer {
    label: String,
    pgn: Option<String>,
}

/// The games in a text or a file. It fails if none can be read.
pub fn open(bytes: &[u8]) -> Result<Vec<Offer>> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Invalid.because(format!("a file may have at most {} MB", MAX_FILE_BYTES >> 20)));
    }
    if let Some(start) = str::from_utf8(bytes).ok().and_then(read_start) {
        return Ok(vec![Offer::of(&Record::new(start?))?]);
    }
    let games: Vec<_> = Reader::new(bytes).take(MAX_GAMES + 1).collect();
    if games.len() > MAX_GAMES {
        return Err(Invalid.because(format!("a file may hold at most {MAX_GAMES} games")));
    }
    if games.iter().all(|game| game.is_err()) {
        let first = games.into_iter().find_map(|game| game.err());
        return Err(first.map_or_else(|| Invalid.because("there is no game in this"), Into::into));
    }
    let offer = |game: std::result::Result<Record, crate::pgn::Error>| match game {
        Ok(record) => Offer::of(&record),
        Err(error) => Ok(Offer { label: error.to_string(), pgn: None }),
    };
    games.into_iter().map(offer).collect()
}

/// None if the text is not meant as a position.
fn read_start(text: &str) -> Option<Result<Position>> {
    let text = text.trim_start_matches('\u{feff}').trim().trim_matches('"');
    let first_word = text.split_whitespace().next()?;
    let is_fen =
        first_word.matches('/').count() > 2 && !first_word.starts_with(['[', '{', ';', '%']);
    let is_no_move = text == first_word
        && !text.contains(['.', '*'])
        && Position::default().parse_move(text).is_err();
    let start = start::read(text);
    (start.is_ok() || is_fen || is_no_move).then_some(start)
}

impl Offer {
    fn of(record: &Record) -> Result<Offer> {
        let known = |name| record.tag(name).filter(|value| !value.starts_with('?'));
        let players = players(record).unwrap_or_else(|| start::title(&record.start));
        let parts = [Some(&*players), known("Event"), known("Date"), known("Result")];
        let label = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        Ok(Offer { label, pgn: Some(record.to_pgn()?) })
    }
}

pub(super) fn players(record: &Record) -> Option<String> {
    let names = ["White", "Black"].map(|side| record.tag(side).unwrap_or("?"));
    (names != ["?"; 2]).then(|| names.join(" – "))
}
