//! How a run's time is shared among generations, and a generation's among its phases.

use std::time::Duration;

/// The shares of a generation that the fit and the match may take. Self-play has the rest.
const FIT_SHARE: f64 = 0.12;
const MATCH_SHARE: f64 = 0.25;

/// The plan for one generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timetable {
    pub length: Duration,
    pub is_last: bool,
}

impl Timetable {
    /// Fills the time `left`, if there is a limit, with equal generations near the `usual` length.
    /// The first has `spent` some time already.
    pub fn new(usual: Duration, spent: Duration, left: Option<Duration>) -> Timetable {
        let Some(left) = left else { return Timetable { length: usual, is_last: false } };
        let count = (spent + left).div_duration_f64(usual).round().max(1.0);
        Timetable { length: (spent + left).div_f64(count), is_last: count == 1.0 }
    }

    /// How far into the generation self-play ends.
    pub fn end_of_play(self) -> Duration {
        self.length.mul_f64(1.0 - FIT_SHARE - MATCH_SHARE)
    }

    pub fn fit(self) -> Duration {
        self.length.mul_f64(FIT_SHARE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_filled_with_generations_near_the_usual_length() {
        let plan = |spent, left: Option<u64>| {
            let minutes = Duration::from_mins;
            let plan = Timetable::new(minutes(60), minutes(spent), left.map(minutes));
            (plan.length.as_secs() / 60, plan.is_last)
        };
        assert_eq!([plan(0, None), plan(0, Some(200))], [(60, false), (66, false)]);
        assert_eq!([plan(0, Some(80)), plan(0, Some(5))], [(80, true), (5, true)]);
        assert_eq!([plan(50, Some(50)), plan(50, Some(10))], [(50, false), (60, true)]);
    }
}
