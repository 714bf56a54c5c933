//! `java.util.Map.Entry`.

use std::cell::RefCell;
use std::rc::Rc;

use super::classes::java::ENTRY;
use super::store::{Entry, Put, Table};
use crate::scala::eval::Vm;
use crate::scala::library::{Class, Member, def};
use crate::scala::value::{Native, Result, Value};

pub struct JavaEntry {
    pub key: Value,
    pub value: RefCell<Value>,
    table: Rc<Table>,
}

pub fn of_table(table: &Rc<Table>, (key, value): Entry) -> Value {
    Value::native(JavaEntry { key, value: RefCell::new(value), table: table.clone() })
}

pub static MEMBERS: &[Member] = &[
    def("def getKey(): K", "The key.", |c| Ok(c.this::<JavaEntry>()?.key.clone())),
    def("def getValue(): V", "The value.", |c| Ok(c.this::<JavaEntry>()?.current())),
    def("def setValue(value: V): V", "Replaces the value in the map, and gives the old one.", |c| {
        let entry = c.this::<JavaEntry>()?;
        if entry.table.read()?.get(c.vm, &entry.key)?.is_some() {
            entry.table.write()?.put(c.vm, (entry.key.clone(), c.arg(0).clone()), Put::Plain)?;
        }
        Ok(entry.value.replace(c.arg(0).clone()))
    }),
];

impl JavaEntry {
    pub fn current(&self) -> Value {
        self.value.borrow().clone()
    }
}

impl Native for JavaEntry {
    fn class(&self) -> &'static Class {
        &ENTRY
    }

    fn show(&self, vm: &Vm, _: &Value) -> Result<String> {
        Ok(format!("{}={}", vm.show(&self.key)?, vm.show(&self.current())?))
    }

    fn equals(&self, vm: &Vm, other: &Value) -> Result<bool> {
        let Some(other) = other.downcast::<JavaEntry>() else { return Ok(false) };
        Ok(vm.equals(&self.key, &other.key)? && vm.equals(&self.current(), &other.current())?)
    }

    fn hash(&self, vm: &Vm, _: &Value) -> Result<i32> {
        Ok(vm.hash_code(&self.key)? ^ vm.hash_code(&self.current())?)
    }
}
