//! Databases that the release wrote, at version 1.

use std::fs;
use std::path::{Path, PathBuf};

use pretty_assertions::assert_eq;
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Server, column, command};

const RELEASED: &str = "tests/released/5bf4577";

/// A folder with the released database, after some SQL.
fn released(changes: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("play.sqlite");
    fs::copy(Path::new(RELEASED).join("play.sqlite"), &file).unwrap();
    Connection::open(&file).unwrap().execute_batch(changes).unwrap();
    (folder, file)
}

fn released_answers() -> serde_json::Map<String, Value> {
    serde_json::from_slice(&fs::read(Path::new(RELEASED).join("answers.json")).unwrap()).unwrap()
}

fn names_in(folder: &TempDir) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
    let mut names: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_released_database_opens_whole_and_its_game_goes_on() {
    let (folder, file) = released("");
    let old = fs::read(file).unwrap();
    let (mut server, answers) = (Server::start_in(folder), released_answers());
    assert_eq!(answers.len(), 5);
    for (route, then) in &answers {
        assert_keeps(&server.get(route).ok(), then);
    }
    assert_eq!(server.play(answers["/api/games/3"].clone(), "e5")["ply"], 2);
    server.kill_and_restart();
    assert_eq!(names_in(&server.folder), ["play.sqlite", "play.v1.sqlite"]);
    assert!(fs::read(server.folder.path().join("play.v1.sqlite")).unwrap() == old);
}

#[test]
fn a_kill_in_mid_migration_leaves_the_old_database() {
    const COPIES: u64 = 20_000;
    let (folder, file) = released(&format!(
        "WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter LIMIT {COPIES})
         INSERT INTO games (position, level, color, profile_id, moves, winner)
         SELECT position, level, color, profile_id, moves, winner FROM games, counter WHERE id = 1"
    ));
    let old = fs::read(&file).unwrap();
    let mut process = command(folder.path(), 0).spawn().unwrap();
    // So many games overflow SQLite's cache, and the file grows long before the commit.
    while fs::metadata(&file).unwrap().len() == old.len() as u64 {
        assert!(process.try_wait().unwrap().is_none());
    }
    process.kill().unwrap();
    process.wait().unwrap();
    assert_eq!(names_in(&folder), ["play.sqlite", "play.sqlite-journal", "play.v1.sqlite"]);

    let (server, answers) = (Server::start_in(folder), released_answers());
    for route in ["/api/games/1", "/api/games/2", "/api/games/3"] {
        assert_keeps(&server.get(route).ok(), &answers[route]);
    }
    let board = server.leaderboard();
    assert_eq!(column(&board["profiles"], "points"), json!([30 * (COPIES + 1), 0]));
    assert_eq!(board["signedIn"], "Spieler ß");
    assert_eq!(names_in(&server.folder), ["play.sqlite", "play.v1.sqlite"]);
    assert!(fs::read(server.folder.path().join("play.v1.sqlite")).unwrap() == old);
}

#[test]
fn twins_draws_and_damaged_games_come_through_and_no_copy_is_overwritten() {
    let (folder, _) = released(
        "INSERT INTO profiles VALUES (3, 'SPIELER SS', 'spieler ss', 0);
         INSERT INTO games (id, position, moves) VALUES
             (4, 518, 'g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8'), (5, 518, 'e2e5')",
    );
    fs::write(folder.path().join("play.v1.sqlite"), "another").unwrap();
    let server = Server::start_in(folder);
    assert_eq!(names_in(&server.folder), ["play.sqlite", "play.v1-2.sqlite", "play.v1.sqlite"]);
    for name in ["SPIELER SS", "Spieler ß"] {
        assert_eq!(server.sign_in(name).ok()["signedIn"], name);
    }
    server.get("/api/games/5").assert_refused(500, "game 5 is damaged");
    let query = "SELECT group_concat(coalesce(ending, moves), ' ') FROM games";
    let endings: String = server.database().query_row(query, [], |row| row.get(0)).unwrap();
    assert_eq!(endings, "checkmate resignation e2e4 repetition e2e5");
}

/// Later releases may add fields, and `daily` depends on the day.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value) {
    match then {
        Value::Object(fields) => fields
            .iter()
            .filter(|(name, _)| *name != "daily")
            .for_each(|(name, then)| assert_keeps(&now[name], then)),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()));
            items.iter().enumerate().for_each(|(index, then)| assert_keeps(&now[index], then));
        }
        _ => assert_eq!(now, then),
    }
}
