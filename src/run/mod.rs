//! A run is a function from sources, files, settings, a seed and a clock to events.

mod message;

pub use message::*;
