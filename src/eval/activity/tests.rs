//! Each group's numbers, on positions that can be checked by eye.

use fearless_simd::{Level, dispatch};

use super::group::{GROUP_SIZE, Group};
use super::{Extent, find};
use crate::chess::Position;

/// The numbers that are on in one of White's groups. Every network file depends on them.
fn numbers(fen: &str, group: Group) -> Vec<usize> {
    let (position, mut inputs) = (fen.parse::<Position>().unwrap(), Vec::new());
    dispatch!(Level::new(), simd => find(simd, position.board(), Extent::FULL, |input| inputs.push(input)));
    inputs.retain(|input| input % 2 == 0 && input / 2 / GROUP_SIZE == group as usize);
    inputs.iter().map(|input| input / 2 % GROUP_SIZE).collect()
}

#[test]
fn a_piece_counts_its_safe_squares_and_its_aim_at_the_king() {
    let fen = "6k1/8/8/7p/8/4N3/1B6/K2Q3R w";
    assert_eq!(numbers(fen, Group::Knight), [6 << 2]);
    assert_eq!(numbers(fen, Group::Bishop), [8 << 2 | 2]);
    assert_eq!(numbers(fen, Group::Rook), [7 << 2]);
    assert_eq!(numbers(fen, Group::Queen), [9 << 2]);
}

#[test]
fn a_fork_shows_what_hangs_and_what_is_outranked() {
    let fen = "7k/8/8/3p4/2N1R3/1P6/8/K7 w";
    assert_eq!(numbers(fen, Group::Hanging), [0b0010 << 2 | 1]);
    assert_eq!(numbers(fen, Group::Outranked), [0b1010 << 2 | 2]);
    assert_eq!(numbers("r6k/8/8/8/P7/8/8/7K w", Group::Hanging), [0b10]);
}

#[test]
fn only_safe_checks_endanger_the_king() {
    assert_eq!(numbers("r6k/8/8/8/8/8/5PPP/6K1 w", Group::KingDanger), [0b0010 << 2]);
    assert_eq!(numbers("r6k/8/8/8/8/1N6/5PPP/6K1 w", Group::KingDanger), [0]);
    assert_eq!(numbers("7k/8/8/8/6n1/8/5PPP/6K1 w", Group::KingDanger), [2]);
}

#[test]
fn the_furthest_passer_tells_its_rank_and_obstacles() {
    assert_eq!(numbers("7k/1p6/P7/8/8/8/8/K7 w", Group::LeadingPasser), [0]);
    assert_eq!(numbers("7k/8/Pp6/8/8/8/8/K7 w", Group::LeadingPasser), [5 << 3]);
    assert_eq!(numbers("1k6/n7/P7/8/8/8/7P/K7 w", Group::LeadingPasser), [5 << 3 | 0b111]);
}

#[test]
fn each_passer_tells_both_kings_distances_and_its_path() {
    let fen = "8/5k2/8/1P6/1P5P/2K5/8/8 w";
    assert_eq!(numbers(fen, Group::PasserAndFoe), [3 << 3 | 2, 4 << 3 | 4]);
    assert_eq!(numbers(fen, Group::PasserAndFriend), [3 << 3 | 5, 4 << 3 | 3]);
    assert_eq!(numbers("1n2k3/8/8/1P6/8/8/8/KR6 w", Group::PasserPath), [4 << 3 | 0b101]);
    assert_eq!(numbers("4k3/7r/8/1P6/8/8/8/K7 w", Group::PasserPath), [4 << 3 | 0b010]);
}

#[test]
fn structure_counts_weak_doubled_and_linked_pawns() {
    assert_eq!(numbers("4k3/8/8/8/3PP3/P7/P7/4K3 w", Group::Structure), [2 << 4 | 0b1100 | 2]);
    assert_eq!(numbers("4k3/8/3p4/4p3/4P3/3P4/8/4K3 w", Group::Structure), [1 << 4 | 1]);
}

#[test]
fn pins_tell_what_shields_the_king_and_the_queen() {
    assert_eq!(numbers("4r2k/8/8/b7/8/8/3PN3/4K3 w", Group::Pins), [0b011 << 3]);
    assert_eq!(numbers("3r3k/8/3n4/8/8/8/8/K2Q4 w", Group::Pins), [0b100]);
    assert_eq!(numbers("3q3k/8/3n4/8/8/8/8/K2Q4 w", Group::Pins), [0]);
}

#[test]
fn pressure_and_harassment_see_what_is_coming() {
    assert_eq!(numbers("3r3k/8/5n2/3P4/8/8/8/K2R4 w", Group::Pressure), [1 << 4 | 1]);
    assert_eq!(numbers("7k/2p5/8/8/3N4/8/8/K7 w", Group::Harassment), [1 << 4 | 1 << 3]);
    assert_eq!(numbers("1n5k/8/8/8/8/8/8/KQ6 w", Group::Harassment), [0]);
    assert_eq!(numbers("7k/8/8/1n6/8/8/8/KQ6 w", Group::Harassment), [0b001]);
}

#[test]
fn assets_tell_material_the_bishop_s_colour_and_castling() {
    let fen = "1k3b2/1p1p4/8/8/8/8/P1PP4/RK3B1R w A";
    assert_eq!(numbers(fen, Group::Material), [3 << 3 | 5]);
    assert_eq!(numbers(fen, Group::LoneBishop), [3 << 3 | 1 << 1 | 1]);
    assert_eq!(numbers(fen, Group::Castling), [1 << 3 | 1]);
    let without = "1k6/8/8/8/8/8/8/RKB2B1R w";
    assert_eq!([numbers(without, Group::LoneBishop), numbers(without, Group::Castling)], [[0]; 2]);
}

#[test]
fn each_attacked_piece_tells_its_cheapest_attacker_and_defender() {
    let fen = "3r3k/8/5n2/3P4/8/8/8/K2R4 w";
    assert_eq!(numbers(fen, Group::AttackedPawn), [1 << 4 | 2 << 2 | 0b01]);
    let fen = "7k/8/8/3p4/2N1R3/1P6/8/K7 w";
    assert_eq!(numbers(fen, Group::AttackedMinor), [1 << 2 | 0b10]);
    assert_eq!(numbers(fen, Group::AttackedRook), [0]);
    assert_eq!(numbers("1r5k/8/8/8/8/8/8/KQ6 w", Group::AttackedQueen), [2 << 4 | 3 << 2]);
    assert_eq!(numbers("8/8/8/8/4k3/4B3/8/K7 w", Group::AttackedMinor), [3 << 4]);
}

#[test]
fn a_fork_needs_two_targets_and_a_safe_square() {
    assert_eq!(numbers("7k/8/8/8/1n6/8/8/R3K3 w", Group::Forks), [0b1000 << 2 | 0b10]);
    assert_eq!(numbers("7k/8/8/8/1n6/8/8/RB2K3 w", Group::Forks), [0]);
    // A queen gains nothing by attacking a defended rook.
    assert_eq!(numbers("7k/4q3/8/8/8/8/8/R5K1 w", Group::Forks), [0b0001 << 2 | 0b11]);
    assert_eq!(numbers("7k/4q3/8/8/8/8/8/RR4K1 w", Group::Forks), [0b01]);
}

#[test]
fn raids_count_the_safe_squares_from_which_each_role_could_attack() {
    assert_eq!(numbers("7k/8/8/8/1n6/8/8/R3K3 w", Group::Raids), [2 << 4]);
    assert_eq!(numbers("2r4k/8/8/8/P7/8/8/7K w", Group::Raids), [3]);
    assert_eq!(numbers("5b1k/8/8/8/8/8/8/4K3 w", Group::Raids), [1 << 2]);
}

#[test]
fn the_roster_counts_officers_and_levers_count_pawn_steps() {
    assert_eq!(numbers("7k/8/8/8/8/8/8/KNNNBRQ1 w", Group::Officers), [(2 * 9 + 3 + 1) << 1 | 1]);
    assert_eq!(numbers("7k/8/2p5/8/2PP4/8/P7/7K w", Group::Levers), [3 << 3 | 1 << 1]);
    assert_eq!(numbers("7k/8/8/2p5/3P4/8/8/7K w", Group::Levers), [1 << 3 | 1]);
}
