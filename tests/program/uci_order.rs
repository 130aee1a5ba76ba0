//! Commands that arrive while the engine is busy.

use std::io::Write;

use pretty_assertions::assert_eq;

use crate::BACK_RANK_MATE;
use crate::client::{Client, best_moves, field, last_info, script};

/// The search of a mate in one ends by itself at this depth.
const LAST_ITERATION: &str = "info depth 200 ";

#[test]
fn isready_is_answered_during_a_search_and_an_earlier_stop_is_forgotten() {
    let mut engine = Client::start();
    assert_eq!(best_moves(&engine.ask("stop\ngo infinite", "info depth 3 ")), [""; 0]);
    assert_eq!(best_moves(&engine.tell("setoption name Hash value 2")), [""; 0]);
    assert_eq!(best_moves(&engine.tell("stop")).len(), 1);
}

#[test]
fn a_search_that_ends_early_holds_its_move_until_it_is_released() {
    let mut engine = Client::start();
    for (limits, release) in
        [("infinite", "stop"), ("ponder depth 200", "ponderhit"), ("ponder wtime 1", "stop")]
    {
        let mut lines =
            engine.ask(format!("position {BACK_RANK_MATE}\ngo {limits}"), LAST_ITERATION);
        lines.extend(engine.tell(""));
        assert_eq!(best_moves(&lines), [""; 0]);
        assert_eq!(best_moves(&engine.ask(release, "bestmove")), ["c1c8"]);
    }
}

#[test]
fn a_ponder_hit_starts_the_clock() {
    let mut engine = Client::start();
    assert_eq!(best_moves(&engine.ask("go ponder wtime 1 btime 1", "info depth 8 ")), [""; 0]);
    assert_eq!(best_moves(&engine.ask("ponderhit", "bestmove")).len(), 1);
}

#[test]
fn a_burst_gets_one_move_for_each_go_in_order() {
    let round = format!(
        "position startpos\ngo infinite searchmoves h2h3\nstop\nucinewgame\n\
         position {BACK_RANK_MATE}\ngo depth 2\n"
    );
    let lines = script(format!("setoption name Threads value 2\n{}", round.repeat(40)));
    assert_eq!(best_moves(&lines), ["h2h3", "c1c8"].repeat(40));
}

#[test]
fn one_stop_ends_the_queued_searches_too() {
    assert_eq!(
        best_moves(&Client::start().tell("go infinite\ngo infinite\ngo ponder\nstop")).len(),
        3
    );
}

#[test]
fn a_stopped_count_prints_no_total() {
    let mut engine = Client::start();
    assert_eq!(engine.tell("go perft 12\nstop"), [""; 0]);
    assert_eq!(engine.tell("go perft 2").last().unwrap(), "Nodes searched: 400");
}

#[test]
fn quit_waits_for_a_count_but_not_for_a_search() {
    let mut engine = Client::start();
    engine.send("go perft 4\nquit");
    assert!(engine.until_exit().contains(&"Nodes searched: 197281".to_owned()));
    let mut engine = Client::start();
    engine.send("go depth 100\ngo depth 100\nquit");
    assert_eq!(best_moves(&engine.until_exit()).len(), 1);
}

#[test]
fn the_end_of_input_stops_only_endless_searches() {
    let lines = script("go infinite\ngo ponder wtime 1000\ngo\ngo depth 9");
    assert_eq!(best_moves(&lines).len(), 4);
    assert_eq!(field(last_info(&lines), "depth", 1), "9");
}

#[test]
fn the_engine_exits_when_nobody_listens() {
    let (reader, writer) = std::io::pipe().unwrap();
    let mut child = crate::client::program()
        .stdin(std::process::Stdio::piped())
        .stdout(writer)
        .spawn()
        .unwrap();
    drop(reader);
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"go infinite\n").unwrap();
    assert!(child.wait().unwrap().success());
}
