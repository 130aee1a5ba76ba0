//! The file that holds a network. `docs/training.md` gives its layout.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::features::INPUTS;
use super::layers::{ACTIVITY_ROWS, Layers, Shape};
use super::network::{Network, NetworkError};
use super::outlook::Scale;

const MAGIC: &[u8; 4] = b"BRNN";
const VERSION: u32 = ACTIVITY_ROWS.len() as u32;
const FIRST_WITH_SCALE: u32 = 3;
/// More than the largest shape needs.
const MAX_FILE_BYTES: u64 = 4 << 20;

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
        let shape = Shape::new(hidden as usize, buckets as usize);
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
        Network::new(layers.filter(|_| scale.is_sound()).ok_or(NetworkError::Damaged)?, scale)
    }

    /// The contents of this network's file.
    #[cfg(any(test, feature = "internals"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let (Shape { hidden, buckets }, Scale { even_odds, spread }) = (self.shape(), self.scale());
        let scale = [even_odds, spread].map(|line| line.map(i32::to_le_bytes));
        let weights = super::network::little_endian(&self.layers().to_list());
        let body = [scale.as_flattened().as_flattened(), &weights].concat();
        let header =
            [VERSION, INPUTS as u32, hidden as u32, buckets as u32, crc32fast::hash(&body)];
        [MAGIC, header.map(u32::to_le_bytes).as_flattened(), &body].concat()
    }
}

fn take_words<const N: usize>(bytes: &mut &[u8]) -> Result<[u32; N], NetworkError> {
    let words = bytes.split_off(..4 * N).ok_or(NetworkError::Damaged)?.as_chunks().0;
    Ok(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
}
