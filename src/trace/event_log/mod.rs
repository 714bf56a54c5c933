//! Spark's event log: one JSON object a line, for each thing that its listeners saw.

#[cfg(feature = "cli")]
mod write;

#[cfg(feature = "cli")]
pub use write::EventLog;
