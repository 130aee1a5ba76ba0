//! The rule that allows a legal move, and what the move must change.

use backrank::{Move, Position, Role};

use super::Reason;
use super::sketch::{Sketch, between, castled, offset, path};
use crate::cli::perft::against::query::castling_rights;

/// Of the rules that apply, the one most often overlooked.
pub fn why_legal(position: &Position, mv: Move) -> Reason {
    if mv.is_castling() {
        return castling(position, mv).into();
    }
    let (from, to, us) = (mv.from(), mv.to(), position.turn());
    let about = |rule, square| Reason::about(rule, position, square);
    let (role, captures) = (role_of(position, mv), position.captured_by(mv).is_some());
    if role == Some(Role::King) {
        return match captures {
            true => about("the king may capture {}, which nothing defends", to),
            false => "the king may step there, as nothing would attack it".into(),
        };
    }
    if let Some(checker) = position.checkers().next() {
        let rule = match (mv.is_en_passant(), captures) {
            (true, _) => "capturing {} en passant ends its check",
            (_, true) => "capturing {} ends its check",
            _ => "it blocks the check from {}",
        };
        return about(rule, checker);
    }
    let king = position.king(us);
    let (files, ranks) = offset(king, from);
    if (files == 0 || ranks == 0 || files.abs() == ranks.abs())
        && let Some(pinner) = Sketch::of(position).without(from).attacker(king, !us)
    {
        return match pinner == to {
            true => about("a pinned piece may capture {}, which pins it", pinner),
            false => about("it is pinned by {}, but may move along the line of the pin", pinner),
        };
    }
    match (mv.promotion(), captures) {
        (Some(_), true) => {
            "a pawn that captures on the last rank may become a queen, rook, bishop or knight"
                .into()
        }
        (Some(_), false) => {
            "a pawn that reaches the last rank may become a queen, rook, bishop or knight".into()
        }
        _ if mv.is_en_passant() => {
            "a pawn that has just taken two steps can be captured en passant".into()
        }
        _ if is_double_push(position, mv) => {
            "a pawn on its starting rank may take two steps over empty squares".into()
        }
        (_, true) => about("{} may capture there, and its king stays safe", from),
        (_, false) => about("{} has a free way there, and its king stays safe", from),
    }
}

fn role_of(position: &Position, mv: Move) -> Option<Role> {
    position.piece_at(mv.from()).map(|piece| piece.role)
}

fn is_double_push(position: &Position, mv: Move) -> bool {
    role_of(position, mv) == Some(Role::Pawn) && between(mv.from(), mv.to()).next().is_some()
}

fn castling(position: &Position, mv: Move) -> &'static str {
    let (king, rook) = (mv.from(), mv.to());
    let (king_to, rook_to) = castled(king, rook).unwrap_or((king, rook));
    let is_attacked = |square| position.attackers(square, !position.turn()).next().is_some();
    if king == king_to {
        "castling is legal even though the king stays where it is"
    } else if rook == rook_to {
        "castling is legal even though the rook stays where it is"
    } else if is_attacked(rook) || path(rook, rook_to).any(is_attacked) {
        "the rook may be attacked or cross attacked squares in castling: only the king's path must be safe"
    } else if path(king, king_to).any(|square| square == rook)
        || path(rook, rook_to).any(|square| square == king)
    {
        "the castling king and rook do not stand in each other's way"
    } else {
        "castling is legal: the right stands, both ways are free and the king's is safe"
    }
}

/// What making a move involves, beyond carrying a piece to its square.
pub fn what_changes(before: &Position, mv: Move, after: &Position) -> Vec<String> {
    let mut changes = Vec::new();
    if let Some((king_to, rook_to)) = castled(mv.from(), mv.to()).filter(|_| mv.is_castling()) {
        changes.push(format!("leave the king on {king_to} and the rook on {rook_to}"));
    } else if mv.is_en_passant() {
        changes.push("remove the captured pawn, which stands beside the capturing one".into());
    } else if before.captured_by(mv).is_some() {
        changes.push(Reason::about("remove {}", before, mv.to()).to_string());
    }
    if mv.promotion().is_some() {
        changes.push(Reason::about("replace the pawn by {}", after, mv.to()).to_string());
    }
    if let Some(skipped) = between(mv.from(), mv.to()).next().filter(|_| is_double_push(before, mv))
    {
        changes.push(format!("make {skipped} the en passant square, for one move"));
    } else if let Some(square) = before.en_passant() {
        changes.push(format!("clear the en passant square {square}"));
    }
    for (color, wing, rook) in castling_rights(before) {
        changes.push(match after.castling_rook(color, wing) {
            Some(_) => format!("keep {color}'s right to castle with the rook on {rook}"),
            None => format!("end for good {color}'s right to castle with the rook on {rook}"),
        });
    }
    changes
}
