//! The subcommands.

use std::fs;

use backrank::{Color, Position, Wing};
use pretty_assertions::assert_eq;

use crate::client::{program, run};

/// It changes with the search or the network, and with nothing else.
const BENCH_NODES_AT_DEPTH_8: &str = "141005";

fn output(args: &[&str]) -> String {
    let (code, output, errors) = run(args);
    assert_eq!((code, errors.as_str()), (0, ""));
    output
}

#[track_caller]
pub fn assert_refused(args: &[&str], cause: &str) {
    let (code, output, errors) = run(args);
    assert!(code != 0 && output.is_empty() && errors.contains(cause), "{args:?}: {errors}");
}

#[test]
fn bench_has_one_node_count_on_every_level() {
    for level in backrank::VectorLevel::available() {
        let text = output(&["bench", "--depth", "8", "--simd", &level.to_string()]);
        let words: Vec<_> = text.lines().last().unwrap().split(' ').collect();
        assert_eq!([words[0], words[1], words[3]], [BENCH_NODES_AT_DEPTH_8, "nodes", "nps"]);
    }
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    assert_refused(&["bench", "--simd", foreign], "cannot run");
}

fn check_suite(contents: impl AsRef<[u8]>) -> (i32, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    run(&["perft", "--max-nodes", "100", "--suite", file.path().to_str().unwrap()])
}

#[test]
fn a_suite_gives_the_same_result_however_it_was_saved() {
    let clean =
        "7k/8/8/8/8/8/P7/K7 b - - 0 1 ;D1 3 ;D2 12\n4k3/8/8/8/8/8/8/4K2R w K - ;D1 15 ;D3 1197\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        format!("# mine\n\n{}", clean.replace('\n', "; # fine\r")).into_bytes(),
        clean.replace(" ;D", "\t;  d").replace(' ', "  ").into_bytes(),
        clean.replace(" ;D1", " D1").replace(" ;D", "; D").replace('\n', ";\n").into_bytes(),
        clean
            .replace(" ;D1", " id \"a; #1\"; D1")
            .replace('\n', "; c0 \"D4 7, or so\";\n")
            .into_bytes(),
        b"7k/8/8/8/8/8/P7/K7 b - - 0 1,3,12\n\"4k3/8/8/8/8/8/8/4K2R w K -\", 15,,1197\n".into(),
        utf16,
    ] {
        assert_eq!(
            check_suite(saved),
            (0, "3 passed, 0 failed, 1 skipped\n".into(), String::new())
        );
    }
}

#[test]
fn a_wrong_count_or_a_bad_row_is_named_by_its_line() {
    let (code, output, _) = check_suite("\n7k/8/8/8/8/8/P7/K7 b ;D1 4 ;D2 12");
    assert_eq!(
        (code, output.as_str()),
        (1, "line 2: depth 1 gives 3, not 4\n1 passed, 1 failed, 0 skipped\n")
    );
    for (suite, cause) in [
        ("#\r\n7k/8 b ;D1 3", "line 2: the board has 2 ranks"),
        ("7k/8/8/8/8/8/P7/K7 b ;D1 three", "line 1: 'D1 three'"),
        ("7k/8/8/8/8/8/P7/K7 b", "line 1: no count"),
        ("7k/8/8/8/8/8/P7/K7 b ;D3 8,902", "line 1: '902'"),
        ("# nothing", "no count to check"),
    ] {
        let (code, _, errors) = check_suite(suite);
        assert!(code == 1 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_position_is_shown_in_each_form() {
    assert_eq!(
        output(&["position", "bbqnnrkr"]),
        "Chess960 position 0 (BBQNNRKR)
FEN:          bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1
Shredder-FEN: bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1

b b q n n r k r
p p p p p p p p
. . . . . . . .
. . . . . . . .
. . . . . . . .
. . . . . . . .
P P P P P P P P
B B Q N N R K R
"
    );
    let json = |args| serde_json::from_str::<serde_json::Value>(&output(args)).unwrap();
    let board = "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w";
    let last = serde_json::json!({
        "id": 959,
        "backRank": "RKRNNQBB",
        "fen": format!("{board} KQkq - 0 1"),
        "shredderFen": format!("{board} CAca - 0 1"),
    });
    assert_eq!(json(&["position", "959", "--json"]), last);
    assert_eq!(json(&["position", "--all", "--json"])[959], last);
    assert!(
        output(&["position", "--all"]).ends_with(&format!("\n959 RKRNNQBB {board} KQkq - 0 1\n"))
    );
    assert!(output(&["position", "--all", "--epd"]).ends_with(&format!("\n{board} CAca -\n")));
}

#[test]
fn a_seed_or_a_date_decides_the_position() {
    for (flags, one, other) in
        [(&["--seed"][..], "7", "8"), (&["--daily", "--date"], "2026-12-25", "2026-12-26")]
    {
        let shown = |value| output(&[&["position"], flags, &[value]].concat());
        assert!(shown(one) == shown(one) && shown(one) != shown(other));
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    assert_refused(&["position", "-1"], "out of range");
    assert_refused(&["position", "RBNBQKNR"], "one colour");
    assert_refused(&["position", "--daily", "--date", "2027-02-30"], "day");
    assert_refused(&["position", "5", "--daily"], "cannot be used with");
    assert_refused(&["positoin"], "unknown command 'positoin'");
}

#[test]
fn a_closed_pipe_ends_the_list_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended = program().args(["position", "--all"]).stdout(writer).output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn genfens_prints_playable_openings_by_seed() {
    for book in ["None", "perft-suites/starts.epd"] {
        let openings =
            |seed| output(&[&format!("genfens 3 seed {seed} book {book} extra"), "quit"]);
        let text = openings(u64::MAX);
        assert!(text.lines().count() == 3 && text == openings(u64::MAX) && text != openings(1));
        for line in text.lines() {
            let fen = line.strip_prefix("info string genfens ").unwrap();
            assert!(fen.split(' ').count() == 6 && Position::from_fen(fen).unwrap().perft(1) > 0);
        }
    }
    assert_refused(&["genfens many"], "write: genfens");
}

#[test]
fn genfens_without_a_book_gives_openings_that_a_classical_referee_reads_rightly() {
    for line in output(&["genfens 40 seed 1 book None", "quit"]).lines() {
        let position =
            Position::from_fen(line.strip_prefix("info string genfens ").unwrap()).unwrap();
        for (color, wing) in
            Color::ALL.into_iter().flat_map(|color| Wing::ALL.map(|wing| (color, wing)))
        {
            if let Some(rook) = position.castling_rook(color, wing) {
                assert!(position.king(color).file() == 4 && rook.file() % 7 == 0, "{line}");
            }
        }
    }
}

#[test]
fn genfens_takes_a_path_with_spaces_and_draws_from_all_of_a_long_book() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my 960  book.epd");
    let rows = ["k7/pp6/8/8/8/8/PP6/K7 w - -\n", "7k/6pp/8/8/8/8/6PP/7K w - -\n"];
    std::fs::write(&path, rows.map(|row| row.repeat(60_000)).concat()).unwrap();
    let text = output(&[&format!("genfens 30 seed 1 book {} for others", path.display()), "quit"]);
    let is_queenside = |line: &&str| {
        let position =
            Position::from_fen(line.strip_prefix("info string genfens ").unwrap()).unwrap();
        position.king(Color::White).file() + position.king(Color::Black).file() < 7
    };
    assert!((5..=25).contains(&text.lines().filter(is_queenside).count()), "{text}");
    assert_refused(&["genfens 1 seed 1 book nowhere.epd extra"], "cannot read nowhere.epd");
}

#[cfg(unix)]
#[test]
fn an_endless_suite_or_book_is_refused_at_a_limit() {
    assert_refused(&["perft", "--suite", "/dev/zero"], "line 1 is longer than the limit");
    assert_refused(&["genfens 1 seed 1 book /dev/zero"], "line 1 is longer than the limit");
    for (row, cause) in
        [("\n".to_owned(), "limit of 200000 lines"), (format!("#{:999}\n", ""), "limit of 16 MB")]
    {
        let (reader, mut writer) = std::io::pipe().unwrap();
        std::thread::spawn(
            move || while std::io::Write::write_all(&mut writer, row.as_bytes()).is_ok() {},
        );
        let ended =
            program().args(["perft", "--suite", "/dev/stdin"]).stdin(reader).output().unwrap();
        assert!(String::from_utf8_lossy(&ended.stderr).contains(cause), "{ended:?}");
    }
}
