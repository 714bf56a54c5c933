//! Scala 2.13, as far as Spark programs use it.

mod eval;
mod ir;
mod library;
mod spark;
mod syntax;
mod types;
mod value;
