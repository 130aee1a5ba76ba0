//! Surviving a kill, and refusing to start on a port, folder or file that will not do.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::channel;
use std::thread;

use pretty_assertions::assert_eq;
use serde_json::json;
use tempfile::TempDir;

use crate::server::{Server, command};

#[track_caller]
fn assert_will_not_start(folder: &Path, port: u16, phrases: &[&str]) {
    let mut process = command(folder, port).stderr(Stdio::piped()).spawn().unwrap();
    if process.stdout.as_mut().unwrap().read(&mut [0]).unwrap() > 0 {
        process.kill().unwrap();
    }
    let output = process.wait_with_output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
}

#[track_caller]
fn assert_spoilt_file_is_left_alone(spoil: impl FnOnce(&Server), cause: &str) {
    let mut server = Server::start();
    server.win("easy", "white");
    server.kill();
    spoil(&server);
    let before = fs::read(server.file()).unwrap();
    assert_will_not_start(server.folder.path(), 0, &["play.sqlite", cause, "left untouched"]);
    assert!(fs::read(server.file()).unwrap() == before);
    assert_eq!(fs::read_dir(&server.folder).unwrap().count(), 1);
}

#[test]
fn games_points_and_the_sign_in_survive_a_kill() {
    let mut server = Server::start();
    server.sign_in("Player 1").ok();
    let games = [
        server.win("normal", "black"),
        server.play(server.classical_game(), "e4 e5"),
        server.resign(&server.classical_game(), "black").ok(),
    ];
    let leaderboard = server.leaderboard();
    assert_eq!(leaderboard["profiles"][0]["points"], 30);
    server.kill_and_restart();
    assert_eq!(games.each_ref().map(|game| server.reload(game)), games);
    assert_eq!(server.leaderboard(), leaderboard);
}

#[test]
fn a_kill_amid_writes_loses_nothing_that_was_acknowledged() {
    let mut server = Server::start();
    for round in 1..=5 {
        let (client, (sender, acknowledged)) = (server.client.clone(), channel());
        let writer = thread::spawn(move || {
            while let Ok(answer) = client.try_post("/api/games", &json!({ "position": round })) {
                sender.send(answer.ok()).unwrap();
            }
        });
        let mut games: Vec<_> = acknowledged.iter().take(round).collect();
        server.kill();
        writer.join().unwrap();
        games.extend(acknowledged);
        server.kill_and_restart();
        assert_eq!(games.iter().map(|game| server.reload(game)).collect::<Vec<_>>(), games);
    }
}

#[test]
fn a_newer_or_foreign_database_is_left_untouched() {
    for (change, cause) in [
        ("PRAGMA user_version = 3", "newer backrank (schema version 3"),
        ("PRAGMA application_id = 0", "not a backrank database"),
        ("DROP TABLE games", "damaged"),
    ] {
        let spoil = |server: &Server| server.database().execute_batch(change).unwrap();
        assert_spoilt_file_is_left_alone(spoil, cause);
    }
}

#[test]
fn a_damaged_file_is_left_untouched() {
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| *bytes = b"This is a shopping list, not a database.".to_vec(),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes[8192..].fill(0xff),
    ];
    for damage in damages {
        let spoil = |server: &Server| {
            let mut bytes = fs::read(server.file()).unwrap();
            damage(&mut bytes);
            fs::write(server.file(), bytes).unwrap();
        };
        assert_spoilt_file_is_left_alone(spoil, "damaged");
    }
}

#[test]
fn one_damaged_game_does_not_hide_the_others() {
    let server = Server::start();
    let [_, sound] = ["e4", "d4"].map(|text| server.play(server.classical_game(), text));
    server.database().execute_batch("UPDATE games SET moves = 'e2e5' WHERE id = 1").unwrap();
    server.get("/api/games/1").assert_refused(500, "game 1 is damaged");
    assert_eq!(server.get("/api/games").ok()[0]["id"], sound["id"]);
}

#[test]
fn a_busy_port_gets_advice() {
    let server = Server::start();
    assert_will_not_start(server.folder.path(), server.port, &["in use", "--port"]);
}

/// Permissions would not stop root, so a file and a folder stand in each other's way.
#[test]
fn an_unwritable_folder_gets_advice() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, "").unwrap();
    assert_will_not_start(&file.join("data"), 0, &["cannot create the folder", "--data-dir"]);
    fs::create_dir(folder.path().join("play.sqlite")).unwrap();
    assert_will_not_start(folder.path(), 0, &["cannot be written", "--data-dir"]);
}
