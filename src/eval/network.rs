//! The network's weights, and how they judge a position.

use std::io;
use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use once_cell::sync::Lazy;

use super::activity::{self, ACTIVITY_INPUTS};
use super::features::{self, Feature, INPUTS, View};
use super::kernels::{self, Block, LANES};
use crate::chess::{Color, Piece, Position, Role};

/// What 1.0 is in the hidden layer, where neurons are clipped to between 0 and 1.
pub const ACTIVATION_ONE: i16 = 255;
/// What 1.0 is in the output weights. Output biases are scaled by both.
pub const WEIGHT_ONE: i16 = 128;
/// The largest output weight.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// Evaluation units in an output of 1.0, which is the logit of the expected result.
pub const SCORE_SCALE: i32 = 400;

const MAX_HIDDEN: usize = 2048;
const MAX_BUCKETS: usize = 32;

static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
    let bytes = include_bytes!(env!("BACKRANK_NETWORK"));
    Arc::new(Network::from_bytes(bytes).expect("the embedded network is valid"))
});

/// Why a file gives no network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not start like a network of ours.
    #[error("it is not a backrank network")]
    Foreign,
    /// It has this format version, from a later release.
    #[error("it has format version {0}, which this engine cannot read")]
    Version(u32),
    /// Its layers have sizes that the engine cannot run.
    #[error(
        "its shape is not {INPUTS} inputs, a multiple of {LANES} neurons up to {MAX_HIDDEN}, and 1 to {MAX_BUCKETS} buckets"
    )]
    Shape,
    /// Its length or checksum disagrees with its header, or a weight is out of range.
    #[error("it is cut off or damaged")]
    Damaged,
}

/// The sizes of a network's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Neurons for each side's view.
    pub hidden: usize,
    /// Output layers, of which the number of pieces picks one.
    pub buckets: usize,
}

impl Shape {
    /// Refuses a shape that the engine cannot run.
    pub fn new(hidden: usize, buckets: usize) -> Result<Shape, NetworkError> {
        let is_valid = hidden.is_multiple_of(LANES)
            && (LANES..=MAX_HIDDEN).contains(&hidden)
            && (1..=MAX_BUCKETS).contains(&buckets);
        is_valid.then_some(Shape { hidden, buckets }).ok_or(NetworkError::Shape)
    }

    /// The lengths of the parts of a flat list of weights, in order: a row for each piece input,
    /// the hidden biases, each bucket's weights for the mover's view and the other, one block for
    /// each activity input, and each bucket's bias.
    pub fn parts(self) -> [usize; 5] {
        let Shape { hidden, buckets } = self;
        [INPUTS * hidden, hidden, buckets * 2 * hidden, ACTIVITY_INPUTS * LANES, buckets]
    }

    /// Completes a list of weights from format version 1, which had no activity inputs.
    pub fn add_silent_activity<T: Default + Clone>(self, weights: &mut Vec<T>) {
        let [.., activity, output_biases] = self.parts();
        let place = weights.len().saturating_sub(output_biases);
        weights.splice(place..place, vec![T::default(); activity]);
    }
}

/// A quantised network.
#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    shape: Shape,
    checksum: u32,
    /// All but the output biases, in the order of [`Shape::parts`].
    blocks: Vec<Block>,
    output_biases: Vec<i16>,
}

impl Network {
    /// The network that is built into the program.
    pub fn embedded() -> Arc<Network> {
        Arc::clone(&EMBEDDED)
    }

    /// A network from a flat list of weights, in the order of [`Shape::parts`].
    pub fn new(shape: Shape, weights: &[i16]) -> Result<Network, NetworkError> {
        let [inputs, biases, outputs, activity, output_biases] = shape.parts();
        let is_in_range = |weight: &i16| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight);
        if weights.len() != inputs + biases + outputs + activity + output_biases
            || !weights[inputs + biases..][..outputs].iter().all(is_in_range)
        {
            return Err(NetworkError::Damaged);
        }
        let (blocks, output_biases) = weights.split_at(weights.len() - output_biases);
        Ok(Network {
            shape,
            checksum: crc32fast::hash(&little_endian(weights)),
            blocks: blocks.as_chunks().0.iter().copied().map(Block).collect(),
            output_biases: output_biases.to_vec(),
        })
    }

    /// The flat list of weights, in the order of [`Shape::parts`].
    #[cfg(any(test, feature = "internals"))]
    pub fn weights(&self) -> Vec<i16> {
        [bytemuck::cast_slice(&self.blocks), &self.output_biases[..]].concat()
    }

    /// The sizes of its layers.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its checksum in hexadecimal, which serves as its name.
    pub fn name(&self) -> String {
        format!("{:08x}", self.checksum)
    }

    /// The position's worth to the side to move, computed from nothing.
    pub fn evaluate(&self, position: &Position) -> i32 {
        let mut sums = [(); 2].map(|()| vec![Block::zeroed(); self.row_length()]);
        dispatch!(Level::new(), simd => {
            for (sum, color) in sums.iter_mut().zip(Color::ALL) {
                self.accumulate(simd, sum, position, View::new(color, position.king(color)));
            }
            self.output(simd, [&sums[0], &sums[1]], position)
        })
    }

    /// In blocks.
    #[inline(always)]
    pub(super) fn row_length(&self) -> usize {
        self.shape.hidden / LANES
    }

    #[inline(always)]
    pub(super) fn row(&self, index: usize) -> &[Block] {
        &self.blocks[index * self.row_length()..][..self.row_length()]
    }

    /// Sets `sum` to the biases and the piece inputs of one view of a position.
    #[inline(always)]
    pub(super) fn accumulate<S: Simd>(
        &self,
        simd: S,
        sum: &mut [Block],
        position: &Position,
        view: View,
    ) {
        sum.copy_from_slice(self.row(INPUTS));
        for color in Color::ALL {
            for role in Role::ALL {
                for square in position.board().pieces(color, role) {
                    let input = view.input(Feature::new(Piece { color, role }, square));
                    kernels::add(simd, sum, self.row(input));
                }
            }
        }
    }

    /// The evaluation, from the sums of White's view and of Black's.
    #[inline(always)]
    pub(super) fn output<S: Simd>(
        &self,
        simd: S,
        [white, black]: [&[Block]; 2],
        position: &Position,
    ) -> i32 {
        let bucket = features::bucket(position.board().occupied().len(), self.shape.buckets);
        let (first, turn) = (INPUTS + 1 + 2 * bucket, position.turn() as usize);
        let (white_weights, black_weights) = (self.row(first + turn), self.row(first + 1 - turn));
        let [white_active, black_active] =
            self.add_activity(simd, [&white[0], &black[0]], position);
        let sum = kernels::activate(simd, &[white_active], white_weights)
            + kernels::activate(simd, &[black_active], black_weights)
            + kernels::activate(simd, &white[1..], &white_weights[1..])
            + kernels::activate(simd, &black[1..], &black_weights[1..]);
        let output =
            sum.reduce_sum() / i32::from(ACTIVATION_ONE) + i32::from(self.output_biases[bucket]);
        let one = i64::from(ACTIVATION_ONE) * i64::from(WEIGHT_ONE);
        (i64::from(output) * i64::from(SCORE_SCALE) / one) as i32
    }

    /// Only each view's first block of neurons hears the activity inputs, so it stays in registers.
    #[inline(always)]
    fn add_activity<S: Simd>(
        &self,
        simd: S,
        views: [&Block; 2],
        position: &Position,
    ) -> [Block; 2] {
        let weights: &[Block; ACTIVITY_INPUTS] =
            self.blocks.last_chunk().expect("`new` checked the length");
        let (mut white, mut black) = (kernels::load(simd, views[0]), kernels::load(simd, views[1]));
        activity::find(
            simd,
            position.board(),
            #[inline(always)]
            |input| {
                white += kernels::load(simd, &weights[input]);
                black += kernels::load(simd, &weights[input ^ 1]);
            },
        );
        [Block(white.into()), Block(black.into())]
    }
}

pub(super) fn little_endian(weights: &[i16]) -> Vec<u8> {
    weights.iter().flat_map(|weight| weight.to_le_bytes()).collect()
}
