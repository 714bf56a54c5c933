//! The timeline and its controls.

use yew::prelude::*;

use super::Act;
use crate::ui::model::Model;

/// Under the three panes.
pub fn timeline(model: &Model, act: &Act) -> Html {
    html! { <footer>{ super::cluster::break_menu(model, act) }{ super::cluster::faults(model, act) }</footer> }
}

/// Above the inspector.
pub fn call_stack(_model: &Model, _act: &Act) -> Html {
    Html::default()
}
