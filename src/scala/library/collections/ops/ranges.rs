//! Making ranges: `to`, `until` and `by`.

use super::access::range_of;
use super::collection::Data;
use super::kind::Kind;
use super::store::{Element, Range};
use super::{sequence, slice};
use crate::scala::library::{Call, Member, def};
use crate::scala::value::{Abrupt, Result, Value};

const TO: &str = "The numbers up to and including end.";
const UNTIL: &str = "The numbers up to end, without it.";

pub static OF_INT: &[Member] = &[
    def("def to(end: Int, step: Int = 1): Range", TO, from_receiver),
    def("def until(end: Int, step: Int = 1): Range", UNTIL, from_receiver),
];

pub static OF_LONG: &[Member] = &[
    def("def to(end: Long, step: Long = 1L): NumericRange[Long]", TO, from_receiver),
    def("def until(end: Long, step: Long = 1L): NumericRange[Long]", UNTIL, from_receiver),
];

pub static OF_CHAR: &[Member] = &[
    def("def to(end: Char): NumericRange[Char]", "The characters up to and including end.", from_receiver),
    def("def until(end: Char): NumericRange[Char]", "The characters up to end, without it.", from_receiver),
];

pub static COMPANION: &[Member] = &[
    def("def apply(start: Int, end: Int, step: Int = 1): Range", UNTIL, |c| {
        create(c.arg(0), c.arg(1), c.long(2)?, false)
    }),
    def("def inclusive(start: Int, end: Int, step: Int = 1): Range", TO, |c| {
        create(c.arg(0), c.arg(1), c.long(2)?, true)
    }),
];

/// The members of both kinds of range, whose element type and class are given.
macro_rules! members {
    ($element:literal, $class:literal) => {
        &[
            def(concat!("def by(step: ", $element, "): ", $class), "The same bounds with another step.", |c| {
                let range = this(c)?;
                create(&range.value(range.start), &range.value(range.end), c.long(0)?, range.inclusive)
            }),
            def(concat!("def start: ", $element), "The first bound.", |c| {
                this(c).map(|range| range.value(range.start))
            }),
            def(concat!("def end: ", $element), "The second bound.", |c| this(c).map(|range| range.value(range.end))),
            def(concat!("def step: ", $element), "The difference between neighbours.", |c| {
                this(c).map(|range| range.value(range.step))
            }),
            def(concat!("override def tail: ", $class), "All but the first number.", slice::tail),
            def(concat!("override def init: ", $class), "All but the last number.", slice::init),
            def("def isInclusive: Boolean", "Whether end may be an element.", |c| Ok(this(c)?.inclusive.into())),
            def(concat!("override def reverse: ", $class), "The numbers in the opposite order.", sequence::reverse),
            def(concat!("override def take(n: Int): ", $class), "The first n numbers.", |c| {
                slice::slice(c, 0, Some(c.count(0)?))
            }),
            def(concat!("override def drop(n: Int): ", $class), "All but the first n numbers.", |c| {
                slice::slice(c, c.count(0)?, None)
            }),
        ]
    };
}

pub static RANGE: &[Member] = members!("Int", "Range");
pub static NUMERIC_RANGE: &[Member] = members!("A", "NumericRange[A]");

fn this<'a>(c: &Call<'a>) -> Result<&'a Range> {
    range_of(c.this).ok_or_else(|| Abrupt::wrong_class(c.this, "scala.collection.immutable.Range"))
}

fn create(start: &Value, end: &Value, step: i64, inclusive: bool) -> Result {
    let range = Range::new(start, end, step, inclusive)?;
    Ok(Data::Range(range).into_value(if range.element == Element::Int { Kind::Range } else { Kind::NumericRange }))
}

fn from_receiver(c: &Call) -> Result {
    create(c.this, c.arg(0), c.given(1).map_or(Ok(1), Value::as_long)?, c.name == "to")
}
