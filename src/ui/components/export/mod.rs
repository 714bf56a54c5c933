//! The Export menu.

use yew::prelude::*;

use super::Act;
use crate::ui::model::Model;

/// In the header.
pub fn menu(model: &Model, act: &Act) -> Html {
    html! { <>{ super::logs::export_items(model, act) }{ super::workspace::export_items(model, act) }</> }
}
