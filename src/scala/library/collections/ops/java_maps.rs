//! `java.util`'s maps, in which null stands for a missing value.

use super::access::{contains, known_size};
use super::kind::Kind;
use super::maps::{foreach_entry, get, has_key, map_in_place, put, remove, set_or_remove, window};
use super::mutate::{add, writable};
use crate::scala::library::{Call, Member, def};
use crate::scala::value::{Result, Value};

pub static MEMBERS: &[Member] = &[
    def("def get(key: Any): V", "A key's value, or null.", |c| Ok(nullable(get(c)?))),
    def("def getOrDefault(key: Any, defaultValue: V): V", "A key's value, or else the default.", |c| {
        Ok(get(c)?.unwrap_or_else(|| c.arg(1).clone()))
    }),
    def("def containsKey(key: Any): Boolean", "Whether it has the key.", has_key),
    def("def containsValue(value: Any): Boolean", "Whether it has the value.", |c| {
        Ok(contains(c.vm, &window(c, Kind::JavaValues)?, c.arg(0))?.into())
    }),
    def("def put(key: K, value: V): V", "Sets a key's value, and gives the old one or null.", |c| {
        Ok(nullable(put(c)?))
    }),
    def("def putIfAbsent(key: K, value: V): V", "Sets a key that has no value.", |c| {
        present(c)?.map_or_else(|| put(c).map(nullable), Ok)
    }),
    def("def replace(key: K, value: V): V", "Sets a key that has a value.", |c| {
        get(c)?.map_or(Ok(Value::Null), |_| put(c).map(nullable))
    }),
    def("def putAll(m: util.Map[K, V]): Unit", "Sets all these entries.", |c| {
        add(c.vm, c.this, c.items(0)?, known_size(c.arg(0))).map(Value::from)
    }),
    def("def remove(key: Any): V", "Removes a key, and gives its value or null.", |c| Ok(nullable(remove(c)?))),
    def("def keySet(): util.Set[K]", "The keys.", |c| window(c, Kind::JavaKeySet)),
    def("def values(): util.Collection[V]", "The values.", |c| window(c, Kind::JavaValues)),
    def("def entrySet(): util.Set[util.Map.Entry[K, V]]", "The entries.", |c| window(c, Kind::JavaEntrySet)),
    def("def forEach(action: (K, V) => Unit): Unit", "Calls a function on each key and value.", foreach_entry),
    def("def replaceAll(function: (K, V) => V): Unit", "Replaces each value.", |c| {
        map_in_place(c).map(|_| Value::Unit)
    }),
    def("def merge(key: K, value: V, f: (V, V) => V): V", "Sets a key, or combines with its value.", |c| {
        let value = c.arg(1).clone();
        settle(c, present(c)?.map_or(Ok(value.clone()), |old| c.vm.call(c.arg(2), &[old, value]))?)
    }),
    def("def compute(key: K, f: (K, V) => V): V", "Sets a key from its value, which may be null.", |c| {
        settle(c, c.vm.call(c.arg(1), &[c.arg(0).clone(), nullable(get(c)?)])?)
    }),
    def("def computeIfAbsent(key: K, f: K => V): V", "A key's value, which is computed if it is missing.", |c| {
        present(c)?.map_or_else(|| settle(c, c.apply_to(1, c.arg(0))?), Ok)
    }),
    def("def computeIfPresent(key: K, f: (K, V) => V): V", "Sets a key from its value, if it has one.", |c| {
        present(c)?.map_or(Ok(Value::Null), |old| settle(c, c.vm.call(c.arg(1), &[c.arg(0).clone(), old])?))
    }),
];

fn nullable(value: Option<Value>) -> Value {
    value.unwrap_or(Value::Null)
}

fn present(c: &Call) -> Result<Option<Value>> {
    Ok(get(c)?.filter(|value| !value.is_null()))
}

/// Sets the key to a computed value, or removes it if that is null.
fn settle(c: &Call, value: Value) -> Result {
    set_or_remove(c.vm, &mut *writable(c.this)?.write()?, c.arg(0), Some(&value).filter(|value| !value.is_null()))?;
    Ok(value)
}
