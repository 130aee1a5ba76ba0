//! Bringing a database of version 1 up to date.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use backrank::BackRank;
use backrank::club::SavedGame;
use rusqlite::{Connection, Error, Result, Row};

use super::SCHEMA;
use super::rows::write_game;

const SET_ASIDE: &str = "
    DROP INDEX one_signed_in;
    DROP INDEX wins;
    ALTER TABLE games RENAME TO old_games;
    ALTER TABLE profiles RENAME TO old_profiles";

/// Version 1 kept only the time of the deal, so that stands in for the first and the last move.
const OLD_GAMES: &str = "
    SELECT id, position, level, color, profile_id, moves, winner,
        unixepoch(started_at) * 1000 AS dealt_at, date(started_at, 'localtime') AS day
    FROM old_games";

/// Copies the file to `play.v1.sqlite`, or to the next free name if another file has that one.
pub fn keep_copy(mut database: &File, folder: &Path) -> io::Result<()> {
    let mut bytes = Vec::new();
    database.read_to_end(&mut bytes)?;
    for number in 1.. {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("play.v1{suffix}.sqlite"));
        if !path.exists() {
            // Only a whole copy ever has the name.
            let unfinished = folder.join("play.v1.partial");
            let mut copy = File::create(&unfinished)?;
            copy.write_all(&bytes)?;
            copy.sync_all()?;
            return fs::rename(unfinished, path);
        } else if fs::read(path)? == bytes {
            break;
        }
    }
    Ok(())
}

/// Runs within the caller's transaction.
pub fn migrate(connection: &Connection) -> Result<()> {
    connection.execute_batch(SET_ASIDE)?;
    connection.execute_batch(SCHEMA)?;
    connection.execute("INSERT INTO profiles SELECT id, name, signed_in FROM old_profiles", [])?;
    for game in connection.prepare(OLD_GAMES)?.query_map([], read)? {
        write_game(connection, &game?.completed())?;
    }
    connection.execute_batch("DROP TABLE old_games; DROP TABLE old_profiles")
}

fn read(row: &Row) -> Result<SavedGame> {
    let number = row.get("position")?;
    let back_rank = BackRank::from_number(number)
        .map_err(|_| Error::IntegralValueOutOfRange(1, number.into()))?;
    let winner: Option<String> = row.get("winner")?;
    Ok(SavedGame {
        id: row.get("id")?,
        dealt_at: row.get("dealt_at")?,
        played_at: row.get("dealt_at")?,
        day: row.get("day")?,
        start_fen: back_rank.position().fen(),
        level: row.get("level")?,
        color: row.get("color")?,
        profile_id: row.get("profile_id")?,
        moves: row.get("moves")?,
        // A winner without a mate meant a resignation. `completed` finds the mates.
        ending: winner.as_ref().map(|_| "resignation".into()),
        winner,
        ..SavedGame::default()
    })
}
