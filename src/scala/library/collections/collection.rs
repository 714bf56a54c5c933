//! The one native type behind every collection, and what all of them share: printing, equality and hashing.

use std::rc::Rc;

use super::access::{contains, kind_of, known_size, lookup, size, unwrapped, walk_with};
use super::buffer::Buffer;
use super::classes::immutable;
use super::kind::{Family, Kind};
use super::lazy_list::Thunk;
use super::nesting::check_size;
use super::store::{Entry, Range, Rope, Table};
use super::view::View;
use super::{entry, hashing, list, serial};
use crate::scala::eval::{Copier, Vm};
use crate::scala::library::Class;
use crate::scala::value::{Iter, Native, Result, Serial, Value};

pub struct Collection {
    pub kind: Kind,
    pub data: Data,
}

#[derive(Clone)]
pub enum Data {
    List(list::Link),
    Rope(Rope),
    Range(Range),
    Buffer(Rc<Buffer>),
    /// The kind says whether its elements are the entries, the keys or the values.
    Table(Rc<Table>, Option<Rc<Fallback>>),
    /// Another collection, an array or a string, under this kind's name.
    Wrapped(Value),
    Lazy(Rc<Thunk>),
    View(Rc<View>),
}

/// What a map gives for a key that it lacks.
pub enum Fallback {
    Constant(Value),
    Computed(Value),
}

impl Data {
    pub fn into_value(self, kind: Kind) -> Value {
        Value::native(Collection { kind, data: self })
    }
}

impl Collection {
    pub fn of(value: &Value) -> Option<&Collection> {
        value.downcast()
    }

    pub fn cursor(&self, vm: &Vm) -> Result<Iter> {
        Ok(match &self.data {
            Data::List(link) => link.cursor(),
            Data::Rope(rope) => rope.cursor(),
            Data::Range(range) => range.cursor(),
            Data::Buffer(buffer) => buffer.cursor(self.kind),
            Data::Table(table, _) => table.cursor(self.presenter())?,
            Data::Wrapped(inner) => vm.iterate(inner)?,
            Data::Lazy(thunk) => thunk.cursor(),
            Data::View(view) => view.cursor(vm)?,
        })
    }

    pub fn presenter(&self) -> fn(&Rc<Table>, Entry) -> Value {
        match self.kind {
            Kind::Values | Kind::JavaValues => |_, (_, value)| value,
            Kind::JavaEntrySet => entry::of_table,
            kind if kind.family() == Family::Map => |_, (key, value)| Value::pair(key, value),
            _ => |_, (key, _)| key,
        }
    }

    fn same_elements(&self, vm: &Vm, other: &Value) -> Result<bool> {
        let own = self.data.clone().into_value(self.kind);
        if known_size(&own).zip(known_size(other)).is_some_and(|(a, b)| a != b) {
            return Ok(false);
        }
        if self.kind.family() == Family::Seq {
            return corresponds(vm, &own, other, &|a, b| vm.equals(a, b));
        }
        for item in walk_with(vm, self.cursor(vm)?) {
            let item = item?;
            let shared = if self.kind.family() == Family::Map {
                let (key, value) = item.as_pair()?;
                lookup(vm, other, key)?.map_or(Ok(false), |found| vm.equals(value, &found))?
            } else {
                contains(vm, other, &item)?
            };
            if !shared {
                return Ok(false);
            }
        }
        Ok(size(vm, &own)? == size(vm, other)?)
    }
}

/// Whether two sequences are equally long, and `alike` holds at each index.
pub fn corresponds(vm: &Vm, a: &Value, b: &Value, alike: &dyn Fn(&Value, &Value) -> Result<bool>) -> Result<bool> {
    let (mut left, mut right) = (walk_with(vm, vm.iterate(a)?), vm.iterate(b)?);
    loop {
        match (left.next().transpose()?, right.next(vm)?) {
            (Some(a), Some(b)) if alike(&a, &b)? => {}
            (a, b) => return Ok(a.is_none() && b.is_none()),
        }
    }
}

/// `mkString`. A map's entries are written as `key -> value`, or as Java writes them.
pub fn join(vm: &Vm, this: &Value, [start, separator, end]: [&str; 3]) -> Result<String> {
    let kind = Collection::of(this).map(|collection| collection.kind);
    let arrow = kind
        .filter(|kind| kind.family() == Family::Map || *kind == Kind::MapView)
        .map(|kind| if kind.is_java() { "=" } else { " -> " });
    let mut text = String::from(start);
    for (index, item) in walk_with(vm, vm.iterate(this)?).enumerate() {
        let item = item?;
        text.push_str(if index > 0 { separator } else { "" });
        check_size(vm, text.len())?;
        if let Some(arrow) = arrow {
            let (key, value) = item.as_pair()?;
            vm.write(&mut text, key)?;
            text.push_str(arrow);
            vm.write(&mut text, value)?;
        } else {
            vm.write(&mut text, &item)?;
        }
    }
    Ok(text + end)
}

/// A collection's printed name and up to `most` of its elements, found without running any of the program's code.
/// A lazy collection shows none.
pub fn glimpse(vm: &Vm, value: &Value, most: usize) -> Option<(&'static str, Vec<Value>)> {
    let collection = Collection::of(value)?;
    let mut cursor = if kind_of(unwrapped(value)).is_lazy() { None } else { collection.cursor(vm).ok() };
    let items = std::iter::from_fn(|| cursor.as_mut()?.next(vm).ok()?);
    Some((collection.kind.name(), items.take(most).collect()))
}

impl Native for Collection {
    fn class(&self) -> &'static Class {
        match &self.data {
            Data::List(list::Link(None)) => &immutable::NIL,
            Data::List(_) => &immutable::CONS,
            Data::Range(range) if self.kind == Kind::Range => &immutable::RANGES[usize::from(range.inclusive)],
            Data::Table(table, None) if matches!(self.kind, Kind::Map | Kind::Set) => {
                let by_size = if self.kind == Kind::Map { &immutable::SMALL_MAPS } else { &immutable::SMALL_SETS };
                table.read().ok().and_then(|store| by_size.get(store.len())).unwrap_or(self.kind.class())
            }
            _ => self.kind.class(),
        }
    }

    fn show(&self, vm: &Vm, this: &Value) -> Result<String> {
        let name = match &self.data {
            _ if self.kind.is_java() && self.kind.family() == Family::Map => return join(vm, this, ["{", ", ", "}"]),
            _ if self.kind.is_java() => return join(vm, this, ["[", ", ", "]"]),
            _ if self.kind == Kind::WrappedString => return join(vm, this, [""; 3]),
            Data::Range(range) => return range.show(vm, self.kind == Kind::Range),
            Data::Lazy(thunk) => return thunk.show(vm, self.kind),
            Data::View(view) => return view.show(vm, self.kind),
            Data::Table(_, Some(_)) => "Map",
            _ => self.kind.name(),
        };
        join(vm, this, [&format!("{name}("), ", ", ")"])
    }

    fn equals(&self, vm: &Vm, other: &Value) -> Result<bool> {
        let class = |kind: Kind| (kind.family(), kind.is_java());
        let comparable = Collection::of(other).is_some_and(|other| class(other.kind) == class(self.kind));
        Ok(comparable && self.kind.family() != Family::Plain && self.same_elements(vm, other)?)
    }

    fn hash(&self, vm: &Vm, this: &Value) -> Result<i32> {
        match self.kind.family() {
            Family::Plain => Ok(vm.identity_hash(this)),
            family if self.kind.is_java() => hashing::java(vm, this, family),
            Family::Seq => hashing::ordered(vm, this),
            Family::Set => hashing::unordered(vm, this, "Set"),
            Family::Map => hashing::unordered(vm, this, "Map"),
        }
    }

    fn iterate(&self, vm: &Vm, _: &Value) -> Result<Iter> {
        self.cursor(vm)
    }

    fn parts(&self, vm: &Vm) -> Result<Serial> {
        serial::parts(vm, self)
    }

    /// A task shares a lazy list or a view with the driver, since taking one apart would compute it.
    fn copy(&self, copier: &mut Copier, this: &Value) -> Result {
        if self.kind.is_lazy() { Ok(this.clone()) } else { copier.by_parts(self.class(), self.parts(copier.vm)?, this) }
    }
}
