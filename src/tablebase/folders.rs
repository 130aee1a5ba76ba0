//! Finding out what a list of folders holds, before any table is opened.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{MAX_PIECES, TableSummary};

/// A table is blocks of this size, and then a checksum.
const BLOCK_BYTES: u64 = 64;
const CHECKSUM_BYTES: usize = 16;
const WDL_MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];
const DTZ_MAGIC: [u8; 4] = [0xd7, 0x66, 0x0c, 0xa5];
const CUT_OFF: &str = "is cut off";

#[derive(Default)]
pub(super) struct Survey {
    pub summary: TableSummary,
    /// The names of damaged tables whose length is right, which is all that Fathom checks.
    pub to_hide: Vec<OsString>,
}

pub(super) fn survey(folders: &[PathBuf]) -> Survey {
    let (mut survey, mut names) = (Survey::default(), HashSet::new());
    for folder in folders {
        match fs::read_dir(folder) {
            Err(cause) => {
                survey.summary.problems.push(format!("cannot read {}: {cause}", folder.display()))
            }
            // Of two tables with one name, only the first is ever opened.
            Ok(entries) => entries
                .flatten()
                .filter(|entry| names.insert(entry.file_name()))
                .for_each(|entry| survey.count(&entry.path())),
        }
    }
    survey
}

impl Survey {
    fn count(&mut self, path: &Path) {
        let TableSummary { wdl_tables, dtz_tables, problems, .. } = &mut self.summary;
        let (count, magic) = match path.extension().and_then(|extension| extension.to_str()) {
            Some("rtbw") => (wdl_tables, WDL_MAGIC),
            Some("rtbz") => (dtz_tables, DTZ_MAGIC),
            _ => return,
        };
        if !path.file_stem().and_then(|stem| stem.to_str()).is_some_and(is_table_name) {
            return problems
                .push(format!("{} is not named like a table, such as KRPvKR", path.display()));
        }
        match find_fault(path, magic) {
            Ok(None) => *count += 1,
            Ok(Some(fault)) => {
                problems.push(format!("{} {fault}", path.display()));
                self.to_hide.extend(path.file_name().filter(|_| fault != CUT_OFF).map(Into::into));
            }
            Err(cause) => problems.push(format!("cannot read {}: {cause}", path.display())),
        }
    }
}

/// Whether Fathom would look for this name: each side's pieces from the king down, and the larger
/// or else the stronger side first.
fn is_table_name(name: &str) -> bool {
    let strength = |side: &str| {
        let ranks: Vec<usize> = side
            .strip_prefix('K')?
            .chars()
            .map(|role| "QRBNP".find(role))
            .collect::<Option<_>>()?;
        ranks.is_sorted().then_some((ranks.len(), Reverse(ranks)))
    };
    let sides =
        name.split_once('v').and_then(|(first, second)| strength(first).zip(strength(second)));
    sides.is_some_and(|(first, second)| {
        first >= second && (3..=MAX_PIECES as usize).contains(&(first.0 + second.0 + 2))
    })
}

/// Looks at both ends of a table. A download that stopped often leaves the full length, in zeros.
fn find_fault(path: &Path, magic: [u8; 4]) -> io::Result<Option<&'static str>> {
    let (mut file, mut head, mut checksum) = (File::open(path)?, [0; 4], [0; CHECKSUM_BYTES]);
    let length = file.metadata()?.len();
    if length < BLOCK_BYTES || length % BLOCK_BYTES != CHECKSUM_BYTES as u64 {
        return Ok(Some(CUT_OFF));
    }
    file.read_exact(&mut head)?;
    file.seek(SeekFrom::End(-(CHECKSUM_BYTES as i64)))?;
    file.read_exact(&mut checksum)?;
    Ok(if head != magic {
        Some("does not start like a table")
    } else {
        (checksum == [0; _]).then_some("ends in zeros, like a download that stopped")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_fathom_asks_for_are_tables() {
        assert!(
            ["KPvK", "KBNvK", "KQvKR", "KRvKR", "KPPvKQ", "KRPPvKRP"]
                .into_iter()
                .all(is_table_name)
        );
        let strays =
            ["KBNvK (1)", "KvK", "KNBvK", "KvKQ", "KRvKQ", "kqvk", "KQQQQQQvK", "._KQvK", ""];
        assert!(!strays.into_iter().any(is_table_name));
    }
}
