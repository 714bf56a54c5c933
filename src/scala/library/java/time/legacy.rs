//! `Date`, `Calendar`, `SimpleDateFormat` and `java.sql`'s dates. They can be changed, and their months count from 0.

use std::cell::RefCell;

use chrono::{Datelike, NaiveDateTime, Timelike};

use super::moment::{Kind, Moment, NANOS_PER_MILLI, american_week, fields, overflowing, rebuild};
use super::pattern::Pattern;
use super::temporal::{get, instant_as, order, this, view};
use super::units::Unit;
use super::zone::{Zone, stored, zone_in};
use crate::scala::eval::Vm;
use crate::scala::library::core::exceptions::{ILLEGAL_ARGUMENT, throw, throw_bare};
use crate::scala::library::java::parts_of;
use crate::scala::library::java::system::now;
use crate::scala::library::text::require_english;
use crate::scala::library::{Call, Class, Member, class, def};
use crate::scala::value::{Abrupt, Native, Result, Serial, Value};

pub const DATE_PATTERN: &str = "EEE MMM dd HH:mm:ss zzz yyyy";

pub fn show(moment: &Moment) -> Result<String> {
    let moment = Moment::at(Kind::Zoned, moment.nanos(), Zone::utc()).map(|utc| (utc, moment.kind))?;
    Ok(match moment {
        (utc, Kind::Timestamp) => {
            let fraction = format!("{:09}", utc.local.get().nanosecond());
            format!("{}.{:0<1}", Pattern::legacy("yyyy-MM-dd HH:mm:ss")?.format(&utc)?, fraction.trim_end_matches('0'))
        }
        (utc, _) => Pattern::legacy(DATE_PATTERN)?.format(&utc)?,
    })
}

fn of_millis(c: &Call) -> Result {
    Ok(Moment::of_millis(Kind::of(c.class), c.given(0).map_or_else(|| now(c), Value::as_long)?)?.into())
}

fn of_moment(c: &Call) -> Result {
    let (kind, nanos) = (Kind::of(c.class), c.native::<Moment>(0)?.nanos());
    Ok(Moment::at(
        kind,
        if kind == Kind::Timestamp { nanos } else { nanos - nanos.rem_euclid(NANOS_PER_MILLI) },
        Zone::utc(),
    )?
    .into())
}

/// `base`, with its year, month from 0, day and so on replaced by the arguments.
fn overwritten(c: &Call, base: NaiveDateTime, first_year: i64) -> Result<NaiveDateTime> {
    let mut all = fields(base);
    for ((field, arg), shift) in all.iter_mut().zip(c.args).zip([first_year, 1, 0, 0, 0, 0]) {
        *field = arg.as_long()? + shift;
    }
    overflowing(all)
}

fn of_fields(c: &Call) -> Result {
    let kind = Kind::of(c.class);
    let local = overwritten(c, NaiveDateTime::default(), if kind == Kind::Calendar { 0 } else { 1900 })?;
    Ok(Moment::new(kind, local, Zone::utc()).into())
}

fn assign(c: &Call, moment: Moment) -> Result {
    this(c)?.assign(moment);
    Ok(Value::Unit)
}

fn set_local(c: &Call, local: NaiveDateTime) -> Result {
    assign(c, this(c)?.with(local))
}

fn set_millis(c: &Call, millis: i64) -> Result {
    assign(c, Moment::at(this(c)?.kind, i128::from(millis) * NANOS_PER_MILLI, this(c)?.zone())?)
}

fn millis(c: &Call) -> Result {
    Ok(this(c)?.millis().into())
}

/// `yyyy-[m]m-[d]d`, and for a timestamp ` hh:mm:ss[.fffffffff]`.
fn sql_fields(text: &str, has_time: bool) -> Option<[i64; 7]> {
    let (date, time) = if has_time { text.trim().split_once(' ')? } else { (text, "0:0:0") };
    let (time, fraction) = time.split_once('.').unwrap_or((time, "0"));
    let fraction = format!("{fraction:0<9}");
    let parts = date.split('-').chain(time.split(':')).chain([fraction.as_str()]);
    let all: [i64; 7] =
        parts.map(|part| part.parse::<u32>().ok().map(i64::from)).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    (date.find('-') == Some(4) && fraction.len() == 9 && (1..=12).contains(&all[1]) && (1..=31).contains(&all[2]))
        .then_some(all)
}

fn parse_sql(c: &Call) -> Result {
    let kind = Kind::of(c.class);
    let all = sql_fields(c.str(0)?, kind == Kind::Timestamp).ok_or_else(|| match kind {
        Kind::Timestamp => throw(&ILLEGAL_ARGUMENT, "Timestamp format must be yyyy-mm-dd hh:mm:ss[.fffffffff]"),
        _ => throw_bare(&ILLEGAL_ARGUMENT),
    })?;
    Ok(Moment::new(kind, overflowing(all)?, Zone::utc()).into())
}

const COMPARING: &[Member] = &[
    def("def before(other: AnyRef): Boolean", "Whether it is earlier.", |c| order(c, i128::lt)),
    def("def after(other: AnyRef): Boolean", "Whether it is later.", |c| order(c, i128::gt)),
    def("def toInstant(): Instant", "Its instant.", |c| instant_as(c, Kind::Instant)),
    def("override def clone(): AnyRef", "A copy.", |c| Ok(this(c)?.clone().into())),
];

const OF_MILLIS: &[Member] = &[def("def this(millis: Long)", "So long after 1970 began.", of_millis)];

pub static DATE: Class = class(
    "java.util",
    "class Date extends Comparable[java.util.Date] with Serializable",
    &[
        OF_MILLIS,
        COMPARING,
        &[
            def("def this()", "Now, by the run's clock.", of_millis),
            def("def this(year: Int, month: Int, day: Int)", "Years count from 1900, and months from 0.", of_fields),
            def("def getTime(): Long", "Milliseconds since 1970.", millis),
            def("def setTime(millis: Long): Unit", "Changes it.", |c| set_millis(c, c.long(0)?)),
            def("def getYear(): Int", "The year, less 1900.", |c| get(c, |it| (it.year() - 1900) as u32)),
            def("def getMonth(): Int", "The month, from 0.", |c| get(c, |it| it.month0())),
            def("def getDate(): Int", "The day of the month.", |c| get(c, |it| it.day())),
            def("def getDay(): Int", "The day of the week, from 0 for Sunday.", |c| {
                get(c, |it| it.weekday().num_days_from_sunday())
            }),
            def("def getHours(): Int", "The hour.", |c| get(c, |it| it.hour())),
            def("def getMinutes(): Int", "The minute.", |c| get(c, |it| it.minute())),
            def("def getSeconds(): Int", "The second.", |c| get(c, |it| it.second())),
        ],
    ],
)
.rebuild(rebuild);

pub static SQL_DATE: Class = class(
    "java.sql",
    "class Date extends java.util.Date",
    &[OF_MILLIS, &[def("def toLocalDate(): LocalDate", "Its date.", |c| view(c, Kind::LocalDate))]],
)
.rebuild(rebuild);

pub static TIMESTAMP: Class = class(
    "java.sql",
    "class Timestamp extends java.util.Date",
    &[
        OF_MILLIS,
        &[
            def("def getNanos(): Int", "The nanoseconds past the second.", |c| get(c, |it| it.nanosecond())),
            def("def toLocalDateTime(): LocalDateTime", "Its wall clock.", |c| view(c, Kind::LocalDateTime)),
        ],
    ],
)
.rebuild(rebuild);

/// A calendar's field: its value, and the unit and number of units by which one more of it moves the time.
fn calendar_field(c: &Call) -> Result<(i64, &'static str, i64)> {
    let time = this(c)?.local.get();
    let (value, unit, size) = match c.int(0)? {
        1 => (time.year() as u32, "YEARS", 1),
        2 => (time.month0(), "MONTHS", 1),
        3 => (american_week(time.date()).1, "WEEKS", 1),
        4 => ((time.day0() + 6 - time.weekday().num_days_from_sunday()) / 7 + 1, "WEEKS", 1),
        5 => (time.day(), "DAYS", 1),
        6 => (time.ordinal(), "DAYS", 1),
        7 => (time.weekday().number_from_sunday(), "DAYS", 1),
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

fn set_all(c: &Call) -> Result {
    set_local(c, overwritten(c, this(c)?.local.get(), 0)?)
}

fn calendar_now(c: &Call) -> Result {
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
                advance(c, c.long(1)? - calendar_field(c)?.0)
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

struct DateFormat(RefCell<Settings>);

struct Settings {
    pattern: Pattern,
    zone: Zone,
    is_lenient: bool,
}

impl Native for DateFormat {
    fn class(&self) -> &'static Class {
        &SIMPLE_DATE_FORMAT
    }

    fn parts(&self, _: &Vm) -> Result<Serial> {
        let Settings { pattern, zone, is_lenient } = &*self.0.borrow();
        Ok(Serial::Mutable(vec![pattern.source.as_str().into(), (&*zone.id).into(), (*is_lenient).into()]))
    }
}

fn date_format(pattern: &Value, zone: Zone, is_lenient: bool) -> Result {
    Ok(Value::native(DateFormat(RefCell::new(Settings {
        pattern: Pattern::legacy(pattern.as_str()?)?,
        zone,
        is_lenient,
    }))))
}

fn make_format(c: &Call) -> Result {
    // A pattern with no names in it reads the same in any locale.
    if ["MMM", "E", "a"].iter().any(|letters| c.str(0).is_ok_and(|pattern| pattern.contains(letters))) {
        require_english(c, 1, "names of days and months")?;
    }
    date_format(c.arg(0), Zone::utc(), true)
}

fn settings<'a>(c: &'a Call) -> Result<std::cell::RefMut<'a, Settings>> {
    Ok(c.this::<DateFormat>()?.0.borrow_mut())
}

static DATE_FORMAT: Class = class(
    "java.text",
    "abstract class DateFormat extends Serializable",
    &[&[
        def("def format(date: Any): String", "A Date, or milliseconds since 1970, as text.", |c| {
            let millis = match c.arg(0).downcast::<Moment>() {
                Some(date) if date.kind.is_legacy() && date.kind != Kind::Calendar => date.millis(),
                _ => c.long(0).map_err(|_| throw(&ILLEGAL_ARGUMENT, "Cannot format given Object as a Date"))?,
            };
            let Settings { pattern, zone, .. } = &*settings(c)?;
            Ok(pattern.format(&Moment::at(Kind::Zoned, i128::from(millis) * NANOS_PER_MILLI, zone.clone())?)?.into())
        }),
        def("def parse(text: String): java.util.Date", "Reads the date that the text starts with.", |c| {
            let this_year = Moment::of_millis(Kind::Date, now(c)?)?.local.get().year();
            let Settings { pattern, zone, is_lenient } = &*settings(c)?;
            Ok(pattern.read_legacy(c.str(0)?, zone, *is_lenient, this_year.into())?.into())
        }),
        def("def setTimeZone(zone: TimeZone): Unit", "The zone of the text.", |c| {
            settings(c).map(|mut it| it.zone = zone_in(c)).map(Value::from)
        }),
        def("def setLenient(lenient: Boolean): Unit", "Whether February 30 is a day in March.", |c| {
            settings(c)?.is_lenient = c.bool(0)?;
            Ok(Value::Unit)
        }),
    ]],
);

static SIMPLE_DATE_FORMAT: Class = class(
    "java.text",
    "class SimpleDateFormat extends DateFormat",
    &[&[
        def("def this(pattern: String)", "From a pattern such as `yyyy-MM-dd`.", make_format),
        def("def this(pattern: String, locale: Locale)", "From a pattern.", make_format),
        def("def toPattern(): String", "Its pattern.", |c| Ok(settings(c)?.pattern.source.as_str().into())),
        def("def applyPattern(pattern: String): Unit", "Changes the pattern.", |c| {
            settings(c)?.pattern = Pattern::legacy(c.str(0)?)?;
            Ok(Value::Unit)
        }),
    ]],
)
.rebuild(|_, parts| {
    let [pattern, zone, is_lenient] = parts_of(parts)?;
    date_format(&pattern, stored(&zone)?, is_lenient.as_bool()?)
});

pub static CLASSES: &[&Class] = &[
    &DATE,
    &SQL_DATE,
    &TIMESTAMP,
    &CALENDAR,
    &DATE_FORMAT,
    &SIMPLE_DATE_FORMAT,
    &class(
        "java.util",
        "object Date",
        &[&[def("def from(instant: Instant): java.util.Date", "The same instant.", of_moment)]],
    ),
    &class(
        "java.sql",
        "object Date",
        &[&[
            def("def valueOf(text: String): java.sql.Date", "Reads `yyyy-mm-dd`.", parse_sql),
            def("def valueOf(date: LocalDate): java.sql.Date", "The same date.", of_moment),
        ]],
    ),
    &class(
        "java.sql",
        "object Timestamp",
        &[&[
            def("def valueOf(text: String): Timestamp", "Reads `yyyy-mm-dd hh:mm:ss`.", parse_sql),
            def("def valueOf(time: LocalDateTime): Timestamp", "The same wall clock.", of_moment),
            def("def from(instant: Instant): Timestamp", "The same instant.", of_moment),
        ]],
    ),
    &class(
        "java.util",
        "class GregorianCalendar extends Calendar",
        &[&[
            def("def this()", "Now, by the run's clock.", calendar_now),
            def("def this(zone: TimeZone)", "Now, by the run's clock.", calendar_now),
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
