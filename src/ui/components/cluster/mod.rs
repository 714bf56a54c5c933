//! The cluster's settings, its faults and its storage.

use yew::prelude::*;

use super::Act;
use crate::ui::model::Model;

/// In the header.
pub fn settings(_model: &Model, _act: &Act) -> Html {
    Html::default()
}

/// At the right of the timeline's controls.
pub fn break_menu(_model: &Model, _act: &Act) -> Html {
    Html::default()
}

/// Between the timeline's controls and its lanes.
pub fn faults(_model: &Model, _act: &Act) -> Html {
    Html::default()
}

/// The middle pane's Storage view.
pub fn storage(_model: &Model, _act: &Act) -> Html {
    Html::default()
}
