//! How weeks are numbered.

use chrono::{Datelike, NaiveDate, TimeDelta};

#[derive(Clone, Copy, PartialEq)]
pub struct Weeks {
    /// Sunday is 1.
    pub first_day: i32,
    /// Week 1 is the first with at least this many days in the year or the month.
    pub least_days: i32,
}

impl Weeks {
    pub const AMERICAN: Weeks = Weeks { first_day: 1, least_days: 1 };

    /// From 0 to 6, for a day that is counted from Sunday as 1.
    pub fn position(self, day: i64) -> i64 {
        (day - i64::from(self.first_day)).rem_euclid(7)
    }

    fn position_of(self, date: NaiveDate) -> i64 {
        self.position(date.weekday().number_from_sunday().into())
    }

    /// The year that a date's week is in, and its number there.
    pub fn of_year(self, date: NaiveDate) -> (i32, u32) {
        let to_deciding_day = 7 - i64::from(self.least_days.clamp(1, 7)) - self.position_of(date);
        let deciding_day = date.checked_add_signed(TimeDelta::days(to_deciding_day)).unwrap_or(date);
        (deciding_day.year(), deciding_day.ordinal0() / 7 + 1)
    }

    /// Days before week 1 are in week 0.
    pub fn of_month(self, date: NaiveDate) -> u32 {
        let missing = (self.position_of(date) - i64::from(date.day0())).rem_euclid(7) as u32;
        (date.day0() + missing) / 7 + u32::from(7 - missing as i32 >= self.least_days)
    }
}
