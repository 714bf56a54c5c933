//! The Advice tab.

use yew::prelude::*;

use super::Act;
use crate::ui::model::Model;

/// The tab's content.
pub fn panel(_model: &Model, _act: &Act) -> Html {
    Html::default()
}
