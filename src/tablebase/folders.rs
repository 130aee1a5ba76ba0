//! Finding out what a list of folders holds, before any table is opened.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// What loading tablebases found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSummary {
    /// Usable tables of wins, draws and losses (`.rtbw`).
    pub wdl_tables: usize,
    /// Usable tables of distances to a capture or pawn move (`.rtbz`).
    pub dtz_tables: usize,
    /// The most pieces in any usable table.
    pub pieces: u32,
    /// A sentence for each folder or file that was passed over.
    pub problems: Vec<String>,
}

/// Every whole table's length leaves this remainder when divided by 64.
const LENGTH_REMAINDER: u64 = 16;

pub(super) fn survey(folders: &[PathBuf]) -> TableSummary {
    let (mut summary, mut names) = (TableSummary::default(), HashSet::new());
    for folder in folders {
        match fs::read_dir(folder) {
            Err(cause) => {
                summary.problems.push(format!("cannot read {}: {cause}", folder.display()))
            }
            // Of two tables with one name, only the first is ever opened.
            Ok(entries) => entries
                .flatten()
                .filter(|entry| names.insert(entry.file_name()))
                .for_each(|entry| summary.count(&entry.path())),
        }
    }
    summary
}

impl TableSummary {
    fn count(&mut self, path: &Path) {
        let count = match path.extension().and_then(|extension| extension.to_str()) {
            Some("rtbw") => &mut self.wdl_tables,
            Some("rtbz") => &mut self.dtz_tables,
            _ => return,
        };
        match fs::File::open(path).and_then(|file| file.metadata()) {
            Ok(file) if file.len() % 64 == LENGTH_REMAINDER => *count += 1,
            Ok(_) => self.problems.push(format!("{} is cut off", path.display())),
            Err(cause) => self.problems.push(format!("cannot read {}: {cause}", path.display())),
        }
    }
}
