//! The counts that skip moves or remember subtrees, against playing every move.

use backrank::{PerftTable, Piece, Position, Setup, Square};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{plies, random_games, seeded};

fn played_out(position: &Position, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len() as u64;
    }
    moves.into_iter().map(|mv| played_out(&position.play(mv).unwrap(), depth - 1)).sum()
}

/// Kings at home with rooks that may castle, and other pieces anywhere.
fn scattered_pieces() -> impl Strategy<Value = Position> {
    let others = (0..64u8, select("PPPNBRQpppnbrq".chars().collect::<Vec<_>>()));
    (prop::array::uniform6(0..8u8), prop::collection::vec(others, 0..14)).prop_filter_map(
        "no position",
        |(files, others)| {
            let home = files.into_iter().zip("RRKrrk".chars());
            let home = home.map(|(file, letter)| (file + 56 * u8::from(letter > 'Z'), letter));
            let mut setup = Setup::empty();
            for (index, letter) in others.into_iter().chain(home) {
                let square = Square::new(index % 8, index / 8).unwrap();
                setup.put(square, Piece::from_letter(letter).unwrap()).set_castling(square, true);
            }
            setup.finish().ok()
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn two_plies_of_any_game_are_counted_as_if_played(game in random_games()) {
        for (position, _) in plies(&game) {
            prop_assert_eq!(position.perft(2), played_out(&position, 2), "{:?}", position);
        }
    }

    #[test]
    fn every_way_of_counting_agrees_where_kings_are_exposed(position in scattered_pieces()) {
        let leaves = played_out(&position, 4);
        prop_assert_eq!(position.perft(4), leaves);
        prop_assert_eq!(PerftTable::new(1).unwrap().perft(&position, 4), Some(leaves));
        prop_assert_eq!(position.perft_stats(3).nodes, played_out(&position, 3));
    }
}

#[test]
fn a_table_tells_apart_depths_turns_and_rights() {
    let table = PerftTable::new(1).unwrap();
    for state in ["w KQkq d6", "w KQkq -", "w Kkq -", "w KQk -", "w - -", "b - -"] {
        let position: Position = format!("r3k2r/8/8/3pP3/8/8/8/R3K2R {state}").parse().unwrap();
        for depth in 0..=4 {
            assert_eq!(table.perft(&position, depth), Some(position.perft(depth)), "{state}");
        }
    }
}
