//! Tablebases. The ignored tests need all 3- and 4-piece tables in the folder `SYZYGY_PATH`.

use std::fs;
use std::path::PathBuf;

use backrank::Game;
use pretty_assertions::assert_eq;

use crate::BACK_RANK_MATE;
use crate::client::{Client, assert_error, best_moves, field, last_info};

const BISHOP_AND_KNIGHT: &str = "8/8/8/4k3/8/8/8/KBN5 w - - 0 1";

fn tables() -> PathBuf {
    std::env::var_os("SYZYGY_PATH").expect("SYZYGY_PATH names the tables' folder").into()
}

fn engine_with_tables() -> Client {
    let mut engine = Client::start();
    let said = engine.tell(format!("setoption name SyzygyPath value {}", tables().display()));
    assert!(said[0].starts_with("info string found "), "{said:?}");
    engine
}

fn hits(engine: &mut Client, fen: &str, depth: u32) -> u64 {
    let lines = engine.go(&format!("fen {fen}"), &format!("depth {depth}"));
    field(last_info(&lines), "tbhits", 1).parse().unwrap()
}

#[test]
fn a_missing_folder_is_named_and_play_goes_on() {
    let mut engine = Client::start();
    assert_error(
        &engine.tell("setoption name SyzygyPath value ./no such/folder"),
        "./no such/folder",
    );
    assert_eq!(engine.tell("setoption name SyzygyPath value <empty>"), [""; 0]);
    assert_eq!(best_moves(&engine.go(BACK_RANK_MATE, "depth 3")), ["c1c8"]);
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn a_hard_win_is_finished_without_searching() {
    let (mut engine, mut game) =
        (engine_with_tables(), Game::new(BISHOP_AND_KNIGHT.parse().unwrap()));
    let mut position = format!("fen {BISHOP_AND_KNIGHT} moves");
    while game.outcome().is_none() {
        let mv = best_moves(&engine.go(&position, "depth 1")).remove(0);
        game.play(game.position().parse_uci(&mv).unwrap()).unwrap();
        position += &format!(" {mv}");
    }
    assert!(game.position().is_checkmate(), "{position}");
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn a_win_that_repeats_a_position_ranks_below_the_other_wins() {
    let mut engine = engine_with_tables();
    engine.send("setoption name MultiPV value 256");
    let lines = engine.go("fen 8/8/4k3/8/8/8/2Q5/K7 b moves e6e5 c2b1 e5e6", "depth 1");
    let last_win = lines.iter().rfind(|line| line.contains("score cp 20000")).unwrap();
    assert_eq!(field(last_win, "pv", 1), "b1c2");
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn scores_honour_the_fifty_move_count_searchmoves_and_several_lines() {
    let mut engine = engine_with_tables();
    let mut score =
        |fen: &str, limits| field(last_info(&engine.go(&format!("fen {fen}"), limits)), "score", 2);
    assert_eq!(score(BISHOP_AND_KNIGHT, "depth 2"), "cp 20000");
    assert_eq!(score("8/8/8/4k3/8/8/8/KBN5 w - - 80 1", "depth 2"), "cp 0");
    assert_eq!(score(BISHOP_AND_KNIGHT, "depth 2 searchmoves b1e4"), "cp 0");

    // A queen stalemates, and a bishop or knight cannot mate.
    engine.send("setoption name MultiPV value 4");
    let lines =
        engine.go("fen 8/k1P5/2K5/8/8/8/8/8 w", "depth 1 searchmoves c7c8q c7c8r c7c8b c7c8n");
    let scores: Vec<_> = lines[..4].iter().map(|line| field(line, "score", 2) == "cp 0").collect();
    assert_eq!((best_moves(&lines), scores), (vec!["c7c8r".into()], vec![false, true, true, true]));
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn probing_reaches_below_the_root_and_stops_at_its_limits() {
    let mut engine = engine_with_tables();
    assert!(hits(&mut engine, "8/8/4k3/3p4/3P4/3KP3/8/8 w", 14) > 0);
    assert_eq!(hits(&mut engine, "4k3/8/8/8/8/8/8/4K2R w K", 1), 0);
    engine.send("setoption name SyzygyProbeLimit value 3");
    assert_eq!(hits(&mut engine, BISHOP_AND_KNIGHT, 1), 0);
    engine.send("setoption name SyzygyProbeLimit value 4\nsetoption name Level value Normal");
    assert_eq!(hits(&mut engine, BISHOP_AND_KNIGHT, 1), 0);
    engine.send("setoption name Level value Expert");
    assert!(hits(&mut engine, BISHOP_AND_KNIGHT, 1) > 0);
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn a_cut_file_is_named_and_the_other_folders_still_serve() {
    let folder = tempfile::Builder::new().suffix(" with spaces").tempdir().unwrap();
    for name in ["KBNvK.rtbw", "KRvK.rtbz"] {
        fs::write(folder.path().join(name), &fs::read(tables().join(name)).unwrap()[..1001])
            .unwrap();
    }
    let mut engine = Client::start();
    let list = format!("{};{}", folder.path().display(), tables().display());
    assert_error(
        &engine.tell(format!("setoption name SyzygyPath value {list}")),
        "KBNvK.rtbw is cut off",
    );
    assert_eq!(hits(&mut engine, BISHOP_AND_KNIGHT, 1), 0);
    assert_eq!(hits(&mut engine, "8/8/8/4k3/8/8/8/KR6 w", 1), 0);
    assert!(hits(&mut engine, "8/8/8/4k3/8/8/8/KQ6 w", 1) > 0);
    engine.send(format!("setoption name SyzygyPath value {}", tables().display()));
    assert!(hits(&mut engine, BISHOP_AND_KNIGHT, 1) > 0);
}

/// What the engine says to a folder with these files, and then the engine.
fn engine_with(
    files: &[(&str, Vec<u8>)],
    further: &str,
) -> (Vec<String>, Client, tempfile::TempDir) {
    let (folder, mut engine) = (tempfile::tempdir().unwrap(), Client::start());
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    (
        engine
            .tell(format!("setoption name SyzygyPath value {};{further}", folder.path().display())),
        engine,
        folder,
    )
}

#[test]
fn zeros_a_stopped_download_and_a_copy_s_name_are_named_and_not_counted() {
    let stopped = [&[0x71, 0xe8, 0x23, 0x5d][..], &[0; 140]].concat();
    let files =
        [("KQvK.rtbw", vec![0; 144]), ("KBNvK.rtbw", stopped), ("KRvK (1).rtbw", vec![1; 144])];
    let (said, mut engine, _folder) = engine_with(&files, "");
    assert_error(&said, "KQvK.rtbw does not start like a table");
    assert_error(&said, "KBNvK.rtbw ends in zeros");
    assert_error(&said, "KRvK (1).rtbw is not named like a table");
    assert_eq!(said.last().unwrap(), "info string found 0 WDL and 0 DTZ tables, of up to 0 pieces");
    assert_eq!(hits(&mut engine, BISHOP_AND_KNIGHT, 4), 0);
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn a_table_that_ends_in_zeros_is_never_probed_not_even_after_a_capture() {
    for name in ["KRvK.rtbw", "KRvK.rtbz"] {
        let mut bytes = fs::read(tables().join(name)).unwrap();
        bytes[24..].fill(0);
        let (said, mut engine, _folder) = engine_with(&[(name, bytes)], tables().to_str().unwrap());
        assert_error(&said, "ends in zeros");
        assert_eq!(hits(&mut engine, "8/8/8/4k3/8/8/8/KR6 w", 1), 0);
        assert_eq!(best_moves(&engine.go("fen 1n6/8/8/4k3/8/8/8/KR6 w", "depth 6")), ["b1b8"]);
        assert!(hits(&mut engine, BISHOP_AND_KNIGHT, 1) > 0);
    }
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn a_win_on_the_edge_of_the_fifty_move_rule_is_not_claimed() {
    let mut engine = engine_with_tables();
    let mut score = |clock| {
        let lines = engine.go(&format!("fen 6R1/8/5k2/8/8/8/5K2/7n w - - {clock} 1"), "depth 8");
        field(last_info(&lines), "score", 2)
    };
    assert_eq!([score(96), score(95)], ["cp 0", "cp 20000"]);
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn stored_proofs_spare_the_tables() {
    let (mut engine, ending) = (engine_with_tables(), "8/8/4k3/3p4/3P4/3KP3/8/8 w");
    let [first, again] = [(); 2].map(|()| hits(&mut engine, ending, 12));
    assert!(again < first / 2, "{first} {again}");
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn a_probe_depth_spares_the_largest_tables() {
    // Two plies reach four pieces, but not three, whose tables would still be read.
    let (mut engine, ending) = (engine_with_tables(), "k7/8/8/3p4/3PP3/3K4/8/8 w");
    assert!(hits(&mut engine, ending, 2) > 0);
    engine.send("ucinewgame\nsetoption name SyzygyProbeDepth value 100");
    assert_eq!(hits(&mut engine, ending, 2), 0);
}
