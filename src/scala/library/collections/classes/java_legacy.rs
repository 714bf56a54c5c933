//! `Stack`, `Properties`, `ConcurrentHashMap`, and `Map.of` and `Set.of`.
//!
//! The two maps iterate in an order that is not `HashMap`'s, so they offer only what does not show an order.

use super::java::ENTRY;
use crate::scala::eval::Vm;
use crate::scala::library::collections::access::{last, size};
use crate::scala::library::collections::factory::Factory;
use crate::scala::library::collections::kind::Kind;
use crate::scala::library::collections::{entry, java_list};
use crate::scala::library::core::exceptions::{ILLEGAL_ARGUMENT, NULL_POINTER, exception, throw, throw_bare};
use crate::scala::library::java::{parts_of, read_properties};
use crate::scala::library::{Call, Class, Member, class, def, refused};
use crate::scala::value::{Abrupt, Native, Result, Serial, Value};

const NO_ORDER: &str = "the order of this map's entries is not reproduced; use java.util.HashMap";

struct Unordered(&'static Class, Value);

impl Native for Unordered {
    fn class(&self) -> &'static Class {
        self.0
    }

    fn show(&self, vm: &Vm, _: &Value) -> Result<String> {
        if size(vm, &self.1)? > 1 { Err(Abrupt::unsupported(NO_ORDER)) } else { vm.show(&self.1) }
    }

    fn parts(&self, _: &Vm) -> Result<Serial> {
        Ok(Serial::Mutable(vec![self.1.clone()]))
    }
}

fn unordered(c: &Call) -> Result {
    Ok(Value::native(Unordered(c.class, Factory::of(Kind::JavaHashMap).build(c.vm, Vec::new())?)))
}

fn rebuild(class: &'static Class, parts: Vec<Value>) -> Result {
    parts_of(parts).map(|[map]| Value::native(Unordered(class, map)))
}

/// These maps take no null, except as a default.
fn on_map(c: &Call, name: &str, args: &[Value]) -> Result {
    match args.iter().take(if name == "getOrDefault" { 1 } else { 2 }).any(Value::is_null) {
        true => Err(throw_bare(&NULL_POINTER)),
        false => c.vm.invoke(&c.this::<Unordered>()?.1, name, args),
    }
}

fn delegate(c: &Call) -> Result {
    on_map(c, c.name, c.args)
}

const ORDERLESS: &[Member] = &[
    def("def this()", "An empty map.", unordered),
    def("def size(): Int", "The number of entries.", delegate),
    def("def isEmpty(): Boolean", "Whether it has no entries.", delegate),
    def("def clear(): Unit", "Removes every entry.", delegate),
    def("def containsKey(key: Any): Boolean", "Whether it has the key.", delegate),
    def("def containsValue(value: Any): Boolean", "Whether some key has the value.", delegate),
    refused("keySet", NO_ORDER),
    refused("entrySet", NO_ORDER),
    refused("values", NO_ORDER),
    refused("forEach", NO_ORDER),
    refused("asScala", NO_ORDER),
];

static CONCURRENT_MAP: Class = class(
    "java.util.concurrent",
    "class ConcurrentHashMap[K, V] extends Serializable",
    &[
        ORDERLESS,
        &[
            def("def this(initialCapacity: Int)", "An empty map.", unordered),
            def("def get(key: Any): V", "The key's value, or null.", delegate),
            def("def getOrDefault(key: Any, default: V): V", "The key's value, or the default.", delegate),
            def("def put(key: K, value: V): V", "Sets a value, and gives the old one or null.", delegate),
            def("def putIfAbsent(key: K, value: V): V", "Sets a value, unless the key has one.", delegate),
            def("def remove(key: Any): V", "Removes a key, and gives its value or null.", delegate),
            def("def computeIfAbsent(key: K, f: K => V): V", "The key's value, made if it is missing.", delegate),
            def("def compute(key: K, f: (K, V) => V): V", "Sets a value from the old one or null.", delegate),
            def(
                "def merge(key: K, value: V, f: (V, V) => V): V",
                "Sets a value, or combines it with the old one.",
                delegate,
            ),
        ],
    ],
)
.rebuild(|_, parts| rebuild(&CONCURRENT_MAP, parts));

fn load(c: &Call) -> Result {
    for (key, value) in read_properties(c.arg(0))? {
        on_map(c, "put", &[key.into(), value.into()])?;
    }
    Ok(Value::Unit)
}

static PROPERTIES: Class = class(
    "java.util",
    "class Properties extends Serializable",
    &[
        ORDERLESS,
        &[
            def("def getProperty(key: String, default: String = null): String", "A value, or the default.", |c| {
                Ok(Some(on_map(c, "get", &c.args[..1])?)
                    .filter(|value| value.as_str().is_ok())
                    .unwrap_or_else(|| c.arg(1).clone()))
            }),
            def("def setProperty(key: String, value: String): AnyRef", "Sets a value.", |c| on_map(c, "put", c.args)),
            def("def get(key: Any): AnyRef", "The key's value, or null.", delegate),
            def("def getOrDefault(key: Any, default: Any): AnyRef", "The key's value, or the default.", delegate),
            def("def put(key: Any, value: Any): AnyRef", "Sets a value.", delegate),
            def("def remove(key: Any): AnyRef", "Removes a key.", delegate),
            def("def load(source: Closeable): Unit", "Reads `key=value` lines from a reader or a stream.", load),
            def("def stringPropertyNames(): util.Set[String]", "Its keys, in a HashSet.", |c| {
                let keys = c.vm.items(&on_map(c, "keySet", &[])?)?;
                Factory::of(Kind::JavaHashSet).build(c.vm, keys)
            }),
            refused("store", NO_ORDER),
        ],
    ],
)
.rebuild(|_, parts| rebuild(&PROPERTIES, parts));

static EMPTY_STACK: Class = exception("java.util", "class EmptyStackException extends RuntimeException");

fn top(c: &Call) -> Result {
    last(c.vm, c.this)?.ok_or_else(|| throw_bare(&EMPTY_STACK))
}

/// The JVM orders these anew in each run, so any order is a right one.
fn distinct(c: &Call, kind: Kind, items: Vec<Value>, what: &str) -> Result {
    let count = items.len();
    let made = Factory::of(kind).build(c.vm, items)?;
    if size(c.vm, &made)? == count { Ok(made) } else { Err(throw(&ILLEGAL_ARGUMENT, format!("duplicate {what}"))) }
}

fn map_of(c: &Call) -> Result {
    let entries = c.args.chunks_exact(2).map(Value::tuple).collect();
    distinct(c, Kind::JavaFixedMap, entries, "key")
}

macro_rules! maps_of {
    ($($params:literal)*) => {
        &[$(def(concat!("def of[K, V](", $params, "): util.Map[K, V]"), "An unmodifiable map.", map_of)),*]
    };
}

pub static CLASSES: &[&Class] = &[
    &CONCURRENT_MAP,
    &PROPERTIES,
    &EMPTY_STACK,
    &class(
        "java.util",
        "class Stack[A] extends util.ArrayList[A]",
        &[&[
            def("def this()", "An empty stack.", |_| Ok(java_list(Vec::new()))),
            def("def push(item: A): A", "Puts an item on top.", |c| {
                c.vm.invoke(c.this, "add", c.args).map(|_| c.arg(0).clone())
            }),
            def("def peek(): A", "The top item.", top),
            def("def pop(): A", "Removes the top item, and gives it.", |c| {
                top(c)?;
                c.vm.invoke(&c.vm.invoke(c.this, "asScala", &[])?, "remove", &[Value::size(size(c.vm, c.this)? - 1)])
            }),
            def("def empty(): Boolean", "Whether it has no items.", |c| Ok((size(c.vm, c.this)? == 0).into())),
        ]],
    ),
    &class(
        "java.util",
        "object Set",
        &[&[
            def("def of[A](elements: A*): util.Set[A]", "An unmodifiable set.", |c| {
                distinct(c, Kind::JavaFixedSet, c.items(0)?, "element")
            }),
            def("def copyOf[A](c: util.Collection[A]): util.Set[A]", "An unmodifiable copy.", |c| {
                Factory::of(Kind::JavaFixedSet).build(c.vm, c.items(0)?)
            }),
        ]],
    ),
    &class(
        "java.util",
        "object Map",
        &[
            &[
                def("def entry[K, V](key: K, value: V): util.Map.Entry[K, V]", "An unmodifiable pair.", |c| {
                    Ok(entry::alone(&ENTRY, c.arg(0), c.arg(1)))
                }),
                def("def copyOf[K, V](m: util.Map[K, V]): util.Map[K, V]", "An unmodifiable copy.", |c| {
                    Factory::of(Kind::JavaFixedMap).build(c.vm, c.items(0)?)
                }),
            ],
            maps_of! {
                ""
                "k1: K, v1: V"
                "k1: K, v1: V, k2: K, v2: V"
                "k1: K, v1: V, k2: K, v2: V, k3: K, v3: V"
                "k1: K, v1: V, k2: K, v2: V, k3: K, v3: V, k4: K, v4: V"
                "k1: K, v1: V, k2: K, v2: V, k3: K, v3: V, k4: K, v4: V, k5: K, v5: V"
                "k1: K, v1: V, k2: K, v2: V, k3: K, v3: V, k4: K, v4: V, k5: K, v5: V, k6: K, v6: V"
            },
        ],
    ),
];
