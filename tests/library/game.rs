//! Outcomes, undo and PGN.

use backrank::{Color, Game, Outcome};
use pretty_assertions::assert_eq;

use crate::{START, game};

#[test]
fn each_rule_ends_a_game_at_the_right_moment() {
    let mate = Some(Outcome::Checkmate { winner: Color::White });
    let shuffle = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1";
    for (fen, moves, outcome) in [
        ("6k1/5ppp/8/8/8/8/8/1R4K1 w - - 99 90", "Rb8", mate),
        ("6k1/5ppp/8/8/8/8/8/1R4K1 w - - 99 90", "Rb7", Some(Outcome::FiftyMoves)),
        ("6k1/5ppp/8/8/8/8/8/1R4K1 w - - 98 90", "Rb7", None),
        ("k7/8/8/8/8/8/2Q5/6K1 w", "Qc7", Some(Outcome::Stalemate)),
        ("k7/8/8/8/8/8/8/N5K1 w", "", Some(Outcome::DeadMaterial)),
        ("kb6/8/8/8/8/8/8/B1B3K1 w", "", Some(Outcome::DeadMaterial)),
        ("k1b5/8/8/8/8/8/8/B5K1 w", "", None),
        ("kn6/8/8/8/8/8/8/N5K1 w", "", None),
        (START, shuffle, None),
        (START, &format!("{shuffle} Ng8"), Some(Outcome::Repetition)),
        // Nobody can capture on e3, so the position after e4 is the first of three.
        (START, "e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1", Some(Outcome::Repetition)),
        // The first position had a castling right that the other two lack.
        ("4k3/8/8/8/8/8/8/4K2R w K", "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8", None),
    ] {
        assert_eq!(game(fen, moves).outcome(), outcome, "{fen} {moves}");
    }
}

#[test]
fn undo_and_illegal_moves_leave_no_trace() {
    let mut played = game(START, "e4 e5");
    assert!(played.play(played.moves()[0]).is_err());
    assert_eq!(played.undo().unwrap().to_string(), "e7e5");
    assert_eq!(played, game(START, "e4"));
    assert_eq!(Game::default().undo(), None);
}

#[test]
fn pgn_keeps_a_name_as_text_and_numbers_from_black() {
    let played = game("rk6/8/8/8/8/8/5PPP/7K b a - 0 7", "O-O-O Kg1 Rd1");
    assert_eq!(
        played.pgn(&[("White", "\"Zoë\"\\\n]"), ("Termination", "normal")]),
        r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "\"Zoë\"\\ ]"]
[Black "?"]
[Result "0-1"]
[Variant "Chess960"]
[SetUp "1"]
[FEN "rk6/8/8/8/8/8/5PPP/7K b q - 0 7"]
[Termination "normal"]

7... O-O-O 8. Kg1 Rd1# 0-1
"#
    );
    assert!(game(START, "e4").pgn(&[("Result", "1-0")]).ends_with("\n\n1. e4 1-0\n"));
}
