//! Spark's RDD core, for any language.

pub mod files;
pub mod limits;
mod world;

pub use files::{Bytes, Entry, Snapshot, Workspace};
pub use world::{Host, OutOfBudget, Settings, World};
