//! Real clusters: the way to Spark, and the way back.

use yew::prelude::*;

use super::Act;
use crate::ui::model::Model;

/// In the header.
pub fn open_button(_model: &Model, _act: &Act) -> Html {
    Html::default()
}

/// In the Export menu.
pub fn export_items(_model: &Model, _act: &Act) -> Html {
    Html::default()
}

/// In place of the editor, while a log is open.
pub fn summary(_model: &Model, _act: &Act) -> Option<Html> {
    None
}
