//! The right pane: the selected RDD, or the stored checkpoint that is being looked at.

mod inspector;
mod partition;
mod stored;

pub use inspector::Inspector;
pub use stored::StoredCheckpoint;

use yew::prelude::*;

use super::Act;
use crate::ui::model::Model;
use crate::view::words;

pub fn pane(model: &Model, act: &Act) -> Html {
    match model.viewed_checkpoint() {
        Some(checkpoint) => {
            html! { <StoredCheckpoint {act} checkpoint={checkpoint.clone()} selected={model.selected()} /> }
        }
        None => html! { <Inspector {act} context={model.drawn()} rdd={model.selected()} job={model.filter.job} /> },
    }
}

fn fact(label: &'static str, value: Html) -> Html {
    html! { <><dt>{ label }</dt><dd>{ value }</dd></> }
}

/// A partition's first records, and how many follow.
fn records(sample: &[String], more: u64) -> Html {
    let rest = match (sample, more) {
        ([], 0) => Some("no records".to_owned()),
        ([], _) => Some(format!("{}, not sampled", words::count(more, "record"))),
        (_, 0) => None,
        _ => Some(format!("{} more", words::grouped(more))),
    };
    html! {
        <ul class="records" data-testid="records">
            { for sample.iter().map(|record| html! { <li>{ record }</li> }) }
            if let Some(rest) = rest { <li class="muted">{ rest }</li> }
        </ul>
    }
}
