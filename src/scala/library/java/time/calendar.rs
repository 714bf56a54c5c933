//! `Calendar`, whose fields go by number.

use chrono::{Datelike, NaiveDateTime, Timelike};

use super::legacy::{COMPARING, assign, millis, of_fields, overwritten, set_local, set_millis};
use super::moment::{Kind, Moment, NANOS_PER_MILLI, rebuild};
use super::temporal::{get, instant_as, this};
use super::units::Unit;
use super::weeks::Weeks;
use super::zone::zone_in;
use crate::scala::library::java::system::now;
use crate::scala::library::text::require_american_weeks;
use crate::scala::library::{Call, Class, class, def};
use crate::scala::value::{Abrupt, Result, Value};

const DAY_OF_WEEK: i32 = 7;

/// A calendar's field: its value, and the unit and number of units by which one more of it moves the time.
fn calendar_field(c: &Call) -> Result<(i64, &'static str, i64)> {
    let (time, weeks) = (this(c)?.local.get(), this(c)?.weeks.get());
    let (value, unit, size) = match c.int(0)? {
        1 => (time.year() as u32, "YEARS", 1),
        2 => (time.month0(), "MONTHS", 1),
        3 => (weeks.of_year(time.date()).1, "WEEKS", 1),
        4 => (weeks.of_month(time.date()), "WEEKS", 1),
        5 => (time.day(), "DAYS", 1),
        6 => (time.ordinal(), "DAYS", 1),
        DAY_OF_WEEK => (time.weekday().number_from_sunday(), "DAYS", 1),
        9 => (time.hour() / 12, "HOURS", 12),
        10 => (time.hour() % 12, "HOURS", 1),
        11 => (time.hour(), "HOURS", 1),
        12 => (time.minute(), "MINUTES", 1),
        13 => (time.second(), "SECONDS", 1),
        14 => (time.nanosecond() / 1_000_000, "MILLIS", 1),
        other => return Err(Abrupt::unsupported(format!("the calendar field {other} is not supported"))),
    };
    Ok(((value as i32).into(), unit, size))
}

fn advance(c: &Call, steps: i64) -> Result {
    let (_, unit, size) = calendar_field(c)?;
    // Setting a field moves the wall clock, but adding hours moves the instant.
    let kind = if c.name == "set" { Kind::LocalDateTime } else { Kind::Calendar };
    let moved = Moment::at(kind, this(c)?.nanos(), this(c)?.zone())?.plus(steps * size, Unit::in_name(unit))?;
    if c.name == "set" { set_local(c, moved.local.get()) } else { assign(c, moved) }
}

fn set_weeks(c: &Call, weeks: Weeks) -> Result {
    this(c)?.weeks.set(weeks);
    Ok(Value::Unit)
}

fn set_all(c: &Call) -> Result {
    set_local(c, overwritten(c, this(c)?.local.get(), 0)?)
}

fn calendar_now(c: &Call) -> Result {
    require_american_weeks(c)?;
    Ok(Moment::at(Kind::Calendar, i128::from(now(c)?) * NANOS_PER_MILLI, zone_in(c))?.into())
}

pub static CALENDAR: Class = class(
    "java.util",
    "abstract class Calendar extends Comparable[Calendar] with Serializable",
    &[
        COMPARING,
        &[
            def("def get(field: Int): Int", "A field, such as `Calendar.YEAR`.", |c| {
                Ok((calendar_field(c)?.0 as i32).into())
            }),
            def("def add(field: Int, amount: Int): Unit", "Moves it.", |c| advance(c, c.long(1)?)),
            def("def set(field: Int, value: Int): Unit", "Changes a field.", |c| {
                let (old, new, weeks) = (calendar_field(c)?.0, c.long(1)?, this(c)?.weeks.get());
                advance(c, if c.int(0)? == DAY_OF_WEEK { weeks.position(new) - weeks.position(old) } else { new - old })
            }),
            def("def getFirstDayOfWeek(): Int", "The day that starts a week.", |c| {
                Ok(this(c)?.weeks.get().first_day.into())
            }),
            def("def setFirstDayOfWeek(day: Int): Unit", "Changes the day that starts a week.", |c| {
                set_weeks(c, Weeks { first_day: c.int(0)?, ..this(c)?.weeks.get() })
            }),
            def("def setMinimalDaysInFirstWeek(days: Int): Unit", "How much of week 1 must be in the year.", |c| {
                set_weeks(c, Weeks { least_days: c.int(0)?, ..this(c)?.weeks.get() })
            }),
            def("def getWeekYear(): Int", "The year that its week is in.", |c| {
                Ok(this(c)?.weeks.get().of_year(this(c)?.local.get().date()).0.into())
            }),
            def("def set(year: Int, month: Int, day: Int): Unit", "Changes the date.", set_all),
            def(
                "def set(year: Int, month: Int, day: Int, hour: Int, minute: Int): Unit",
                "Changes the date and time.",
                set_all,
            ),
            def(
                "def set(year: Int, month: Int, day: Int, hour: Int, minute: Int, second: Int): Unit",
                "Changes the date and time.",
                set_all,
            ),
            def("def clear(): Unit", "Goes to the start of 1970.", |c| set_local(c, NaiveDateTime::default())),
            def("def getTime(): java.util.Date", "Its instant.", |c| instant_as(c, Kind::Date)),
            def("def setTime(date: java.util.Date): Unit", "Goes to an instant.", |c| {
                set_millis(c, c.native::<Moment>(0)?.millis())
            }),
            def("def getTimeZone(): TimeZone", "Its zone.", |c| Ok(Value::native(this(c)?.zone()))),
            def("def getTimeInMillis(): Long", "Milliseconds since 1970.", millis),
            def("def setTimeInMillis(millis: Long): Unit", "Goes to an instant.", |c| set_millis(c, c.long(0)?)),
            def("def setTimeZone(zone: TimeZone): Unit", "The same instant, in another zone.", |c| {
                assign(c, Moment::at(Kind::Calendar, this(c)?.nanos(), zone_in(c))?)
            }),
            def("def getActualMaximum(field: Int): Int", "The last day of its month or year.", |c| match c.int(0)? {
                5 => get(c, |it| it.num_days_in_month().into()),
                6 => get(c, |it| 365 + u32::from(it.date().leap_year())),
                _ => Err(Abrupt::unsupported("`getActualMaximum` is supported only for days")),
            }),
        ],
    ],
)
.rebuild(rebuild);

macro_rules! numbered {
    ($help:literal $($name:ident $value:literal)*) => {
        &[$(def(concat!("val ", stringify!($name), ": Int"), $help, |_| Ok(Value::Int($value)))),*]
    };
}

pub static CLASSES: &[&Class] = &[
    &CALENDAR,
    &class(
        "java.util",
        "class GregorianCalendar extends Calendar",
        &[&[
            def("def this()", "Now, by the run's clock.", calendar_now),
            def("def this(zone: TimeZone)", "Now, by the run's clock.", calendar_now),
            def("def this(locale: Locale)", "Now, by the run's clock.", calendar_now),
            def("def this(zone: TimeZone, locale: Locale)", "Now, by the run's clock.", calendar_now),
            def(
                "def this(year: Int, month: Int, day: Int, hour: Int = 0, minute: Int = 0, second: Int = 0)",
                "Months count from 0.",
                of_fields,
            ),
        ]],
    ),
    &class(
        "java.util",
        "object Calendar",
        &[
            &[
                def("def getInstance(): Calendar", "Now, by the run's clock.", calendar_now),
                def("def getInstance(zone: TimeZone): Calendar", "Now, in a zone.", calendar_now),
                def("def getInstance(locale: Locale): Calendar", "Now, by the run's clock.", calendar_now),
                def("def getInstance(zone: TimeZone, locale: Locale): Calendar", "Now, in a zone.", calendar_now),
            ],
            numbered!("A field." YEAR 1 MONTH 2 WEEK_OF_YEAR 3 WEEK_OF_MONTH 4 DATE 5 DAY_OF_MONTH 5),
            numbered!("A field." DAY_OF_YEAR 6 DAY_OF_WEEK 7 AM_PM 9 HOUR 10),
            numbered!("A field." HOUR_OF_DAY 11 MINUTE 12 SECOND 13 MILLISECOND 14),
            numbered!("A day." SUNDAY 1 MONDAY 2 TUESDAY 3 WEDNESDAY 4 THURSDAY 5 FRIDAY 6 SATURDAY 7),
            numbered!("A month." JANUARY 0 FEBRUARY 1 MARCH 2 APRIL 3 MAY 4 JUNE 5),
            numbered!("A month." JULY 6 AUGUST 7 SEPTEMBER 8 OCTOBER 9 NOVEMBER 10 DECEMBER 11),
            numbered!("Half of a day." AM 0 PM 1),
        ],
    ),
];
