//! The cluster that programs run on, its faults, and what they cost.

use super::{Happening, Model};

#[derive(Default)]
pub struct Cluster {
    pub scenario: crate::trace::Scenario,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {}

impl Model {
    pub(super) fn reduce_cluster(&mut self, action: Action) {
        match action {}
    }

    pub(super) fn cluster_sees(&mut self, _happening: Happening) {}

    pub(super) fn cluster_receives(&mut self, _answer: super::Answer) {}
}
