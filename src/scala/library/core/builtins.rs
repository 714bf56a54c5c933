//! What the typer's trees call for constructs of the language.

use crate::scala::eval::Vm;
use crate::scala::value::{Result, Value};

/// The sequence that a repeated parameter holds.
pub fn repeated(_: &Vm, items: &[Value]) -> Result {
    Ok(crate::scala::library::collections::array_seq(items.to_vec()))
}
