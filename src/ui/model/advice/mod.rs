//! The findings about the latest run, and the run that it is compared with.

use super::{Happening, Model};

#[derive(Default)]
pub struct Advice {}

impl Advice {
    pub fn count(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {}

impl Model {
    pub(super) fn reduce_advice(&mut self, action: Action) {
        match action {}
    }

    pub(super) fn advice_sees(&mut self, _happening: Happening) {}
}
