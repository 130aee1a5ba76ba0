//! `backrank review`, and `backrank position --study`.

use std::fs;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::client::run;

const GOOD: &str = "[White \"A\u{1b}[2J\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
const BAD: &str = "[Event \"?\"]\n\n1. e4 e5 2. Ke3 *\n\n";

fn review(text: &str, flags: &[&str]) -> (i32, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    run(&[&["review", file.path().to_str().unwrap(), "--nodes", "1000"], flags].concat())
}

#[test]
fn the_report_names_each_fault_with_its_reason() {
    let (code, report, errors) = review(GOOD, &[]);
    assert_eq!((code, errors.as_str()), (0, ""));
    assert!(report.starts_with("Game 1: A [2J - Black, 0-1\n"), "{report}");
    let blunder = report.lines().find(|line| line.starts_with("2. g4??")).unwrap();
    assert!(blunder.ends_with("to #-1). It allows mate in 1."), "{blunder}");
}

#[test]
fn json_stays_whole_after_a_bad_game() {
    let (code, output, errors) = review(&[GOOD, BAD, GOOD].concat(), &["--json"]);
    assert!(code != 0 && errors.contains("game 2, line 7: at move 2, 'Ke3'"), "{errors}");
    let games: Vec<Value> = serde_json::from_str(&output).unwrap();
    assert_eq!([&games[0]["game"], &games[1]["game"], &games[1]["position"]], [1, 3, 518]);
    let blunder = &games[0]["moves"][2];
    assert_eq!(
        ["san", "uci", "score", "judgement"].map(|field| blunder[field].clone()),
        [json!("g4"), json!("g2g4"), json!({"mate": -1}), json!("blunder")]
    );
    assert_eq!(games[0]["moves"][3]["best"]["san"], json!(["Qh4#"]));
}

#[test]
fn annotated_games_can_be_reviewed_again() {
    let (code, once, _) = review(&GOOD.repeat(2), &["--pgn"]);
    assert!(
        code == 0 && once.matches("g4 $4").count() == 2 && once.contains("[%eval #-1]"),
        "{once}"
    );
    assert_eq!(review(&once, &["--pgn"]).1, once);
}

#[test]
fn one_game_can_be_chosen_whatever_the_others_are() {
    let text = [BAD, GOOD, BAD].concat();
    let (code, report, errors) = review(&text, &["--game", "2"]);
    assert!(code == 0 && errors.is_empty() && report.starts_with("Game 2:"), "{errors}");
    for (text, game, cause) in
        [(&text[..], "3", "Ke3"), (&text, "4", "no game 4"), ("", "1", "holds no game")]
    {
        let (code, _, errors) = review(text, &["--game", game]);
        assert!(code != 0 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_briefing_comes_as_text_or_json() {
    let study = ["position", "NNBBRKQR", "--study", "--nodes", "50000"];
    let (code, text, _) = run(&study);
    assert!(code == 0 && text.contains("White can attack it with f3 or f4"), "{text}");
    let briefing: Value =
        serde_json::from_str(&run(&[&study[..], &["--json"]].concat()).1).unwrap();
    assert_eq!([&briefing["backRank"], &briefing["loosePawns"][0]["square"]], ["NNBBRKQR", "a2"]);
    assert_eq!(briefing["castling"][0]["king"], json!(["f1", "g1"]));
    assert!(text.contains(briefing["best"][0]["text"].as_str().unwrap()));
}
