//! FEN, UCI moves and SAN.

use backrank::{CastlingStyle, Color, FenError, MoveError, Position, PositionError};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{START, plies, random_games, seeded};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[test]
fn fens_as_people_type_them_give_the_same_position() {
    let board = START.split(' ').next().unwrap();
    for tail in ["w KQkq -", "w KQkq", "  w\tHAha  -  0  1 \r", "W qkQK - 0 0", "w KQkqAh e6 0 1"] {
        assert_eq!(position(&format!("{board} {tail}")), Position::default(), "{tail}");
    }
}

#[test]
fn x_fen_names_a_file_only_for_an_inner_rook() {
    let position = position("r1r1k2r/8/8/8/8/8/8/R2K1R1R w FQkc - 3 9");
    assert_eq!(position.fen(), "r1r1k2r/8/8/8/8/8/8/R2K1R1R w FQkc - 3 9");
    assert_eq!(position.shredder_fen(), "r1r1k2r/8/8/8/8/8/8/R2K1R1R w FAhc - 3 9");
}

#[test]
fn rights_that_the_pieces_cannot_support_are_dropped() {
    assert_eq!(position("4k3/8/8/8/8/8/8/4K2R w KQkq e6").fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert_eq!(position("r7/4k3/8/8/8/8/8/r2NK3 w AQaq").fen(), "r7/4k3/8/8/8/8/8/r2NK3 w - - 0 1");
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    let rule = FenError::Position;
    for (fen, cause) in [
        (" ", FenError::Empty),
        ("4k3/8/8/4K3 w", FenError::RankCount(4)),
        ("4k3/8/9/8/8/8/8/4K3 w", FenError::RankLength(6)),
        ("4k3/8/8/8/8/8/8/4K2 w", FenError::RankLength(1)),
        ("4♚3/8/8/8/8/8/8/4K3 w", FenError::Piece('♚')),
        ("4k3/8/8/8/8/8/8/4K3", FenError::Turn),
        ("4k3/8/8/8/8/8/8/4K3 w X", FenError::Castling('X')),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", FenError::EnPassant("e9".into())),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1", FenError::Counter("-1".into())),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4", FenError::Trailing("e2e4".into())),
        ("8/8/8/8/8/8/8/4K3 w KQkq", rule(PositionError::KingCount(Color::Black, 0))),
        ("4k3/8/8/8/8/8/8/K3K3 w", rule(PositionError::KingCount(Color::White, 2))),
        ("P3k3/8/8/8/8/8/8/4K3 w", rule(PositionError::PawnOnBackRank("a8".parse().unwrap()))),
        ("4k3/4R3/8/8/8/8/8/4K3 w", rule(PositionError::OpponentInCheck(Color::Black))),
        ("8/8/8/8/8/8/4k3/4K3 w", rule(PositionError::OpponentInCheck(Color::Black))),
        ("4k3/8/8/8/8/8/8/4K1RR w GH", rule(PositionError::TwoRooksOnOneWing(Color::White))),
    ] {
        assert_eq!(Position::from_fen(fen), Err(cause), "{fen}");
    }
}

#[test]
fn castling_is_read_in_every_spelling_and_written_in_each_style() {
    let styles = [CastlingStyle::KingTakesRook, CastlingStyle::Classical, CastlingStyle::Letters];
    for (fen, spellings, written) in [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ", "e1h1 e1g1 O-O 0-0 o-o E1G1", ["e1h1", "e1g1", "O-O"]),
        ("r3k3/8/8/8/8/8/8/4K3 b q", "e8a8 e8c8 O-O-O 0-0-0", ["e8a8", "e8c8", "O-O-O"]),
        ("4k3/8/8/8/8/8/8/1K3R2 w F", "b1f1 b1g1 O-O", ["b1f1", "b1f1", "O-O"]),
        ("4k3/8/8/8/8/8/8/RK6 w A", "b1a1 O-O-O", ["b1a1", "b1a1", "O-O-O"]),
    ] {
        for text in spellings.split(' ') {
            let mv = position(fen).parse_uci(text).unwrap();
            assert_eq!(styles.map(|style| mv.uci(style)), written, "{text}");
        }
    }
    assert!(!position("4k3/8/8/8/8/8/8/RK6 w A").parse_uci("b1c1").unwrap().is_castling());
}

#[test]
fn typed_moves_are_forgiven_and_written_properly() {
    let position = position("r3k3/1P6/8/3pP3/2n5/1P1B4/8/RN2KN1R w K d6");
    for (typed, san) in [
        ("e6", "e6"),
        ("ed6", "exd6"),
        ("exd6 e.p.", "exd6"),
        (" nfd2 ", "Nfd2"),
        ("Nb1-d2!?", "Nbd2"),
        ("bxc4", "bxc4"),
        ("Bxc4", "Bxc4"),
        ("be4", "Be4"),
        ("b8", "b8=Q+"),
        ("b7b8", "b8=Q+"),
        ("b7b8N", "b8=N"),
        ("bxa8=B", "bxa8=B"),
        ("h1-h8", "Rh8+"),
    ] {
        assert_eq!(position.san(position.parse_move(typed).unwrap()).unwrap(), san, "{typed}");
    }
    let no_bishop = self::position("4k3/8/8/8/2p5/1P6/8/4K3 w");
    assert_eq!(no_bishop.parse_move("Bc4"), Err(MoveError::Illegal("Bc4".into())));
    assert_eq!(position.parse_move("Nd2"), Err(MoveError::Ambiguous("Nd2".into())));
    assert_eq!(position.parse_move("O-O"), Err(MoveError::Illegal("O-O".into())));
    assert_eq!(position.parse_move("é7"), Err(MoveError::Unreadable("é7".into())));
    assert_eq!(position.parse_uci("b7b8"), Err(MoveError::MissingPromotion("b7b8".into())));
}

#[test]
fn san_names_as_little_of_the_origin_as_it_must() {
    let position = position("1k6/8/8/8/4Q2Q/8/8/K6Q w");
    let san = |uci| position.san(position.parse_uci(uci).unwrap()).unwrap();
    assert_eq!(["e4e1", "h1e1", "h4e1"].map(san), ["Qee1", "Q1e1", "Qh4e1"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn positions_and_moves_survive_every_notation(game in random_games()) {
        for (position, mv) in plies(&game) {
            // Equality covers the hash keys, so this also checks their incremental updates.
            prop_assert_eq!(Position::from_fen(&position.fen()), Ok(position));
            prop_assert_eq!(Position::from_fen(&position.shredder_fen()), Ok(position));
            prop_assert_eq!(position.parse_move(&position.san(mv).unwrap()), Ok(mv));
            for style in [CastlingStyle::KingTakesRook, CastlingStyle::Classical, CastlingStyle::Letters] {
                prop_assert_eq!(position.parse_uci(&mv.uci(style)), Ok(mv));
            }
        }
    }

    #[test]
    fn a_mistyped_fen_is_refused_or_gives_a_sound_position(
        game in random_games(),
        slips in prop::collection::vec((any::<Index>(), "[kqrbnpKQRBNP0-9a-h/ wé-]{0,2}"), 50),
    ) {
        for (place, keys) in slips {
            let mut fen = game.position().fen();
            let at = place.index(fen.len());
            fen.replace_range(at..=at, &keys);
            if let Ok(position) = Position::from_fen(&fen) {
                prop_assert_eq!(Position::from_fen(&position.fen()), Ok(position));
                for mv in position.legal_moves() {
                    let next = position.play(mv).unwrap();
                    prop_assert_eq!(Position::from_fen(&next.fen()), Ok(next));
                }
            }
        }
    }

    #[test]
    fn any_text_gives_a_legal_move_or_an_error(
        game in random_games(),
        texts in prop::collection::vec("[NBRQKa-h1-8xO0=+é♞ -]{0,6}", 200),
    ) {
        for text in texts {
            prop_assert!(game.position().parse_move(&text).ok().is_none_or(|mv| game.position().is_legal(mv)));
        }
    }
}
