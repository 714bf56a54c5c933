//! Spark's event log: one JSON object a line, for each thing that its listeners saw.
//!
//! `write` turns a run's events into such a log, and `read` turns a real cluster's log into events.

#[cfg(feature = "cli")]
mod describe;
#[cfg(feature = "interpreter")]
mod read;
mod summary;
#[cfg(feature = "cli")]
mod write;

#[cfg(feature = "cli")]
pub use read::read_path;
#[cfg(feature = "interpreter")]
pub use read::{Input, read};
pub use summary::{Application, JobLine, Note, Refusal};
#[cfg(feature = "cli")]
pub use write::EventLog;

use super::CallSite;

/// From `map at Main.scala:3`. A program may have set any other text, which is then taken as the method.
pub(super) fn call_site(text: &str) -> CallSite {
    let parsed = || {
        let (method, place) = text.split_once(" at ")?;
        let (path, line) = place.rsplit_once(':')?;
        let file = path.rsplit(['/', '\\']).next()?.to_owned();
        Some(CallSite { method: method.to_owned(), file, line: line.parse().ok()?, span: None })
    };
    parsed().unwrap_or_else(|| CallSite { method: text.to_owned(), ..CallSite::default() })
}
