//! A stable merge sort whose comparison may throw, and need not be consistent.
//!
//! Like Java's, it only ever asks whether a later element must go before an earlier one. So `sortWith(_ >= _)`, which
//! is not a proper order, reverses ties here as it does there.

use std::cmp::Ordering;

use crate::scala::eval::Vm;
use crate::scala::library::core::ordering;
use crate::scala::value::{Result, Value};

/// Compares by an `Ordering` or a `Comparator`, or naturally if there is none.
pub fn order(vm: &Vm, by: &Value, a: &Value, b: &Value) -> Result<Ordering> {
    match by {
        Value::Null | Value::Absent => Ok(vm.compare(a, b)?.cmp(&0)),
        _ => ordering::compare(vm, by, a, b),
    }
}

pub fn sort(vm: &Vm, items: &[Value], by: &Value) -> Result<Vec<Value>> {
    sort_by(vm, items, &|a, b| Ok(order(vm, by, &items[a], &items[b])?.is_lt()))
}

/// Sorts `items`, where `precedes` compares the elements at two of their indices.
pub fn sort_by(vm: &Vm, items: &[Value], precedes: &dyn Fn(usize, usize) -> Result<bool>) -> Result<Vec<Value>> {
    let count = items.len();
    let mut runs: Vec<usize> = (0..count).collect();
    let mut merged = Vec::with_capacity(count);
    let mut width = 1;
    while width < count {
        for both in runs.chunks(2 * width) {
            let (mut left, mut right) = both.split_at(width.min(both.len()));
            while let ([earlier, left_rest @ ..], [later, right_rest @ ..]) = (left, right) {
                vm.tick()?;
                if precedes(*later, *earlier)? {
                    merged.push(*later);
                    right = right_rest;
                } else {
                    merged.push(*earlier);
                    left = left_rest;
                }
            }
            merged.extend_from_slice(left);
            merged.extend_from_slice(right);
        }
        std::mem::swap(&mut runs, &mut merged);
        merged.clear();
        width *= 2;
    }
    Ok(runs.into_iter().map(|index| items[index].clone()).collect())
}
