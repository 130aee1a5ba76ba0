//! Move generation, against cozy-chess and the suites.

use std::collections::BTreeSet;

use backrank::{Color, Piece, Position, PositionError, Role, Setup, Square};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::{plies, random_games, seeded};

const SUITES: [&str; 5] = [
    include_str!("../../perft-suites/classical.epd"),
    include_str!("../../perft-suites/starts.epd"),
    include_str!("../../perft-suites/double960.epd"),
    include_str!("../../perft-suites/castling.epd"),
    include_str!("../../perft-suites/rules.epd"),
];

fn peer_moves(board: &cozy_chess::Board) -> Vec<cozy_chess::Move> {
    let mut moves = Vec::new();
    board.generate_moves(|some| {
        moves.extend(some);
        false
    });
    moves
}

fn peer_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let below = |mv| {
        let mut child = board.clone();
        child.play_unchecked(mv);
        peer_perft(&child, depth - 1)
    };
    let moves = peer_moves(board);
    if depth == 1 { moves.len() as u64 } else { moves.into_iter().map(below).sum() }
}

/// Returns how many counts it confirmed.
fn confirm_suites(max_leaves: u64) -> usize {
    let rows = SUITES.iter().flat_map(|suite| suite.lines()).filter(|row| !row.starts_with('#'));
    let mut confirmed = 0;
    for row in rows {
        let mut fields = row.split(" ;");
        let fen = fields.next().unwrap();
        let (position, peer) = (Position::from_fen(fen).unwrap(), fen.parse().unwrap());
        for (depth, field) in (1..).zip(fields) {
            let leaves: u64 = field.strip_prefix(&format!("D{depth} ")).unwrap().parse().unwrap();
            if leaves <= max_leaves {
                assert_eq!([position.perft(depth), peer_perft(&peer, depth)], [leaves; 2], "{fen}");
                confirmed += 1;
            }
        }
    }
    confirmed
}

#[test]
fn both_generators_confirm_the_suites() {
    assert!(confirm_suites(150_000) > 3_000);
}

#[test]
#[ignore = "counts about a billion leaves"]
fn both_generators_confirm_the_deepest_counts() {
    assert!(confirm_suites(u64::MAX) > 4_000);
}

#[test]
fn positions_that_no_game_reaches_are_counted_too() {
    for (fen, moves) in [
        ("4k3/8/8/8/8/8/8/r3K2r w", 3),
        ("4k3/8/8/4r3/1b5b/3n1n2/8/4K3 w", 2),
        ("kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w", 270),
    ] {
        assert_eq!(Position::from_fen(fen).unwrap().legal_moves().len(), moves, "{fen}");
    }
}

#[test]
fn an_en_passant_square_counts_only_if_the_capture_is_legal() {
    for (fen, counts) in [
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", true),
        ("8/8/8/K2pP2r/8/8/8/4k3 w - d6", false),
        ("4r1k1/8/8/3pP3/8/8/8/4K3 w - d6", false),
        ("1b2k3/8/8/3pP3/8/8/7K/8 w - d6", true),
        ("4k3/8/8/3pP3/4K3/8/8/8 w - d6", true),
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6", false),
        ("4k3/3p4/8/3pP3/8/8/8/4K3 w - d6", false),
    ] {
        let position = Position::from_fen(fen).unwrap();
        assert_eq!(position.en_passant().is_some(), counts, "{fen}");
        assert_eq!(position.legal_moves().iter().any(|mv| mv.is_en_passant()), counts, "{fen}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_games_have_the_moves_that_cozy_chess_finds(game in random_games()) {
        let mut peer = cozy_chess::Board::from_fen(&game.start().shredder_fen(), true).unwrap();
        for (position, mv) in plies(&game) {
            let ours: BTreeSet<_> = position.legal_moves().iter().map(ToString::to_string).collect();
            let theirs: BTreeSet<_> = peer_moves(&peer).iter().map(ToString::to_string).collect();
            prop_assert_eq!(ours, theirs, "{:?}", position);
            prop_assert_eq!(position.is_check(), !peer.checkers().is_empty());
            peer.play(mv.to_string().parse().unwrap());
        }
    }

    #[test]
    fn a_move_from_elsewhere_is_legal_only_if_it_is_listed(game in random_games()) {
        for (position, _) in plies(&game) {
            let listed = position.legal_moves();
            for mv in game.moves() {
                prop_assert_eq!(position.play(*mv).is_ok(), listed.contains(mv));
            }
        }
    }
}

#[test]
fn attackers_and_checkers_are_named_by_square() {
    let position: Position = "4r2k/8/8/8/1b6/5n2/3N4/R3K3 w".parse().unwrap();
    let names = |squares: Vec<Square>| squares.iter().map(Square::to_string).collect::<Vec<_>>();
    let attackers =
        |square: &str, color| names(position.attackers(square.parse().unwrap(), color).collect());
    assert_eq!(names(position.checkers().collect()), ["f3", "e8"]);
    assert_eq!(attackers("d2", Color::Black), ["f3", "b4"]);
    // The pinned knight counts.
    assert_eq!(attackers("b1", Color::White), ["a1", "d2"]);
}

#[test]
fn a_transposition_has_one_key_and_equal_positions_hash_alike() {
    let [one, other, later] = ["Nf3 Nf6 Nc3", "Nc3 Nf6 Nf3", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Nc3"]
        .map(|moves| *crate::game(crate::START, moves).position());
    assert!(one.key() == later.key() && one.key() != Position::default().key());
    assert_eq!(std::collections::HashSet::from([one, other, later]).len(), 2);
}

#[test]
fn a_setup_is_edited_freely_and_checked_at_the_end() {
    let square = |name: &str| name.parse::<Square>().unwrap();
    let mut setup = Setup::from(Position::default());
    setup.put(square("e1"), Piece { color: Color::Black, role: Role::Knight });
    assert_eq!(setup.finish(), Err(PositionError::KingCount(Color::White, 0)));
    setup.put(square("e1"), Piece { color: Color::White, role: Role::King }).remove(square("a8"));
    setup.remove(square("e2")).put(square("e4"), Piece { color: Color::White, role: Role::Pawn });
    setup.put(square("d4"), Piece { color: Color::Black, role: Role::Pawn });
    setup.set_turn(Color::Black).set_en_passant(Some(square("e3")));
    setup.set_castling(square("h1"), false).set_counters(0, 9);
    assert_eq!(
        setup.finish().unwrap().fen(),
        "1nbqkbnr/pppppppp/8/8/3pP3/8/PPPP1PPP/RNBQKBNR b Qk e3 0 9"
    );
}
