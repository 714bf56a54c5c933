//! The classes that the language itself leans on.

pub mod arities;
pub mod builtins;
pub mod exceptions;
pub mod functions;
pub mod hashing;
pub mod numeric;
pub mod ordering;
pub mod reflect;
pub mod variants;

use super::Class;

pub static MODULES: &[&[&Class]] =
    &[exceptions::CLASSES, functions::CLASSES, numeric::CLASSES, ordering::CLASSES, reflect::CLASSES];
