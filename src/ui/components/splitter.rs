//! The line between two panes, which can be dragged.

use gloo::utils::body;
use web_sys::Element;
use yew::prelude::*;

/// The pane whose size a splitter sets.
#[derive(Clone, Copy, PartialEq)]
pub enum Splits {
    Left,
    Right,
    Panels,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub splits: Splits,
}

#[component]
pub fn Splitter(&Props { splits }: &Props) -> Html {
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let onpointermove = move |event: PointerEvent| {
        if event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id()) {
            // The style sheet keeps each size within bounds.
            let (variable, size) = match splits {
                Splits::Left => ("--left-width", event.client_x()),
                Splits::Right => ("--right-width", body().client_width() - event.client_x()),
                Splits::Panels => ("--panels-height", body().client_height() - event.client_y()),
            };
            let _ = body().style().set_property(variable, &format!("{size}px"));
        }
    };
    let class = if splits == Splits::Panels { "splitter across" } else { "splitter" };
    html! { <div {class} {onpointerdown} {onpointermove} /> }
}
