//! The start position of the day.

use jiff::civil::Date;
use jiff::{Timestamp, tz::Offset};

use super::BackRank;
use super::zobrist::scramble;

const FIRST_DAY: Date = Date::constant(1970, 1, 1);

/// A year, month and day that the calendar does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:04}-{1:02}-{2:02} is not a date")]
pub struct DateError(i16, i8, i8);

impl BackRank {
    /// The back rank of a day. It is the same in every version, and any 960 days in a row
    /// hold each back rank once.
    pub fn daily(year: i16, month: i8, day: i8) -> Result<BackRank, DateError> {
        Date::new(year, month, day).map(of_date).map_err(|_| DateError(year, month, day))
    }

    /// The back rank of the current UTC day.
    #[cfg(not(target_os = "unknown"))]
    pub fn today() -> BackRank {
        of_date(Offset::UTC.to_datetime(Timestamp::now()).date())
    }
}

/// Days walk round one fixed shuffle of the 960. Changing it would break a promise.
fn of_date(date: Date) -> BackRank {
    let mut cycle: Vec<BackRank> = BackRank::all().collect();
    cycle.sort_by_key(|back_rank| scramble(u64::from(BackRank::COUNT + back_rank.0)));
    let days = date.duration_since(FIRST_DAY).as_hours() / 24;
    cycle[days.rem_euclid(BackRank::COUNT.into()) as usize]
}
