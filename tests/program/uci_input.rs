//! Positions and moves as people type them, and input that makes no sense.

use pretty_assertions::assert_eq;
use rand::prelude::*;

use crate::BACK_RANK_MATE;
use crate::client::{Client, assert_error, best_moves, script};

const ROOKS: &str = "fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

#[test]
fn every_form_of_position_is_understood() {
    let mut engine = Client::start();
    engine.send("\u{feff}setoption name uci_chess960 value TRUE\r");
    let castled = "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2";
    for (position, fen) in [
        ("startpos moves", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1"),
        ("frc 0", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1"),
        ("dfrc 0 959 moves e2e4", "rkrnnqbb/pppppppp/8/8/4P3/8/PPPP1PPP/BBQNNRKR b HFca - 0 1"),
        (" fen  4k3/8/8/8/8/8/8/4K2R\tw KQkq e6 ", "4k3/8/8/8/8/8/8/4K2R w H - 0 1"),
        ("fen 8/P7/8/8/8/8/8/k1K5 w - - 0 0 moves a7a8Q", "Q7/8/8/8/8/8/8/k1K5 b - - 0 1"),
        (&format!("{ROOKS} moves e1g1 e8c8"), castled),
        (&format!("{ROOKS} moves e1h1 e8a8"), castled),
        (&format!("{ROOKS} moves O-O 0-0-0"), castled),
    ] {
        assert_eq!(engine.fen(position), fen);
    }
}

#[test]
fn a_game_may_run_on_for_12_000_plies() {
    let position = format!("startpos moves {}e2e4", "g1f3 g8f6 f3g1 f6g8 ".repeat(3000));
    let mut engine = Client::start();
    assert!(engine.fen(&position).ends_with("b KQkq - 0 6001"));
    assert_ne!(best_moves(&engine.go(&position, "depth 4")), ["0000"]);
}

#[test]
fn a_refused_position_is_explained_and_gets_no_move() {
    let mut engine = Client::start();
    for (position, cause) in [
        ("", "write: position"),
        ("startpos e2e4", "write: position"),
        ("fen", "empty"),
        ("fen 8/8/8/3k4/8/8/2Q5/8 w - - 0 1", "White has 0 kings"),
        ("frc 960", "out of range"),
        ("startpos moves d2d4 d7d4", "move 2 of the list: 'd7d4' is not a legal move"),
        ("startpos moves é7", "'é7' is not written like a move"),
        (&format!("startpos moves {}", "e2e4 ".repeat(300_000)), "longer than 1048576 bytes"),
    ] {
        assert_eq!(best_moves(&engine.go(BACK_RANK_MATE, "depth 2")), ["c1c8"]);
        assert_error(&engine.tell(format!("position {position}")), cause);
        assert_eq!(best_moves(&engine.ask("go depth 1", "bestmove")), ["0000"]);
    }
}

#[test]
fn a_mistyped_go_is_explained_and_answered_once() {
    let mut engine = Client::start();
    for (limits, cause, answer) in [
        ("depth deep", "'depth deep'", "0000"),
        ("dpeth 5", "'dpeth 5'", "0000"),
        ("movetime", "'movetime'", "0000"),
        ("depth 2 quickly", "'depth 2 quickly'", "c1c8"),
        ("depth 2 searchmoves a1a2", "'a1a2' is not a legal move", "c1c8"),
    ] {
        let lines = engine.go(BACK_RANK_MATE, limits);
        assert_error(&lines, cause);
        assert_eq!(best_moves(&lines), [answer]);
    }
    assert_error(&engine.tell("go perft 65"), "from 0 to 64");
}

#[test]
fn noise_gets_a_short_error_or_nothing() {
    let mut engine = Client::start();
    assert_eq!(engine.tell("\n   \nstop\nponderhit"), [""; 0]);
    for noise in
        [&b"\xff\xfe\0junk"[..], b"hello", b"setoption", &[b'x'; 500_000], &vec![b'x'; 3 << 20]]
    {
        let lines = engine.tell(noise);
        assert_error(&lines, "");
        assert!(lines.len() == 1 && lines[0].len() < 500);
    }
}

#[test]
fn commands_for_people_answer() {
    let lines =
        script("help\nposition fen 4k3/8/8/8/8/8/8/QQ2K3 b\neval\ndebug on\nposition frc 1")
            .join("\n");
    for expected in ["go perft N", "Static evaluation: +", "info string position bqnbnrkr/"] {
        assert!(lines.contains(expected), "{lines}");
    }
}

#[test]
fn every_go_in_a_stream_of_random_words_gets_one_answer() {
    let verbs = ["position", "position startpos moves", "setoption name", "go", "d", "eval", "x"];
    let words: Vec<_> =
        "fen frc dfrc moves e2e4 e7e5 O-O 0000 4k3/8/8/8/8/8/8/R3K3 w b - Q 0 3 -7 \
        1e99 nan é value true MultiPV Level Easy depth nodes mate wtime binc movestogo movetime \
        infinite ponder searchmoves"
            .split_whitespace()
            .collect();
    let mut rng = StdRng::seed_from_u64(1);
    let commands: Vec<String> = (0..1500)
        .map(|_| {
            let (verb, count) = (verbs.choose(&mut rng).unwrap(), rng.random_range(0..5));
            let rest: Vec<_> = words.sample(&mut rng, count).copied().collect();
            format!("{verb} {}\nstop", rest.join(" "))
        })
        .collect();
    let searches = commands.iter().filter(|command| command.starts_with("go")).count();
    assert_eq!(best_moves(&script(commands.join("\n"))).len(), searches);
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    let mut engine = Client::start();
    assert_eq!(engine.ask("joho isready", "readyok"), ["readyok"]);
    engine.send(format!("now please position {}", crate::BACK_RANK_MATE));
    assert_eq!(engine.ask("and go depth 2", "bestmove").last().unwrap(), "bestmove c1c8");
}
