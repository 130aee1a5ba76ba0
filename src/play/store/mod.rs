//! The database. Every change has reached the disk by the time its method returns.

mod migration;
mod queries;
mod rows;

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Result, anyhow};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use rows::first;

const FILE_NAME: &str = "play.sqlite";
const SCHEMA: &str = include_str!("schema.sql");
const SCHEMA_VERSION: i32 = 2;
/// Tells our files from other programs' databases.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"B960");

pub struct Database {
    connection: Connection,
}

/// Why a file cannot serve as the database.
#[derive(Debug, thiserror::Error)]
enum Unusable {
    #[error(
        "was written by a newer backrank (schema version {0}; this one knows {SCHEMA_VERSION}) \
         and is left untouched. Upgrade backrank"
    )]
    Newer(i32),
    #[error("is damaged ({0}) and is left untouched. Restore a backup, move the file away")]
    Damaged(String),
    #[error("is not a backrank database and is left untouched. Move the file away")]
    Foreign,
    #[error("is locked. Close the program that has it open")]
    Locked,
    #[error("cannot be written ({0}). Check the permissions and the free space")]
    Unwritable(String),
}

impl From<rusqlite::Error> for Unusable {
    fn from(error: rusqlite::Error) -> Unusable {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(DatabaseBusy) => Unusable::Locked,
            Some(CannotOpen | DiskFull | PermissionDenied | ReadOnly | SystemIoFailure) => {
                Unusable::Unwritable(error.to_string())
            }
            _ => Unusable::Damaged(error.to_string()),
        }
    }
}

impl From<io::Error> for Unusable {
    fn from(error: io::Error) -> Unusable {
        Unusable::Unwritable(error.to_string())
    }
}

impl Database {
    /// Opens the folder's database, creating both if need be.
    pub fn open(folder: &Path) -> Result<Database> {
        let advice = "choose another folder with --data-dir";
        fs::create_dir_all(folder).map_err(|error| {
            anyhow!("cannot create the folder {} ({error}): {advice}", folder.display())
        })?;
        let path = folder.join(FILE_NAME);
        Database::open_file(folder, &path)
            .map_err(|cause| anyhow!("{} {cause}, or {advice}", path.display()))
    }

    fn open_file(folder: &Path, path: &Path) -> Result<Database, Unusable> {
        let mut connection = Connection::open(path)?;
        // On macOS, only `fullfsync` makes a write reach the disk itself.
        let settings =
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON";
        connection.execute_batch(settings)?;
        // On Unix, closing any handle of a file drops its locks, so this outlives the transaction.
        let file = File::open(path)?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let is_new = transaction.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], first)?;
        let version = transaction.pragma_query_value(None, "user_version", first)?;
        if is_new && version == 0 {
            transaction.execute_batch(SCHEMA)?;
        } else {
            inspect(&transaction, version)?;
            if version < SCHEMA_VERSION {
                migration::keep_copy(&file, folder)?;
                migration::migrate(&transaction)?;
            }
            // This fails if a table is missing.
            transaction.prepare("SELECT 1 FROM games, profiles, tallies, reviews")?;
        }
        // Even a write that is taken back shows now, not at the first move, whether we may write.
        stamp(&transaction)?;
        if version < SCHEMA_VERSION { transaction.commit() } else { transaction.rollback() }?;
        Ok(Database { connection })
    }
}

fn stamp(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", SCHEMA_VERSION)
}

fn inspect(connection: &Connection, version: i32) -> Result<(), Unusable> {
    if connection.pragma_query_value(None, "application_id", first::<i32>)? != APPLICATION_ID {
        return Err(Unusable::Foreign);
    }
    if version > SCHEMA_VERSION {
        return Err(Unusable::Newer(version));
    }
    let finding: String = connection.pragma_query_value(None, "integrity_check", first)?;
    if finding != "ok" {
        return Err(Unusable::Damaged(finding.replace('\n', " ")));
    }
    Ok(())
}
