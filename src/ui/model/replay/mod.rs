//! Which moment of the run is shown.

use super::{Happening, Model};

#[derive(Default)]
pub struct Replay {}

impl Replay {
    /// The source and line that the driver is in at the moment that is shown, unless that is the run's end.
    pub fn line(&self) -> Option<(u32, u32)> {
        None
    }

    /// The state at the moment that is shown, unless that is the run's end.
    pub fn context(&self) -> Option<&super::Shared<crate::trace::state::Context>> {
        None
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {}

impl Model {
    pub(super) fn reduce_replay(&mut self, action: Action) {
        match action {}
    }

    pub(super) fn replay_sees(&mut self, _happening: Happening) {}
}
