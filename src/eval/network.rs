//! The network's weights, and the file that holds them.
//!
//! A file is `BRNN`; five little-endian `u32`s (version, inputs, hidden size, output buckets and
//! the CRC-32 of the rest); then the weights, in the order of [`Shape::parts`], as little-endian `i16`s.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};
use once_cell::sync::Lazy;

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

const MAGIC: &[u8; 4] = b"BRNN";
const VERSION: u32 = 1;
const MAX_HIDDEN: usize = 2048;
const MAX_BUCKETS: usize = 32;
/// More than the largest shape needs.
const MAX_FILE_BYTES: u64 = 4 << 20;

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
    #[error("it has format version {0}, but this engine reads only version {VERSION}")]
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

/// The sizes of a (768 → hidden)×2 → 1 network.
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

    /// The lengths of the parts of a flat list of weights, in order: a row for each input, the
    /// hidden biases, each bucket's weights for the mover's view and the other, and its bias.
    pub fn parts(self) -> [usize; 4] {
        [INPUTS * self.hidden, self.hidden, self.buckets * 2 * self.hidden, self.buckets]
    }
}

/// A quantised network.
#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    shape: Shape,
    checksum: u32,
    /// Rows of `hidden` weights, in the order of [`Shape::parts`].
    rows: Vec<Block>,
    output_biases: Vec<i16>,
}

impl Network {
    /// The network that is built into the program.
    pub fn embedded() -> Arc<Network> {
        Arc::clone(&EMBEDDED)
    }

    /// A network from a flat list of weights, in the order of [`Shape::parts`].
    pub fn new(shape: Shape, weights: &[i16]) -> Result<Network, NetworkError> {
        let [inputs, biases, outputs, output_biases] = shape.parts();
        let is_in_range = |weight: &i16| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight);
        if weights.len() != inputs + biases + outputs + output_biases
            || !weights[inputs + biases..][..outputs].iter().all(is_in_range)
        {
            return Err(NetworkError::Damaged);
        }
        let (rows, output_biases) = weights.split_at(inputs + biases + outputs);
        Ok(Network {
            shape,
            checksum: crc32fast::hash(&little_endian(weights)),
            rows: rows.as_chunks().0.iter().copied().map(Block).collect(),
            output_biases: output_biases.to_vec(),
        })
    }

    /// Reads a network file.
    pub fn load(path: &Path) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let (header, body) = rest.split_first_chunk::<20>().ok_or(NetworkError::Damaged)?;
        let [version, inputs, hidden, buckets, checksum] =
            bytemuck::cast::<_, [[u8; 4]; 5]>(*header).map(u32::from_le_bytes);
        if version != VERSION {
            return Err(NetworkError::Version(version));
        }
        if inputs as usize != INPUTS {
            return Err(NetworkError::Shape);
        }
        let shape = Shape::new(hidden as usize, buckets as usize)?;
        if crc32fast::hash(body) != checksum {
            return Err(NetworkError::Damaged);
        }
        let weights: Vec<i16> =
            body.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        Network::new(shape, &weights)
    }

    /// The contents of this network's file.
    #[cfg(any(test, feature = "internals"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let Shape { hidden, buckets } = self.shape;
        let header = [VERSION, INPUTS as u32, hidden as u32, buckets as u32, self.checksum];
        [MAGIC, header.map(u32::to_le_bytes).as_flattened(), &little_endian(&self.weights())]
            .concat()
    }

    /// The flat list of weights, in the order of [`Shape::parts`].
    #[cfg(any(test, feature = "internals"))]
    pub fn weights(&self) -> Vec<i16> {
        [bytemuck::cast_slice(&self.rows), &self.output_biases[..]].concat()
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
        let mut sums = [(); 2].map(|()| vec![Block::zeroed(); self.blocks()]);
        dispatch!(Level::new(), simd => {
            for (sum, color) in sums.iter_mut().zip([position.turn(), !position.turn()]) {
                self.accumulate(simd, sum, position, View::new(color, position.king(color)));
            }
            self.output(simd, &sums[0], &sums[1], position)
        })
    }

    /// The length of a row.
    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.shape.hidden / LANES
    }

    #[inline(always)]
    pub(super) fn row(&self, index: usize) -> &[Block] {
        &self.rows[index * self.blocks()..][..self.blocks()]
    }

    /// Sets `sum` to the hidden layer of one view of a position.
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

    /// The evaluation, from the hidden layers of the side to move and of the other.
    #[inline(always)]
    pub(super) fn output<S: Simd>(
        &self,
        simd: S,
        ours: &[Block],
        theirs: &[Block],
        position: &Position,
    ) -> i32 {
        let bucket = features::bucket(position.board().occupied().len(), self.shape.buckets);
        let first = INPUTS + 1 + 2 * bucket;
        let sum = kernels::activate(simd, [(ours, self.row(first)), (theirs, self.row(first + 1))]);
        let output = sum / i32::from(ACTIVATION_ONE) + i32::from(self.output_biases[bucket]);
        let one = i64::from(ACTIVATION_ONE) * i64::from(WEIGHT_ONE);
        (i64::from(output) * i64::from(SCORE_SCALE) / one) as i32
    }
}

fn little_endian(weights: &[i16]) -> Vec<u8> {
    weights.iter().flat_map(|weight| weight.to_le_bytes()).collect()
}
