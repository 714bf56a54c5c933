//! Apache Spark's RDD core, with a Scala interpreter and a page that draws what a program does.
//!
//! This library exists for the package's three binaries and its tests, and offers no Rust API. The stable
//! interfaces are the command line, the link format and the page hooks; `docs/code-map.md` describes the layers.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod trace;
#[doc(hidden)]
pub mod ui;
#[doc(hidden)]
pub mod view;
#[doc(hidden)]
pub mod worker;

#[cfg(feature = "interpreter")]
mod engine;
#[cfg(feature = "interpreter")]
mod python;
#[cfg(feature = "interpreter")]
mod scala;
