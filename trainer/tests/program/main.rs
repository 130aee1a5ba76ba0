//! The real trainer, from self-play to a promoted network.

mod commands;
mod learn;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The trainer with these arguments, in which `@` stands for the folder.
fn trainer(line: &str, folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
    command.args(line.split(' ').map(|word| word.replace('@', folder.to_str().unwrap())));
    command
}

/// What a command prints, which must succeed without a complaint.
#[track_caller]
fn output(line: &str, folder: &Path) -> String {
    let ended = trainer(line, folder).output().unwrap();
    let errors = String::from_utf8_lossy(&ended.stderr);
    assert!(ended.status.success() && errors.is_empty(), "{line}: {errors}");
    String::from_utf8(ended.stdout).unwrap()
}

#[track_caller]
fn assert_refused(line: &str, folder: &Path, cause: &str) {
    let ended = trainer(line, folder).output().unwrap();
    let errors = String::from_utf8_lossy(&ended.stderr);
    assert!(!ended.status.success() && errors.contains(cause), "{line}: {errors}");
}

type Record = [u8; 32];

/// The records of each shard in a folder, in the order of their names.
fn shards(folder: &Path) -> Vec<Vec<Record>> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension() == Some("bin".as_ref()));
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap().as_chunks().0.to_vec()).collect()
}

/// A record's last byte has bit 0 set at the end of a game, and bit 1 too if it belongs to none.
fn games(records: &[Record]) -> impl Iterator<Item = &[Record]> {
    records.split_inclusive(|record| record[31] & 1 != 0)
}
