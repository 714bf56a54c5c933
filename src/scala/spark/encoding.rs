//! Records as bytes that describe themselves, for checkpoints and object files.
//!
//! A value is a [`Token`] followed by the values that it holds. Classes are stored by name, so another program that
//! defines the same classes can read them. `docs/checkpoint-parts.md` describes the bytes.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::engine::Failure;
use crate::scala::eval::{Purpose, Vm};
use crate::scala::types::{ClassId, registry};
use crate::scala::value::{Abrupt, Array, Result, Serial, Tag, Value};

/// The order of the variants is a stored format: add new ones at the end. A `u32` named for text is the index of a name.
#[derive(Serialize, Deserialize)]
enum Token<'a> {
    Unit,
    Null,
    Absent,
    Bool(bool),
    Char(u16),
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Str(&'a str),
    Tuple {
        length: u32,
    },
    None,
    Some,
    Array {
        element: u32,
        length: u32,
    },
    /// An instance of the program's own class.
    Object {
        name: u32,
        jvm_name: u32,
        fields: Vec<u32>,
    },
    /// An instance of a library class, as the parts that its class rebuilds it from.
    Library {
        class: u32,
        length: u32,
    },
    /// A value that has no stored form, such as a function. Only the run that wrote it can read it.
    Held {
        run: i64,
        index: u32,
    },
    /// Not a value: it gives the next index to a name.
    Name(&'a str),
}

#[derive(Default)]
struct Held {
    run: OnceCell<i64>,
    values: RefCell<Vec<Value>>,
}

struct Encoder<'a> {
    vm: &'a Vm,
    bytes: Vec<u8>,
    names: HashMap<String, u32>,
    classes: Vec<ClassId>,
}

impl Encoder<'_> {
    fn run<'a>(vm: &'a Vm, records: &[Value]) -> Result<Encoder<'a>> {
        let mut encoder = Encoder { vm, bytes: Vec::new(), names: HashMap::new(), classes: Vec::new() };
        records.iter().try_for_each(|record| encoder.value(record))?;
        Ok(encoder)
    }

    fn token(&mut self, token: &Token) {
        // Appending to a vector cannot fail.
        self.bytes = postcard::to_extend(token, std::mem::take(&mut self.bytes)).unwrap_or_default();
    }

    fn name(&mut self, name: &str) -> u32 {
        if let Some(index) = self.names.get(name) {
            return *index;
        }
        self.token(&Token::Name(name));
        self.names.insert(name.to_owned(), self.names.len() as u32);
        self.names.len() as u32 - 1
    }

    fn holding(&mut self, token: &Token, inner: &[Value]) -> Result<()> {
        self.token(token);
        let vm = self.vm;
        vm.nested(1, || inner.iter().try_for_each(|value| self.value(value)))
    }

    fn value(&mut self, value: &Value) -> Result<()> {
        let token = match value {
            Value::Unit => Token::Unit,
            Value::Null => Token::Null,
            Value::Absent => Token::Absent,
            Value::Bool(truth) => Token::Bool(*truth),
            Value::Char(unit) => Token::Char(*unit),
            Value::Byte(number) => Token::Byte(*number),
            Value::Short(number) => Token::Short(*number),
            Value::Int(number) => Token::Int(*number),
            Value::Long(number) => Token::Long(*number),
            Value::Float(number) => Token::Float(*number),
            Value::Double(number) => Token::Double(*number),
            Value::Str(text) => Token::Str(text),
            Value::Option(None) => Token::None,
            Value::Option(Some(inner)) => return self.holding(&Token::Some, std::slice::from_ref(inner)),
            Value::Tuple(items) => return self.holding(&Token::Tuple { length: items.len() as u32 }, items),
            Value::Array(array) => {
                let (element, items) = (self.name(&array.tag.borrow().descriptor()), array.items.borrow().clone());
                return self.holding(&Token::Array { element, length: items.len() as u32 }, &items);
            }
            Value::Object(instance) if instance.layout.serializable && instance.layout.serial_form.is_none() => {
                let (names, values): (Vec<_>, Vec<_>) = self.vm.instance_parts(instance).into_iter().unzip();
                let (name, jvm_name) = (self.name(&instance.layout.name), self.name(&instance.layout.jvm_name));
                let fields = names.iter().map(|name| self.name(name)).collect();
                if !self.classes.contains(&instance.layout.class) {
                    self.classes.push(instance.layout.class);
                }
                return self.holding(&Token::Object { name, jvm_name, fields }, &values);
            }
            Value::Native(native)
                if native.class().rebuild.is_some()
                    && let Serial::Immutable(parts) | Serial::Mutable(parts) = native.parts(self.vm)? =>
            {
                let class = self.name(&native.class().full_name());
                return self.holding(&Token::Library { class, length: parts.len() as u32 }, &parts);
            }
            _ => {
                let (held, copy) = (self.vm.state::<Held>(), self.vm.copy(value)?);
                held.values.borrow_mut().push(copy);
                Token::Held {
                    run: *held.run.get_or_init(|| self.vm.world.fresh_seed()),
                    index: held.values.borrow().len() as u32 - 1,
                }
            }
        };
        self.token(&token);
        Ok(())
    }
}

pub fn encode(vm: &Vm, records: &[Value]) -> Result<Vec<u8>> {
    Ok(Encoder::run(vm, records)?.bytes)
}

/// The program's own classes that occur in these records.
pub fn user_classes(vm: &Vm, records: &[Value]) -> Vec<ClassId> {
    Encoder::run(vm, records).map(|encoder| encoder.classes).unwrap_or_default()
}

struct Decoder<'a> {
    vm: &'a Vm,
    rest: &'a [u8],
    names: Vec<Rc<str>>,
}

fn damaged() -> Abrupt {
    Failure::io("The stored records are damaged").into()
}

/// The inverse of [`Tag::descriptor`].
fn tag_of(descriptor: &str) -> Tag {
    let element = descriptor.trim_start_matches('[');
    let known =
        [Tag::Boolean, Tag::Char, Tag::Byte, Tag::Short, Tag::Int, Tag::Long, Tag::Float, Tag::Double, Tag::Unit];
    let class = || Tag::Class(element.strip_prefix('L').unwrap_or(element).trim_end_matches(';').into());
    let innermost = known.into_iter().find(|tag| tag.descriptor() == element).unwrap_or_else(class);
    (0..(descriptor.len() - element.len()).min(u8::MAX.into())).fold(innermost, |tag, _| Tag::Array(tag.into()))
}

impl Decoder<'_> {
    fn name(&self, index: u32) -> Result<Rc<str>> {
        self.names.get(index as usize).cloned().ok_or_else(damaged)
    }

    fn values(&mut self, length: u32) -> Result<Vec<Value>> {
        let vm = self.vm;
        vm.nested(1, || (0..length).map(|_| self.value()).collect())
    }

    fn value(&mut self) -> Result {
        loop {
            let (token, rest) = postcard::take_from_bytes(self.rest).map_err(|_| damaged())?;
            self.rest = rest;
            return Ok(match token {
                Token::Name(name) => {
                    self.names.push(name.into());
                    continue;
                }
                Token::Unit => Value::Unit,
                Token::Null => Value::Null,
                Token::Absent => Value::Absent,
                Token::Bool(truth) => truth.into(),
                Token::Char(unit) => Value::Char(unit),
                Token::Byte(number) => Value::Byte(number),
                Token::Short(number) => Value::Short(number),
                Token::Int(number) => number.into(),
                Token::Long(number) => number.into(),
                Token::Float(number) => number.into(),
                Token::Double(number) => number.into(),
                Token::Str(text) => text.into(),
                Token::None => Value::Option(None),
                Token::Some => Value::option(self.values(1)?.pop()),
                Token::Tuple { length } => Value::tuple(self.values(length)?),
                Token::Array { element, length } => {
                    Value::Array(Array::new(tag_of(&self.name(element)?), self.values(length)?).into())
                }
                Token::Object { name, jvm_name, fields } => {
                    let names = fields.iter().map(|field| self.name(*field)).collect::<Result<Vec<_>>>()?;
                    let parts = names.into_iter().zip(self.values(fields.len() as u32)?).collect();
                    self.vm.rebuild_instance(&self.name(name)?, &self.name(jvm_name)?, parts)?
                }
                Token::Library { class, length } => {
                    let rebuild = registry::rebuildable(&self.name(class)?)
                        .and_then(|class| class.rebuild)
                        .ok_or_else(damaged)?;
                    rebuild(self.vm, self.values(length)?)?
                }
                Token::Held { run, index } => {
                    let held = self.vm.state::<Held>();
                    let value =
                        held.values.borrow().get(index as usize).filter(|_| held.run.get() == Some(&run)).cloned();
                    self.vm.copier().for_purpose(Purpose::Reread).value(&value.ok_or_else(|| {
                        Abrupt::unsupported("these records hold functions or objects with a serial form of their own, which only the run that saved them can read")
                    })?)?
                }
            });
        }
    }
}

pub fn decode(vm: &Vm, bytes: &[u8]) -> Result<Vec<Value>> {
    let mut decoder = Decoder { vm, rest: bytes, names: Vec::new() };
    std::iter::from_fn(|| (!decoder.rest.is_empty()).then(|| decoder.value())).collect()
}
