//! Help for the editor. Offsets are in UTF-8 bytes.

use super::Source;
use crate::scala;
use crate::trace::{Completion, Description};

fn texts(sources: &[Source]) -> Vec<&str> {
    sources.iter().map(|source| source.text.as_str()).collect()
}

/// All that could stand where a name is being typed, whatever has been typed of it.
pub fn complete(sources: &[Source], source: u32, offset: u32) -> Vec<Completion> {
    scala::complete(&texts(sources), source, offset)
}

/// The signature and help of the name at the offset.
pub fn describe(sources: &[Source], source: u32, offset: u32) -> Option<Description> {
    scala::describe(&texts(sources), source, offset)
}
