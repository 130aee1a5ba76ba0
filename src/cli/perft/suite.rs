//! Reading perft suites: rows of `FEN ;D1 20 ;D2 400`, or of `FEN,20,400`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::MAX_DEPTH;
use super::line::Start;
use crate::cli::text_file::{self, Limit};

const LIMIT: Limit = Limit { megabytes: 16, lines: 200_000 };

/// One expected count.
pub struct Count {
    pub line: usize,
    pub start: Start,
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

/// The positions of one of our own suites.
pub fn starts(suite: &str) -> Result<Vec<Start>> {
    let rows = suite.lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| Ok(parse_row(row, 0)?[0].start)).collect()
}

fn parse_row(row: &str, line: usize) -> Result<Vec<Count>> {
    let mut fields =
        text_file::split_unquoted(row, &[';', ',']).map(|field| field.trim().trim_matches('"'));
    let (fen, first) = split_fen(fields.next().unwrap_or_default());
    let start = fen.parse()?;
    let (mut counts, mut has_named_depth) = (Vec::new(), false);
    // A bare count has the depth of its column, so an empty column still counts.
    for (field, column) in [first].into_iter().chain(fields).zip(0..) {
        if field.is_empty() || is_remark(field) {
            continue;
        }
        // Beside named depths, a bare number may be the rest of `D3 8,902`.
        has_named_depth |= parse_count(field).is_some();
        let bare = field.parse().ok().filter(|_| !has_named_depth);
        let (depth, leaves) = parse_count(field)
            .or(bare.map(|leaves| (column, leaves)))
            .with_context(|| format!("'{field}' is not a depth and a count, like 'D2 400'"))?;
        ensure!(depth <= MAX_DEPTH, "depth {depth} is beyond the limit of {MAX_DEPTH}");
        counts.push(Count { line, start, depth, leaves });
    }
    ensure!(!counts.is_empty(), "no count follows the FEN; write them like ';D1 20 ;D2 400'");
    Ok(counts)
}

/// In EPD, the first operation follows the position without a semicolon.
fn split_fen(text: &str) -> (&str, &str) {
    const BOARD_AND_TURN: usize = 2;
    let mut starts = text.match_indices(char::is_whitespace).map(|(at, blank)| at + blank.len());
    let is_operation = |&at: &usize| {
        // `d6` may be an en passant square, but not once the FEN has its four fields.
        let (words, rest) = (text[..at].split_whitespace().count(), &text[at..]);
        words >= 4 && rest.starts_with(char::is_alphabetic)
            || words >= BOARD_AND_TURN && rest.starts_with('D') && parse_count(rest).is_some()
    };
    starts.find(is_operation).map_or((text, ""), |at| text.split_at(at))
}

/// EPD's operations for a name and for comments.
fn is_remark(field: &str) -> bool {
    let opcode = field.split([' ', '\t', '"']).next().unwrap_or_default();
    matches!(opcode.as_bytes(), b"id" | [b'c', b'0'..=b'9'])
}

fn parse_count(field: &str) -> Option<(u32, u64)> {
    let (depth, leaves) = field.strip_prefix(['D', 'd'])?.trim().split_once(char::is_whitespace)?;
    Some((depth.parse().ok()?, leaves.trim().parse().ok()?))
}
