//! The two promises. Each folder here holds a program for a release, and files that it wrote.
//! The trainer's tests open its checkpoint and shard, and `tests/play` migrates its database.

#[allow(dead_code, clippy::type_complexity, reason = "it only has to compile")]
#[path = "5bf4577/api.rs"]
mod api_5bf4577;

use std::path::Path;

use backrank::{Engine, Game, Limits, Score};

#[test]
fn a_released_network_keeps_its_name_its_evaluations_and_its_scale() {
    let mut engine = Engine::new().unwrap();
    let description =
        engine.set_network(Some(Path::new("tests/released/5bf4577/tiny.nnue"))).unwrap();
    assert_eq!(description, "network d707909d with 32 neurons");
    let game = Game::new("r3k3/pp6/8/8/8/8/PPP5/2KR3Q w".parse().unwrap());
    assert_eq!(engine.evaluate(game.position()), 78);
    let best = engine.search(&game, Limits::depth(1)).wait().best().clone();
    assert_eq!((best.score, best.wdl.wins, best.wdl.losses), (Score::Centipawns(77), 318, 3));
}
