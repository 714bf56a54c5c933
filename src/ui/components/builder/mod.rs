//! Building a program by clicks.

use yew::prelude::*;

use super::Act;
use crate::ui::model::Model;

/// Drawn over the whole page.
pub fn palette(_model: &Model, _act: &Act) -> Html {
    Html::default()
}
