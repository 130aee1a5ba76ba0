//! Hints for ordering quiet moves that no history is needed for: safe checks and attacks, and flights.

use crate::chess::{Bitboard, Board, Move, Role, attacks};
use crate::search::params::Params;

type ByRole = [Bitboard; Role::ALL.len()];

pub(super) struct Hints {
    /// The unattacked squares from which a piece would give check.
    safe_checks: ByRole,
    /// The safe squares from which it would attack a dearer piece.
    safe_attacks: ByRole,
    /// The squares that a cheaper piece of the opponent's attacks.
    dangers: ByRole,
}

impl Hints {
    /// `threats` are all the squares that the opponent attacks.
    #[inline(always)]
    pub fn of(board: &Board, threats: Bitboard) -> Hints {
        Hints {
            safe_checks: checks(board).map(|from| from & !threats),
            safe_attacks: safe_attacks(board, threats),
            dangers: dangers(board),
        }
    }

    #[inline(always)]
    pub fn rank(&self, params: &Params, role: Role, mv: Move) -> i32 {
        let checks = self.safe_checks[role as usize].contains(mv.to());
        let attacks = self.safe_attacks[role as usize].contains(mv.to());
        let dangers = self.dangers[role as usize];
        let flight = i32::from(dangers.contains(mv.from())) - i32::from(dangers.contains(mv.to()));
        i32::from(checks) * params.check_rank()
            + i32::from(attacks) * params.attack_rank()
            + flight * params.flight_rank()
    }
}

#[inline(always)]
fn checks(board: &Board) -> ByRole {
    let (king, occupied) = (board.king(!board.turn), board.occupied());
    let (pawn, knight) = (attacks::pawn(!board.turn, king), attacks::knight(king));
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

/// A slider that attacks a queen is attacked by it, so that is never safe.
#[inline(always)]
fn safe_attacks(board: &Board, threats: Bitboard) -> ByRole {
    let (us, them, occupied) = (board.turn, !board.turn, board.occupied());
    let officers = board.color(them) & !(board.role(Role::Pawn) | board.role(Role::King));
    let supported = attacks::pawns(us, board.pieces(us, Role::Pawn));
    let pawn = attacks::pawns(them, officers) & (!threats | supported);
    let [mut knight, mut bishop] = [Bitboard::EMPTY; 2];
    for square in board.pieces(them, Role::Rook) {
        bishop |= attacks::bishop(square, occupied);
    }
    for square in board.straight_sliders() & officers {
        knight |= attacks::knight(square);
    }
    let none = Bitboard::EMPTY;
    [pawn, knight & !threats, bishop & !threats, none, none, none]
}

#[inline(always)]
fn dangers(board: &Board) -> ByRole {
    let (them, occupied) = (!board.turn, board.occupied());
    let by_pawns = attacks::pawns(them, board.pieces(them, Role::Pawn));
    let mut by_minors = by_pawns;
    for square in board.pieces(them, Role::Knight) {
        by_minors |= attacks::knight(square);
    }
    for square in board.pieces(them, Role::Bishop) {
        by_minors |= attacks::bishop(square, occupied);
    }
    let mut by_rooks = by_minors;
    for square in board.pieces(them, Role::Rook) {
        by_rooks |= attacks::rook(square, occupied);
    }
    [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    #[test]
    fn safe_checks_attacks_and_flights_rise_and_steps_into_danger_sink() {
        let params = &Params::DEFAULT;
        let (check, flight) = (params.check_rank(), params.flight_rank());
        let position = Position::from_fen("7k/8/4n3/2p5/3N4/8/8/R3K3 w").unwrap();
        let hints = Hints::of(position.board(), position.board().threats_among(Bitboard::FULL));
        for (mv, rank) in [("a1a8", check), ("d4f3", flight), ("a1a2", 0), ("e1d2", 0)] {
            let mv = position.parse_uci(mv).unwrap();
            assert_eq!(hints.rank(params, position.mover(mv).role, mv), rank, "{mv:?}");
        }
        let position = Position::from_fen("7k/8/4n3/8/8/8/8/3RK3 w").unwrap();
        let hints = Hints::of(position.board(), position.board().threats_among(Bitboard::FULL));
        let attacked_check = position.parse_uci("d1d8").unwrap();
        assert_eq!(hints.rank(params, Role::Rook, attacked_check), -flight);
        let position = Position::from_fen("7k/8/8/2r5/8/8/1P6/2N1K3 w").unwrap();
        let hints = Hints::of(position.board(), position.board().threats_among(Bitboard::FULL));
        for (mv, rank) in
            [("b2b4", params.attack_rank()), ("c1d3", params.attack_rank()), ("b2b3", 0)]
        {
            let mv = position.parse_uci(mv).unwrap();
            assert_eq!(hints.rank(params, position.mover(mv).role, mv), rank, "{mv:?}");
        }
    }
}
