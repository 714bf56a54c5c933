//! Scala 2.13, as far as Spark programs use it.

mod syntax;
