//! A button that opens a panel under itself. A click on an element of class `item` closes the panel.

use web_sys::Element;
use yew::prelude::*;

use super::flag;
use super::icon::{CHEVRON, icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Shown on the button, unless `quiet`.
    pub label: AttrValue,
    #[prop_or_default]
    pub quiet: bool,
    pub children: Html,
}

#[component]
pub fn Menu(props: &Props) -> Html {
    let open = use_state_eq(|| false);
    let set = |to: bool| {
        let open = open.clone();
        Callback::from(move |()| open.set(to))
    };
    let (on_item, on_escape) = (set(false), set(false));
    let close_on_item = move |event: MouseEvent| {
        if let Ok(Some(_)) = event.target_unchecked_into::<Element>().closest(".item") {
            on_item.emit(());
        }
    };
    let close_on_escape = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            on_escape.emit(());
        }
    };
    html! {
        <div class="menu" onkeydown={close_on_escape}>
            <button
                class={classes!(props.quiet.then_some("plain square"))}
                aria-haspopup="true"
                aria-expanded={flag(*open)}
                aria-label={props.quiet.then(|| props.label.clone())}
                onclick={set(!*open).reform(drop)}
            >
                if !props.quiet { <span class="clipped">{ &props.label }</span> }
                { icon(CHEVRON) }
            </button>
            if *open {
                <div class="backdrop" onclick={set(false).reform(drop)} />
                <div class="popover" onclick={close_on_item}>{ props.children.clone() }</div>
            }
        </div>
    }
}
