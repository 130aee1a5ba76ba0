//! What the board says of a position without any search: loose pawns, and castling.

use serde::Serialize;

use super::finding::san;
use super::text::{as_names, as_wing, in_lower_case, listed, piece_on};
use crate::chess::{Color, Move, MoveKind, Position, Role, Square, Wing};

/// A pawn that nothing defends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LoosePawn {
    /// Whose it is.
    #[serde(serialize_with = "in_lower_case")]
    pub color: Color,
    /// Where it stands.
    #[serde(serialize_with = "in_lower_case")]
    pub square: Square,
    /// The opponent's moves that bring an attacker to bear on it, in SAN.
    pub attacked_by: Vec<String>,
    /// All of that in a sentence.
    pub text: String,
}

/// How one side can castle on one wing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CastlingPlan {
    /// Who castles.
    #[serde(serialize_with = "in_lower_case")]
    pub color: Color,
    /// Where to.
    #[serde(serialize_with = "as_wing")]
    pub wing: Wing,
    /// Where the king stands, and where it lands.
    #[serde(serialize_with = "as_names")]
    pub king: [Square; 2],
    /// Where the rook stands, and where it lands.
    #[serde(serialize_with = "as_names")]
    pub rook: [Square; 2],
    /// The pieces that must move first.
    #[serde(serialize_with = "as_names")]
    pub blockers: Vec<Square>,
    /// Whether it could be that side's very next move.
    pub legal_now: bool,
    /// All of that in sentences.
    pub text: String,
}

impl LoosePawn {
    /// Those of both sides, White's first.
    pub fn all(position: &Position) -> Vec<LoosePawn> {
        let of_side = |color| {
            let pawns = position.board().pieces(color, Role::Pawn);
            let loose = pawns.filter(move |&pawn| position.attackers(pawn, color).next().is_none());
            loose.map(move |square| LoosePawn::new(position, color, square))
        };
        Color::ALL.into_iter().flat_map(of_side).collect()
    }

    fn new(position: &Position, color: Color, square: Square) -> LoosePawn {
        let mut attacked_by = Vec::new();
        if let Some(position) = with_turn(position, !color) {
            let attackers = |position: &Position| position.attackers(square, !color).count();
            let mut moves = position.legal_moves();
            moves.retain(|&mv| {
                mv.to() != square && attackers(&position.after(mv)) > attackers(&position)
            });
            attacked_by.extend(moves.into_iter().map(|mv| san(&position, mv)));
            attacked_by.sort();
        }
        let threat = match &attacked_by[..] {
            [] => format!("but {} cannot attack it in one move", !color),
            moves => format!("and {} can attack it with {}", !color, listed(moves, "or")),
        };
        let text = format!("{color}'s pawn on {square} is undefended, {threat}.");
        LoosePawn { color, square, attacked_by, text }
    }
}

impl CastlingPlan {
    /// One for each castling right, White's first.
    pub fn all(position: &Position) -> Vec<CastlingPlan> {
        let rights = Color::ALL.into_iter().flat_map(|color| Wing::ALL.map(|wing| (color, wing)));
        rights.filter_map(|(color, wing)| CastlingPlan::new(position, color, wing)).collect()
    }

    fn new(position: &Position, color: Color, wing: Wing) -> Option<CastlingPlan> {
        let (king, rook) = (position.king(color), position.castling_rook(color, wing)?);
        let mv = Move::new(king, rook, MoveKind::Castle);
        let castling = mv.castling();
        let (king, rook) = ([king, castling.king_to], [rook, castling.rook_to]);
        let blockers: Vec<_> = (castling.clearance() & position.board().occupied()).collect();
        let legal_now = with_turn(position, color).is_some_and(|position| position.is_legal(mv));
        let name = |&square: &Square| Some(piece_on(position.role_at(square)?, square));
        let condition = match &blockers.iter().filter_map(name).collect::<Vec<_>>()[..] {
            [] if legal_now => "It is legal at once".into(),
            [] => "Nothing is in the way, but a check or an attack prevents it".into(),
            names => format!("First {} must move", listed(names, "and")),
        };
        let text = format!("The king {}, and the rook {}. {condition}.", way(king), way(rook));
        Some(CastlingPlan { color, wing, king, rook, blockers, legal_now, text })
    }
}

fn way([from, to]: [Square; 2]) -> String {
    if from == to { format!("stays on {to}") } else { format!("goes from {from} to {to}") }
}

/// The position as it would be on this side's turn.
fn with_turn(position: &Position, side: Color) -> Option<Position> {
    if position.turn() == side { Some(*position) } else { position.pass() }
}
