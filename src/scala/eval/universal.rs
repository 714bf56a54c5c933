//! What every value can do: print, compare, hash and iterate. A user's override comes first, as on the JVM.

use std::fmt::Write;

use super::{Target, Vm};
use crate::scala::ir::Op;
use crate::scala::library::collections::glimpse;
use crate::scala::library::core::hashing;
use crate::scala::library::numbers::{show_double, show_float};
use crate::scala::types::{ANY, MemberId};
use crate::scala::value::{Abrupt, Iter, Result, Serial, Str, Value};

/// How many elements of a value, and how many levels of it, a sketch shows.
const SKETCH_WIDTH: usize = 8;
const SKETCH_DEPTH: usize = 3;

impl Vm {
    /// Runs the receiver's own version of a method of `Any`, if it has one.
    fn overridden(&self, receiver: &Value, name: &str, arg: Option<&Value>) -> Result<Option<Value>> {
        let member: Option<MemberId> = self.program.symbols.own_members(ANY, name).first().copied();
        match member.map(|member| self.virtual_target(receiver, member)).transpose()? {
            None => Ok(None),
            Some(Target::Library(class, _)) if class.name() == "Any" => Ok(None),
            Some(target) => {
                let values = [receiver].into_iter().chain(arg).cloned().collect();
                self.reach(target, values, name, self.world.statement().unwrap_or_default()).map(Some)
            }
        }
    }

    /// `toString`, and `null` for null.
    pub fn show(&self, value: &Value) -> Result<String> {
        let mut text = String::new();
        self.write(&mut text, value)?;
        Ok(text)
    }

    pub fn write(&self, text: &mut String, value: &Value) -> Result<()> {
        match value {
            Value::Str(string) => text.push_str(string),
            Value::Int(n) => text.push_str(itoa::Buffer::new().format(*n)),
            Value::Object(_) => match self.overridden(value, "toString", None)? {
                Some(shown) => self.write(text, &shown)?,
                None => self.write_default(text, value)?,
            },
            _ => self.write_default(text, value)?,
        }
        Ok(())
    }

    /// `toString` as it is where no user's class overrides it.
    pub fn write_default(&self, text: &mut String, value: &Value) -> Result<()> {
        match value {
            Value::Unit => text.push_str("()"),
            Value::Null | Value::Absent | Value::Cell(_) => text.push_str("null"),
            Value::Bool(truth) => drop(write!(text, "{truth}")),
            Value::Char(unit) => text.push(Str::char_of(*unit)),
            Value::Byte(_) | Value::Short(_) | Value::Int(_) | Value::Long(_) => {
                text.push_str(itoa::Buffer::new().format(value.as_long()?));
            }
            Value::Float(x) => text.push_str(&show_float(*x)),
            Value::Double(x) => text.push_str(&show_double(*x)),
            Value::Str(string) => text.push_str(string),
            Value::Option(None) => text.push_str("None"),
            Value::Tuple(items) => self.write_product(text, "", items)?,
            Value::Option(Some(inner)) => self.write_product(text, "Some", std::slice::from_ref(inner))?,
            Value::Array(_) | Value::Function(_) => text.push_str(&self.show_identity(value)?),
            Value::Native(native) => text.push_str(&self.nested(2, || native.show(self, value))?),
            Value::Object(instance) => match (&instance.layout.case, instance.base.get()) {
                (Some((_, name, _)), _) if instance.layout.is_object => text.push_str(name),
                (Some((_, name, _)), _) => self.write_product(text, name, &value.product().unwrap_or_default())?,
                (None, Some(Value::Native(base))) => text.push_str(&base.show(self, value)?),
                (None, _) => text.push_str(&self.show_identity(value)?),
            },
        }
        Ok(())
    }

    fn write_product(&self, text: &mut String, name: &str, items: &[Value]) -> Result<()> {
        text.push_str(name);
        text.push('(');
        for (index, item) in items.iter().enumerate() {
            text.push_str(if index > 0 { "," } else { "" });
            self.nested(2, || self.write(text, item))?;
        }
        text.push(')');
        Ok(())
    }

    /// `Object.toString`.
    pub fn show_identity(&self, value: &Value) -> Result<String> {
        Ok(format!("{}@{:x}", value.class_name(), self.hash_code(value)?))
    }

    pub fn concatenate(&self, parts: &[Value]) -> Result {
        let mut text = String::with_capacity(32);
        parts.iter().try_for_each(|part| self.write(&mut text, part))?;
        self.reserve(text.len())?;
        Ok(text.into())
    }

    /// A short picture of a value for the page. It runs none of the program's code and uses up no iterator, so
    /// looking never changes a run. Arrays show their elements.
    pub fn sketch(&self, value: &Value) -> String {
        self.sketch_within(value, SKETCH_DEPTH)
    }

    fn sketch_within(&self, value: &Value, depth: usize) -> String {
        let list = |name: &str, items: &[Value], comma: &str| {
            let shown = items.iter().take(if depth == 0 { 0 } else { SKETCH_WIDTH });
            let mut parts: Vec<String> = shown.map(|item| self.sketch_within(item, depth - 1)).collect();
            parts.extend((parts.len() < items.len()).then(|| "…".to_owned()));
            format!("{name}({})", parts.join(comma))
        };
        match value {
            Value::Absent => "not computed yet".into(),
            Value::Cell(cell) => self.sketch_within(&cell.borrow(), depth),
            Value::Tuple(items) => list("", items, ","),
            Value::Option(Some(inner)) => list("Some", std::slice::from_ref(inner), ""),
            Value::Array(array) => list("Array", &array.items.borrow(), ", "),
            Value::Function(closure) => self.source_text(self.function(closure.function).span).to_owned(),
            Value::Object(instance) if instance.layout.is_object => instance.layout.name.to_string(),
            Value::Object(instance) => {
                let fields = || self.instance_parts(instance).into_iter().map(|(_, field)| field).collect();
                list(&instance.layout.name, &value.product().unwrap_or_else(fields), ",")
            }
            Value::Native(_) if let Some((name, items)) = glimpse(self, value, SKETCH_WIDTH + 1) => {
                list(name, &items, ", ")
            }
            Value::Native(native) => match native.parts(self) {
                Ok(Serial::Immutable(parts) | Serial::Mutable(parts)) => {
                    match parts.len() <= 64 && parts.iter().all(Value::is_plain) {
                        true => native.show(self, value).unwrap_or_default(),
                        false => list(native.class().name(), &parts, ", "),
                    }
                }
                _ => native.class().name().to_owned(),
            },
            plain => self.show(plain).unwrap_or_default(),
        }
    }

    /// `==`, for which numbers of different types can be equal.
    pub fn equals(&self, a: &Value, b: &Value) -> Result<bool> {
        match (a, b) {
            (Value::Str(a), Value::Str(b)) => Ok(a == b),
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            _ if a.is_number() && b.is_number() => super::binary(self, Op::Equal, a, b)?.as_bool(),
            (_, Value::Native(big)) if a.is_number() => big.equals(self, a),
            (Value::Object(_), _) if !b.is_null() => match self.overridden(a, "equals", Some(b))? {
                Some(answer) => answer.as_bool(),
                None => self.equals_default(a, b),
            },
            _ => self.equals_default(a, b),
        }
    }

    /// Java's `equals`, by which Spark compares keys: `1` is not `1L`, and NaN is itself.
    pub fn equals_strictly(&self, a: &Value, b: &Value) -> Result<bool> {
        if a.is_number() { self.equals_default(a, b) } else { self.equals(a, b) }
    }

    pub fn equals_default(&self, a: &Value, b: &Value) -> Result<bool> {
        let all_equal = |xs: &[Value], ys: &[Value]| {
            for (x, y) in xs.iter().zip(ys) {
                if !self.nested(1, || self.equals(x, y))? {
                    return Ok(false);
                }
            }
            Ok(xs.len() == ys.len())
        };
        match (a, b) {
            (Value::Str(a), Value::Str(b)) => Ok(a == b),
            _ if a.is_same(b) => Ok(true),
            (Value::Tuple(xs), Value::Tuple(ys)) => all_equal(xs, ys),
            (Value::Option(Some(x)), Value::Option(Some(y))) => self.nested(1, || self.equals(x, y)),
            (Value::Native(native), _) => self.nested(2, || native.equals(self, b)),
            (Value::Object(x), _) => match (&x.layout.case, x.base.get(), b) {
                (Some((class, ..)), _, Value::Object(y))
                    if y.layout.case.as_ref().is_some_and(|case| case.0 == *class) =>
                {
                    all_equal(&a.product().unwrap_or_default(), &b.product().unwrap_or_default())
                }
                (None, Some(Value::Native(base)), _) => base.equals(self, b),
                _ => Ok(false),
            },
            _ => Ok(false),
        }
    }

    /// `##`, which is the same for numbers that are `==`.
    pub fn hash(&self, value: &Value) -> Result<i32> {
        match *value {
            Value::Long(n) => Ok(hashing::whole_number(n)),
            Value::Float(x) => Ok(hashing::fraction(x.into())),
            Value::Double(x) => Ok(hashing::fraction(x)),
            _ => self.hash_code(value),
        }
    }

    /// `hashCode`, and 0 for null.
    pub fn hash_code(&self, value: &Value) -> Result<i32> {
        match value {
            Value::Object(_) => {
                self.overridden(value, "hashCode", None)?.map_or_else(|| self.hash_default(value), |n| n.as_int())
            }
            _ => self.hash_default(value),
        }
    }

    pub fn hash_default(&self, value: &Value) -> Result<i32> {
        Ok(match value {
            Value::Unit | Value::Null | Value::Absent | Value::Cell(_) => 0,
            Value::Bool(truth) => {
                if *truth {
                    1231
                } else {
                    1237
                }
            }
            Value::Char(_) | Value::Byte(_) | Value::Short(_) | Value::Int(_) => value.as_int()?,
            Value::Long(n) => hashing::long(*n),
            Value::Float(x) => hashing::float(*x),
            Value::Double(x) => hashing::double(*x),
            Value::Str(text) => text.hash_code(),
            Value::Tuple(items) => hashing::product(self, hashing::tuple_name(items.len()), items)?,
            Value::Option(None) => hashing::name("None"),
            Value::Option(Some(inner)) => hashing::product(self, hashing::name("Some"), std::slice::from_ref(inner))?,
            Value::Array(_) | Value::Function(_) => self.identity_hash(value),
            Value::Native(native) => self.nested(2, || native.hash(self, value))?,
            Value::Object(instance) => match (&instance.layout.case, instance.base.get()) {
                (Some((_, name, _)), _) => {
                    hashing::product(self, hashing::name(name), &value.product().unwrap_or_default())?
                }
                (None, Some(Value::Native(base))) => base.hash(self, value)?,
                (None, _) => self.identity_hash(value),
            },
        })
    }

    /// Arbitrary, as on the JVM, but the same in every run.
    pub fn identity_hash(&self, value: &Value) -> i32 {
        let mut identities = self.identities.borrow_mut();
        let next = hashing::finalize(identities.len() as i32, 0x5eed) & i32::MAX | 0x1000_0000;
        identities.entry(value.address().unwrap_or(0)).or_insert_with(|| (value.clone(), next)).1
    }

    /// The natural order: that of `compareTo`, or of the `Ordering` that Scala has for tuples and options.
    pub fn compare(&self, a: &Value, b: &Value) -> Result<i32> {
        Ok(match (a, b) {
            (Value::Int(a), Value::Int(b)) => a.cmp(b) as i32,
            (Value::Str(a), Value::Str(b)) => a.compare_to(b),
            (Value::Double(_) | Value::Float(_), _) | (_, Value::Double(_) | Value::Float(_)) => {
                let canonical = |x: f64| if x.is_nan() { f64::NAN } else { x };
                canonical(a.as_double()?).total_cmp(&canonical(b.as_double()?)) as i32
            }
            (Value::Char(_) | Value::Byte(_) | Value::Short(_), _) => a.as_int()? - b.as_int()?,
            _ if a.is_number() => a.as_long()?.cmp(&b.as_long()?) as i32,
            (Value::Bool(a), _) => a.cmp(&b.as_bool()?) as i32,
            (Value::Unit, _) => 0,
            (Value::Tuple(xs), Value::Tuple(ys)) => {
                let mut orders = xs.iter().zip(ys.iter()).map(|(x, y)| self.compare(x, y));
                orders.find(|order| !matches!(order, Ok(0))).unwrap_or(Ok(0))?
            }
            (Value::Option(Some(x)), Value::Option(Some(y))) => self.compare(x, y)?,
            (Value::Option(x), Value::Option(y)) => x.is_some().cmp(&y.is_some()) as i32,
            (Value::Native(native), _) => native.compare(self, a, b)?,
            (Value::Object(_), _) => self.invoke(a, "compareTo", std::slice::from_ref(b))?.as_int()?,
            _ => return Err(Abrupt::wrong_class(if b.is_null() { b } else { a }, "java.lang.Comparable")),
        })
    }

    pub fn iterate(&self, value: &Value) -> Result<Iter> {
        Ok(match value {
            Value::Native(native) => native.iterate(self, value)?,
            Value::Array(array) => Box::new(crate::scala::value::Elements(array.clone(), 0)),
            Value::Str(text) => Box::new(text.units().map(Value::Char).collect::<Vec<_>>().into_iter()),
            Value::Option(inner) => Box::new(Vec::from_iter(inner.as_deref().cloned()).into_iter()),
            Value::Object(instance) => match instance.base.get() {
                _ if self.has_member(value, "hasNext") => Box::new(UserIterator(value.clone())),
                Some(Value::Native(base)) => base.iterate(self, value)?,
                _ => self.nested(2, || self.iterate(&self.invoke(value, "iterator", &[])?))?,
            },
            other => return Err(Abrupt::wrong_class(other, "scala.collection.IterableOnce")),
        })
    }

    pub fn items(&self, value: &Value) -> Result<Vec<Value>> {
        if let Value::Array(array) = value {
            return Ok(array.items.borrow().clone());
        }
        let (mut cursor, mut items) = (self.iterate(value)?, Vec::new());
        while let Some(item) = cursor.next(self)? {
            if items.len() == items.capacity() {
                self.reserve(items.len())?;
            }
            self.tick()?;
            items.push(item);
        }
        Ok(items)
    }
}

struct UserIterator(Value);

impl crate::scala::value::Cursor for UserIterator {
    fn next(&mut self, vm: &Vm) -> Result<Option<Value>> {
        (self.has_next(vm)? == Some(true)).then(|| vm.invoke(&self.0, "next", &[])).transpose()
    }

    fn has_next(&mut self, vm: &Vm) -> Result<Option<bool>> {
        vm.invoke(&self.0, "hasNext", &[])?.as_bool().map(Some)
    }
}
