//! Counting the leaves of the move tree, to check the generator against others.

mod influence;
mod stats;

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use self::influence::Influence;
pub use self::stats::PerftStats;
use super::movegen::{Selection, Sink, generate};
use super::{Bitboard, Board, Color, Move, MoveKind, Position, Role, Square};

/// The greatest depth that front ends accept. Deeper counts would never finish.
pub(crate) const MAX_DEPTH: u32 = 64;

impl Position {
    /// The number of legal move sequences of exactly `depth` plies. Draws by rule end none.
    ///
    /// ```
    /// assert_eq!(backrank::Position::default().perft(3), 8_902);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        count(self.board(), depth, &AtomicBool::new(false))
    }
}

/// Like [`Position::perft`], but returns early, with too small a count, once `stop` is raised.
pub(crate) fn count(board: &Board, depth: u32, stop: &AtomicBool) -> u64 {
    dispatch!(Level::new(), simd => match (depth, board.turn) {
        (0, _) => 1,
        (_, Color::White) => descend::<_, true>(simd, board, depth, stop),
        (_, Color::Black) => descend::<_, false>(simd, board, depth, stop),
    })
}

/// A copy whose side to move the compiler knows, which folds every colour test away.
#[inline(always)]
fn with_known_turn<const WHITE: bool>(board: &Board) -> Board {
    Board { turn: if WHITE { Color::White } else { Color::Black }, ..*board }
}

#[inline(always)]
fn descend<S: Simd, const WHITE: bool>(
    simd: S,
    board: &Board,
    depth: u32,
    stop: &AtomicBool,
) -> u64 {
    match depth {
        1 => count_moves::<S, WHITE>(simd, board),
        2 => count_replies::<S, WHITE>(simd, board),
        _ => count_subtrees::<S, WHITE>(simd, board, depth, stop),
    }
}

#[simd]
fn count_moves<S: Simd, const WHITE: bool>(simd: S, board: &Board) -> u64 {
    let board = with_known_turn::<WHITE>(board);
    let mut counter = Counter { simd, moves: 0 };
    generate(&board, board.pressure(), Bitboard::FULL, Selection::All, &mut counter);
    counter.moves.into()
}

/// Counts two plies. Many moves leave the opponent as many replies as a pass would, and those
/// need not be played.
#[simd]
fn count_replies<S: Simd, const WHITE: bool>(simd: S, board: &Board) -> u64 {
    let board = with_known_turn::<WHITE>(board);
    let influence = Influence::on_replies(simd, &board);
    let mut sorter = Sorter::<S, WHITE> { simd, board, influence, idle_moves: 0, leaves: 0 };
    generate(&board, board.pressure(), Bitboard::FULL, Selection::All, &mut sorter);
    sorter.leaves + u64::from(sorter.idle_moves) * sorter.replies(&board.after_pass())
}

#[simd]
fn count_subtrees<S: Simd, const WHITE: bool>(
    simd: S,
    board: &Board,
    depth: u32,
    stop: &AtomicBool,
) -> u64 {
    if stop.load(Ordering::Relaxed) {
        return 0;
    }
    let board = with_known_turn::<WHITE>(board);
    let mut walker = Walker::<S, WHITE> { simd, board, depth: depth - 1, stop, leaves: 0 };
    generate(&board, board.pressure(), Bitboard::FULL, Selection::All, &mut walker);
    walker.leaves
}

/// Plays each move as it is generated and counts what lies below.
struct Walker<'a, S, const WHITE: bool> {
    simd: S,
    board: Board,
    depth: u32,
    stop: &'a AtomicBool,
    leaves: u64,
}

impl<S: Simd, const WHITE: bool> Sink for Walker<'_, S, WHITE> {
    #[inline(always)]
    fn one(&mut self, role: Role, mv: Move) {
        let child = self.board.after(role, mv);
        self.leaves += if WHITE {
            descend::<S, false>(self.simd, &child, self.depth, self.stop)
        } else {
            descend::<S, true>(self.simd, &child, self.depth, self.stop)
        };
    }
}

/// Plays the moves that may change the number of replies, and counts the others.
struct Sorter<S, const WHITE: bool> {
    simd: S,
    board: Board,
    influence: Influence,
    idle_moves: u32,
    leaves: u64,
}

impl<S: Simd, const WHITE: bool> Sorter<S, WHITE> {
    #[inline(always)]
    fn replies(&self, child: &Board) -> u64 {
        if WHITE {
            count_moves::<S, false>(self.simd, child)
        } else {
            count_moves::<S, true>(self.simd, child)
        }
    }
}

impl<S: Simd, const WHITE: bool> Sink for Sorter<S, WHITE> {
    #[inline(always)]
    fn one(&mut self, role: Role, mv: Move) {
        self.leaves += self.replies(&self.board.after(role, mv));
    }

    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        let idle = targets & self.influence.idle_targets(role, from);
        self.idle_moves += idle.len();
        for to in targets ^ idle {
            self.one(role, Move::new(from, to, MoveKind::Plain));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        let idle = targets & self.influence.idle_pawn_targets(step, kind);
        self.idle_moves += idle.len();
        for to in targets ^ idle {
            self.one(Role::Pawn, Move::new(to.offset(-step), to, kind));
        }
    }

    #[inline(always)]
    fn threats(&self, board: &Board, _: Bitboard) -> Bitboard {
        board.threats(self.simd)
    }
}

struct Counter<S> {
    simd: S,
    moves: u32,
}

impl<S: Simd> Sink for Counter<S> {
    #[inline(always)]
    fn one(&mut self, _: Role, _: Move) {
        self.moves += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.moves += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, _: i8, _: MoveKind) {
        self.moves += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, _: i8) {
        self.moves += MoveKind::PROMOTIONS.len() as u32 * targets.len();
    }

    #[inline(always)]
    fn threats(&self, board: &Board, _: Bitboard) -> Bitboard {
        board.threats(self.simd)
    }
}
