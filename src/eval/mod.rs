//! A small tapered evaluation, whose only job is to teach the first network.

pub(crate) mod outlook;

use crate::chess::{Bitboard, Board, Color, Position, Role, Square, attacks};

/// Middlegame and endgame worth by role.
const MATERIAL: [[i32; 2]; 6] =
    [[90, 125], [345, 340], [360, 360], [480, 620], [1020, 1150], [0, 0]];
/// Worth of each safe square beyond the usual number.
const MOBILITY: [([i32; 2], i32); 6] =
    [([0, 0], 0), ([7, 6], 4), ([6, 6], 6), ([4, 5], 6), ([2, 4], 12), ([0, 0], 0)];
const CENTRALITY: [[i32; 2]; 6] = [[4, 0], [8, 7], [3, 3], [1, 0], [0, 5], [-12, 13]];
const KING_ATTACK: [i32; 6] = [0, 3, 2, 3, 4, 0];
const PHASE: [i32; 6] = [0, 1, 1, 2, 4, 0];
const PASSED: [i32; 8] = [0, 5, 10, 25, 50, 95, 160, 0];
const TEMPO: i32 = 15;

/// The position's worth to the side to move, in centipawns.
#[inline(always)]
pub(crate) fn evaluate(position: &Position) -> i32 {
    let (board, us) = (position.board(), position.turn());
    let (ours, theirs) = (side(board, us), side(board, !us));
    let phase = Role::ALL.map(|role| board.role(role).len() as i32 * PHASE[role as usize]);
    let phase = phase.iter().sum::<i32>().min(24);
    let score = ((ours[0] - theirs[0]) * phase + (ours[1] - theirs[1]) * (24 - phase)) / 24;
    let leader = if score > 0 { us } else { !us };
    let cannot_win = board.pieces(leader, Role::Pawn).is_empty() && score.abs() < 450;
    TEMPO + if cannot_win { score / 8 } else { score }
}

fn distance(from: Square, to: Square) -> i32 {
    from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank())).into()
}

#[inline(always)]
fn side(board: &Board, us: Color) -> [i32; 2] {
    let mut total = [0; 2];
    let mut add = |weights: [i32; 2], times: i32| {
        total = [total[0] + weights[0] * times, total[1] + weights[1] * times];
    };
    let (pawns, their_pawns) = (board.pieces(us, Role::Pawn), board.pieces(!us, Role::Pawn));
    let (king, their_king, occupied) = (board.king(us), board.king(!us), board.occupied());
    let safe = !(pawns | attacks::pawns(!us, their_pawns));
    let mut king_attack = 0;
    for role in Role::ALL {
        for square in board.pieces(us, role) {
            let (file, rank) = (square.file(), us.relative_rank(square.rank()));
            let reach = match role {
                Role::Knight => attacks::knight(square),
                Role::Bishop => attacks::bishop(square, occupied),
                Role::Rook => attacks::rook(square, occupied),
                Role::Queen => attacks::bishop(square, occupied) | attacks::rook(square, occupied),
                Role::Pawn | Role::King => Bitboard::EMPTY,
            };
            let (per_square, usual) = MOBILITY[role as usize];
            add(MATERIAL[role as usize], 1);
            add(per_square, (reach & safe).len() as i32 - usual);
            add(CENTRALITY[role as usize], i32::from(file.min(7 - file) + rank.min(7 - rank)) - 3);
            king_attack +=
                KING_ATTACK[role as usize] * (reach & attacks::king(their_king)).len() as i32;
            let own_file = Bitboard::file(file);
            if role == Role::Rook && (own_file & pawns).is_empty() {
                add([16, 5], 1 + i32::from((own_file & their_pawns).is_empty()));
            }
            if role == Role::Pawn {
                let front = attacks::ray(square, square.offset(us.forward()));
                let span = front | attacks::pawns(us, front | Bitboard::of(square));
                if (span & their_pawns).is_empty() {
                    add([PASSED[rank as usize] / 2, PASSED[rank as usize]], 1);
                    let race = distance(their_king, square) - distance(king, square);
                    add([0, 2], race * i32::from(rank));
                }
                add([-10, -18], i32::from((front & pawns).is_occupied()));
                add(
                    [-10, -10],
                    i32::from(
                        (attacks::pawns(us, own_file & !Bitboard::rank(us.relative_rank(7)))
                            & pawns)
                            .is_empty(),
                    ),
                );
            }
        }
    }
    let pawn_attacks = attacks::pawns(us, pawns);
    add([7, 7], (pawn_attacks & pawns).len() as i32);
    add([45, 30], (pawn_attacks & board.color(!us) & !their_pawns).len() as i32);
    add([28, 50], i32::from(board.pieces(us, Role::Bishop).has_several()));
    add([16, 0], (attacks::king(king) & pawns).len().min(3) as i32);
    add([-14, 0], i32::from(us.relative_rank(king.rank())));
    add([1, 0], (king_attack * king_attack / 2).min(400));
    if !board.color(!us).has_several() {
        add([0, -16], distance(king, their_king));
    }
    total
}
