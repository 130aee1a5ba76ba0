//! One position in `bulletformat`: seen by the side to move, with its score and the game's result.

use backrank::internals::{self, Feature, View};
use backrank::{Color, Piece, Position, Role, Square};
use bulletformat::ChessBoard;
use bytemuck::Zeroable;
use fearless_simd::Simd;

pub const BYTES: usize = size_of::<ChessBoard>();
pub const MAX_PIECES: usize = 32;
/// An input for each piece but the kings, and four for each side.
const MAX_ACTIVITY: usize = MAX_PIECES - 2 + 2 * 4;
/// The bit of a piece's code that marks it as the opponent's; the rest is its role.
const THEIRS: u8 = 8;

/// A position as a record, given score and result for White.
pub fn new(position: &Position, score: i32, result: f32) -> ChessBoard {
    let turn = position.turn() as usize;
    ChessBoard::from_raw(internals::bitboards(position), turn, score as i16, result)
        .expect("every occupied square has a piece")
}

/// Notes in a record's spare bytes its ply in the game, and whether it is the game's last record.
pub fn set_place(record: &mut ChessBoard, ply: u16, is_last: bool) {
    let [low, high] = ply.to_le_bytes();
    record.extra = [low, high, is_last.into()];
}

pub fn ply(record: &ChessBoard) -> u16 {
    u16::from_le_bytes([record.extra[0], record.extra[1]])
}

pub fn ends_game(record: &ChessBoard) -> bool {
    record.extra[2] != 0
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
fn square(index: u8) -> Square {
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

/// The network's active inputs, for the side to move and for the other.
#[derive(Clone, Copy, Zeroable)]
pub struct Inputs {
    indices: [[u16; MAX_PIECES]; 2],
    pub count: usize,
    /// As the side to move sees them.
    activity: [u16; MAX_ACTIVITY],
    activity_count: usize,
}

impl Inputs {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, record: &ChessBoard) -> Inputs {
        // The opponent's king square is stored as its owner sees it, but only its file matters.
        let views = [
            View::new(Color::White, square(record.ksq)),
            View::new(Color::Black, square(record.opp_ksq)),
        ];
        let (mut inputs, mut bitboards) = (Inputs::zeroed(), [0; 8]);
        for (piece, square) in pieces(record) {
            for (indices, view) in inputs.indices.iter_mut().zip(views) {
                indices[inputs.count] = view.input(Feature::new(piece, square)) as u16;
            }
            inputs.count += 1;
            bitboards[piece.color as usize] |= 1 << square.index();
            bitboards[2 + piece.role as usize] |= 1 << square.index();
        }
        internals::find_activity(
            simd,
            bitboards,
            #[inline(always)]
            |input| {
                inputs.activity[inputs.activity_count] = input as u16;
                inputs.activity_count += 1;
            },
        );
        inputs
    }

    #[inline(always)]
    pub fn side(&self, side: usize) -> &[u16] {
        &self.indices[side][..self.count]
    }

    /// Each activity input, for the side to move and for the other.
    #[inline(always)]
    pub fn activity(&self) -> impl Iterator<Item = [usize; 2]> {
        self.activity[..self.activity_count]
            .iter()
            .map(|&input| [input, input ^ 1].map(usize::from))
    }
}
