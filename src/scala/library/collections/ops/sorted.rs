//! Sorted sets and maps, Scala's and Java's.

use super::access::{at, kind_of, last, ordering_of, table_of};
use super::errors::empty;
use super::factory::Factory;
use super::kind::{Family, Kind};
use super::maps::{key_set, remap};
use super::slice::slice;
use super::steps;
use super::transform::{apply, concat};
use super::view::Step;
use crate::scala::library::core::exceptions::{NO_SUCH_ELEMENT, throw_bare};
use crate::scala::library::{Call, Member, def};
use crate::scala::value::{Result, Value};

/// What sets and maps share, given the types of a key and of an element.
macro_rules! members {
    ($key:literal, $element:literal) => {
        &[
            def(concat!("def ordering: Ordering[", $key, "]"), "Its ordering.", |c| Ok(ordering_of(c.this))),
            def(concat!("def firstKey: ", $key), "The least key.", |c| {
                key(c, at(c.vm, c.this, 0)?.ok_or_else(|| empty(c.this, "head"))?)
            }),
            def(concat!("def lastKey: ", $key), "The greatest key.", |c| {
                key(c, last(c.vm, c.this)?.ok_or_else(|| empty(c.this, "last"))?)
            }),
            def(concat!("def range(from: ", $key, ", until: ", $key, "): C"), "The part between two keys.", between),
            def(concat!("def rangeFrom(from: ", $key, "): C"), "The part from a key on.", from),
            def(concat!("def from(from: ", $key, "): C"), "The part from a key on.", from),
            def(concat!("def rangeUntil(until: ", $key, "): C"), "The part before a key.", until),
            def(concat!("def until(until: ", $key, "): C"), "The part before a key.", until),
            def(concat!("def rangeTo(to: ", $key, "): C"), "The part up to and including a key.", |c| {
                slice(c, 0, Some(rank(c, 0, true)?))
            }),
            def(
                concat!("def iteratorFrom(start: ", $key, "): Iterator[", $element, "]"),
                "Steps on from a key.",
                |c| Factory::of(Kind::Iterator).convert(c.vm, &from(c)?),
            ),
            def(
                concat!("def minAfter(key: ", $key, "): Option[", $element, "]"),
                "The first at or after a key.",
                |c| Ok(after(c, false)?.into()),
            ),
            def(concat!("def maxBefore(key: ", $key, "): Option[", $element, "]"), "The last before a key.", |c| {
                Ok(before(c, false)?.into())
            }),
        ]
    };
}

pub static SET_RANGES: &[Member] = members!("A", "A");
pub static MAP_RANGES: &[Member] = members!("K", "(K, V)");

pub static SET: &[Member] = &[
    def("def map[B](f: A => B)(implicit ord: Ordering[B]): CC[B]", "Applies a function to each element.", |c| {
        resort(c, steps::map)
    }),
    def("def flatMap[B](f: A => IterableOnce[B])(implicit ord: Ordering[B]): CC[B]", "Joins the results.", |c| {
        resort(c, steps::flat_map)
    }),
    def("def collect[B](pf: PartialFunction[A, B])(implicit ord: Ordering[B]): CC[B]", "Maps those that match.", |c| {
        resort(c, steps::collect)
    }),
    def("def zipWithIndex(implicit ord: Ordering[A]): Set[(A, Int)]", "Pairs each element with its index.", |c| {
        apply(c, c.other(), steps::zip_with_index)
    }),
    def("def ++(that: IterableOnce[A]): C", "The elements of both.", concat),
];

pub static MAP: &[Member] = &[
    def(
        "def map[K2, V2](f: ((K, V)) => (K2, V2))(implicit ord: Ordering[K2]): CC[K2, V2]",
        "A map of the results.",
        |c| remap(c, steps::map),
    ),
    def(
        "def flatMap[K2, V2](f: ((K, V)) => IterableOnce[(K2, V2)])(implicit ord: Ordering[K2]): CC[K2, V2]",
        "A map of all the pairs.",
        |c| remap(c, steps::flat_map),
    ),
    def(
        "def collect[K2, V2](pf: PartialFunction[(K, V), (K2, V2)])(implicit ord: Ordering[K2]): CC[K2, V2]",
        "Maps the entries that match.",
        |c| remap(c, steps::collect),
    ),
];

pub static IMMUTABLE_MAP: &[Member] =
    &[def("override def keySet: immutable.SortedSet[K]", "The keys, in order.", key_set)];

pub static JAVA_SET: &[Member] = &[
    def("def first(): A", "The least element.", |c| required(at(c.vm, c.this, 0)?)),
    def("def last(): A", "The greatest element.", |c| required(last(c.vm, c.this)?)),
    def("def floor(e: A): A", "The greatest element that is not greater, or null.", |c| {
        nullable_key(c, before(c, true)?)
    }),
    def("def lower(e: A): A", "The greatest element that is less, or null.", |c| nullable_key(c, before(c, false)?)),
    def("def ceiling(e: A): A", "The least element that is not less, or null.", |c| nullable_key(c, after(c, false)?)),
    def("def higher(e: A): A", "The least element that is greater, or null.", |c| nullable_key(c, after(c, true)?)),
    def("def pollFirst(): A", "Removes the least element, and gives it or null.", |c| poll(c, at(c.vm, c.this, 0)?)),
    def("def pollLast(): A", "Removes the greatest element, and gives it or null.", |c| poll(c, last(c.vm, c.this)?)),
    def("def headSet(to: A): C", "A copy of the part before an element.", until),
    def("def tailSet(from: A): C", "A copy of the part from an element on.", from),
    def("def subSet(from: A, to: A): C", "A copy of the part between two elements.", between),
];

pub static JAVA_MAP: &[Member] = &[
    def("def firstKey(): K", "The least key.", |c| key(c, required(at(c.vm, c.this, 0)?)?)),
    def("def lastKey(): K", "The greatest key.", |c| key(c, required(last(c.vm, c.this)?)?)),
    def("def floorKey(key: K): K", "The greatest key that is not greater, or null.", |c| {
        nullable_key(c, before(c, true)?)
    }),
    def("def lowerKey(key: K): K", "The greatest key that is less, or null.", |c| nullable_key(c, before(c, false)?)),
    def("def ceilingKey(key: K): K", "The least key that is not less, or null.", |c| nullable_key(c, after(c, false)?)),
    def("def higherKey(key: K): K", "The least key that is greater, or null.", |c| nullable_key(c, after(c, true)?)),
    def("def firstEntry(): util.Map.Entry[K, V]", "The least entry, or null.", |c| entry(c, at(c.vm, c.this, 0)?)),
    def("def lastEntry(): util.Map.Entry[K, V]", "The greatest entry, or null.", |c| entry(c, last(c.vm, c.this)?)),
    def("def floorEntry(key: K): util.Map.Entry[K, V]", "The entry of floorKey, or null.", |c| {
        entry(c, before(c, true)?)
    }),
    def("def ceilingEntry(key: K): util.Map.Entry[K, V]", "The entry of ceilingKey, or null.", |c| {
        entry(c, after(c, false)?)
    }),
    def("def pollFirstEntry(): util.Map.Entry[K, V]", "Removes the least entry.", |c| poll(c, at(c.vm, c.this, 0)?)),
    def("def pollLastEntry(): util.Map.Entry[K, V]", "Removes the greatest entry.", |c| poll(c, last(c.vm, c.this)?)),
    def("def headMap(to: K): C", "A copy of the part before a key.", until),
    def("def tailMap(from: K): C", "A copy of the part from a key on.", from),
    def("def subMap(from: K, to: K): C", "A copy of the part between two keys.", between),
];

fn resort(c: &Call, step: Step) -> Result {
    let kind = if c.same().kind.is_mutable() { Kind::MutableTreeSet } else { Kind::TreeSet };
    apply(c, Factory::of(kind).ordered(c.evidence()), step)
}

fn rank(c: &Call, index: usize, or_equal: bool) -> Result<usize> {
    table_of(c.this)?.read()?.rank(c.vm, c.arg(index), or_equal)
}

fn from(c: &Call) -> Result {
    slice(c, rank(c, 0, false)?, None)
}

fn until(c: &Call) -> Result {
    slice(c, 0, Some(rank(c, 0, false)?))
}

fn between(c: &Call) -> Result {
    slice(c, rank(c, 0, false)?, Some(rank(c, 1, false)?))
}

fn after(c: &Call, strictly: bool) -> Result<Option<Value>> {
    at(c.vm, c.this, rank(c, 0, strictly)?)
}

fn before(c: &Call, or_equal: bool) -> Result<Option<Value>> {
    rank(c, 0, or_equal)?.checked_sub(1).map_or(Ok(None), |index| at(c.vm, c.this, index))
}

fn key(c: &Call, element: Value) -> Result {
    if kind_of(c.this).family() == Family::Map { Ok(element.as_pair()?.0.clone()) } else { Ok(element) }
}

fn nullable_key(c: &Call, element: Option<Value>) -> Result {
    element.map_or(Ok(Value::Null), |element| key(c, element))
}

pub fn required(element: Option<Value>) -> Result {
    element.ok_or_else(|| throw_bare(&NO_SUCH_ELEMENT))
}

fn entry(c: &Call, pair: Option<Value>) -> Result {
    let Some((key, value)) = pair.as_ref().map(Value::as_pair).transpose()? else { return Ok(Value::Null) };
    Ok(super::entry::of_table(table_of(c.this)?, (key.clone(), value.clone())))
}

fn poll(c: &Call, element: Option<Value>) -> Result {
    let Some(element) = element else { return Ok(Value::Null) };
    super::mutate::remove(c.vm, c.this, &key(c, element.clone())?)?;
    if kind_of(c.this).family() == Family::Map { entry(c, Some(element)) } else { Ok(element) }
}
