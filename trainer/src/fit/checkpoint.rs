//! A model's file. `docs/training.md` gives its layout.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use backrank::NetworkError;
use backrank::internals::{ACTIVITY_ROWS, FIRST_WITH_TABLES, Layers, Matrix, Scale, Shape};
use serde::Deserialize;

use super::factors::Factors;
use super::model::Model;
use crate::util;

pub const EXTENSION: &str = "checkpoint";
/// What versions 1 and 2 end in.
pub const JSON_EXTENSION: &str = "json";
const MAGIC: &[u8; 4] = b"BRCK";
const FIRST_BINARY: u32 = 3;
const VERSION: u32 = ACTIVITY_ROWS.len() as u32;
const JSON_FORMAT: &str = "backrank-checkpoint";

#[derive(Deserialize)]
struct JsonCheckpoint {
    format: String,
    version: u32,
    hidden: usize,
    buckets: usize,
    weights: Vec<f32>,
}

pub fn save(model: &Model, path: &Path) -> Result<()> {
    let Shape { hidden, buckets, zones, situations } = model.shape();
    let Scale { even_odds, spread } = model.scale;
    let header = [hidden as u32, buckets as u32]
        .into_iter()
        .chain(bytemuck::cast::<_, [u32; 4]>([even_odds, spread]))
        .chain([zones as u32, situations as u32]);
    let weights =
        model.shared.iter().flat_map(Matrix::rows).flatten().copied().chain(model.layers.to_list());
    let body: Vec<u8> =
        header.chain(weights.map(f32::to_bits)).flat_map(u32::to_le_bytes).collect();
    let front = [*MAGIC, VERSION.to_le_bytes(), crc32fast::hash(&body).to_le_bytes()];
    util::write_whole(path, &[front.as_flattened(), &body].concat())
}

pub fn load(path: &Path) -> Result<Model> {
    let read = || {
        let bytes = fs::read(path)?;
        bytes.strip_prefix(MAGIC).map_or_else(|| from_json(&bytes), from_binary)
    };
    read().with_context(|| format!("cannot use the checkpoint {}", path.display()))
}

fn from_binary(bytes: &[u8]) -> Result<Model> {
    const DAMAGED: &str = "it is cut off or damaged";
    let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let [version, checksum, hidden, buckets, a, b, c, d, ref rest @ ..] = words[..] else {
        bail!(DAMAGED)
    };
    ensure!((FIRST_BINARY..=VERSION).contains(&version), "it has unknown version {version}");
    ensure!(crc32fast::hash(&bytes[size_of::<[u32; 2]>()..]) == checksum, DAMAGED);
    let (&[zones, situations], weights) = if version >= FIRST_WITH_TABLES {
        rest.split_first_chunk().context(DAMAGED)?
    } else {
        (&[1, 1], rest)
    };
    let sizes = [hidden, buckets, zones, situations].map(|size| size as usize);
    let shape = Shape::new(sizes).ok_or(NetworkError::Shape)?;
    let ([even_odds, spread], mut weights) =
        (bytemuck::cast([a, b, c, d]), bytemuck::cast_slice(weights));
    let [pieces, activity] = Factors::of(shape)
        .map(Factors::size)
        .map(|(rows, width)| Matrix::take_from(&mut weights, rows, width).context(DAMAGED));
    let shared = [pieces?, activity?];
    let layers =
        Layers::from_list(shape, weights, ACTIVITY_ROWS[version as usize - 1]).context(DAMAGED)?;
    Ok(Model { layers, shared, scale: Scale { even_odds, spread } })
}

fn from_json(bytes: &[u8]) -> Result<Model> {
    const FOREIGN: &str = "it is not a checkpoint";
    let JsonCheckpoint { format, version, hidden, buckets, weights } =
        serde_json::from_slice(bytes).context(FOREIGN)?;
    ensure!(format == JSON_FORMAT, FOREIGN);
    ensure!((1..=2).contains(&version), "it has unknown version {version}");
    let shape = Shape::new([hidden, buckets, 1, 1]).ok_or(NetworkError::Shape)?;
    let layers = Layers::from_list(shape, &weights, ACTIVITY_ROWS[version as usize - 1]);
    Ok(Model::new(layers.context("its weights do not fit its shape")?, Scale::USUAL))
}
