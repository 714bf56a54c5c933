//! Building by clicks, against real runs of the edited text.
#![cfg(feature = "cli")]

mod bench;
mod examples;
mod operators;
mod places;
