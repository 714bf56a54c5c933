//! Links, embedding, and the workspace as a whole.

use super::{Happening, Model};

#[derive(Default)]
pub struct Workspace {
    /// The page is in another page's frame, and shows only the program and its graph.
    pub embedded: bool,
    clock: Option<u64>,
}

impl Workspace {
    /// Where the clock starts while a link's run is being repeated.
    pub fn clock(&self) -> Option<u64> {
        self.clock
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {}

impl Model {
    pub(super) fn reduce_workspace(&mut self, action: Action) {
        match action {}
    }

    pub(super) fn workspace_sees(&mut self, _happening: Happening) {}
}
