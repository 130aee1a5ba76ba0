//! More input than usual, and less memory.

use pretty_assertions::assert_eq;

use crate::BACK_RANK_MATE;
use crate::client::{Client, assert_error, best_moves, script};

/// The engine, with its address space capped.
#[cfg(target_os = "linux")]
fn capped(kilobytes: usize) -> Client {
    let line = format!("ulimit -v {kilobytes} && exec \"$0\"");
    Client::of(std::process::Command::new("sh").args(["-c", &line, env!("CARGO_BIN_EXE_backrank")]))
}

fn long_position() -> String {
    format!("position startpos moves{}\n", " g1f3 g8f6 f3g1 f6g8".repeat(50))
}

#[test]
fn a_long_script_gets_every_answer_in_order() {
    let round = format!(
        "position startpos\ngo depth 1 searchmoves h2h3\nposition {BACK_RANK_MATE}\ngo depth 1\n"
    );
    assert_eq!(best_moves(&script(round.repeat(1500))), ["h2h3", "c1c8"].repeat(1500));
}

#[test]
fn stop_is_found_behind_a_backlog_and_the_last_position_holds() {
    for limits in ["infinite", "depth 150"] {
        let mut engine = Client::start();
        let lines = engine.tell(format!(
            "go {limits}\n{}position {BACK_RANK_MATE}\nstop",
            long_position().repeat(500)
        ));
        assert_eq!(best_moves(&lines).len(), 1);
        assert_eq!(best_moves(&engine.ask("go depth 1", "bestmove")), ["c1c8"]);
    }
}

#[test]
fn a_flood_during_an_endless_search_is_refused_at_the_limit() {
    let (mut engine, padded) =
        (Client::start(), format!("position startpos{}\n", " ".repeat(500_000)));
    let lines = engine.tell(format!("go infinite\n{}stop", padded.repeat(80)));
    assert_error(&lines, "beyond the 32 MB");
    assert_eq!(best_moves(&lines).len(), 1);
    // A move for an earlier position would look like an answer.
    assert_eq!(best_moves(&engine.ask("go depth 1", "bestmove")), ["0000"]);
    assert_eq!(best_moves(&engine.go(BACK_RANK_MATE, "depth 1")), ["c1c8"]);
}

#[test]
fn a_ponder_hit_and_isready_reach_a_search_that_had_to_wait() {
    let mut engine = Client::start();
    let lines = engine.ask("go perft 5\ngo ponder depth 3\nisready\nponderhit", "bestmove");
    assert!(lines.contains(&"readyok".to_owned()));
}

#[test]
fn a_refused_count_still_ends_with_its_total() {
    for (commands, cause) in
        [("position startpos moves e2e5\ngo perft 1", "no position"), ("go perft x", "one depth")]
    {
        let lines = Client::start().tell(commands);
        assert_error(&lines, cause);
        assert_eq!(lines.last().unwrap(), "Nodes searched: 0");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn threads_or_a_table_beyond_a_memory_cap_are_refused_and_play_goes_on() {
    for kilobytes in (240_000..=300_000).step_by(4_096).chain([264_192]) {
        let mut engine = capped(kilobytes);
        assert_error(&engine.tell("setoption name Threads value 64"), "cannot start a thread");
        assert_error(&engine.tell("setoption name Hash value 300"), "cannot allocate");
        for (threads, hash) in [(2, 20), (3, 40), (4, 60)] {
            engine.send(format!(
                "setoption name Threads value {threads}\nsetoption name Hash value {hash}"
            ));
            assert_eq!(best_moves(&engine.go(BACK_RANK_MATE, "depth 3")), ["c1c8"], "{kilobytes}");
        }
    }
}
