//! Reading perft suites: rows of `FEN ;D1 20 ;D2 400`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use backrank::Position;

use super::text_file::{self, Limit};

/// Deeper counts would never finish.
pub const MAX_DEPTH: u32 = 64;
const LIMIT: Limit = Limit { megabytes: 16, lines: 200_000 };

/// One expected count.
pub struct Count {
    pub line: usize,
    pub position: Position,
    pub depth: u32,
    pub leaves: u64,
}

pub fn read(path: &Path) -> Result<Vec<Count>> {
    let mut counts = Vec::new();
    text_file::for_each_row(path, LIMIT, |row, line| {
        parse_row(row, line).map(|row| counts.extend(row))
    })?;
    Ok(counts)
}

fn parse_row(row: &str, line: usize) -> Result<Vec<Count>> {
    let (fen, rest) = row.split_once(';').unwrap_or((row, ""));
    let position = Position::from_fen(fen)?;
    let fields = rest.split(';').map(str::trim).filter(|field| !field.is_empty());
    let counts = fields.map(|field| {
        let (depth, leaves) = parse_count(field)
            .with_context(|| format!("'{field}' is not a depth and a count, like 'D2 400'"))?;
        ensure!(depth <= MAX_DEPTH, "depth {depth} is beyond the limit of {MAX_DEPTH}");
        Ok(Count { line, position, depth, leaves })
    });
    let counts: Vec<Count> = counts.collect::<Result<_>>()?;
    ensure!(!counts.is_empty(), "no count follows the FEN; write them like ';D1 20 ;D2 400'");
    Ok(counts)
}

fn parse_count(field: &str) -> Option<(u32, u64)> {
    let (depth, leaves) = field.strip_prefix(['D', 'd'])?.trim().split_once(char::is_whitespace)?;
    Some((depth.parse().ok()?, leaves.trim().parse().ok()?))
}
