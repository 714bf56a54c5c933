//! The lesson that is open, and how far the reader has come.

use super::{Happening, Model};
use crate::run::Language;

#[derive(Default)]
pub struct Lessons {}

impl Lessons {
    pub fn is_open(&self) -> bool {
        false
    }

    pub fn is_loading(&self) -> bool {
        false
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Without a language, in that of the open program.
    Open { id: String, language: Option<Language> },
}

impl Model {
    pub(super) fn reduce_lessons(&mut self, _action: Action) {}

    pub(super) fn lessons_sees(&mut self, _happening: Happening) {}

    pub(super) fn switch_lesson(&mut self, _language: Language) {}

    pub(super) fn lesson_title(&self) -> Option<String> {
        None
    }
}
