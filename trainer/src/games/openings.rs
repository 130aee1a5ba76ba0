//! Where games start.

use std::ops::RangeInclusive;

use backrank::{BackRank, Color, Game, Piece, Position, Role, Setup, Square};
use rand::prelude::*;

const RANDOM_PLIES: RangeInclusive<u32> = 2..=9;
/// How many pieces each side loses from an uneven opening.
const LOST_PIECES: RangeInclusive<usize> = 0..=4;
/// The pieces of an ending, kings included.
const ENDING_PIECES: RangeInclusive<usize> = 3..=7;
/// Real endings are mostly about pawns, and seldom have queens.
const ENDING_ROLES: [(Role, u32); 5] =
    [(Role::Pawn, 8), (Role::Knight, 3), (Role::Bishop, 3), (Role::Rook, 3), (Role::Queen, 1)];

/// Mostly Double Chess960, whose variety teaches the most, and then a few random moves.
pub fn opening(rng: &mut impl Rng) -> Game {
    wander(array(rng), rng)
}

/// An opening in which each side lacks a few pieces, which gives balances that play seldom reaches.
pub fn uneven_opening(rng: &mut impl Rng) -> Game {
    loop {
        let start = array(rng);
        let mut setup = Setup::from(start);
        for color in Color::ALL {
            let can_go = |piece: Piece| piece.color == color && piece.role != Role::King;
            let squares =
                Square::all().filter(|&square| start.piece_at(square).is_some_and(can_go));
            let count = rng.random_range(LOST_PIECES);
            for square in squares.sample(rng, count) {
                setup.remove(square);
            }
        }
        if let Ok(start) = setup.finish() {
            return wander(start, rng);
        }
    }
}

/// Both kings and a few other pieces.
pub fn ending_material(rng: &mut impl Rng) -> Vec<Piece> {
    let mut pieces = Color::ALL.map(|color| Piece { color, role: Role::King }).to_vec();
    pieces.resize_with(rng.random_range(ENDING_PIECES), || {
        let (role, _) =
            *ENDING_ROLES.choose_weighted(rng, |role| role.1).expect("the weights are positive");
        Piece { color: Color::ALL[rng.random_range(0..2)], role }
    });
    pieces
}

/// These pieces on random squares. They must include both kings.
pub fn scatter(pieces: &[Piece], rng: &mut impl Rng) -> Position {
    let mut squares: Vec<Square> = Square::all().collect();
    loop {
        let mut setup = Setup::empty();
        for (&square, &piece) in squares.partial_shuffle(rng, pieces.len()).0.iter().zip(pieces) {
            setup.put(square, piece);
        }
        if let Ok(position) = setup.set_turn(Color::ALL[rng.random_range(0..2)]).finish() {
            return position;
        }
    }
}

fn array(rng: &mut impl Rng) -> Position {
    match rng.random_range(0..10) {
        0 => Position::default(),
        1..=3 => BackRank::random(rng).position(),
        _ => Position::double_chess960(BackRank::random(rng), BackRank::random(rng)),
    }
}

fn wander(start: Position, rng: &mut impl Rng) -> Game {
    let mut game = Game::new(start);
    for _ in 0..rng.random_range(RANDOM_PLIES) {
        if let Some(&mv) = game.position().legal_moves().choose(rng) {
            game.play(mv).expect("a listed move is legal");
        }
    }
    game
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn count(position: &Position) -> usize {
        Square::all().filter_map(|square| position.piece_at(square)).count()
    }

    #[test]
    fn endings_have_three_to_seven_pieces_and_uneven_openings_lack_up_to_eight() {
        let rng = &mut StdRng::seed_from_u64(1);
        let endings = (0..300).map(|_| count(&scatter(&ending_material(rng), rng)));
        assert_eq!(endings.collect::<BTreeSet<_>>(), (3..=7).collect());
        let openings = (0..300).map(|_| count(uneven_opening(rng).start()));
        assert_eq!(openings.collect::<BTreeSet<_>>(), (24..=32).collect());
    }
}
