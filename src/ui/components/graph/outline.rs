//! The graph as nested lists, for screen readers.

use yew::prelude::*;

use crate::trace::state::Context;
use crate::ui::model::Shared;
use crate::view::export::Export;
use crate::view::export::outline::Section;
use crate::view::graph::Filter;
use crate::view::text::t;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub context: Shared<Context>,
    pub filter: Filter,
}

#[component]
pub fn Outline(Props { context, filter }: &Props) -> Html {
    let Some(export) = Export::new(context, *filter) else { return Html::default() };
    let section = |Section { title, rdds }: Section| {
        html! { <li>{ title }<ol>{ for rdds.into_iter().map(|rdd| html! { <li>{ rdd }</li> }) }</ol></li> }
    };
    html! {
        <section class="outline" aria-label={t!("outline-title")}>
            <ol>{ for export.outline().into_iter().map(section) }</ol>
            <p>{ t!("outline-keys") }</p>
        </section>
    }
}
