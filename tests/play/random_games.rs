//! Seeded random games, in which the server must agree with the library.

use std::collections::HashSet;

use backrank::{BackRank, Game, Move, Outcome};
use pretty_assertions::assert_eq;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::server::{Server, column};

fn random_move(game: &Game, rng: &mut ChaCha8Rng) -> Option<Move> {
    game.position().legal_moves().choose(rng).copied().filter(|_| game.outcome().is_none())
}

fn uci(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

#[test]
fn moves_and_undos_keep_the_server_in_step() {
    let (server, mut rng) = (Server::start(), ChaCha8Rng::seed_from_u64(960));
    for _ in 0..3 {
        let back_rank = BackRank::random(&mut rng);
        let mut model = Game::new(back_rank.position());
        let mut game = server.new_game(json!({ "position": back_rank.number() }));
        for _ in 0..40 {
            let wants_undo = !model.moves().is_empty() && rng.random_ratio(1, 5);
            if let Some(mv) = random_move(&model, &mut rng).filter(|_| !wants_undo) {
                let spellings =
                    [mv.to_string(), format!(" {} ", model.position().san(mv).unwrap())];
                let offers = column(&game["legalMoves"], "fen");
                game = server.try_move(&game, spellings.choose(&mut rng).unwrap()).ok();
                model.play(mv).unwrap();
                assert!(offers.as_array().unwrap().contains(&model.position().fen().into()));
            } else {
                game = server.undo(&game).ok();
                model.undo();
            }
            assert_eq!(column(&game["moves"], "san"), Value::from(model.san_moves()));
        }
    }
}

#[test]
fn every_kind_of_ending_is_named() {
    let (server, mut rng) = (Server::start(), ChaCha8Rng::seed_from_u64(518));
    let mut seen = HashSet::new();
    while seen.len() < 5 {
        let back_rank = BackRank::random(&mut rng);
        let mut model = Game::new(back_rank.position());
        while let Some(mv) = random_move(&model, &mut rng) {
            model.play(mv).unwrap();
        }
        let reason = match model.outcome().unwrap() {
            Outcome::Stalemate => "stalemate",
            Outcome::Repetition => "repetition",
            Outcome::FiftyMoves => "fiftyMoves",
            Outcome::DeadMaterial => "deadMaterial",
            _ => "checkmate",
        };
        if seen.insert(reason) {
            let last = model.undo().unwrap().to_string();
            let moves = uci(model.moves()).join(" ");
            let game = server.seed(json!({ "position": back_rank.number() }), &moves);
            let over = server.play(game, &last);
            assert_eq!(over["result"]["reason"], reason);
            assert_eq!(over["result"]["winner"].is_null(), reason != "checkmate");
            assert_eq!(over["legalMoves"], json!([]));
        }
    }
}
