//! When a game's clock runs, and for whom.

use std::time::Duration;

use super::{Ending, Record};
use crate::club::Moment;

impl Record {
    /// Brings the clock up to now, which may end the game.
    pub fn advance_clock(&mut self, now: Moment) {
        let payer = Some(self.turn()).filter(|_| !self.is_computers_turn());
        if let Some(clock) = &mut self.clock {
            clock.advance(payer, now);
            self.check_flag();
        }
    }

    /// Sets the clock going, if it is to run now.
    pub fn resume_clock(&mut self, now: Moment) {
        if let Some(clock) = &mut self.clock {
            clock.run(now);
            self.check_flag();
        }
    }

    pub fn interrupt_clock(&mut self) {
        if let Some(clock) = &mut self.clock {
            clock.interrupt();
        }
    }

    pub fn end_study(&mut self) {
        if let Some(clock) = &mut self.clock {
            clock.end_study();
        }
    }

    pub(super) fn charge_mover(&mut self, time: Duration) {
        let mover = self.turn();
        if let Some(clock) = &mut self.clock {
            clock.charge(mover, time.as_millis() as i64);
            self.check_flag();
        }
    }

    /// Ends the game if the mover's time is up, and stops a clock that nobody has to watch. The
    /// computer moves only when it is asked to, so its clock never runs by itself.
    fn check_flag(&mut self) {
        let Some(clock) = &self.clock else { return };
        if clock.left(self.turn()).is_zero() && !self.is_over() {
            self.forfeit = Some((Ending::Time, self.turn()));
        }
        let is_under_way = self.has_begun() || clock.has_study_time();
        let is_due = clock.is_studying() || is_under_way && !self.is_computers_turn();
        if (self.is_over() || !is_due)
            && let Some(clock) = &mut self.clock
        {
            clock.stop();
        }
    }
}
