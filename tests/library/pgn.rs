//! Reading and writing PGN.

use std::io::{self, Read};
use std::time::Duration;

use backrank::pgn::{Error, Fault, GameResult, Line, MAX_NESTING, Ply, Reader, Record};
use backrank::{BackRank, Color, Game, MoveError, Position, Score};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::{START, game, plies, random_games, seeded};

const CLEAN: &str = "[Event \"Open\"]\n[White \"Müller, René\"]\n\n\
    1. e4 {très fort} e5 2. Nf3 $1 Nc6 3. Bc4 Nf6 4. O-O Nxe4 1-0\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, Error>> {
    Reader::new(bytes.as_ref()).collect()
}

fn only(bytes: impl AsRef<[u8]>) -> Record {
    let mut games = read(bytes);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap()
}

/// The error of a bad game between two good ones, which must both be read. It starts at line 6.
fn error_of(bad: &str) -> Error {
    let games = read(format!("{CLEAN}\n{bad}\n\n{CLEAN}"));
    let [Ok(first), Err(error), Ok(last)] = &games[..] else { panic!("{games:?}") };
    assert_eq!([first, last], [&only(CLEAN); 2]);
    assert_eq!(error.game, 2);
    error.clone()
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let utf16 = "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16()).flat_map(u16::to_le_bytes);
    for bytes in [
        format!("\u{feff}{CLEAN}").into_bytes(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace("]\n[", "]\n\n[").into_bytes(),
        CLEAN.replace("\n\n", "\n").trim_end().into(),
        CLEAN.chars().map(|sign| sign as u8).collect(),
        utf16.collect(),
    ] {
        assert_eq!(only(bytes), only(CLEAN));
    }
}

#[test]
fn every_spelling_of_the_moves_gives_the_same_game() {
    for moves in [
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Nf6 4.0-0 Nxe4",
        "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 e1g1 f6e4",
        "1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6 3. Bf1-c4 Ng8-f6 4. e1h1 Nf6xe4",
        "1. e4 1... e5 2. ♘f3 ♞c6 3. ♗c4 ♞f6 4. O–O ♞xe4",
    ] {
        assert_eq!(only(moves).game(), only(CLEAN).game(), "{moves}");
    }
}

#[test]
fn games_without_tags_or_results_are_told_apart() {
    let games = read("1. e4 e5 1-0\n1. d4 *\n\n1. c4 c5\n\n1. Nf3\n[Event \"x\"]\n1. g3");
    let lengths = games.into_iter().map(|game| game.unwrap().line.plies.len());
    assert_eq!(lengths.collect::<Vec<_>>(), [2, 1, 2, 1, 1]);
}

#[test]
fn a_tree_keeps_all_that_is_said() {
    let record = only(
        "{Start} 1. e4!? {[%clk 1:02:03.5] [%eval #-3,20]} ; aside\n\
         ({or} 1. d4 d5 (1... f5 $6)) {back} -- 2. d4 1/2-1/2 {End}",
    );
    let [first, null, _] = &record.line.plies[..] else { panic!("{record:?}") };
    assert_eq!([&record.line.preface[0], &record.line.afterword[0]], ["Start", "End"]);
    assert_eq!((&first.marks[..], &first.comments[1][..]), (&[5][..], "aside"));
    assert_eq!(first.clock(), Some(Duration::from_millis(3_723_500)));
    assert_eq!(first.eval(), Some(Score::Mate(-3)));
    assert_eq!(first.variations[0].plies[1].variations[0].plies[0].marks, [6]);
    assert_eq!((null.mv, record.result), (None, GameResult::Drawn));
    assert_eq!(only(record.to_pgn().unwrap()), record);
}

#[test]
fn clock_and_score_are_set_beside_a_comment() {
    let mut ply = only("1. e4 {Good [%clk 0:00:01]}").line.plies.remove(0);
    ply.set_clock(Duration::from_secs(3_725));
    ply.set_eval(Score::Centipawns(-5));
    assert_eq!(ply.comments, ["[%eval -0.05] Good [%clk 1:02:05]"]);
}

#[test]
fn chess960_is_known_by_any_name_or_by_its_start() {
    let start = BackRank::from_number(0).unwrap().position();
    for name in ["Chess960", "chess 960", "fischerandom", "Fischer Random", "Freestyle Chess", ""] {
        for fen in [start.fen(), start.shredder_fen()] {
            let record = only(format!("[Variant \"{name}\"]\n[FEN \"{fen}\"]\n\n1. e4 *"));
            assert!(record.start == start && record.is_chess960(), "{name}");
        }
    }
}

#[test]
fn only_chess960_is_written_with_a_variant_tag() {
    let classical = Record::from(&game(START, "e4")).to_pgn().unwrap();
    assert!(!classical.contains("Variant") && !classical.contains("FEN"), "{classical}");
    let shuffled = Record::new(BackRank::from_number(1).unwrap().position());
    assert!(shuffled.to_pgn().unwrap().contains("[Variant \"Chess960\"]"));
}

#[test]
fn a_bad_move_is_named_with_its_game_line_and_number() {
    let error = error_of("[Event \"?\"]\n\n1. b3 c5\n2. h3 c4 3. Bc4 *");
    assert_eq!(error.to_string(), "game 2, line 9: at move 3, 'Bc4' is not a legal move here");
}

#[test]
fn nothing_is_guessed() {
    let promoting = "[FEN \"7k/P7/8/8/8/8/8/K7 w - - 0 1\"]\n1. a8 *";
    let in_move = |number, cause| Fault::Move { number, cause };
    for (text, fault) in [
        ("1. nf3 *", in_move(1, MoveError::Unreadable("nf3".into()))),
        ("1. Nxf3 *", in_move(1, MoveError::Illegal("Nxf3".into()))),
        ("1. d4 a6 2. Nf3 a5 3. Nd2 *", in_move(3, MoveError::Ambiguous("Nd2".into()))),
        ("1. e4 f5 2. Qh5+ -- *", in_move(2, MoveError::Illegal("--".into()))),
        (promoting, in_move(1, MoveError::MissingPromotion("a8".into()))),
        ("[Variant \"Chess960\"]\n1. e4 *", Fault::NoStart("a Chess960 game".into())),
        ("[Variant \"Atomic\"]\n1. e4 *", Fault::Variant("Atomic".into())),
        ("[Event Open]\n1. e4 *", Fault::Tag("[Event Open]".into())),
        ("1. e4 {open *", Fault::Unclosed('{')),
        ("1. e4 (1. d4 *", Fault::Unclosed('(')),
        ("1. e4 ) *", Fault::Unopened(')')),
        ("(1. d4) 1. e4 *", Fault::EarlyVariation),
    ] {
        assert_eq!(error_of(text).fault, fault, "{text}");
    }
}

#[test]
fn limits_are_kept() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. e4 ".repeat(depth), ")".repeat(depth));
    assert!(only(nested(MAX_NESTING)).to_pgn().is_ok());
    assert_eq!(error_of(&nested(MAX_NESTING + 1)).fault, Fault::TooDeep);
    assert_eq!(error_of(&format!("1. e4 {{{}}} *", "a ".repeat(3 << 20))).fault, Fault::TooLarge);
}

#[test]
fn endless_or_binary_input_ends_the_reading() {
    let faults = |input| Reader::new(input).map(|game| game.unwrap_err().fault).collect::<Vec<_>>();
    assert_eq!(faults(b"1. e4 {".chain(io::repeat(b'a'))), [Fault::Endless]);
    assert_eq!(faults(b"PK\x03\x04\x14\x00\x00".chain(io::repeat(0))), [Fault::Binary]);
}

#[test]
fn a_move_put_in_the_wrong_place_is_not_written() {
    let mut record = only("1. e4 e5 *");
    record.line.plies.swap(0, 1);
    assert!(matches!(record.to_pgn(), Err(Fault::Move { number: 1, .. })));
}

/// The game, with a variation, a mark and a comment on some of its moves.
fn annotated(game: &Game, texts: &[String]) -> Record {
    let mut record = Record::from(game);
    record.set_result(GameResult::Won(Color::Black));
    let places = record.line.plies.iter_mut().zip(plies(game)).step_by(3);
    for ((ply, (position, _)), text) in places.zip(texts) {
        let mut variation: Line = position.legal_moves().into_iter().take(1).collect();
        variation.preface.push(text.clone());
        let next: Position = variation.plies[0].play(&position).unwrap();
        variation.plies.extend((!next.is_check()).then(|| Ply::new(None)));
        ply.marks.push(text.len() as u8);
        ply.comments.push(text.clone());
        ply.variations.push(variation);
    }
    record.tags.extend(texts.iter().map(|text| ("Note".into(), text.clone())));
    record
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn what_is_written_is_read_back(
        game in random_games(),
        texts in prop::collection::vec("[a-c\"\\\\{}()\\[\\];%*é♞]([ a1.\"\\\\{}\\[\\]]{0,9}[a\\\\])?", 0..20),
    ) {
        let record = annotated(&game, &texts);
        prop_assert_eq!(only(record.to_pgn().unwrap()), record);
        prop_assert_eq!(only(game.pgn(&[])).game(), Ok(game));
    }

    #[test]
    fn damaged_text_is_refused_or_read_for_good(
        game in random_games(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = annotated(&game, &["a".into(), "b".into()]).to_pgn().unwrap().into_bytes();
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        for record in read(bytes).into_iter().flatten() {
            prop_assert_eq!(only(record.to_pgn().unwrap()), record);
        }
    }
}
