//! The line between two panes. It is dragged, or moved with the arrow keys.

use gloo::utils::body;
use web_sys::Element;
use yew::prelude::*;

use super::keys;
use crate::view::text::{Locale, t};

/// How far a key moves it, in percent.
const STRIDE: f64 = 2.0;

/// The pane whose size a splitter sets.
#[derive(Clone, Copy, PartialEq)]
pub enum Splits {
    Left,
    Right,
    Panels,
}

impl Splits {
    /// The style sheet's variable; and the least, usual and greatest size, in percent of the splitter's parent.
    fn size(self) -> (&'static str, [f64; 3]) {
        match self {
            Splits::Left => ("--left-width", [20.0, 33.0, 55.0]),
            Splits::Right => ("--right-width", [14.0, 23.0, 35.0]),
            Splits::Panels => ("--panels-height", [12.0, 36.0, 80.0]),
        }
    }

    /// The keys that make the pane smaller and larger.
    fn keys(self) -> [&'static str; 2] {
        match self {
            Splits::Left => ["ArrowLeft", "ArrowRight"],
            Splits::Right => ["ArrowRight", "ArrowLeft"],
            Splits::Panels => ["ArrowDown", "ArrowUp"],
        }
    }

    fn label(self) -> String {
        match self {
            Splits::Left => t!("page-resize-program"),
            Splits::Right => t!("page-resize-inspector"),
            Splits::Panels => t!("page-resize-results"),
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub splits: Splits,
    #[prop_or_else(Locale::current)]
    pub locale: Locale,
}

#[component]
pub fn Splitter(&Props { splits, .. }: &Props) -> Html {
    let (variable, [least, usual, most]) = splits.size();
    let state = use_state_eq(|| usual);
    let size = *state;
    let resize = Callback::from(move |to: f64| state.set(to.clamp(least, most)));
    use_effect_with(size, move |size| drop(body().style().set_property(variable, &format!("{size}%"))));

    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let onpointermove = keys::relay(&resize, move |event: PointerEvent| {
        let splitter = Some(event.target_unchecked_into::<Element>());
        let room = splitter.filter(|it| it.has_pointer_capture(event.pointer_id()))?.parent_element()?;
        let (room, x, y) = (room.get_bounding_client_rect(), f64::from(event.client_x()), f64::from(event.client_y()));
        let share = match splits {
            Splits::Left => (x - room.left()) / room.width(),
            Splits::Right => (room.right() - x) / room.width(),
            Splits::Panels => (room.bottom() - y) / room.height(),
        };
        Some(100.0 * share)
    });
    let onkeydown = keys::relay(&resize, move |event: KeyboardEvent| {
        let [smaller, larger] = splits.keys();
        let to = match event.key().as_str() {
            "Home" => least,
            "End" => most,
            "Enter" => usual,
            key if key == smaller => size - STRIDE,
            key if key == larger => size + STRIDE,
            _ => return None,
        };
        event.prevent_default();
        Some(to)
    });
    let across = splits == Splits::Panels;
    html! {
        <div
            class={classes!("splitter", across.then_some("across"))}
            role="separator"
            tabindex="0"
            aria-label={splits.label()}
            aria-orientation={if across { "horizontal" } else { "vertical" }}
            aria-valuemin={least.to_string()}
            aria-valuenow={size.round().to_string()}
            aria-valuemax={most.to_string()}
            ondblclick={resize.reform(move |_| usual)}
            {onpointerdown}
            {onpointermove}
            {onkeydown}
        />
    }
}
