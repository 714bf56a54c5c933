//! Ranges of big numbers, which is how Scala 2.13 steps by a fraction. Their elements are made at once.

use super::big_int::big;
use crate::scala::eval::Vm;
use crate::scala::library::collections::array_seq;
use crate::scala::library::core::exceptions::{ILLEGAL_ARGUMENT, throw};
use crate::scala::library::{Call, Class, class, def};
use crate::scala::value::{Native, Result, Value};

/// A range that has no step yet.
struct Bounds {
    start: Value,
    end: Value,
    inclusive: bool,
}

impl Native for Bounds {
    fn class(&self) -> &'static Class {
        &BOUNDS
    }
}

impl Bounds {
    fn of(c: &Call) -> Bounds {
        Bounds { start: c.this.clone(), end: c.arg(0).clone(), inclusive: c.name == "to" }
    }

    fn by(&self, vm: &Vm, step: &Value) -> Result {
        let direction = vm.compare(step, &Value::Int(0))?;
        if direction == 0 {
            return Err(throw(&ILLEGAL_ARGUMENT, "step cannot be 0."));
        }
        let (mut items, mut next) = (Vec::new(), self.start.clone());
        while vm.compare(&next, &self.end)? * direction < i32::from(self.inclusive) {
            if items.len() == items.capacity() {
                vm.reserve(items.len())?;
            }
            vm.tick()?;
            let following = vm.invoke(&next, "+", std::slice::from_ref(step))?;
            items.push(std::mem::replace(&mut next, following));
        }
        vm.invoke(&array_seq(items), "toVector", &[])
    }
}

fn range(c: &Call) -> Result {
    Bounds::of(c).by(c.vm, c.given(1).unwrap_or(&big(1, false)))
}

fn bounds(c: &Call) -> Result {
    Ok(Value::native(Bounds::of(c)))
}

static BOUNDS: Class = class(
    "scala.math",
    "final class DecimalBounds",
    &[&[def("def by(step: BigDecimal): IndexedSeq[BigDecimal]", "The numbers at this distance.", |c| {
        c.this::<Bounds>()?.by(c.vm, c.arg(0))
    })]],
);

pub static CLASSES: &[&Class] = &[
    &BOUNDS,
    &class(
        "scala.math",
        "class BigInt",
        &[&[
            def("def to(end: BigInt, step: BigInt = BigInt(1)): IndexedSeq[BigInt]", "Up to and with `end`.", range),
            def("def until(end: BigInt, step: BigInt = BigInt(1)): IndexedSeq[BigInt]", "Up to before `end`.", range),
        ]],
    ),
    &class(
        "scala.math",
        "class BigDecimal",
        &[&[
            def("def to(end: BigDecimal): DecimalBounds", "Up to and with `end`; give the step with `by`.", bounds),
            def("def until(end: BigDecimal): DecimalBounds", "Up to before `end`; give the step with `by`.", bounds),
            def("def to(end: BigDecimal, step: BigDecimal): IndexedSeq[BigDecimal]", "Up to and with `end`.", range),
            def("def until(end: BigDecimal, step: BigDecimal): IndexedSeq[BigDecimal]", "Up to before `end`.", range),
        ]],
    ),
];
