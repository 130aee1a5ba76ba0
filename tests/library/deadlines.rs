//! Deadlines, against a clock that the test controls.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{Engine, Event, Level, Search};
use crate::game::Game;
use crate::search::{Clock, Limits};

/// Gains a millisecond each time that it is read.
#[derive(Clone, Default)]
struct TickingClock(Arc<AtomicU64>);

impl Clock for TickingClock {
    fn elapsed(&self) -> Duration {
        millis(self.0.fetch_add(1, Relaxed))
    }
}

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn time_taken(fen: &str, limits: Limits) -> u128 {
    let game = Game::new(fen.parse().unwrap());
    Engine::new().unwrap().search_by(TickingClock::default(), &game, limits).wait().time.as_millis()
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

#[test]
fn a_move_time_is_used_up_to_the_overhead() {
    assert!((190..=193).contains(&time_taken(START, Limits::move_time(millis(200)))));
}

#[test]
fn a_clock_is_spread_over_many_moves_and_an_unearned_increment_is_not_spent() {
    assert!((20..=450).contains(&time_taken(START, Limits::clock(millis(2_000), millis(0)))));
    assert!(time_taken(START, Limits::clock(millis(100), millis(5_000))) < 90);
    let last_move = Limits { moves_to_go: Some(1), ..Limits::clock(millis(300), millis(0)) };
    assert!((50..290).contains(&time_taken(START, last_move)));
}

#[test]
fn an_only_move_is_played_at_once() {
    assert!(time_taken("7k/8/8/8/8/8/r7/7K w", Limits::clock(millis(60_000), millis(0))) < 10);
}

#[test]
fn a_weakened_level_obeys_the_clock_too() {
    let (mut engine, clock) = (Engine::new().unwrap(), TickingClock::default());
    engine.set_strength(Level::Normal);
    clock.0.store(1_000, Relaxed);
    let game = Game::new("8/8/8/4k3/8/8/8/KR6 w".parse().unwrap());
    assert_eq!(engine.search_by(clock, &game, Limits::move_time(millis(100))).wait().depth, 1);
}

fn await_depth(search: &mut Search, depth: u32) {
    assert!(search.any(|event| matches!(event, Event::Progress(report) if report.depth == depth)));
}

#[test]
fn a_ponder_hit_starts_the_deadline_but_pondered_time_counts_against_the_plan() {
    let ponder = |limits: Limits| {
        let (mut engine, clock) = (Engine::new().unwrap(), TickingClock::default());
        clock.0.store(1_000_000, Relaxed);
        let limits = Limits { ponder: true, ..limits };
        let mut search = engine.search_by(clock.clone(), &Game::default(), limits);
        await_depth(&mut search, 3);
        let before_hit = clock.elapsed();
        search.ponder_hit();
        search.wait().time - before_hit
    };
    assert!(ponder(Limits::move_time(millis(200))) >= millis(190));
    // Without the credit, this clock would plan for about a quarter of a million ticks.
    assert!(ponder(Limits::clock(millis(5_000_000), millis(0))) < millis(50_000));
}
