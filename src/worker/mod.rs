//! The Web Worker, which runs programs so that the page never waits for one, and the messages between the two.

#[cfg(feature = "interpreter")]
mod batch;
#[cfg(feature = "worker")]
mod blob;
mod errand;
mod protocol;
#[cfg(feature = "worker")]
mod python;
#[cfg(feature = "worker")]
mod scope;
#[cfg(feature = "interpreter")]
mod service;

#[cfg(feature = "interpreter")]
pub use errand::deliver_log;
pub use errand::{Delivery, Errand};
pub use protocol::{FromWorker, Question, ToWorker};
#[cfg(feature = "worker")]
pub use scope::start;
#[cfg(feature = "interpreter")]
pub use service::{Port, Service};

/// The same in a page and a worker that were built from the same sources.
#[cfg(feature = "browser")]
pub const BUILD: &str = env!("RDDSCOPE_BUILD");
