//! `Date`, `SimpleDateFormat` and `java.sql`'s dates. They can be changed, and their months count from 0.

use std::cell::RefCell;

use chrono::{Datelike, NaiveDateTime, Timelike};

use super::moment::{Kind, Moment, NANOS_PER_MILLI, fields, overflowing, rebuild};
use super::pattern::Pattern;
use super::temporal::{get, instant_as, order, this, view};
use super::zone::{Zone, stored, zone_in};
use crate::scala::eval::Vm;
use crate::scala::library::core::exceptions::{ILLEGAL_ARGUMENT, throw, throw_bare};
use crate::scala::library::java::parts_of;
use crate::scala::library::java::system::now;
use crate::scala::library::text::require_english;
use crate::scala::library::{Call, Class, Member, class, def};
use crate::scala::value::{Native, Result, Serial, Value};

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
pub(super) fn overwritten(c: &Call, base: NaiveDateTime, first_year: i64) -> Result<NaiveDateTime> {
    let mut all = fields(base);
    for ((field, arg), shift) in all.iter_mut().zip(c.args).zip([first_year, 1, 0, 0, 0, 0]) {
        *field = arg.as_long()? + shift;
    }
    overflowing(all)
}

pub(super) fn of_fields(c: &Call) -> Result {
    let kind = Kind::of(c.class);
    let local = overwritten(c, NaiveDateTime::default(), if kind == Kind::Calendar { 0 } else { 1900 })?;
    Ok(Moment::new(kind, local, Zone::utc()).into())
}

pub(super) fn assign(c: &Call, moment: Moment) -> Result {
    this(c)?.assign(moment);
    Ok(Value::Unit)
}

pub(super) fn set_local(c: &Call, local: NaiveDateTime) -> Result {
    assign(c, this(c)?.with(local))
}

pub(super) fn set_millis(c: &Call, millis: i64) -> Result {
    assign(c, Moment::at(this(c)?.kind, i128::from(millis) * NANOS_PER_MILLI, this(c)?.zone())?)
}

pub(super) fn millis(c: &Call) -> Result {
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

pub(super) const COMPARING: &[Member] = &[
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
];
