//! The network's layers, described once for the engine and the trainer.
#![cfg_attr(
    not(feature = "internals"),
    allow(dead_code, reason = "only the trainer changes weights")
)]

use bytemuck::Pod;

use super::activity::{ACTIVITY_INPUTS, Extent};
use super::features::{INPUTS, MAX_SITUATIONS, MAX_ZONES};

/// The weights in a block.
pub const LANES: usize = 32;
/// What 1.0 is in the hidden layer, where neurons are clipped to between 0 and 1.
pub const ACTIVATION_ONE: i16 = 255;
/// What 1.0 is in the output weights. Output biases are scaled by both.
pub const WEIGHT_ONE: i16 = 128;
/// The largest output weight, which times a clipped neuron still fits 16 bits.
pub(super) const MAX_OUTPUT_WEIGHT: i16 = 127;

pub(super) const MAX_HIDDEN: usize = 2048;
pub(super) const MAX_BUCKETS: usize = LANES;

/// How many activity inputs the files of each version from 1 have, networks and checkpoints alike.
pub const ACTIVITY_ROWS: [usize; 5] = {
    let latest = Extent::Version4.inputs();
    [0, Extent::Version2.inputs(), Extent::Version3.inputs(), latest, latest]
};
/// The first version whose files may have more than one zone and situation.
pub const FIRST_WITH_TABLES: u32 = 5;

/// Something for each layer, such as its layout or its weights. Files keep this order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layers<L> {
    /// For each zone, a row for each piece input.
    pub pieces: L,
    /// One row, which every view starts from.
    pub biases: L,
    /// Two rows for each bucket: see [`output_row`].
    pub outputs: L,
    /// For each situation, a row for each activity input. Only the first block of neurons has any.
    pub activity: L,
    /// One row, with a weight for each bucket.
    pub output_biases: L,
}

/// The row of the output layer for the mover's view (side 0) or the other.
#[inline(always)]
pub fn output_row(bucket: usize, side: usize) -> usize {
    2 * bucket + side
}

impl<L> Layers<L> {
    /// Borrows each layer's part.
    pub fn each(&self) -> Layers<&L> {
        let Layers { pieces, biases, outputs, activity, output_biases } = self;
        Layers { pieces, biases, outputs, activity, output_biases }
    }

    /// Borrows each layer's part, to change.
    pub fn each_mut(&mut self) -> Layers<&mut L> {
        let Layers { pieces, biases, outputs, activity, output_biases } = self;
        Layers { pieces, biases, outputs, activity, output_biases }
    }

    /// Pairs each layer's part with its other one.
    pub fn zip<M>(self, other: Layers<M>) -> Layers<(L, M)> {
        Layers {
            pieces: (self.pieces, other.pieces),
            biases: (self.biases, other.biases),
            outputs: (self.outputs, other.outputs),
            activity: (self.activity, other.activity),
            output_biases: (self.output_biases, other.output_biases),
        }
    }

    /// Changes each layer's part, in order.
    pub fn map<M>(self, change: impl FnMut(L) -> M) -> Layers<M> {
        let [pieces, biases, outputs, activity, output_biases] = self.into_array().map(change);
        Layers { pieces, biases, outputs, activity, output_biases }
    }

    /// The parts in order.
    pub fn into_array(self) -> [L; 5] {
        [self.pieces, self.biases, self.outputs, self.activity, self.output_biases]
    }
}

/// The sizes that differ between networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Neurons for each side's view.
    pub hidden: usize,
    /// Output layers, of which the number of pieces picks one.
    pub buckets: usize,
    /// Tables of the piece inputs' weights, of which the king's square picks one.
    pub zones: usize,
    /// Tables of the activity inputs' weights, of which the turn and the queens pick one.
    pub situations: usize,
}

/// A layer's size, and how its weights are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// How many rows it has.
    pub rows: usize,
    /// The weights in a row.
    pub width: usize,
    /// The integer that stands for 1.0.
    pub one: i16,
    /// The largest integer that training may give a weight.
    pub limit: i16,
}

impl Shape {
    /// The shape with these sizes, in the order of its fields, if the engine can run it.
    pub fn new([hidden, buckets, zones, situations]: [usize; 4]) -> Option<Shape> {
        let is_valid = hidden.is_multiple_of(LANES)
            && (LANES..=MAX_HIDDEN).contains(&hidden)
            && (1..=MAX_BUCKETS).contains(&buckets)
            && (1..=MAX_ZONES).contains(&zones)
            && (1..=MAX_SITUATIONS).contains(&situations);
        is_valid.then_some(Shape { hidden, buckets, zones, situations })
    }

    /// The layers of a network of this shape.
    pub fn layouts(self) -> Layers<Layout> {
        let Shape { hidden, buckets, zones, situations } = self;
        // The rows of 32 pieces and the biases fit 16 bits together. The activity inputs' share is
        // small in practice; a sum that did overflow would wrap, and misjudge only its position.
        let inputs = Layout {
            rows: zones * INPUTS,
            width: hidden,
            one: ACTIVATION_ONE,
            limit: i16::MAX / 33,
        };
        Layers {
            pieces: inputs,
            biases: Layout { rows: 1, ..inputs },
            outputs: Layout {
                rows: 2 * buckets,
                width: hidden,
                one: WEIGHT_ONE,
                limit: MAX_OUTPUT_WEIGHT,
            },
            activity: Layout { rows: situations * ACTIVITY_INPUTS, width: LANES, ..inputs },
            output_biases: Layout {
                rows: 1,
                width: buckets,
                one: ACTIVATION_ONE * WEIGHT_ONE,
                limit: ACTIVATION_ONE * MAX_OUTPUT_WEIGHT,
            },
        }
    }
}

/// [`LANES`] weights, aligned for vector instructions.
pub trait Lanes: Pod {
    /// An integer in the engine, a float in the trainer.
    type Weight: Pod;
}

/// One layer's weights. Each row starts a new block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix<B> {
    blocks: Vec<B>,
    width: usize,
    row_blocks: usize,
}

impl<B: Lanes> Matrix<B> {
    /// `width` must be at least one.
    pub fn zeroed(rows: usize, width: usize) -> Matrix<B> {
        let row_blocks = width.div_ceil(LANES);
        Matrix { blocks: bytemuck::zeroed_vec(rows * row_blocks), width, row_blocks }
    }

    /// The blocks in a row.
    #[inline(always)]
    pub fn row_blocks(&self) -> usize {
        self.row_blocks
    }

    /// One row's blocks.
    #[inline(always)]
    pub fn row(&self, index: usize) -> &[B] {
        &self.blocks[index * self.row_blocks..][..self.row_blocks]
    }

    /// One row's blocks, to change.
    pub fn row_mut(&mut self, index: usize) -> &mut [B] {
        &mut self.blocks[index * self.row_blocks..][..self.row_blocks]
    }

    /// All blocks, row by row.
    #[inline(always)]
    pub fn blocks(&self) -> &[B] {
        &self.blocks
    }

    /// All blocks, row by row, to change.
    pub fn blocks_mut(&mut self) -> &mut [B] {
        &mut self.blocks
    }

    /// Each row's weights.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[B::Weight]> {
        self.blocks.chunks(self.row_blocks).map(|row| &bytemuck::cast_slice(row)[..self.width])
    }

    /// Each row's weights, to change.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [B::Weight]> {
        let (rows, width) = (self.blocks.chunks_mut(self.row_blocks), self.width);
        rows.map(move |row| &mut bytemuck::cast_slice_mut(row)[..width])
    }

    /// A matrix of the same size, with each weight changed.
    pub fn map<C: Lanes>(&self, change: impl Fn(B::Weight) -> C::Weight) -> Matrix<C> {
        let mut changed = Matrix::zeroed(self.rows().len(), self.width);
        let pairs = changed.rows_mut().flatten().zip(self.rows().flatten());
        pairs.for_each(|(new, &old)| *new = change(old));
        changed
    }

    /// Takes its weights off the front of a list, if that has enough.
    pub fn take_from(list: &mut &[B::Weight], rows: usize, width: usize) -> Option<Matrix<B>> {
        let (mut matrix, own) = (Matrix::zeroed(rows, width), list.split_off(..rows * width)?);
        matrix.rows_mut().zip(own.chunks(width)).for_each(|(row, own)| row.copy_from_slice(own));
        Some(matrix)
    }
}

impl<B: Lanes> Layers<Matrix<B>> {
    /// Layers of this shape whose weights are all zero.
    pub fn zeroed(shape: Shape) -> Self {
        shape.layouts().map(|layout| Matrix::zeroed(layout.rows, layout.width))
    }

    /// The layers in a file's list of weights, if it has just enough. Older formats have one
    /// situation, and list only its first `activity_rows`; the rest are silent.
    pub fn from_list(shape: Shape, mut list: &[B::Weight], activity_rows: usize) -> Option<Self> {
        let layouts = shape.layouts();
        let mut take = |layout: Layout| Matrix::take_from(&mut list, layout.rows, layout.width);
        let mut layers = Layers {
            pieces: take(layouts.pieces)?,
            biases: take(layouts.biases)?,
            outputs: take(layouts.outputs)?,
            activity: take(Layout { rows: shape.situations * activity_rows, ..layouts.activity })?,
            output_biases: take(layouts.output_biases)?,
        };
        layers.activity.blocks.resize(layouts.activity.rows, B::zeroed());
        list.is_empty().then_some(layers)
    }

    /// Every weight, as files list them.
    pub fn to_list(&self) -> Vec<B::Weight> {
        self.to_older_list(ACTIVITY_INPUTS)
    }

    /// The weights as a format with this many activity inputs lists them.
    pub(super) fn to_older_list(&self, activity_rows: usize) -> Vec<B::Weight> {
        let activity = self.shape().situations * activity_rows;
        let counts = Layers { activity, ..self.each().map(|_| usize::MAX) };
        let layers = self.each().zip(counts).into_array().into_iter();
        layers.flat_map(|(matrix, count)| matrix.rows().take(count)).collect::<Vec<_>>().concat()
    }

    /// The shape that they were made in.
    pub fn shape(&self) -> Shape {
        Shape {
            hidden: self.biases.width,
            buckets: self.output_biases.width,
            zones: self.pieces.rows().len() / INPUTS,
            situations: self.activity.rows().len() / ACTIVITY_INPUTS,
        }
    }
}
