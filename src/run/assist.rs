//! Help for the editor. Offsets are in UTF-8 bytes.

use super::{Language, Source};
use crate::trace::{Completion, Description};
use crate::{python, scala};

fn texts(sources: &[Source]) -> Vec<&str> {
    sources.iter().map(|source| source.text.as_str()).collect()
}

fn python_text(sources: &[Source], source: u32) -> Option<&str> {
    sources.get(source as usize).filter(|source| Language::of(&source.name) == Language::Python).map(|own| &*own.text)
}

/// All that could stand where a name is being typed, whatever has been typed of it.
pub fn complete(sources: &[Source], source: u32, offset: u32) -> Vec<Completion> {
    match python_text(sources, source) {
        Some(text) => python::complete(text, offset),
        None => scala::complete(&texts(sources), source, offset),
    }
}

/// The signature and help of the name at the offset.
pub fn describe(sources: &[Source], source: u32, offset: u32) -> Option<Description> {
    match python_text(sources, source) {
        Some(text) => python::describe(text, source, offset),
        None => scala::describe(&texts(sources), source, offset),
    }
}
