//! Hashed perft: a subtree that many move orders reach is counted once.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use bytemuck::Zeroable;

use super::memory;
use crate::chess::movegen::{Selection, Sink, generate};
use crate::chess::zobrist::scramble;
use crate::chess::{Bitboard, Board, Color, Move, Position, Role, perft};
use crate::search::{EngineError, Memory, Settings, prefetch};

/// One ply is counted sooner than it is looked up.
const LEAST_STORED_DEPTH: u32 = 2;

/// Remembers perft counts, for any positions and depths. Threads can share it.
///
/// Half of a 128-bit key picks four entries and the other half must match, so a look-up errs
/// with a chance of 2⁻⁶². Over a trillion look-ups that adds up to one in four million.
///
/// ```
/// let table = backrank::PerftTable::new(16)?;
/// assert_eq!(table.perft(&backrank::Position::default(), 5), Some(4_865_609));
/// # Ok::<(), backrank::EngineError>(())
/// ```
pub struct PerftTable(Memory<Bucket>);

#[derive(Zeroable)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

#[derive(Zeroable)]
struct Entry {
    /// The key's check XOR the leaves, so that an entry torn by two writers matches neither.
    seal: AtomicU64,
    leaves: AtomicU64,
}

impl PerftTable {
    /// An empty table of this size.
    pub fn new(megabytes: usize) -> Result<PerftTable, EngineError> {
        Settings::check_hash(megabytes)?;
        memory::check_table(megabytes, 0)?;
        let memory = Memory::new(megabytes.saturating_mul(1 << 20));
        memory.map(PerftTable).map_err(|cause| EngineError::Memory(megabytes, cause))
    }

    /// The count of [`Position::perft`], unless it is too large for 64 bits.
    pub fn perft(&self, position: &Position, depth: u32) -> Option<u64> {
        if depth < LEAST_STORED_DEPTH {
            return Some(position.perft(depth));
        }
        self.count(&Subtree::new(*position.board(), depth), &mut Vec::new())
    }

    /// `waiting` is a stack that holds the children of each level above.
    fn count(&self, tree: &Subtree, waiting: &mut Vec<Subtree>) -> Option<u64> {
        let Bucket(entries) = self.bucket(tree);
        for entry in entries {
            let leaves = entry.leaves.load(Relaxed);
            if entry.seal.load(Relaxed) ^ leaves == tree.check {
                return Some(leaves);
            }
        }
        let leaves = if tree.depth == LEAST_STORED_DEPTH {
            perft::count(&tree.board, tree.depth, &AtomicBool::new(false))
        } else {
            self.count_children(tree, waiting)?
        };
        if let Some(cheapest) = entries.iter().min_by_key(|entry| entry.leaves.load(Relaxed)) {
            cheapest.seal.store(tree.check ^ leaves, Relaxed);
            cheapest.leaves.store(leaves, Relaxed);
        }
        Some(leaves)
    }

    fn count_children(&self, tree: &Subtree, waiting: &mut Vec<Subtree>) -> Option<u64> {
        let (board, below) = (&tree.board, waiting.len());
        let mut brood = Brood { table: self, parent: tree, waiting };
        generate(board, board.pressure(), Bitboard::FULL, Selection::All, &mut brood);
        let leaves = (below..waiting.len()).try_fold(0u64, |leaves, index| {
            let child = waiting[index];
            leaves.checked_add(self.count(&child, waiting)?)
        });
        waiting.truncate(below);
        leaves
    }

    #[inline(always)]
    fn bucket(&self, tree: &Subtree) -> &Bucket {
        let buckets = self.0.buckets();
        &buckets[((u128::from(tree.place) * buckets.len() as u128) >> 64) as usize]
    }
}

/// A board and a depth, with the two halves of their key.
#[derive(Clone, Copy)]
struct Subtree {
    board: Board,
    depth: u32,
    place: u64,
    check: u64,
}

impl Subtree {
    #[inline(always)]
    fn new(mut board: Board, depth: u32) -> Subtree {
        board.drop_useless_en_passant();
        let [pawns, knights, bishops, rooks, queens, kings] = board.roles.map(|squares| squares.0);
        let skipped = board.en_passant.map_or(0, |square| square.index() as u64);
        // Castling rooks stand on the outer ranks, which leaves 48 bits between them.
        let state = u64::from(depth) << 16 | skipped << 9 | (board.turn as u64) << 8;
        let words = [
            pawns | bishops | queens,
            knights | bishops | kings,
            rooks | queens | kings,
            board.color(Color::White).0,
            board.castling.0 | state,
        ];
        let hash = |odd: u64| {
            let absorb = |hash: u64, word: &u64| {
                let product = u128::from(hash ^ word) * u128::from(odd);
                product as u64 ^ (product >> 64) as u64
            };
            scramble(words.iter().fold(odd, absorb))
        };
        Subtree { board, depth, place: hash(scramble(1) | 1), check: hash(scramble(2) | 1) }
    }
}

/// Lists a subtree's children before any is looked up, so that memory answers for all at once.
struct Brood<'a> {
    table: &'a PerftTable,
    parent: &'a Subtree,
    waiting: &'a mut Vec<Subtree>,
}

impl Sink for Brood<'_> {
    #[inline(always)]
    fn one(&mut self, role: Role, mv: Move) {
        let child = Subtree::new(self.parent.board.after(role, mv), self.parent.depth - 1);
        prefetch(self.table.bucket(&child));
        self.waiting.push(child);
    }
}
