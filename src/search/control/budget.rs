//! How long to think.

use std::time::Duration;

use crate::search::margins::percent;
use crate::search::params::Params;
use crate::search::{Host, Limits};

/// The end of the clock is spent only in crumbs, because a busy machine can stall any one move.
const RESERVE: Duration = Duration::from_millis(80);

/// The longest that a forced move is thought about.
const ONLY_MOVE_TIME: Duration = Duration::from_millis(50);

/// A move's allowance of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// After about this long, no new iteration starts.
    plan: Option<Duration>,
    /// After this long, the search is cut off.
    deadline: Option<Duration>,
    /// Before this long, not even a settled search ends.
    least: Duration,
    ponder: bool,
}

/// How settled the search looks after an iteration.
pub(crate) struct Confidence {
    /// Iterations in a row that kept the best move.
    pub stability: i32,
    /// Percent of all nodes that went to the best move.
    pub effort: i32,
    /// How far the score fell in the last iteration.
    pub score_drop: i32,
    /// Points on the board.
    pub material: i32,
    pub is_only_move: bool,
}

fn share(time: Duration, percent: i32) -> Duration {
    (time / 100).saturating_mul(percent.max(0) as u32)
}

impl Budget {
    /// `overhead` is the time that the answer loses on its way to the clock.
    pub fn new(limits: &Limits, overhead: Duration, params: &Params) -> Budget {
        let unlimited =
            Budget { plan: None, deadline: None, least: Duration::ZERO, ponder: limits.ponder };
        let budget = limits.time_left.map_or(unlimited, |left| {
            Budget::of_clock(left.saturating_sub(overhead), limits, overhead, params)
        });
        // A large overhead must not leave a short search with nothing.
        let move_time = limits.move_time.map(|time| time - overhead.min(time / 2));
        Budget { deadline: budget.deadline.into_iter().chain(move_time).min(), ..budget }
    }

    fn of_clock(
        time_left: Duration,
        limits: &Limits,
        overhead: Duration,
        params: &Params,
    ) -> Budget {
        let horizon = params.time_horizon() as u32;
        let moves = limits.moves_to_go.map_or(horizon, |moves| moves.min(horizon) + 1).max(2);
        // Later moves pay the overhead too, out of their increment if there is one.
        let income = share(limits.increment, params.increment_share());
        let plan = (time_left / moves).saturating_add(income);
        let plan = plan - overhead.saturating_sub(limits.increment).min(plan / 2);
        // The increment is not ours until the move is made, so only the clock bounds it.
        let reserve = time_left.min(RESERVE);
        // A clock that is about to be filled again needs its reserve only until then.
        let is_last_move = limits.moves_to_go.is_some_and(|moves| moves <= 1);
        let is_filled_next = limits.increment >= RESERVE || is_last_move;
        let crumb = reserve / if is_filled_next { 2 } else { moves };
        let affordable = share(time_left - reserve, params.clock_share()) + crumb;
        let deadline = share(plan, params.overrun_share()).min(affordable);
        let plan = plan.min(deadline);
        // Time is hardly worth saving just before the clock is filled, and crumbs not at all.
        let least = if is_filled_next && time_left <= RESERVE {
            deadline
        } else if is_last_move {
            plan / 2
        } else {
            Duration::ZERO
        };
        Budget { plan: Some(plan), deadline: Some(deadline), least, ponder: limits.ponder }
    }

    /// When our own clock started to run; none while pondering.
    fn clock_start(&self, host: &dyn Host) -> Option<Duration> {
        if self.ponder { host.ponder_hit() } else { Some(Duration::ZERO) }
    }

    pub fn is_past_deadline(&self, host: &dyn Host, now: Duration) -> bool {
        let (Some(deadline), Some(start)) = (self.deadline, self.clock_start(host)) else {
            return false;
        };
        now.saturating_sub(start) >= deadline
    }

    /// Whether another iteration is not worth starting. Pondered time counts as spent.
    pub fn is_spent(&self, host: &dyn Host, confidence: &Confidence, params: &Params) -> bool {
        let (Some(plan), Some(_)) = (self.plan, self.clock_start(host)) else { return false };
        if confidence.is_only_move {
            return host.elapsed() >= share(plan, params.only_move_share()).min(ONLY_MOVE_TIME);
        }
        let shares = [
            params.effort_base() - percent(confidence.effort, params.effort_weight()),
            params.unstable_share()
                - params.stability_step() * confidence.stability.min(params.stability_cap()),
            params.ending_share() - percent(confidence.material, params.ending_share_per_point()),
            100 + confidence.score_drop.clamp(0, params.falling_score_cap()),
        ];
        host.elapsed() >= shares.into_iter().fold(plan, share).max(self.least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn budget(limits: &Limits) -> Budget {
        Budget::new(limits, OVERHEAD, &Params::DEFAULT)
    }

    #[test]
    fn no_clock_is_ever_overdrawn() {
        for left in [0, 1, 9, 50, 300, 60_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 10, 5_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let budget = budget(&Limits { moves_to_go, ..Limits::clock(left, increment) });
                    assert!(budget.plan <= budget.deadline);
                    assert!(budget.deadline.unwrap() <= left.saturating_sub(OVERHEAD));
                }
            }
        }
    }

    #[test]
    fn a_long_game_on_a_busy_machine_leaves_time_for_a_stall() {
        let [mut left, increment, lag, stall] = [1000, 10, 5, 60].map(Duration::from_millis);
        for _ in 0..300 {
            let spent = budget(&Limits::clock(left, increment)).deadline.unwrap() + lag;
            assert!(spent + stall < left, "{spent:?} of {left:?}");
            left = left - spent + increment;
        }
    }

    #[test]
    fn only_the_last_move_before_a_time_control_has_a_least_time() {
        let clock = Limits::clock(Duration::from_millis(4_010), Duration::ZERO);
        let least = |moves| budget(&Limits { moves_to_go: Some(moves), ..clock.clone() }).least;
        assert!(least(1) > Duration::from_millis(990), "{:?}", least(1));
        assert_eq!(least(2), Duration::ZERO);
    }

    #[test]
    fn a_move_time_is_a_deadline_less_the_overhead() {
        let budget = budget(&Limits::move_time(Duration::from_millis(500)));
        assert_eq!((budget.plan, budget.deadline), (None, Some(Duration::from_millis(490))));
    }
}
