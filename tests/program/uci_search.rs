//! What `go` answers.

use pretty_assertions::assert_eq;

use crate::BACK_RANK_MATE;
use crate::client::{Client, best_moves, field, last_info, script};

#[test]
fn a_finished_game_gets_its_score_and_no_move() {
    let mut engine = Client::start();
    for (fen, score) in
        [("R5k1/5ppp/8/8/8/8/8/6K1 b", "mate 0"), ("k7/2Q5/8/8/8/8/8/6K1 b", "cp 0")]
    {
        let lines = engine.go(&format!("fen {fen}"), "depth 5");
        assert_eq!(
            [field(last_info(&lines), "score", 2), best_moves(&lines).remove(0)],
            [score, "0000"]
        );
    }
}

#[test]
fn odd_limits_all_get_a_score_and_a_move() {
    let mut engine = Client::start();
    for limits in [
        "wtime 200 btime -45000",
        "wtime -30 btime 2000",
        "btime 100",
        "wtime 1 btime 60000 winc 5000 binc 5000",
        "movestogo 1 btime 50 wtime 50.5",
        "movetime 0",
        "depth 0",
        "nodes 1",
        "wtime 99999999999999999999 depth 2 searchmoves 0000",
    ] {
        let lines = engine.go("startpos", limits);
        assert_eq!(best_moves(&lines), [field(last_info(&lines), "pv", 1)], "{limits}");
    }
}

#[test]
fn searchmoves_may_stand_anywhere() {
    let mut engine = Client::start();
    for limits in ["depth 4 searchmoves g1f1", "searchmoves g1f1 g1f1 depth 4"] {
        assert_eq!(best_moves(&engine.go(BACK_RANK_MATE, limits)), ["g1f1"]);
    }
}

#[test]
fn go_mate_stops_by_itself() {
    let lines = Client::start().go("fen k7/8/2K5/8/8/8/8/6R1 w", "mate 2");
    assert_eq!(field(last_info(&lines), "score", 2), "mate 2");
}

#[test]
fn several_lines_come_as_a_whole_set_with_chances() {
    let mut engine = Client::start();
    engine.send("setoption name MultiPV value 4\nsetoption name UCI_ShowWDL value true");
    for (position, count) in [("startpos", 4), ("fen 7k/8/8/8/8/8/P7/K7 b", 3)] {
        let lines = engine.go(position, "nodes 9000");
        let set = &lines[lines.len() - 1 - count..lines.len() - 1];
        for (index, line) in set.iter().enumerate() {
            assert_eq!(field(line, "multipv", 1), (index + 1).to_string());
            assert_eq!(field(line, "depth", 1), field(&set[0], "depth", 1));
            assert!(set[..index].iter().all(|other| field(other, "pv", 1) != field(line, "pv", 1)));
            let chances = field(line, "wdl", 3);
            assert_eq!(chances.split(' ').map(|n| n.parse::<u32>().unwrap()).sum::<u32>(), 1000);
        }
    }
}

#[test]
fn fixed_nodes_repeat_exactly_after_a_new_game() {
    let mut engine = Client::start();
    let [first, second] = [(); 2].map(|()| {
        engine.send("ucinewgame");
        let lines = engine.go("startpos", "nodes 20000");
        ["nodes", "depth", "cp", "pv"].map(|name| field(last_info(&lines), name, 1))
    });
    assert_eq!(first, second);
    assert!((20_000..20_010).contains(&first[0].parse::<u32>().unwrap()));
}

#[test]
fn perft_prints_the_usual_layout_on_any_number_of_threads() {
    for threads in [1, 5] {
        let position = "position fen 7k/8/8/8/8/8/P7/K7 b";
        let mut lines =
            script(format!("setoption name Threads value {threads}\n{position}\ngo perft 2"));
        lines[..3].sort();
        assert_eq!(lines, ["h8g7: 4", "h8g8: 4", "h8h7: 4", "", "Nodes searched: 12", ""]);
    }
}
