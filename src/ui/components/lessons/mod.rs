//! Lessons.

use yew::prelude::*;

use super::Act;
use crate::ui::model::Model;

/// Above the editor.
pub fn card(_model: &Model, _act: &Act) -> Html {
    Html::default()
}

/// In the program menu.
pub fn menu_items(_model: &Model, _act: &Act) -> Html {
    Html::default()
}
