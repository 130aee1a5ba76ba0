//! The tags that say which game is played, and from where.

use super::Fault;
use crate::chess::{Color, Position, Wing};

/// Names of the variant, in lower case and with only their letters and digits.
const CHESS960_NAMES: [&str; 12] = [
    "960",
    "9lx",
    "fischer",
    "fischerandom",
    "fischerrandom",
    "fisherrandom",
    "frc",
    "dfrc",
    "freestyle",
    "schach960",
    "wildfr",
    "wild22",
];
const CLASSICAL_NAMES: [&str; 9] = [
    "",
    "standard",
    "normal",
    "classic",
    "classical",
    "orthodox",
    "fromposition",
    "odds",
    "thematic",
];

pub(super) type Tag = (String, String);

/// The values of the tags with this name.
pub(super) fn values<'a>(tags: &'a [Tag], name: &str) -> impl Iterator<Item = &'a str> {
    tags.iter().filter(move |tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
}

/// The start that these tags give, or the fault and the name of the tag that has it.
pub(super) fn read(tags: &[Tag]) -> Result<Position, (Fault, &'static str)> {
    let is_known = |name: &&str| names_chess960(name) || CLASSICAL_NAMES.contains(&&*gist(name));
    if let Some(other) = values(tags, "Variant").find(|name| !is_known(name)) {
        return Err((Fault::Variant(other.into()), "Variant"));
    }
    let fens = values(tags, "FEN").filter(|fen| !fen.trim().is_empty());
    let starts: Result<Vec<_>, _> = fens.map(Position::from_fen).collect();
    match &starts.map_err(|cause| (Fault::Fen(cause), "FEN"))?[..] {
        [start, others @ ..] if others.iter().all(|other| other == start) => Ok(*start),
        [_, ..] => Err((Fault::TwoStarts, "FEN")),
        [] if values(tags, "Variant").any(names_chess960) => {
            Err((Fault::NoStart("a Chess960 game".into()), "Variant"))
        }
        [] if values(tags, "SetUp").any(|value| value == "1") => {
            Err((Fault::NoStart("a game with SetUp 1".into()), "SetUp"))
        }
        [] => Ok(Position::default()),
    }
}

/// The tags that a start needs.
pub(super) fn describe(start: &Position) -> Vec<Tag> {
    let is_own = *start != Position::default();
    let tags = [
        castles_as_in_chess960(start).then(|| ("Variant", "Chess960".into())),
        is_own.then(|| ("SetUp", "1".into())),
        is_own.then(|| ("FEN", start.fen())),
    ];
    tags.into_iter().flatten().map(|(name, value)| (name.into(), value)).collect()
}

pub(super) fn is_about_start(tag: &Tag) -> bool {
    ["Variant", "SetUp", "FEN"].iter().any(|name| name.eq_ignore_ascii_case(&tag.0))
}

pub(super) fn names_chess960(name: &str) -> bool {
    CHESS960_NAMES.contains(&&*gist(name))
}

/// Whether some king or rook may castle from a square that is not its classical one. The starts
/// that shuffle only other pieces count too, since their players would call them Chess960.
pub(super) fn castles_as_in_chess960(start: &Position) -> bool {
    let is_shuffled = start.back_ranks().is_some() && *start != Position::default();
    is_shuffled
        || Color::ALL.into_iter().any(|color| {
            let mut rooks =
                Wing::ALL.into_iter().filter_map(|wing| start.castling_rook(color, wing));
            rooks.any(|rook| start.king(color).file() != 4 || !matches!(rook.file(), 0 | 7))
        })
}

/// A variant's name without what spellings differ in.
fn gist(name: &str) -> String {
    let letters = name.to_lowercase().replace(|sign: char| !sign.is_alphanumeric(), "");
    let name = letters.replace("chess", "");
    name.strip_prefix("double").filter(|rest| !rest.is_empty()).unwrap_or(&name).into()
}
