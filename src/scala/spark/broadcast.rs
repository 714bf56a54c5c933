//! `Broadcast`: a value that is sent once, and not with every task. In local mode, tasks share the driver's own object.

use std::cell::RefCell;

use super::context::SparkContext;
use super::exceptions::SPARK;
use crate::scala::eval::{Copier, Vm};
use crate::scala::library::core::exceptions::throw;
use crate::scala::library::{Call, Class, class, def};
use crate::scala::value::{Native, Result, Value};

struct Broadcast {
    id: u64,
    value: Value,
    /// The call site of `destroy`.
    destroyed: RefCell<Option<String>>,
}

impl Broadcast {
    fn assert_valid(&self) -> Result<&Self> {
        match &*self.destroyed.borrow() {
            Some(site) => {
                Err(throw(&SPARK, format!("Attempted to use Broadcast({}) after it was destroyed ({site}) ", self.id)))
            }
            None => Ok(self),
        }
    }
}

impl Native for Broadcast {
    fn class(&self) -> &'static Class {
        &BROADCAST
    }

    fn show(&self, _: &Vm, _: &Value) -> Result<String> {
        Ok(format!("Broadcast({})", self.id))
    }

    fn copy(&self, _: &mut Copier, this: &Value) -> Result {
        self.assert_valid().map(|_| this.clone())
    }
}

pub fn broadcast(c: &Call) -> Result {
    let sc = SparkContext::running(c)?;
    super::exceptions::require(c.arg(0).downcast::<super::handle::Handle>().is_none(), || {
        "Can not directly broadcast RDDs; instead, call collect() and broadcast the result.".to_owned()
    })?;
    c.vm.copy(c.arg(0))?;
    Ok(Value::native(Broadcast { id: sc.next_broadcast_id(), value: c.arg(0).clone(), destroyed: RefCell::default() }))
}

fn unpersist(c: &Call) -> Result {
    c.this::<Broadcast>()?.assert_valid().map(|_| Value::Unit)
}

static BROADCAST: Class = class(
    "org.apache.spark.broadcast",
    "class Broadcast[T] extends Serializable",
    &[&[
        def("def value: T", "The value.", |c| Ok(c.this::<Broadcast>()?.assert_valid()?.value.clone())),
        def("val id: Long", "Its number in the context.", |c| Ok(Value::Long(c.this::<Broadcast>()?.id as i64))),
        def("def unpersist(): Unit", "Drops the executors' copies. They are sent again when needed.", unpersist),
        def(
            "def unpersist(blocking: Boolean): Unit",
            "Drops the executors' copies. They are sent again when needed.",
            unpersist,
        ),
        def("def destroy(): Unit", "Drops it for good.", |c| {
            let site = format!("destroy at {}:{}", c.vm.world.source_name(c.span), c.span.line);
            c.this::<Broadcast>()?.assert_valid()?.destroyed.replace(Some(site));
            Ok(Value::Unit)
        }),
    ]],
)
.jvm("org.apache.spark.broadcast.TorrentBroadcast");

pub static CLASSES: &[&Class] = &[&BROADCAST];
