//! Analysis inside an event loop, without a thread: `cargo run --release --example event_loop`.
//!
//! A window or a web worker has such a loop. This one has only timers: it redraws four times a
//! second, and after two seconds the user presses Stop.

use std::collections::VecDeque;
use std::error::Error;
use std::time::{Duration, Instant};

use backrank::{BackRank, Game, Host, Limits, Searcher};

/// The longest that an event waits for the search.
const SLICE: Duration = Duration::from_millis(50);

enum Event {
    Redraw,
    Stop,
}

/// Lets the search run until the end of one slice.
struct Slice {
    asked: Instant,
    end: Instant,
}

impl Host for Slice {
    fn elapsed(&self) -> Duration {
        self.asked.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        Instant::now() >= self.end
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut searcher, game) =
        (Searcher::new()?, Game::new(BackRank::from_number(205)?.position()));
    let asked = Instant::now();
    let next_slice = || Slice { asked, end: Instant::now() + SLICE };
    let mut timers: VecDeque<_> = (1..8).map(|frame| (250 * frame, Event::Redraw)).collect();
    timers.push_back((2000, Event::Stop));

    let mut report = searcher.search(&game, Limits::default(), &mut next_slice());
    loop {
        match timers.pop_front_if(|(due, _)| asked.elapsed().as_millis() >= *due) {
            Some((_, Event::Redraw)) => {
                let line = game.position().san_line(&report.best().moves)?;
                println!("depth {:>2}  {:?}  {line}", report.depth, report.best().score);
            }
            Some((_, Event::Stop)) => break,
            None => match searcher.resume(&mut next_slice()) {
                Some(newer) => report = newer,
                None => break,
            },
        }
    }
    let best = report.best_move().ok_or("a start position has a move")?;
    println!(
        "stopped after {:.1?} and {} nodes: {}",
        report.time,
        report.nodes,
        game.position().san(best)?
    );
    Ok(())
}
