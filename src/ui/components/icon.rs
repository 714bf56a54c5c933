//! Small line icons, each on a 16 by 16 grid.

use yew::prelude::*;

pub const PLAY: &str = "M5 3.5v9l7.5-4.5z";
pub const STOP: &str = "M4.5 4.5h7v7h-7z";
pub const CHEVRON: &str = "M4.5 6.5 8 10l3.5-3.5";
pub const PLUS: &str = "M8 3.5v9M3.5 8h9";
pub const MINUS: &str = "M3.5 8h9";
pub const CROSS: &str = "M4.5 4.5l7 7M11.5 4.5l-7 7";
pub const CHECK: &str = "M3.5 8.5l3 3 6-7";
pub const TRASH: &str = "M3 4.5h10M6.5 4.5V3h3v1.5M4.5 4.5 5 13h6l.5-8.5";
pub const DOWNLOAD: &str = "M8 3v7M5 7.5l3 3 3-3M3.5 13h9";
pub const SEARCH: &str = "M11 7a4 4 0 1 1-8 0 4 4 0 0 1 8 0zM10 10l3.5 3.5";
pub const FILE: &str = "M4 2.5h5l3 3v8H4zM9 2.5v3h3";
pub const SCISSORS: &str = "M6 5a1.6 1.6 0 1 1-3.2 0A1.6 1.6 0 0 1 6 5z\
    M6 11a1.6 1.6 0 1 1-3.2 0A1.6 1.6 0 0 1 6 11zM5.7 6 13 11.5M5.7 10 13 4.5";

pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}

/// A button that shows only an icon.
pub fn icon_button(path: &'static str, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="plain square" aria-label={label.clone()} title={label} {onclick}>{ icon(path) }</button> }
}
