//! A real cluster's event log or debug string, shown in place of a run.

use super::{Happening, Model};

#[derive(Default)]
pub struct Logs {}

impl Logs {
    pub fn is_busy(&self) -> bool {
        false
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {}

impl Model {
    pub(super) fn reduce_logs(&mut self, action: Action) {
        match action {}
    }

    pub(super) fn logs_sees(&mut self, _happening: Happening) {}
}
