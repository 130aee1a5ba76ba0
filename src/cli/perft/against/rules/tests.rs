use super::*;
use crate::cli::perft::against::work::sample_positions;

#[test]
fn a_move_breaks_a_rule_exactly_if_the_generator_leaves_it_out() {
    for position in sample_positions(300) {
        let origins = Square::all().filter(|&square| position.piece_at(square).is_some());
        let routes = origins.flat_map(|from| Square::all().map(move |to| format!("{from}{to}")));
        let names = routes.flat_map(|route| [format!("{route}n"), route]);
        for name in names.chain(["O-O".into(), "O-O-O".into()]) {
            let is_legal = position.parse_uci(&name).is_ok();
            assert_eq!(why_illegal(&position, &name).is_none(), is_legal, "{name} {position:?}");
        }
    }
}

#[test]
fn each_illegal_move_gets_the_rule_that_it_breaks() {
    for (fen, name, words) in [
        ("7k/8/8/8/8/8/8/qR2K3 w B", "e1b1", "the rook was shielding from the queen on a1"),
        ("k4r2/8/8/8/8/8/8/4K2R w K", "e1g1", "cross a square that the rook on f8"),
        ("k5r1/8/8/8/8/8/8/4K2R w K", "O-O", "land on a square that the rook on g8"),
        (
            "7k/8/8/8/8/8/8/RN2K3 w Q",
            "e1c1",
            "the knight on b1 stands in the way of the castling rook",
        ),
        ("7k/8/8/8/8/8/8/R3K3 w -", "e1a1", "no right"),
        ("8/8/8/K2pP2r/8/8/8/4k3 w - d6", "e5d6", "both pawns off the rank"),
        ("6b1/8/8/3pP3/8/8/K7/7k w - d6", "e5d6", "shielding the king from the bishop on g8"),
        ("7k/8/8/3pP3/8/8/8/K7 w - -", "e5d6", "only right after its double step"),
        ("4r2k/8/8/8/8/8/4N3/4K3 w", "e2c3", "pinned to its king by the rook on e8"),
        ("4r2k/8/8/8/8/8/4K3/8 w", "e2e1", "hide behind itself"),
        ("4r2k/8/8/8/8/5n2/6P1/4K3 w", "g2f3", "double check"),
        ("7k/P7/8/8/8/8/8/K7 w", "a7a8", "must promote"),
        ("7k/8/8/8/8/p7/7P/K7 w", "h2a3", "the pawn on h2 does not move like that"),
    ] {
        let reason = why_illegal(&fen.parse().unwrap(), name).unwrap().to_string();
        assert!(reason.contains(words), "{fen}: {reason}");
    }
}

#[test]
fn each_legal_move_gets_the_rule_that_allows_it() {
    for (fen, name, words) in [
        ("1r5k/8/8/8/8/8/8/R3K3 w Q", "O-O-O", "only the king's path"),
        ("k7/8/8/8/8/8/8/6KR w H", "O-O", "the king stays"),
        ("7k/8/8/3pP3/4K3/8/8/8 w - d6", "e5d6", "the pawn on d5 en passant ends its check"),
        ("4r2k/8/8/8/8/8/4R3/4K3 w", "e2e5", "along the line of the pin"),
        ("1r5k/P7/8/8/8/8/8/K7 w", "a7b8n", "captures on the last rank"),
    ] {
        let position: Position = fen.parse().unwrap();
        let reason = why_legal(&position, position.parse_uci(name).unwrap()).to_string();
        assert!(reason.contains(words), "{fen}: {reason}");
    }
}

#[test]
fn capturing_a_rook_ends_its_right_alone() {
    let before: Position = "r3k2r/8/8/8/8/8/8/R3K3 w kq".parse().unwrap();
    let mv = before.parse_uci("a1a8").unwrap();
    let after = before.play(mv).unwrap();
    assert_eq!(
        what_changes(&before, mv, &after),
        [
            "remove the rook on a8",
            "keep Black's right to castle with the rook on h8",
            "end for good Black's right to castle with the rook on a8"
        ]
    );
}
