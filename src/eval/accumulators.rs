//! The hidden layer along the line being searched. A move only notes which pieces changed; the
//! sums catch up when an evaluation is needed, which for many nodes is never.

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::Network;
use super::features::{Feature, View};
use super::kernels::{self, Block};
use crate::chess::{Color, Move, Piece, Position, Role};

/// The pieces that a move puts down, and then those that it picks up.
#[derive(Clone, Copy, Default)]
enum Change {
    #[default]
    Pass,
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
}

/// How one ply differs from the one before.
#[derive(Clone, Copy, Default)]
struct Step {
    change: Change,
    views: [View; 2],
}

#[derive(Default)]
pub(crate) struct Accumulators {
    /// By ply, then by colour.
    sums: Vec<Block>,
    steps: Vec<Step>,
    /// The last ply of the current line whose sums are up to date.
    caught_up: usize,
}

impl Accumulators {
    /// Starts from a root position, with room for lines of `plies`.
    #[inline(always)]
    pub fn reset<S: Simd>(&mut self, simd: S, network: &Network, root: &Position, plies: usize) {
        self.sums.resize((plies + 1) * 2 * network.blocks(), Block::zeroed());
        self.steps.resize(plies + 1, Step::default());
        self.caught_up = 0;
        for color in Color::ALL {
            self.refresh(simd, network, root, 0, color);
        }
    }

    /// Notes that `mv` leads from `parent` to `child`, which is at `ply`.
    #[inline(always)]
    pub fn play<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        (parent, mv, child): (&Position, Move, &Position),
        ply: usize,
    ) {
        self.note(ply, Change::of(parent, mv));
        // A king that crosses the middle mirrors its side's whole view.
        let color = parent.turn();
        if self.steps[ply].views[color as usize] != View::new(color, child.king(color)) {
            self.refresh(simd, network, child, ply, color);
        }
    }

    /// Notes that a pass leads to `ply`.
    #[inline(always)]
    pub fn pass(&mut self, ply: usize) {
        self.note(ply, Change::Pass);
    }

    /// The worth to the side to move of `position`, which is the current line's at `ply`.
    #[inline(always)]
    pub fn evaluate<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
        ply: usize,
    ) -> i32 {
        while self.caught_up < ply {
            self.caught_up += 1;
            self.apply(simd, network, self.caught_up);
        }
        let blocks = network.blocks();
        let sum = |color: Color| &self.sums[(2 * ply + color as usize) * blocks..][..blocks];
        network.output(simd, sum(position.turn()), sum(!position.turn()), position)
    }

    #[inline(always)]
    fn note(&mut self, ply: usize, change: Change) {
        self.steps[ply] = Step { change, views: self.steps[ply - 1].views };
        self.caught_up = self.caught_up.min(ply - 1);
    }

    #[inline(always)]
    fn refresh<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
        ply: usize,
        color: Color,
    ) {
        let (view, blocks) = (View::new(color, position.king(color)), network.blocks());
        self.steps[ply].views[color as usize] = view;
        let sum = &mut self.sums[(2 * ply + color as usize) * blocks..][..blocks];
        network.accumulate(simd, sum, position, view);
    }

    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S, network: &Network, ply: usize) {
        let (Step { change, views }, blocks) = (self.steps[ply], network.blocks());
        let (parents, children) = self.sums[2 * (ply - 1) * blocks..].split_at_mut(2 * blocks);
        for (side, view) in views.into_iter().enumerate() {
            // A view that changed was refreshed at once.
            if view != self.steps[ply - 1].views[side] {
                continue;
            }
            let source = &parents[side * blocks..][..blocks];
            let target = &mut children[side * blocks..][..blocks];
            let row = |feature| network.row(view.input(feature));
            match change {
                Change::Pass => kernels::update(simd, target, source, [], []),
                Change::Quiet(on, off) => {
                    kernels::update(simd, target, source, [row(on)], [row(off)])
                }
                Change::Capture(on, [off, victim]) => {
                    kernels::update(simd, target, source, [row(on)], [row(off), row(victim)]);
                }
                Change::Castle(on, off) => {
                    kernels::update(simd, target, source, on.map(row), off.map(row))
                }
            }
        }
    }
}
