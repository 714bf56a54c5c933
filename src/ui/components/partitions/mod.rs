//! The Partitions view.

use yew::prelude::*;

use super::Act;
use crate::ui::model::Model;

/// In the middle pane.
pub fn pane(_model: &Model, _act: &Act) -> Html {
    Html::default()
}
