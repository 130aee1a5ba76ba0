//! `backrank perft DEPTH`.

use pretty_assertions::assert_eq;

use crate::client::run;
use crate::command_line::assert_refused;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn perft(args: &[&str]) -> String {
    let (code, output, errors) = run(&[&["perft"], args].concat());
    assert!(code == 0 && errors.ends_with(" nodes a second\n"), "{errors}");
    output
}

#[test]
fn each_move_is_listed_before_the_total() {
    assert!(perft(&["3"]).ends_with("\n\nNodes searched: 8902\n"));
    assert!(perft(&["3"]).contains("\ne2e4: 600\n"));
    assert_eq!(perft(&["0"]), "\nNodes searched: 1\n");
    assert_refused(&["perft", "1", "--fen", "8/8/8/8/8/8/8/8 w"], "0 kings");
}

#[test]
fn castling_is_written_as_asked() {
    let args = ["1", "--fen", "4k3/8/8/8/8/8/8/4K2R w K"];
    assert!(perft(&args).contains("e1g1: 1\n"));
    assert_eq!(perft(&[&args[..], &["--chess960"]].concat()), perft(&args).replace("e1g1", "e1h1"));
}

#[test]
fn a_start_position_and_moves_lead_to_the_position_of_their_fen() {
    let expected =
        perft(&["2", "--fen", "bbqnnrkr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/BBQNNRKR w HFhf -"]);
    for moves in [&["e2e4", "e7e5"][..], &["e2e4 e7e5"], &["1. e4 e5"], &["1.e4, 1...e5"]] {
        assert_eq!(perft(&[&["2", "--position", "0", "--moves"], moves].concat()), expected);
    }
    assert_refused(&["perft", "1", "--moves", "e4 e4"], "move 2: 'e4' is not a legal move");
    assert_refused(&["perft", "1", "--position", "960"], "out of range");
}

#[test]
fn threads_and_hash_change_no_count() {
    let plain = perft(&["6"]);
    assert!(plain.ends_with(" 119060324\n"));
    for (threads, hash) in [("3", "0"), ("1", "16"), ("3", "1")] {
        assert_eq!(perft(&["6", "--threads", threads, "--hash", hash]), plain);
    }
    assert_refused(&["perft", "1", "--threads", "0"], "1..=1024");
    assert_refused(&["perft", "9", "--hash", "99999999999"], "Hash must be from");
}

#[test]
fn a_count_beyond_64_bits_is_refused() {
    let args = ["perft", "40", "--hash", "16", "--fen", "k7/8/8/8/8/8/8/K7 w"];
    assert_refused(&args, "does not fit in 64 bits");
}

#[test]
fn statistics_are_those_of_the_published_tables() {
    let rows = |args| -> Vec<String> {
        let words = |row: &str| row.split_whitespace().collect::<Vec<_>>().join(" ");
        perft(args).lines().map(words).collect()
    };
    assert_eq!(
        rows(&["5", "--stats", "--threads", "2"]),
        [
            "Depth Nodes Captures E.p. Castlings Promotions Checks Mates",
            "1 20 0 0 0 0 0 0",
            "2 400 0 0 0 0 0 0",
            "3 8902 34 0 0 0 12 0",
            "4 197281 1576 0 0 0 469 8",
            "5 4865609 82719 258 0 0 27351 347",
        ]
    );
    assert_eq!(
        rows(&["4", "--stats", "--fen", KIWIPETE])[1..],
        [
            "1 48 8 0 2 0 0 0",
            "2 2039 351 1 91 0 3 0",
            "3 97862 17102 45 3162 0 993 1",
            "4 4085603 757163 1929 128013 15172 25523 43",
        ]
    );
}
