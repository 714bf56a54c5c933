//! Building a program by clicks.

use super::{Happening, Model};

#[derive(Default)]
pub struct Builder {}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {}

impl Model {
    pub(super) fn reduce_builder(&mut self, action: Action) {
        match action {}
    }

    pub(super) fn builder_sees(&mut self, _happening: Happening) {}

    pub(super) fn builder_receives(&mut self, _answer: super::Answer) {}
}
