//! The file that holds a network.
//!
//! It is `BRNN`; five little-endian `u32`s (version, piece inputs, hidden size, output buckets and
//! the CRC-32 of the rest); then the weights, in the order of [`Shape::parts`], as little-endian `i16`s.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::features::INPUTS;
use super::network::{Network, NetworkError, Shape};

const MAGIC: &[u8; 4] = b"BRNN";
const VERSION: u32 = 2;
/// More than the largest shape needs.
const MAX_FILE_BYTES: u64 = 4 << 20;

impl Network {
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
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        if inputs as usize != INPUTS {
            return Err(NetworkError::Shape);
        }
        let shape = Shape::new(hidden as usize, buckets as usize)?;
        if crc32fast::hash(body) != checksum {
            return Err(NetworkError::Damaged);
        }
        let mut weights: Vec<i16> =
            body.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        if version == 1 {
            shape.add_silent_activity(&mut weights);
        }
        Network::new(shape, &weights)
    }

    /// The contents of this network's file.
    #[cfg(any(test, feature = "internals"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let (Shape { hidden, buckets }, body) =
            (self.shape(), super::network::little_endian(&self.weights()));
        let header =
            [VERSION, INPUTS as u32, hidden as u32, buckets as u32, crc32fast::hash(&body)];
        [MAGIC, header.map(u32::to_le_bytes).as_flattened(), &body].concat()
    }
}
