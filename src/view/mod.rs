//! What the page shows, as plain data worked out from a trace. Nothing here knows the DOM.

pub mod carry;
pub mod graph;
pub mod inspector;
pub mod layout;
pub mod log;
pub mod marks;
pub mod output;
pub mod viewport;
pub mod words;

#[cfg(test)]
pub(crate) mod script;
