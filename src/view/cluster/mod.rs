//! Executors: what each holds, and what can be broken.

pub mod sizes;
