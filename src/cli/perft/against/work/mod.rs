//! What to ask the engine, cheap and shallow first.

mod games;
mod novelty;
mod tour;
mod variants;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use backrank::Position;

use super::query::Query;
use super::suspect::Suspect;
pub use tour::Tour;

/// The greatest depth that we choose ourselves.
const DEEPEST: u32 = 8;
/// A usual count on the tour takes this share of the time so far, up to a limit.
const SHARE_OF_TIME: u32 = 1_000;
const LONGEST_USUAL_COUNT: Duration = Duration::from_millis(50);
/// Every second count takes twice as long, every fourth four times, and so on to this power.
const MOST_DOUBLINGS: u32 = 7;

pub struct Work {
    /// Asked first, in order.
    pub listed: VecDeque<Query>,
    /// Follows until the time is up.
    pub tour: Option<Tour>,
    pub time: Option<Duration>,
    pub max_depth: u32,
    pub max_leaves: u64,
}

pub struct Schedule {
    work: Work,
    started: Instant,
    stops: u32,
}

impl Schedule {
    pub fn new(work: Work) -> Schedule {
        Schedule { work, started: Instant::now(), stops: 0 }
    }

    /// How many of the listed counts have not been asked.
    pub fn unasked(&self) -> usize {
        self.work.listed.len()
    }

    pub fn next(&mut self, suspect: &Suspect) -> Option<Query> {
        let left = self.work.time.map(|time| time.saturating_sub(self.started.elapsed()));
        if left == Some(Duration::ZERO) {
            return None;
        }
        if let Some(query) = self.work.listed.front() {
            let fits = |left: Duration| {
                let leaves = estimates(query.line.end()).take(query.depth as usize);
                // Each estimate costs a count, so stop at the first that is too large.
                leaves.into_iter().all(|leaves| {
                    leaves <= self.work.max_leaves
                        && suspect.pace.seconds_for(leaves) <= left.as_secs_f64()
                })
            };
            if query.depth == 1 || left.is_none_or(fits) {
                return self.work.listed.pop_front();
            }
        }
        let query = self.work.tour.as_mut()?.next_stop();
        self.stops += 1;
        let usual = (self.started.elapsed() / SHARE_OF_TIME).min(LONGEST_USUAL_COUNT);
        let time = usual * (1 << self.stops.trailing_zeros().min(MOST_DOUBLINGS));
        // An engine that is slow to answer at all may as well count for as long.
        let time = time.max(suspect.pace.latency()).min(left.unwrap_or(Duration::MAX));
        let affordable = suspect.pace.leaves_in(time).min(self.work.max_leaves);
        let depths = estimates(query.line.end()).take(self.work.max_depth.min(DEEPEST) as usize);
        let depth = depths.take_while(|&leaves| leaves <= affordable).count();
        Some(query.at_depth(depth.max(1) as u32))
    }
}

/// About how many leaves there are at each depth from 1 on, judged by the counts two plies less
/// deep, which cost a thousandth as much.
fn estimates(position: &Position) -> impl Iterator<Item = u64> {
    (1..).map(|depth| match depth {
        ..=3 => position.perft(depth),
        _ => {
            let (last, earlier) = (position.perft(depth - 2), position.perft(depth - 4));
            last.saturating_mul(last.div_ceil(earlier.max(1)))
        }
    })
}

#[cfg(test)]
pub fn sample_positions(count: usize) -> Vec<Position> {
    let mut tour = Tour::new(1, true, 1).unwrap();
    (0..count).map(|_| *tour.next_stop().line.end()).collect()
}
