//! The lesson that is open, and how far the reader has come.

use super::{Happening, Model};

#[derive(Default)]
pub struct Lessons {}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {}

impl Model {
    pub(super) fn reduce_lessons(&mut self, action: Action) {
        match action {}
    }

    pub(super) fn lessons_sees(&mut self, _happening: Happening) {}
}
