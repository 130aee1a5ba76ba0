//! The sums of the piece inputs along the line being searched.
//!
//! Each move updates them at once. Some nodes never use theirs, but the work is done while the
//! hash table's entry is on its way from memory, when the processor would only wait.

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::Network;
use super::features::{Feature, View};
use super::kernels::{self, Block};
use super::sum_cache::SumCache;
use crate::chess::{Color, Move, Piece, Position, Role};

/// The pieces that a move puts down, and then those that it picks up.
#[derive(Clone, Copy)]
enum Change {
    Quiet(Feature, Feature),
    Capture(Feature, [Feature; 2]),
    Castle([Feature; 2], [Feature; 2]),
}

impl Change {
    #[inline(always)]
    fn of(position: &Position, mv: Move) -> Change {
        let mover = position.mover(mv);
        let lifted = Feature::new(mover, mv.from());
        if mv.is_castling() {
            let (castling, rook) = (mv.castling(), Piece { role: Role::Rook, ..mover });
            let placed =
                [Feature::new(mover, castling.king_to), Feature::new(rook, castling.rook_to)];
            return Change::Castle(placed, [lifted, Feature::new(rook, castling.rook_from)]);
        }
        let placed =
            Feature::new(Piece { role: mv.promotion().unwrap_or(mover.role), ..mover }, mv.to());
        match position.captured_by(mv) {
            None => Change::Quiet(placed, lifted),
            Some(role) => {
                let victim = Feature::new(Piece { color: !mover.color, role }, mv.victim_square());
                Change::Capture(placed, [lifted, victim])
            }
        }
    }

    /// Sets `target` to `source` with this change, as seen in `view`.
    #[inline(always)]
    fn apply<S: Simd>(
        self,
        simd: S,
        network: &Network,
        view: View,
        target: &mut [Block],
        source: &[Block],
    ) {
        let row = |feature| network.row(view.input(feature));
        match self {
            Change::Quiet(on, off) => kernels::update(simd, target, source, [row(on)], [row(off)]),
            Change::Capture(on, [off, victim]) => {
                kernels::update(simd, target, source, [row(on)], [row(off), row(victim)]);
            }
            Change::Castle(on, off) => {
                kernels::update(simd, target, source, on.map(row), off.map(row));
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Accumulators {
    /// By ply, then by colour.
    sums: Vec<Block>,
    cache: SumCache,
}

impl Accumulators {
    /// Starts from a root position, with room for lines of `plies`.
    #[inline(always)]
    pub fn reset<S: Simd>(&mut self, simd: S, network: &Network, root: &Position, plies: usize) {
        self.sums.resize((plies + 1) * 2 * network.row_length(), Block::zeroed());
        self.cache.clear(network);
        for (color, sum) in Color::ALL.into_iter().zip(self.sums.chunks_mut(network.row_length())) {
            self.cache.fetch(simd, network, sum, root, network.view(root, color));
        }
    }

    /// Follows `mv` from `parent` to `child`, which is at `ply`.
    #[inline(always)]
    pub fn play<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        (parent, mv, child): (&Position, Move, &Position),
        ply: usize,
    ) {
        let (change, length) = (Change::of(parent, mv), network.row_length());
        let (parents, children) = self.sums[2 * (ply - 1) * length..].split_at_mut(2 * length);
        for color in Color::ALL {
            let source = &parents[color as usize * length..][..length];
            let target = &mut children[color as usize * length..][..length];
            let view = network.view(child, color);
            if view == network.view(parent, color) {
                change.apply(simd, network, view, target, source);
            } else {
                self.cache.fetch(simd, network, target, child, view);
            }
        }
    }

    /// Follows a pass to `ply`.
    #[inline(always)]
    pub fn pass(&mut self, network: &Network, ply: usize) {
        let length = 2 * network.row_length();
        self.sums.copy_within((ply - 1) * length..ply * length, ply * length);
    }

    /// The worth to the side to move of `position`, which is the current line's at `ply`.
    #[inline(always)]
    pub fn evaluate<S: Simd>(
        &self,
        simd: S,
        network: &Network,
        position: &Position,
        ply: usize,
    ) -> i32 {
        let length = network.row_length();
        let (white, black) = self.sums[2 * ply * length..][..2 * length].split_at(length);
        network.output(simd, [white, black], position)
    }
}
