//! Names for sentences and for JSON.

use std::fmt::Display;

use serde::Serializer;

use crate::chess::{Role, Square, Wing};

/// Such as "the knight on f3".
pub(super) fn piece_on(role: Role, square: Square) -> String {
    let name = ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize];
    format!("the {name} on {square}")
}

pub(super) fn wing_name(wing: Wing) -> &'static str {
    match wing {
        Wing::Kingside => "kingside",
        Wing::Queenside => "queenside",
    }
}

/// Such as "a, b and c".
pub(super) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

pub(super) fn in_lower_case<S: Serializer>(name: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&name.to_string().to_lowercase())
}

pub(super) fn as_wing<S: Serializer>(wing: &Wing, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(wing_name(*wing))
}

pub(super) fn as_names<S: Serializer>(squares: &[Square], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(squares.iter().map(Square::to_string))
}
