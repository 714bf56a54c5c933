//! Links, and the workspace as a whole.

use yew::prelude::*;

use super::Act;
use crate::ui::model::Model;

/// In the header.
pub fn share(_model: &Model, _act: &Act) -> Html {
    Html::default()
}

/// In the Export menu.
pub fn export_items(_model: &Model, _act: &Act) -> Html {
    Html::default()
}
