//! Deadlines, against a clock that the test controls.

use std::cell::Cell;
use std::time::Duration;

use backrank::{Host, Level, Limits, Report, Score, Searcher};

use crate::{START, game};

/// Gains a millisecond each time that it is read.
#[derive(Default)]
struct TickingClock {
    ticks: Cell<u64>,
    /// The opponent plays the expected move when this iteration ends.
    hit_depth: u32,
    hit: Option<Duration>,
}

impl Host for TickingClock {
    fn elapsed(&self) -> Duration {
        millis(self.ticks.replace(self.ticks.get() + 1))
    }

    fn ponder_hit(&self) -> Option<Duration> {
        self.hit
    }

    fn progress(&mut self, report: Report) {
        self.hit = self.hit.or((report.depth == self.hit_depth).then_some(report.time));
    }
}

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn search(fen: &str, limits: Limits, clock: &mut TickingClock) -> Report {
    Searcher::new().unwrap().search(&game(fen, ""), limits, clock)
}

fn time_taken(fen: &str, limits: Limits) -> u128 {
    search(fen, limits, &mut TickingClock::default()).time.as_millis()
}

fn last_move(time_left: u64) -> Limits {
    let mut limits = Limits::clock(millis(time_left), millis(0));
    limits.moves_to_go = Some(1);
    limits
}

#[test]
fn a_move_time_is_used_up_to_the_overhead() {
    assert!((190..=193).contains(&time_taken(START, Limits::move_time(millis(200)))));
}

#[test]
fn a_clock_is_spread_over_many_moves_and_an_unearned_increment_is_not_spent() {
    assert!((20..=450).contains(&time_taken(START, Limits::clock(millis(2_000), millis(0)))));
    assert!(time_taken(START, Limits::clock(millis(100), millis(5_000))) < 90);
    assert!((50..290).contains(&time_taken(START, last_move(300))));
}

#[test]
fn a_forced_move_is_played_soon_but_with_a_true_score_and_a_reply() {
    let forced = "k1r5/Qp1N2pp/8/8/8/4R3/1PP3PP/1KB4q b";
    let report =
        search(forced, Limits::clock(millis(60_000), millis(0)), &mut TickingClock::default());
    assert!(report.time < millis(60) && report.ponder_move().is_some(), "{report:?}");
    assert_eq!(report.best().score, Score::Mate(-1));
}

#[test]
fn a_short_clock_that_is_about_to_be_filled_is_put_to_use() {
    for limits in [last_move(60), Limits::clock(millis(60), millis(1_000))] {
        assert!((20..50).contains(&time_taken(START, limits)));
    }
}

#[test]
fn a_weakened_level_obeys_the_clock_too() {
    let mut searcher = Searcher::new().unwrap();
    searcher.set_strength(Level::Normal);
    let clock = &mut TickingClock { ticks: 1_000.into(), ..Default::default() };
    let game = game("8/8/8/4k3/8/8/8/KR6 w", "");
    assert_eq!(searcher.search(&game, Limits::move_time(millis(100)), clock).depth, 1);
}

#[test]
fn a_ponder_hit_starts_the_deadline_but_pondered_time_counts_against_the_plan() {
    let ponder = |mut limits: Limits| {
        let clock = &mut TickingClock { ticks: 1_000_000.into(), hit_depth: 3, hit: None };
        limits.ponder = true;
        search(START, limits, clock).time - clock.hit.unwrap()
    };
    assert!(ponder(Limits::move_time(millis(200))) >= millis(190));
    // Without the credit, this clock would plan for about a quarter of a million ticks.
    assert!(ponder(Limits::clock(millis(5_000_000), millis(0))) < millis(10));
}
