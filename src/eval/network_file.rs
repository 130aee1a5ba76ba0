//! The file that holds a network. `docs/training.md` gives its layout.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::activity::ACTIVITY_INPUTS;
use super::features::INPUTS;
use super::kernels::Block;
use super::layers::{ACTIVITY_ROWS, FIRST_WITH_TABLES, Layers, Matrix, Shape};
use super::network::{Network, NetworkError};
use super::outlook::Scale;

const MAGIC: &[u8; 4] = b"BRNN";
const VERSION: u32 = ACTIVITY_ROWS.len() as u32;
const FIRST_WITH_SCALE: u32 = 3;
/// More than the largest shape needs.
const MAX_FILE_BYTES: u64 = 32 << 20;

static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
    let bytes = include_bytes!(env!("BACKRANK_NETWORK"));
    Arc::new(Network::from_bytes(bytes).expect("the embedded network is valid"))
});

impl Network {
    /// The network that is built into the program.
    pub fn embedded() -> Arc<Network> {
        Arc::clone(&EMBEDDED)
    }

    /// Reads a network file.
    pub fn load(path: &Path) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let [version, inputs, hidden, buckets, checksum] = take_words(&mut rest)?;
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        let [zones, situations] =
            if version >= FIRST_WITH_TABLES { take_words(&mut rest)? } else { [1, 1] };
        let shape = Shape::new([hidden, buckets, zones, situations].map(|size| size as usize));
        let shape = shape.filter(|_| inputs as usize == INPUTS).ok_or(NetworkError::Shape)?;
        if crc32fast::hash(rest) != checksum {
            return Err(NetworkError::Damaged);
        }
        let scale = if version >= FIRST_WITH_SCALE {
            let [even_odds, spread] = bytemuck::cast(take_words::<4>(&mut rest)?);
            Scale { even_odds, spread }
        } else {
            Scale::USUAL
        };
        let weights: Vec<i16> =
            rest.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let layers = Layers::from_list(shape, &weights, ACTIVITY_ROWS[version as usize - 1]);
        let layers = layers.filter(|_| scale.is_sound()).ok_or(NetworkError::Damaged)?;
        Network::new(combine_with_first_tables(layers, i16::wrapping_add), scale)
    }

    /// The contents of this network's file.
    #[cfg(any(test, feature = "internals"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let Shape { hidden, buckets, zones, situations } = self.shape();
        let Scale { even_odds, spread } = self.scale();
        let scale = [even_odds, spread].map(|line| line.map(i32::to_le_bytes));
        let differences = combine_with_first_tables(self.layers().clone(), i16::wrapping_sub);
        let weights = super::network::little_endian(&differences.to_list());
        let body = [scale.as_flattened().as_flattened(), &weights].concat();
        let [inputs, hidden, buckets, zones, situations] =
            [INPUTS, hidden, buckets, zones, situations].map(|size| size as u32);
        let header = [VERSION, inputs, hidden, buckets, crc32fast::hash(&body), zones, situations];
        [MAGIC, header.map(u32::to_le_bytes).as_flattened(), &body].concat()
    }
}

/// Files hold each later table as its difference from the first, which halves their download.
fn combine_with_first_tables(
    mut layers: Layers<Matrix<Block>>,
    combine: impl Fn(i16, i16) -> i16,
) -> Layers<Matrix<Block>> {
    for (matrix, rows) in [(&mut layers.pieces, INPUTS), (&mut layers.activity, ACTIVITY_INPUTS)] {
        let length = rows * matrix.row_blocks();
        let (first, later) = matrix.blocks_mut().split_at_mut(length);
        for (block, base) in later.iter_mut().zip(first.iter().cycle()) {
            block.0.iter_mut().zip(base.0).for_each(|(own, base)| *own = combine(*own, base));
        }
    }
    layers
}

fn take_words<const N: usize>(bytes: &mut &[u8]) -> Result<[u32; N], NetworkError> {
    let words = bytes.split_off(..4 * N).ok_or(NetworkError::Damaged)?.as_chunks().0;
    Ok(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
}
