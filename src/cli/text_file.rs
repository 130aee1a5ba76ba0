//! Reading the rows of a text file as people save it, without holding the file in memory.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_LINE_BYTES: usize = 1 << 16;

/// How large a file may be.
#[derive(Clone, Copy)]
pub struct Limit {
    pub megabytes: u64,
    pub lines: usize,
}

/// Hands `take` each row that holds more than blanks and a `#` comment, with its line number.
pub fn for_each_row(
    path: &Path,
    limit: Limit,
    mut take: impl FnMut(&str, usize) -> Result<()>,
) -> Result<()> {
    let (name, Limit { megabytes, lines }) = (path.display(), limit);
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    let (mut reader, mut bytes) = (BufReader::new(text.take((megabytes << 20) + 1)), Vec::new());
    for line in 1.. {
        if !read_line(&mut reader, &mut bytes).with_context(|| format!("cannot read {name}"))? {
            break;
        }
        ensure!(reader.get_ref().limit() > 0, "{name} is larger than the limit of {megabytes} MB");
        ensure!(line <= lines, "{name} is longer than the limit of {lines} lines");
        ensure!(
            bytes.len() <= MAX_LINE_BYTES,
            "{name}: line {line} is longer than the limit of {MAX_LINE_BYTES} bytes"
        );
        let text = String::from_utf8_lossy(&bytes);
        let row = split_unquoted(&text, &['#']).next().unwrap_or_default().trim();
        if !row.is_empty() {
            take(row, line).with_context(|| format!("{name}, line {line}"))?;
        }
    }
    Ok(())
}

/// The parts between those separators that stand outside double quotes.
pub fn split_unquoted<'a>(text: &'a str, separators: &'a [char]) -> impl Iterator<Item = &'a str> {
    let mut is_quoted = false;
    text.split(move |symbol| {
        is_quoted ^= symbol == '"';
        !is_quoted && separators.contains(&symbol)
    })
}

/// Reads up to LF, CR or both, or a little beyond the limit. Returns whether there was a line.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> std::io::Result<bool> {
    line.clear();
    while line.len() <= MAX_LINE_BYTES {
        let buffer = reader.fill_buf()?;
        let Some(part) = buffer.split_inclusive(|byte| b"\r\n".contains(byte)).next() else {
            break;
        };
        let length = part.len();
        line.extend(part);
        reader.consume(length);
        if line.ends_with(b"\n") || line.ends_with(b"\r") && !reader.fill_buf()?.starts_with(b"\n")
        {
            break;
        }
    }
    Ok(!line.is_empty())
}
