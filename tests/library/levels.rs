//! How weakened play behaves.

use backrank::{BackRank, Engine, Game, Level, Limits, Move, Strength};
use pretty_assertions::assert_eq;

use crate::game;

fn player(strength: impl Into<Strength>, seed: u64) -> Engine {
    let mut engine = Engine::new().unwrap();
    engine.set_strength(strength);
    engine.set_seed(Some(seed));
    engine
}

/// Weakened play needs no limit; the node limit is for full strength.
fn choose(engine: &mut Engine, game: &Game) -> Move {
    engine.search(game, Limits::nodes(200_000)).wait().best_move().unwrap()
}

fn self_play(engine: &mut Engine) -> Vec<Move> {
    let mut game = Game::new(BackRank::from_number(300).unwrap().position());
    while game.moves().len() < 16 && game.outcome().is_none() {
        game.play(choose(engine, &game)).unwrap();
    }
    game.moves().to_vec()
}

#[test]
fn skill_levels_rise_and_three_of_them_are_the_named_levels() {
    let skills: Vec<_> = (0..=20).map(|skill| Strength::from_skill(skill).unwrap()).collect();
    assert!(skills.is_sorted_by(|weaker, stronger| weaker < stronger));
    assert_eq!([skills[2], skills[9], skills[20]], Level::ALL.map(Strength::from));
    assert_eq!([2, 9, 20].map(|skill| skills[skill].elo()), [Some(800), Some(1700), None]);
    assert!(Strength::from_skill(21).is_err() && Strength::from_elo(399).is_err());
}

#[test]
fn a_seed_repeats_a_game_whatever_the_threads_and_hash() {
    for level in [Level::Easy, Level::Normal] {
        let mut larger = player(level, 5);
        larger.set_threads(2).unwrap();
        larger.set_hash(2).unwrap();
        assert_eq!(self_play(&mut player(level, 5)), self_play(&mut larger));
        assert_ne!(self_play(&mut player(level, 5)), self_play(&mut player(level, 6)));
    }
}

#[test]
fn without_a_seed_each_game_differs() {
    let mut engine = player(Level::Easy, 1);
    engine.set_seed(None);
    let first = self_play(&mut engine);
    engine.new_game();
    assert_ne!(first, self_play(&mut engine));
}

/// In how many of 40 seeds the level moves to this square.
fn times_chosen(level: Level, game: &Game, square: &str) -> usize {
    let chooses = |&seed: &u64| choose(&mut player(level, seed), game).to().to_string() == square;
    (1..=40).filter(chooses).count()
}

#[test]
fn normal_always_mates_in_one_and_recaptures() {
    assert_eq!(times_chosen(Level::Normal, &game("6k1/5ppp/8/8/7r/6P1/5P1P/R5K1 w", ""), "a8"), 40);
    let trade = game("r1bqk2r/ppp2ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPP2PPP/R1BQK2R w KQkq", "Qxd8");
    assert_eq!(times_chosen(Level::Normal, &trade, "d8"), 40);
}

#[test]
fn easy_usually_takes_a_free_piece() {
    let offer = game(crate::START, "e4 e5 Nf3 Nc6 d3 Qh4");
    assert!(times_chosen(Level::Easy, &offer, "h4") >= 30);
}

#[test]
fn every_level_mates_with_queen_or_rook() {
    for level in [Level::Easy, Level::Normal] {
        for fen in ["8/8/8/4k3/8/8/8/KQ6 w", "8/8/8/4k3/8/8/8/KR6 w"] {
            let (mut game, mut attacker) = (game(fen, ""), player(level, 1));
            let mut defender = Engine::new().unwrap();
            while game.outcome().is_none() {
                game.play(if game.moves().len() % 2 == 0 {
                    choose(&mut attacker, &game)
                } else {
                    defender.search(&game, Limits::nodes(10_000)).wait().best_move().unwrap()
                })
                .unwrap();
            }
            assert!(game.position().is_checkmate(), "{level}: {}", game.pgn(&[]));
        }
    }
}
