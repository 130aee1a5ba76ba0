//! Each kind of fault is found, named and made small.

use std::io::Write;
use std::process::{Command, Stdio};

use libtest_mimic::Trial;

use crate::{expect, mock, trial};

/// The search ends at the first fault, so this only turns a miss into a failure.
const AMPLE_TIME: [&str; 2] = ["--time", "5m"];

/// The bug, the dialect, the most pieces that its case needs, and what the report must say.
const SHOWN_AT_DEPTH_1: [(&str, &str, usize, &[&str]); 13] = [
    ("no-knight-by-capture", "plain", 4, &["Missing move", "knight", "in generating"]),
    ("no-knight-by-capture", "lists-from-2", 4, &["Missing move"]),
    ("no-knight-by-capture", "script", 4, &["Missing move", "in generating"]),
    ("careless-en-passant", "plain", 5, &["Extra move", "both pawns", "in generating"]),
    ("careless-en-passant", "total-only", 5, &["Wrong total", "Not ", "both pawns"]),
    ("en-passant-twice", "chatty", 4, &["Duplicate move"]),
    ("king-must-move-to-castle", "plain", 3, &["the king stays", "UCI_Chess960 value true"]),
    ("fifty-moves", "plain", 2, &["drawn by rule"]),
    ("fen-ignores-en-passant", "plain", 4, &["in reading the FEN"]),
    ("rook-regains-right", "plain", 6, &["no right to castle", "in making", "end for good"]),
    ("passed-pawn-stays", "classical", 6, &["in making", "remove the captured pawn"]),
    ("rook-becomes-bishop", "plain", 5, &["in making", "replace the pawn by the rook"]),
    ("no-en-passant-on-h", "script", 4, &["in making", "the en passant square"]),
];

/// The bug, and what the report must say.
const SHOWN_OTHERWISE: [(&str, &[&str]); 4] = [
    ("byte-counter", &["only at this depth", "Wrong count after"]),
    ("unmaking-loses-right", &["in unmaking", "under `go perft 2`"]),
    ("total-plus-one", &["Wrong total", "in the counting"]),
    ("rights-linger", &["earlier commands", "send this first"]),
];

pub fn trials() -> Vec<Trial> {
    let shallow = SHOWN_AT_DEPTH_1.map(|(bug, dialect, pieces, phrases)| {
        trial(format!("finds::{bug}::{dialect}"), move || {
            let report = expect(&mock(bug, dialect), &AMPLE_TIME, 1, phrases);
            let line = report.lines().last().unwrap();
            let board = line.strip_prefix("position fen ").unwrap().split(' ').next().unwrap();
            assert!(board.matches(char::is_alphabetic).count() <= pieces, "{report}");
            assert_ne!(answer(bug, line), answer("none", line), "{report}");
        })
    });
    let others = SHOWN_OTHERWISE.map(|(bug, phrases)| {
        trial(format!("finds::{bug}"), move || {
            _ = expect(&mock(bug, "plain"), &AMPLE_TIME, 1, phrases)
        })
    });
    let descent = trial("goes_down_from_a_given_position", || {
        let args = ["3", "--fen", "4k3/7p/8/8/6P1/8/8/4K3 w - -"];
        let phrases = ["differ at depth 3", "Missing move g5h6", "moves h7h5\n"];
        expect(&mock("no-en-passant-on-h", "plain"), &args, 1, &phrases);
    });
    let crash = trial("finds_the_cause_of_a_crash", || {
        let args = ["2", "--fen", "8/3p4/8/K3P2r/8/8/8/4k3 b"];
        expect(&mock("crash-on-king-capture", "plain"), &args, 1, &["crashed", "Extra move e5d6"]);
    });
    shallow.into_iter().chain(others).chain([descent, crash]).collect()
}

/// What the mock prints for `go perft 1` after this line.
fn answer(bug: &str, line: &str) -> Vec<u8> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["mock", bug, "plain"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "{line}\ngo perft 1").unwrap();
    child.wait_with_output().unwrap().stdout
}
