//! A run is a function from sources, files, settings, a seed and a clock to events.

#[cfg(feature = "interpreter")]
mod assist;
#[cfg(feature = "interpreter")]
mod execute;
mod message;

#[cfg(feature = "interpreter")]
pub use crate::engine::{Bytes, Entry, Host, Snapshot, Workspace};
#[cfg(feature = "interpreter")]
pub use assist::{complete, describe};
#[cfg(feature = "interpreter")]
pub use execute::run;
pub use message::*;
