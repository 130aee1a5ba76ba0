//! Listing and setting options.

use pretty_assertions::assert_eq;

use crate::BACK_RANK_MATE;
use crate::client::{Client, assert_error, best_moves, field, last_info, script};

#[test]
fn the_promised_options_are_listed() {
    let greeting = script("uci");
    assert!(greeting[0].starts_with("id name Backrank ") && greeting[1].starts_with("id author "));
    assert_eq!(greeting.last().unwrap(), "uciok");
    for option in [
        "Hash type spin default 16 min 1 max 33554432",
        "Clear Hash type button",
        "Threads type spin default 1 min 1 max 1024",
        "MultiPV type spin default 1 min 1 max 256",
        "Ponder type check default false",
        "Move Overhead type spin default 10 min 0 max 10000",
        "UCI_Chess960 type check default false",
        "UCI_ShowWDL type check default false",
        "Arena Castling type check default false",
        "EvalFile type string default <empty>",
        "SyzygyPath type string default <empty>",
        "SyzygyProbeLimit type spin default 7 min 0 max 7",
        "SyzygyProbeDepth type spin default 1 min 1 max 100",
        "Level type combo default Expert var Easy var Normal var Expert",
        "Skill Level type spin default 20 min 0 max 20",
        "UCI_LimitStrength type check default false",
        "UCI_Elo type spin default 1700 min 400 max 2800",
        "Seed type spin default 0 min 0 max 2147483647",
    ] {
        assert!(greeting.contains(&format!("option name {option}")), "{option}");
    }
}

#[test]
fn a_bad_setting_is_explained_and_play_goes_on() {
    let mut engine = Client::start();
    for (setting, cause) in [
        ("Hash value lots", "Hash must be a whole number from 1 to 33554432, not 'lots'"),
        ("Hash value 33554432", "cannot allocate"),
        ("Threads value 0", "from 1 to 1024"),
        ("Ponder value maybe", "true or false"),
        ("Level value Hard", "Easy, Normal, Expert"),
        ("Nonsense value 1", "no option is named 'Nonsense'"),
        ("EvalFile value Cargo.toml", "not a backrank network"),
        ("EvalFile value no such  file", "no such  file"),
    ] {
        assert_error(&engine.tell(format!("setoption name {setting}")), cause);
        assert_eq!(best_moves(&engine.go(BACK_RANK_MATE, "depth 3")), ["c1c8"]);
    }
}

#[test]
fn castling_is_written_as_the_options_say() {
    let mut engine = Client::start();
    let mut castle = |setting: &str, fen: &str| {
        engine.send(format!("setoption name {setting}"));
        best_moves(&engine.go(&format!("fen {fen}"), "depth 1 searchmoves O-O")).remove(0)
    };
    let classical = "4k3/8/8/8/8/8/8/4K2R w K";
    assert_eq!(castle("UCI_Chess960 value false", classical), "e1g1");
    assert_eq!(castle("UCI_Chess960 value false", "4k3/8/8/8/8/8/8/1K5R w K"), "b1h1");
    assert_eq!(castle("UCI_Chess960 value true", classical), "e1h1");
    assert_eq!(castle("Arena Castling value true", classical), "O-O");
    assert_eq!(castle("UCI_Chess960 value false", classical), "e1g1");
}

#[test]
fn a_network_file_of_version_1_loads_and_outlasts_a_wrong_one() {
    // 32 neurons and one bucket, all zero but for an output bias of one half.
    let mut body = vec![0; 2 * (768 * 32 + 32 + 64)];
    body.extend(16_320_i16.to_le_bytes());
    let header = [1, 768, 32, 1, crc32fast::hash(&body)].map(u32::to_le_bytes);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my net.nnue");
    std::fs::write(&path, [b"BRNN", header.as_flattened(), &body].concat()).unwrap();

    let mut engine = Client::start();
    let mut evaluate =
        |file: &str| engine.tell(format!("setoption name EvalFile value {file}\neval")).pop();
    let (embedded, loaded) = (evaluate("<empty>"), evaluate(&format!("\"{}\"", path.display())));
    assert_ne!(embedded, loaded);
    assert_eq!(evaluate("Cargo.toml"), loaded);
    assert_eq!(evaluate(""), embedded);
}

/// A short game against itself, with the nodes that each move took.
fn play(settings: &[&str]) -> Vec<String> {
    let mut engine = Client::start();
    for setting in settings.iter().chain(&["Seed value 7"]) {
        assert_eq!(engine.tell(format!("setoption name {setting}")), [""; 0]);
    }
    let (mut position, mut record) = (String::from("frc 300 moves"), Vec::new());
    for _ in 0..10 {
        let lines = engine.go(&position, "nodes 9000");
        if best_moves(&lines) == ["0000"] {
            break;
        }
        position += &format!(" {}", best_moves(&lines)[0]);
        record.push(field(last_info(&lines), "nodes", 1));
        assert_eq!(best_moves(&lines), [field(last_info(&lines), "pv", 1)]);
    }
    record.push(position);
    record
}

#[test]
fn skill_levels_2_9_and_20_play_exactly_as_the_named_levels() {
    let levels =
        ["Level value Easy", "Level value normal", "Level value Expert"].map(|s| play(&[s]));
    let skills =
        ["Skill Level value 2", "Skill Level value 9", "Skill Level value 20"].map(|s| play(&[s]));
    assert_eq!(levels, skills);
    assert!(levels[0] != levels[1] && levels[1] != levels[2]);
}

#[test]
fn the_weakest_setting_in_force_wins_in_any_order() {
    let mut settings = ["UCI_Elo value 800", "Level value Normal", "UCI_LimitStrength value true"];
    assert_eq!(play(&settings[..2]), play(&["Level value Normal"]));
    for _ in 0..settings.len() {
        assert_eq!(play(&settings), play(&["Level value Easy"]));
        settings.rotate_left(1);
    }
}

#[cfg(feature = "tune")]
#[test]
fn each_row_of_the_spsa_table_is_an_option_that_takes_effect() {
    let (greeting, (_, table, _)) = (script("uci"), crate::client::run(&["spsa"]));
    assert!(table.lines().count() > 50);
    for row in table.lines() {
        let [name, "int", value, min, max, _, _] = row.split(", ").collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        assert!(greeting.contains(&format!(
            "option name {name} type spin default {value} min {min} max {max}"
        )));
    }
    assert_ne!(play(&[]), play(&["futility_base value 250"]));
}

#[cfg(not(fathom))]
#[test]
fn a_build_without_tablebases_says_so_and_plays_on() {
    let mut engine = Client::start();
    assert_error(
        &engine.tell("setoption name SyzygyPath value ./syzygy/"),
        "this build has no support",
    );
    assert_eq!(engine.tell("setoption name SyzygyPath value <empty>"), [""; 0]);
    assert_eq!(engine.go(crate::BACK_RANK_MATE, "depth 2").last().unwrap(), "bestmove c1c8");
}
