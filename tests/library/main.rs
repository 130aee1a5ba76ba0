//! The library, through its public API.

mod deadlines;
mod engine;
mod game;
mod levels;
mod notation;
mod perft;
mod pgn;
mod rules;
mod searcher;
mod start_positions;
mod study;
mod tactics;
mod verdicts;

use backrank::{BackRank, Game, Position};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

/// Property tests try the same cases on every run.
fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(960),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Double Chess960 games of random moves, which castle and capture en passant whenever they can.
fn random_games() -> impl Strategy<Value = Game> {
    let back_rank =
        || (0..BackRank::COUNT).prop_map(|number| BackRank::from_number(number).unwrap());
    let choices = prop::collection::vec(any::<Index>(), 0..160);
    (back_rank(), back_rank(), choices).prop_map(|(white, black, choices)| {
        let mut game = Game::new(Position::double_chess960(white, black));
        for choice in choices {
            let moves = game.position().legal_moves();
            let special = moves.iter().find(|mv| mv.is_castling() || mv.is_en_passant());
            if !moves.is_empty() {
                game.play(*special.unwrap_or(choice.get(&moves))).unwrap();
            }
        }
        game
    })
}

/// Each position of a game but the last, with the move played there.
fn plies(game: &Game) -> impl Iterator<Item = (Position, backrank::Move)> {
    game.moves().iter().scan(*game.start(), |position, &mv| {
        Some((std::mem::replace(position, position.play(mv).unwrap()), mv))
    })
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
