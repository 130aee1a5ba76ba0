//! One position in `bulletformat`: seen by the side to move, with its score and the game's result.

use backrank::{Color, Game, Move, Piece, Position, Role, Square, Wing, internals};
use bulletformat::ChessBoard;

pub const BYTES: usize = size_of::<ChessBoard>();
pub const MAX_PIECES: usize = 32;
/// The bit of a piece's code that marks it as the opponent's; the rest is its role.
const THEIRS: u8 = 8;
/// Flags in the last spare byte.
const ENDS_GAME: u8 = 1;
const STANDS_ALONE: u8 = 2;
/// Version 1 lacks the four flags after this one.
const TELLS_CASTLING: u8 = 4;
/// Each right's flag, whether it is the opponent's, its wing, and the corner that stands for it.
const RIGHTS: [(u8, bool, Wing, u8); 4] = [
    (8, false, Wing::Kingside, 7),
    (16, false, Wing::Queenside, 0),
    (32, true, Wing::Kingside, 63),
    (64, true, Wing::Queenside, 56),
];
/// Positions after this many reversible plies repeat what earlier ones taught.
const SHUFFLING_PLIES: u32 = 40;

/// The network is only ever trusted in quiet positions, so it learns from no others.
pub fn is_worth_learning(position: &Position, best: Move, score: i32) -> bool {
    !position.is_check()
        && !internals::is_noisy(position, best)
        && !internals::is_decisive(score)
        && position.halfmove_clock() <= SHUFFLING_PLIES
}

/// The positions of a running game that are worth learning, with their plies and White's scores.
#[derive(Default)]
pub struct Transcript(Vec<(Position, usize, i32)>);

impl Transcript {
    /// Takes in what a search found in the game's current position.
    pub fn note(&mut self, game: &Game, best: Move, score: i32) {
        if is_worth_learning(game.position(), best, score) {
            self.0.push((*game.position(), game.moves().len(), score));
        }
    }

    /// The records of a game in which White made these points.
    pub fn finish(&self, result: f32) -> Vec<ChessBoard> {
        let records = self.0.iter().enumerate().map(|(index, (position, ply, score))| {
            let mut record = new(position, *score, result);
            set_place(&mut record, *ply as u16, index + 1 == self.0.len());
            record
        });
        records.collect()
    }
}

/// A position as a record, given score and result for White.
pub fn new(position: &Position, score: i32, result: f32) -> ChessBoard {
    let (turn, mut flags) = (position.turn(), TELLS_CASTLING);
    for (flag, is_theirs, wing, _) in RIGHTS {
        flags |=
            position.castling_rook(if is_theirs { !turn } else { turn }, wing).map_or(0, |_| flag);
    }
    let record =
        ChessBoard::from_raw(internals::bitboards(position), turn as usize, score as i16, result);
    ChessBoard { extra: [0, 0, flags], ..record.expect("every occupied square has a piece") }
}

/// The corners of the wings on which the sides may castle, if the record tells.
#[inline(always)]
pub fn castling(record: &ChessBoard) -> Option<u64> {
    let has = |flag: u8| record.extra[2] & flag != 0;
    has(TELLS_CASTLING)
        .then(|| RIGHTS.iter().map(|&(flag, .., corner)| u64::from(has(flag)) << corner).sum())
}

/// A position that belongs to no game, so that only its score teaches.
pub fn standalone(position: &Position, score: i32, result: f32) -> ChessBoard {
    let mut record = new(position, score, result);
    record.extra[2] |= ENDS_GAME | STANDS_ALONE;
    record
}

/// Notes in a record's spare bytes its ply in the game, and whether it is the game's last record.
pub fn set_place(record: &mut ChessBoard, ply: u16, is_last: bool) {
    let [low, high] = ply.to_le_bytes();
    record.extra = [low, high, record.extra[2] | if is_last { ENDS_GAME } else { 0 }];
}

pub fn ply(record: &ChessBoard) -> u16 {
    u16::from_le_bytes([record.extra[0], record.extra[1]])
}

pub fn ends_game(record: &ChessBoard) -> bool {
    record.extra[2] & ENDS_GAME != 0
}

pub fn stands_alone(record: &ChessBoard) -> bool {
    record.extra[2] & STANDS_ALONE != 0
}

/// The record in these bytes, if they can be one.
pub fn decode(bytes: &[u8; BYTES]) -> Option<ChessBoard> {
    let (occupied, rest) = bytes.split_first_chunk()?;
    let (&pcs, &[low, high, result, ksq, opp_ksq, a, b, c]) = rest.split_first_chunk()? else {
        return None;
    };
    let (occ, score) = (u64::from_le_bytes(*occupied), i16::from_le_bytes([low, high]));
    let record = ChessBoard { occ, pcs, score, result, ksq, opp_ksq, extra: [a, b, c] };
    if occ.count_ones() as usize > MAX_PIECES || result > 2 {
        return None;
    }
    let mut kings = 0;
    for (code, square) in record {
        if *Role::ALL.get(usize::from(code & !THEIRS))? == Role::King {
            let expected = if code & THEIRS == 0 { ksq } else { opp_ksq ^ 56 };
            kings += (square == expected).then_some(1)?;
        }
    }
    (kings == 2).then_some(record)
}

#[inline(always)]
pub fn square(index: u8) -> Square {
    Square::new(index % 8, index / 8 % 8).expect("both are below 8")
}

/// The pieces, with the side to move as White.
#[inline(always)]
pub fn pieces(record: &ChessBoard) -> impl Iterator<Item = (Piece, Square)> {
    record.into_iter().map(|(code, index)| {
        let color = Color::ALL[usize::from(code & THEIRS != 0)];
        (Piece { color, role: Role::ALL[usize::from(code & !THEIRS)] }, square(index))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn castling_rights_are_stored_as_the_side_to_move_sees_them() {
        let corners = |turn| {
            castling(&new(
                &format!("1r2k1r1/8/8/8/8/8/8/1R2K1R1 {turn} Kq").parse().unwrap(),
                0,
                0.5,
            ))
        };
        assert_eq!([corners('w'), corners('b')], [Some(1 << 7 | 1 << 56), Some(1 | 1 << 63)]);
    }
}
