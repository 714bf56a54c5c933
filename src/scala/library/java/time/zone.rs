//! `ZoneId`, `ZoneOffset` and `TimeZone`, for zones whose offset never changes.

use super::moment::NANOS_PER_SECOND;
use crate::scala::eval::Vm;
use crate::scala::library::java::{itself, parts_of, shown};
use crate::scala::library::{Call, Class, class, def};
use crate::scala::value::{Abrupt, Native, Result, Serial, Str, Value};

const MAX_OFFSET: i32 = 18 * 3600;

#[derive(Clone, PartialEq)]
pub struct Zone {
    pub id: String,
    /// Seconds ahead of UTC.
    pub offset: i32,
}

pub fn offset_text(offset: i32) -> String {
    match offset {
        0 => "Z".into(),
        _ => format!("{}{:02}:{:02}", if offset < 0 { '-' } else { '+' }, offset.abs() / 3600, offset.abs() / 60 % 60),
    }
}

/// `+8`, `+08`, `+0800` or `+08:00`.
pub fn read_offset(text: &str) -> Option<i32> {
    let digits = text.strip_prefix(['+', '-'])?.replace(':', "");
    let number = i32::from(digits.parse::<u16>().ok()?);
    let minutes = if digits.len() <= 2 { number * 60 } else { number / 100 * 60 + number % 100 };
    Some(minutes * if text.starts_with('-') { -60 } else { 60 }).filter(|offset| offset.abs() <= MAX_OFFSET)
}

impl Zone {
    pub fn utc() -> Zone {
        Zone { id: "UTC".into(), offset: 0 }
    }

    pub fn of_offset(offset: i32) -> Zone {
        Zone { id: offset_text(offset), offset }
    }

    pub fn named(id: &str) -> Result<Zone> {
        let (prefix, rest) = id.split_at(id.find(['+', '-']).unwrap_or(id.len()));
        match (prefix, read_offset(rest)) {
            ("Z" | "UTC" | "GMT" | "UT" | "Etc/UTC" | "Etc/GMT", _) if rest.is_empty() => {
                Ok(Zone { id: id.into(), offset: 0 })
            }
            ("" | "UTC" | "GMT" | "UT", Some(offset)) => {
                let suffix = if offset == 0 && !prefix.is_empty() { String::new() } else { offset_text(offset) };
                Ok(Zone { id: format!("{prefix}{suffix}"), offset })
            }
            _ => Err(Abrupt::unsupported(format!(
                "the time zone `{id}` is not supported, only UTC and offsets such as `GMT+08:00`"
            ))),
        }
    }

    fn is_offset(&self) -> bool {
        self.id.starts_with(['Z', '+', '-'])
    }

    /// What follows the offset in a `ZonedDateTime`'s text.
    pub fn region(&self) -> String {
        if self.is_offset() { String::new() } else { format!("[{}]", self.id) }
    }

    pub fn nanos(&self) -> i128 {
        i128::from(self.offset) * NANOS_PER_SECOND
    }

    pub fn hash_code(&self) -> i32 {
        if self.is_offset() { self.offset } else { Str::from(self.id.as_str()).hash_code() }
    }
}

impl Native for Zone {
    fn class(&self) -> &'static Class {
        if self.is_offset() { &ZONE_OFFSET } else { &ZONE_REGION }
    }

    fn show(&self, _: &Vm, _: &Value) -> Result<String> {
        Ok(self.id.clone())
    }

    fn equals(&self, _: &Vm, other: &Value) -> Result<bool> {
        Ok(other.downcast() == Some(self))
    }

    fn hash(&self, _: &Vm, _: &Value) -> Result<i32> {
        Ok(self.hash_code())
    }

    fn parts(&self, _: &Vm) -> Result<Serial> {
        Ok(Serial::Immutable(vec![self.id.as_str().into()]))
    }
}

fn rebuild(_: &Vm, parts: Vec<Value>) -> Result {
    let [id] = parts_of(parts)?;
    Zone::named(id.as_str()?).map(Value::native)
}

/// The zone among the arguments, or else UTC.
pub fn zone_in(c: &Call) -> Zone {
    c.args.iter().find_map(Value::downcast).cloned().unwrap_or_else(Zone::utc)
}

fn named(c: &Call) -> Result {
    Zone::named(&c.vm.show(c.arg(0))?).map(Value::native)
}

fn default(_: &Call) -> Result {
    Ok(Value::native(Zone::utc()))
}

static ZONE_OFFSET: Class = class(
    "java.time",
    "final class ZoneOffset extends ZoneId",
    &[&[def("def getTotalSeconds(): Int", "How far it is ahead of UTC.", |c| Ok(c.this::<Zone>()?.offset.into()))]],
)
.rebuild(rebuild);

static ZONE_REGION: Class =
    class("java.time", "final class ZoneRegion extends ZoneId with TimeZone", &[]).rebuild(rebuild);

pub static CLASSES: &[&Class] = &[
    &ZONE_OFFSET,
    &ZONE_REGION,
    &class(
        "java.time",
        "abstract class ZoneId extends Serializable",
        &[&[def("def getId(): String", "Its name.", shown)]],
    ),
    &class(
        "java.util",
        "trait TimeZone extends Serializable",
        &[&[
            def("def getID(): String", "Its name.", shown),
            def("def toZoneId(): ZoneId", "It, for `java.time`.", itself),
        ]],
    ),
    &class(
        "java.time",
        "object ZoneId",
        &[&[
            def("def of(id: String): ZoneId", "UTC, or a fixed offset.", named),
            def("def systemDefault(): ZoneId", "UTC.", default),
        ]],
    ),
    &class(
        "java.time",
        "object ZoneOffset",
        &[&[
            def("val UTC: ZoneOffset", "No offset.", |_| Ok(Value::native(Zone::of_offset(0)))),
            def("def of(offset: String): ZoneOffset", "From text such as `+08:00`.", named),
            def("def ofHoursMinutes(hours: Int, minutes: Int): ZoneOffset", "So far ahead of UTC.", |c| {
                let minutes = c.long(0)? * 60 + c.long(1)?;
                let sign = if minutes < 0 { '-' } else { '+' };
                Zone::named(&format!("{sign}{}:{:02}", minutes.abs() / 60, minutes.abs() % 60)).map(Value::native)
            }),
            def("def ofHours(hours: Int): ZoneOffset", "So many hours ahead of UTC.", |c| {
                Zone::named(&format!("{:+}:00", c.int(0)?)).map(Value::native)
            }),
        ]],
    ),
    &class(
        "java.util",
        "object TimeZone",
        &[&[
            def("def getTimeZone(id: AnyRef): TimeZone", "UTC, or a fixed offset such as `GMT+8`.", named),
            def("def getDefault(): TimeZone", "UTC.", default),
            def("def setDefault(zone: TimeZone): Unit", "Accepts UTC only.", |c| match zone_in(c).offset {
                0 => Ok(Value::Unit),
                _ => Err(Abrupt::unsupported("the default time zone is always UTC")),
            }),
        ]],
    ),
];
