//! Looking at records beyond the trace's samples, and at where one came from.

use super::{Happening, Model};

#[derive(Default)]
pub struct Records {}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {}

impl Model {
    pub(super) fn reduce_records(&mut self, action: Action) {
        match action {}
    }

    pub(super) fn records_sees(&mut self, _happening: Happening) {}

    pub(super) fn records_receives(&mut self, _answer: super::Answer) {}
}
