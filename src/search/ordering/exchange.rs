//! Static exchange evaluation: what a move wins if both sides keep capturing on its square.

use crate::chess::{Bitboard, Board, Move, Position, Role, attacks};
use crate::search::params::Params;

#[inline(always)]
pub(crate) fn value(params: &Params, role: Role) -> i32 {
    // A king is never captured, so it needs no value.
    [
        params.pawn_value(),
        params.knight_value(),
        params.bishop_value(),
        params.rook_value(),
        params.queen_value(),
        0,
    ][role as usize]
}

/// The material that a move captures or gains by promotion.
#[inline(always)]
pub(crate) fn gain(params: &Params, position: &Position, mv: Move) -> i32 {
    position.captured_by(mv).map_or(0, |victim| value(params, victim))
        + mv.promotion().map_or(0, |role| value(params, role) - params.pawn_value())
}

/// Whether the exchange that `mv` starts nets its side at least `threshold`.
#[inline(always)]
pub(crate) fn nets_at_least(
    params: &Params,
    position: &Position,
    mv: Move,
    threshold: i32,
) -> bool {
    if mv.is_castling() {
        return threshold <= 0;
    }
    let surplus = gain(params, position, mv) - threshold;
    let at_risk = value(params, mv.promotion().unwrap_or(position.mover(mv).role));
    if surplus < 0 || surplus >= at_risk {
        return surplus >= 0;
    }

    let (board, square, us) = (position.board(), mv.to(), position.turn());
    let mut occupied =
        board.occupied() & !Bitboard::of(mv.from()) & !Bitboard::of(mv.victim_square());
    let tied = position.pinned() & !attacks::ray(board.king(us), square);
    let mut attackers = board.attackers(square, occupied);
    // `side` loses the exchange unless it captures; `balance` is the surplus once it has.
    let (mut side, mut balance) = (!us, surplus - at_risk);
    loop {
        attackers &= occupied & !tied;
        let own = attackers & board.color(side);
        if own.is_empty() {
            return side != us;
        }
        let role = cheapest(board, own);
        if role == Role::King {
            let is_defended = (attackers & board.color(!side)).is_occupied();
            return is_defended != (side == us);
        }
        balance += if side == us { -value(params, role) } else { value(params, role) };
        // A side that stays ahead even if its capturer falls has won.
        if (balance >= 0) == (side == us) {
            return side == us;
        }
        occupied ^= Bitboard::of((own & board.role(role)).lowest());
        attackers |= attacks::bishop(square, occupied) & board.diagonal_sliders()
            | attacks::rook(square, occupied) & board.straight_sliders();
        side = !side;
    }
}

/// The least role among these pieces, found without a branch to mispredict.
#[inline(always)]
fn cheapest(board: &Board, pieces: Bitboard) -> Role {
    let mut present = 1 << Role::King as u32;
    for role in Role::ALL {
        present |= u32::from((pieces & board.role(role)).is_occupied()) << role as u32;
    }
    Role::ALL[present.trailing_zeros() as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_net_what_a_player_would_count() {
        let params = &Params::DEFAULT;
        let [pawn, knight, _, rook, queen, _] = Role::ALL.map(|role| value(params, role));
        for (fen, mv, net) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w", "d1d5", pawn),
            ("4k3/8/2p5/3p4/8/8/8/3RK3 w", "d1d5", pawn - rook),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", pawn),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "d2d5", pawn - rook),
            ("4k3/8/2p5/3n4/4P3/8/8/3QK3 w", "e4d5", knight),
            ("4k3/3p4/8/8/8/8/3R4/3RK3 w", "d2d7", pawn),
            ("4k3/3p4/8/8/8/8/3R4/4K3 w", "d2d7", pawn - rook),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", pawn),
            ("7k/P7/8/8/8/8/8/4K3 w", "a7a8q", queen - pawn),
            ("4k3/8/2p5/8/8/2N5/8/4K3 w", "c3d5", -knight),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let mv = position.parse_uci(mv).unwrap();
            assert!(nets_at_least(params, &position, mv, net), "{fen}");
            assert!(!nets_at_least(params, &position, mv, net + 1), "{fen}");
        }
    }
}
