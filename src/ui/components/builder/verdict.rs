//! The foot of a panel: the lines that the change would add and remove, or why it cannot be made.

use yew::prelude::*;

use crate::ui::components::prose;
use crate::ui::model::Model;
use crate::ui::model::builder::{Page, Panel, Trial};
use crate::view::builder::operators::{self, Kind};
use crate::view::builder::{Change, Proposal};
use crate::view::text::t;

/// The most lines shown of what goes, and of what comes.
const MAX_LINES: usize = 4;

pub fn verdict(model: &Model) -> Html {
    let Some(panel) = &model.builder.panel else { return Html::default() };
    let content = match (&panel.facts, model.builder.trial.as_deref()) {
        (Err(refusal), _) | (_, Some(Trial { proposal: Err(refusal), .. })) => {
            html! { <p class="fault">{ prose(&refusal.message()) }</p> }
        }
        (_, Some(Trial { change, .. })) if Page::asking_for_partner(change).is_some() => {
            html! { <p class="note">{ t!("builder-asks-partner") }</p> }
        }
        (_, Some(Trial { change, proposal: Ok(proposal), .. })) => {
            let before = model.desk.program.sources.get(proposal.source as usize).map_or("", |source| &source.text);
            let [removed, added] = proposal.difference(before);
            html! {
                <>
                    { for removed.iter().take(MAX_LINES).map(|&line| html! { <del class="clipped">{ line }</del> }) }
                    { for added.iter().take(MAX_LINES).map(|&line| html! { <ins class="clipped">{ line }</ins> }) }
                    <p class="note">{ remarks(panel, change, proposal).join(" ") }</p>
                </>
            }
        }
        (_, None) => html! { <p class="note">{ t!("builder-hint") }</p> },
    };
    html! { <div class="verdict" role="status">{ content }</div> }
}

fn remarks(panel: &Panel, change: &Change, proposal: &Proposal) -> Vec<String> {
    let Ok(Some(facts)) = &panel.facts else { return Vec::new() };
    let is_step = |id: &str| operators::find(id).is_some_and(|operator| matches!(operator.kind, Kind::Step(_)));
    let flow = match change {
        _ if proposal.between => Some(t!("builder-goes-between")),
        Change::Add { operator, .. } if facts.is_followed && is_step(operator) => Some(t!("builder-goes-aside")),
        _ => None,
    };
    flow.into_iter().chain(facts.is_repeated.then(|| t!("builder-repeated"))).collect()
}
