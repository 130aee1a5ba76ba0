//! The rules in words: why a move is legal, or why it is not.

mod illegal;
mod legal;
mod sketch;

use std::fmt;

use backrank::{Position, Role, Square};

pub use illegal::{temptations, why_illegal};
pub use legal::{what_changes, why_legal};

#[derive(Clone, Copy)]
pub struct Reason {
    /// `{}` stands for the piece.
    pub rule: &'static str,
    pub piece: Option<(Role, Square)>,
}

impl Reason {
    fn about(rule: &'static str, position: &Position, square: Square) -> Reason {
        Reason { rule, piece: position.piece_at(square).map(|piece| (piece.role, square)) }
    }
}

impl From<&'static str> for Reason {
    fn from(rule: &'static str) -> Reason {
        Reason { rule, piece: None }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |(role, square)| format!("the {role:?} on {square}").to_lowercase();
        f.write_str(&self.rule.replace("{}", &self.piece.map(name).unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests;
