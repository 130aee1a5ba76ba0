//! `learn`: promotion, and going on after a kill.

use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};

use backrank::internals::Network;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{assert_refused, games, output, shards, trainer};

const LEARN: &str = "learn @ --nodes 30 --endings 0 --threads 2 --seed 1 --time 10";
/// So little that self-play stops as soon as it may.
const NO_TIME: &str = "--hours 0.0000001";

/// Starts a run and waits until it says these words.
fn start(options: &str, folder: &Path, words: &str) -> Child {
    let mut process =
        trainer(&format!("{LEARN} {options}"), folder).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
    let has_said = lines.any(|line| line.unwrap().contains(words));
    assert!(has_said, "it never said '{words}'");
    process
}

fn kill(mut process: Child) {
    process.kill().unwrap();
    process.wait().unwrap();
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn journal(folder: &Path) -> Value {
    read_json(&folder.join("journal.json"))
}

fn best(folder: &Path) -> Network {
    Network::load(&folder.join("best.nnue")).unwrap()
}

#[test]
fn a_tiny_first_pool_leaves_the_embedded_network_in_place() {
    let folder = tempdir().unwrap();
    let said = output(&format!("{LEARN} {NO_TIME}"), folder.path());
    let log = fs::read_to_string(folder.path().join("log.txt")).unwrap();
    assert!(
        said.contains(&log) && log.starts_with("generation 1: ") && log.ends_with("not promoted\n"),
        "{log}"
    );
    assert!(best(folder.path()) == *Network::embedded());
}

#[test]
fn the_plain_network_plays_and_the_candidate_is_emphasised_once() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    output(&format!("{LEARN} {NO_TIME} --rate 0"), folder);
    output("emphasise @/undone.nnue --undo", folder);
    let name = |file: &str| Network::load(&folder.join(file)).unwrap().name();
    assert_eq!(name("plain.nnue"), name("undone.nnue"));
    assert_ne!(name("plain.nnue"), name("best.nnue"));
    assert_eq!(name("networks/1.nnue"), name("best.nnue"));

    let files = fs::read_dir(folder.join("shards")).unwrap().map(|entry| entry.unwrap().path());
    let players: HashSet<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
        .map(|path| read_json(&path)["network"].clone())
        .collect();
    assert_eq!(players, HashSet::from([json!(name("plain.nnue"))]));
}

#[test]
fn other_folders_join_the_pool_and_a_missing_one_is_refused_at_once() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    assert_refused(&format!("{LEARN} --pool @/elsewhere"), folder, "elsewhere");
    output("datagen --data @/elsewhere --nodes 30 --positions 2000", folder);
    output(&format!("{LEARN} {NO_TIME} --pool @/elsewhere"), folder);
    let stored = ["shards", "elsewhere"].map(|name| shards(&folder.join(name)).concat().len());
    assert_eq!(journal(folder)["finished"][0]["positions"], stored[0] + stored[1]);
}

#[test]
fn a_folder_takes_one_run_at_a_time() {
    let folder = tempdir().unwrap();
    let first = start("--minutes 60", folder.path(), "self-play");
    assert_refused(LEARN, folder.path(), "another `learn` is running");
    kill(first);
}

#[test]
fn kills_damage_nothing_and_no_game_is_stored_twice() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for words in ["self-play", "fitting", "validation loss", "fitting", "self-play"] {
        kill(start("--minutes 0.004", folder, words));
    }
    output(&format!("{LEARN} {NO_TIME}"), folder);
    let generations = journal(folder)["finished"].as_array().unwrap().len();
    assert!(generations >= 2);
    assert_eq!(fs::read_to_string(folder.join("log.txt")).unwrap().lines().count(), generations);
    output("inspect --data @/shards --network @/best.nnue", folder);
    let (shards, mut seen) = (shards(&folder.join("shards")), HashSet::new());
    assert!(shards.iter().flat_map(|shard| games(shard)).all(|game| seen.insert(game)));
}

#[test]
fn a_match_goes_on_from_its_stored_pairs_and_its_winner_is_promoted() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    kill(start("--minutes 60", folder, "self-play"));
    // The embedded network, 29 pairs into a match against a weak one.
    for extension in ["nnue", "checkpoint"] {
        let file = |number| folder.join(format!("networks/{number}.{extension}"));
        fs::copy(file(0), file(1)).unwrap();
    }
    fs::copy("../tests/released/5bf4577/tiny.nnue", folder.join("networks/0.nnue")).unwrap();
    let (mut state, name) = (journal(folder), Network::embedded().name());
    state["phase"] = json!({ "matching": {
        "network": name, "positions": 1, "validation_loss": 0.1, "loss_before": 0.2,
        "pairs": [0, 0, 0, 0, 29], "is_promoted": false
    }});
    fs::write(folder.join("journal.json"), state.to_string()).unwrap();

    kill(start("--minutes 60", folder, "generation 2: self-play"));
    let log = fs::read_to_string(folder.join("log.txt")).unwrap();
    assert!(log.ends_with("60 games), promoted\n"), "{log}");
    assert_eq!(best(folder).name(), name);
}
