//! The network's weights, and how they judge a position.

use std::io;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::activity::{self, ACTIVITY_INPUTS, Extent};
use super::features::{self, INPUTS, MAX_SITUATIONS, MAX_ZONES, View};
use super::kernels::{self, Block};
use super::layers::{
    ACTIVATION_ONE, LANES, Layers, MAX_BUCKETS, MAX_HIDDEN, MAX_OUTPUT_WEIGHT, Matrix, Shape,
    WEIGHT_ONE, output_row,
};
use super::outlook::Scale;
use super::placement::Placement;
use crate::chess::{Color, Position, Role};

/// Evaluation units in an output of 1.0, which is the logit of the expected result.
pub const SCORE_SCALE: i32 = 400;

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
        "its shape is not {INPUTS} inputs, a multiple of {LANES} neurons up to {MAX_HIDDEN}, 1 to {MAX_BUCKETS} buckets, 1 to {MAX_ZONES} zones and 1 to {MAX_SITUATIONS} situations"
    )]
    Shape,
    /// Its length or checksum disagrees with its header, or a weight is out of range.
    #[error("it is cut off or damaged")]
    Damaged,
    /// Its output weights are so large together that an evaluation could wrap around.
    #[error("its output weights are so large that an evaluation could overflow")]
    Overflow,
}

/// A quantised network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    layers: Layers<Matrix<Block>>,
    shape: Shape,
    /// The activity inputs beyond it are silent, so an older network runs as fast as it did.
    extent: Extent,
    scale: Scale,
}

impl Network {
    /// Refuses weights that the kernels' integers could not hold.
    pub fn new(layers: Layers<Matrix<Block>>, scale: Scale) -> Result<Network, NetworkError> {
        let outputs: Vec<&[i16]> = layers.outputs.rows().collect();
        for bucket in 0..layers.shape().buckets {
            check_output(&[0, 1].map(|side| outputs[output_row(bucket, side)]).concat())?;
        }
        let suffices = |extent: &Extent| {
            layers.activity.blocks()[extent.inputs()..].iter().all(|&row| row == Block::zeroed())
        };
        let extent =
            [Extent::Version2, Extent::Version3].into_iter().find(suffices).unwrap_or(Extent::FULL);
        Ok(Network { shape: layers.shape(), layers, extent, scale })
    }

    /// Its weights.
    #[cfg(any(test, feature = "internals"))]
    pub fn layers(&self) -> &Layers<Matrix<Block>> {
        &self.layers
    }

    /// What its scores say of the chances.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The sizes of its layers.
    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The checksum of its weights in hexadecimal, which takes some milliseconds. Silent additions
    /// are left out, so that a network keeps its name in a later format.
    pub fn name(&self) -> String {
        let weights = self.layers.to_older_list(self.extent.inputs());
        format!("{:08x}", crc32fast::hash(&little_endian(&weights)))
    }

    /// The position's worth to the side to move, computed from nothing.
    pub fn evaluate(&self, position: &Position) -> i32 {
        let mut sums = [(); 2].map(|()| self.biases().to_vec());
        dispatch!(Level::new(), simd => {
            for (sum, color) in sums.iter_mut().zip(Color::ALL) {
                self.rearrange(simd, sum, self.view(position, color), &Placement::default(), &Placement::of(position));
            }
            self.output(simd, [&sums[0], &sums[1]], position)
        })
    }

    /// In blocks.
    #[inline(always)]
    pub(super) fn row_length(&self) -> usize {
        self.layers.pieces.row_blocks()
    }

    /// A piece input's weights.
    #[inline(always)]
    pub(super) fn row(&self, input: usize) -> &[Block] {
        self.layers.pieces.row(input)
    }

    /// A view's sums on an empty board.
    #[inline(always)]
    pub(super) fn biases(&self) -> &[Block] {
        self.layers.biases.blocks()
    }

    #[inline(always)]
    pub(super) fn view(&self, position: &Position, color: Color) -> View {
        View::new(color, position.king(color), self.shape.zones)
    }

    /// Turns a view's sums for the `old` pieces into those for the `new` ones.
    #[inline(always)]
    pub(super) fn rearrange<S: Simd>(
        &self,
        simd: S,
        sum: &mut [Block],
        view: View,
        old: &Placement,
        new: &Placement,
    ) {
        // One loop over the changed squares is foreseen better than one for each kind of piece.
        let changed = old.differences(new);
        for square in changed & new.occupied() {
            kernels::add(simd, sum, self.row(view.input(new.feature(square))));
        }
        for square in changed & old.occupied() {
            kernels::subtract(simd, sum, self.row(view.input(old.feature(square))));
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
        let bucket = features::bucket(position.board().occupied().len(), self.shape().buckets);
        let (Layers { outputs, output_biases, .. }, turn) =
            (&self.layers, position.turn() as usize);
        let white_weights = outputs.row(output_row(bucket, turn));
        let black_weights = outputs.row(output_row(bucket, 1 - turn));
        let [white_active, black_active] =
            self.add_activity(simd, [&white[0], &black[0]], position);
        let sum = kernels::activate(simd, &[white_active], white_weights)
            + kernels::activate(simd, &[black_active], black_weights)
            + kernels::activate(simd, &white[1..], &white_weights[1..])
            + kernels::activate(simd, &black[1..], &black_weights[1..]);
        let output = sum.reduce_sum() / i32::from(ACTIVATION_ONE)
            + i32::from(output_biases.blocks()[0].0[bucket]);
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
        let (tables, _) = self.layers.activity.blocks().as_chunks::<ACTIVITY_INPUTS>();
        let has_queens = position.board().role(Role::Queen).is_occupied();
        let table = |color| {
            &tables[features::situation(position.turn() == color, has_queens, tables.len())]
        };
        let (white_weights, black_weights) = (table(Color::White), table(Color::Black));
        let (mut white, mut black) = (kernels::load(simd, views[0]), kernels::load(simd, views[1]));
        activity::find(
            simd,
            position.board(),
            self.extent,
            #[inline(always)]
            |input| {
                white += kernels::load(simd, &white_weights[input]);
                black += kernels::load(simd, &black_weights[input ^ 1]);
            },
        );
        [Block(white.into()), Block(black.into())]
    }
}

/// Checks one bucket's output weights. At worst, all the neurons that they weigh in one direction
/// are fully on, and no other.
fn check_output(weights: &[i16]) -> Result<(), NetworkError> {
    if weights.iter().any(|weight| weight.unsigned_abs() > MAX_OUTPUT_WEIGHT as u16) {
        return Err(NetworkError::Damaged);
    }
    let fits = |sign: i64| {
        let total: i64 = weights.iter().map(|&weight| (sign * i64::from(weight)).max(0)).sum();
        total * i64::from(ACTIVATION_ONE).pow(2) <= i32::MAX.into()
    };
    if fits(1) && fits(-1) { Ok(()) } else { Err(NetworkError::Overflow) }
}

pub(super) fn little_endian(weights: &[i16]) -> Vec<u8> {
    weights.iter().flat_map(|weight| weight.to_le_bytes()).collect()
}
