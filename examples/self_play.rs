//! Normal plays Expert from a random start position: `cargo run --release --example self_play`.

use std::error::Error;
use std::time::Duration;

use backrank::{BackRank, Color, Engine, Event, Game, Level, Limits};

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new()?;
    let mut game = Game::new(BackRank::random(&mut rand::rng()).position());

    while game.outcome().is_none() {
        let position = *game.position();
        let level = if position.turn() == Color::White { Level::Normal } else { Level::Expert };
        engine.set_strength(level);
        // A front end would show each `Event::Progress` as well.
        for event in engine.search(&game, Limits::move_time(Duration::from_millis(100))) {
            if let Event::Finished(report) = event {
                let mv = report.best_move().ok_or("an unfinished game has a move")?;
                println!("{level:<6} {:<7} {:?}", position.san(mv)?, report.best().score);
                game.play(mv)?;
            }
        }
    }

    println!("\n{}", game.pgn(&[("White", "Normal"), ("Black", "Expert")]));
    Ok(())
}
