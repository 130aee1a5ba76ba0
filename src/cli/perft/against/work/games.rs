//! Random games that are rich in castling, en passant, pins and promotions.

use backrank::{BackRank, Color, Move, Piece, Position, Role, Setup, Square};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::cli::perft::against::query::castling_rights;
use crate::cli::perft::line::{Line, Start};

/// A start, and how many plies to play from it.
pub fn opening(rng: &mut ChaCha8Rng, chess960: bool) -> (Start, usize) {
    let start = match chess960 {
        true => Position::double_chess960(BackRank::random(rng), BackRank::random(rng)),
        false => Position::default(),
    };
    let (position, plies) = match rng.random_range(0..8) {
        0 => (start, 100),
        1..4 => (until_quiet(|| thinned(rng, &start)), 40),
        _ => (until_quiet(|| scattered(rng, &start)), 24),
    };
    (position.into(), plies)
}

/// A check that no move gave could be one that no game reaches.
fn until_quiet(mut draw: impl FnMut() -> Setup) -> Position {
    loop {
        if let Some(position) = draw().finish().ok().filter(|position| !position.is_check()) {
            return position;
        }
    }
}

fn pieces(position: &Position) -> impl Iterator<Item = (Square, Piece)> {
    Square::all().filter_map(|square| Some((square, position.piece_at(square)?)))
}

/// The start with open lines, so that both sides can soon castle.
fn thinned(rng: &mut ChaCha8Rng, start: &Position) -> Setup {
    let mut setup = Setup::from(*start);
    for (square, piece) in pieces(start) {
        if !matches!(piece.role, Role::King | Role::Rook) && rng.random_bool(0.6) {
            setup.remove(square);
        }
    }
    setup
}

/// A few of the start's pieces, with pawns about to meet or promote. A king stays at home with
/// its rooks, or wanders into pins.
fn scattered(rng: &mut ChaCha8Rng, start: &Position) -> Setup {
    const PAWN_RANKS: [u8; 8] = [1, 1, 1, 3, 4, 4, 5, 6];
    let (mut setup, stays_home) =
        (Setup::from(*start), [rng.random_bool(0.5), rng.random_bool(0.5)]);
    let is_moved = |piece: Piece| {
        !(stays_home[piece.color as usize] && matches!(piece.role, Role::King | Role::Rook))
    };
    let moved: Vec<_> = pieces(start).filter(|&(_, piece)| is_moved(piece)).collect();
    for &(square, _) in &moved {
        setup.remove(square).set_castling(square, false);
    }
    for (home, piece) in moved {
        let (file, rank) = match piece.role {
            Role::Pawn => (home.file(), PAWN_RANKS[rng.random_range(0..PAWN_RANKS.len())]),
            _ => (rng.random_range(0..8), rng.random_range(0..8)),
        };
        let square = Square::new(file, if piece.color == Color::White { rank } else { 7 - rank });
        if let Some(square) = square.filter(|_| piece.role == Role::King || rng.random_bool(0.4)) {
            setup.put(square, piece);
        }
    }
    setup.set_turn(if rng.random() { Color::White } else { Color::Black });
    setup
}

pub fn next_move(rng: &mut ChaCha8Rng, line: &Line) -> Option<Move> {
    let moves = line.end().legal_moves().into_iter().map(|mv| (mv, appeal(line, mv)));
    Some(moves.collect::<Vec<_>>().choose_weighted(rng, |&(_, appeal)| appeal).ok()?.0)
}

fn appeal(line: &Line, mv: Move) -> u32 {
    let (start, position) = (&line.start().position, line.end());
    let Ok(after) = position.play(mv) else { return 0 };
    let mover = position.piece_at(mv.from());
    let is_pawn = mover.is_some_and(|piece| piece.role == Role::Pawn);
    let invites_en_passant = is_pawn && mv.from().rank().abs_diff(mv.to().rank()) == 2 && {
        let beside = [mv.to().file().wrapping_sub(1), mv.to().file() + 1];
        let beside = beside.into_iter().filter_map(|file| Square::new(file, mv.to().rank()));
        beside.into_iter().any(|square| {
            after.piece_at(square) == Some(Piece { color: after.turn(), role: Role::Pawn })
        })
    };
    // A king or rook that comes back tempts an engine to give its right back.
    let was_castling_square = |(color, _, rook)| mv.to() == rook || mv.to() == start.king(color);
    let comes_home =
        start.piece_at(mv.to()) == mover && castling_rights(start).any(was_castling_square);
    let takes_castling_rook =
        !mv.is_castling() && castling_rights(position).any(|(.., rook)| rook == mv.to());
    if mv.is_en_passant() || invites_en_passant || comes_home || takes_castling_rook {
        30
    } else if mv.is_castling() {
        10
    } else if mv.promotion().is_some() || after.is_check() {
        3
    } else if is_pawn || position.captured_by(mv).is_some() {
        2
    } else {
        1
    }
}
