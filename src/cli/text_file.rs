//! Reading the rows of a text file as people save it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// Parses each row that holds more than blanks and a `#` comment. `parse` gets its line number.
pub fn parse_rows<T>(path: &Path, parse: impl Fn(&str, usize) -> Result<T>) -> Result<Vec<T>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n");
    let rows = text.split(['\n', '\r']).map(|row| row.split('#').next().unwrap_or_default().trim());
    rows.zip(1..)
        .filter(|(row, _)| !row.is_empty())
        .map(|(row, line)| {
            parse(row, line).with_context(|| format!("{}, line {line}", path.display()))
        })
        .collect()
}
