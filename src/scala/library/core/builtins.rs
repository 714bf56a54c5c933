//! What the typer's trees call for constructs of the language.

use crate::scala::eval::Vm;
use crate::scala::value::{Result, Value};

/// The sequence that a repeated parameter holds.
pub fn repeated(_: &Vm, items: &[Value]) -> Result {
    Ok(Value::array(items.to_vec()))
}
