//! The right pane: the selected RDD, or the stored checkpoint that is being looked at.

mod inspector;
mod partition;
mod stored;

pub use inspector::Inspector;
pub use stored::StoredCheckpoint;

use yew::prelude::*;

use crate::view::words;

fn fact(label: &'static str, value: Html) -> Html {
    html! { <><dt>{label}</dt><dd>{value}</dd></> }
}

/// A partition's first records, and how many follow.
fn records(sample: &[String], more: u64) -> Html {
    html! {
        <ul class="records" data-testid="records">
            {for sample.iter().map(|record| html! { <li>{record}</li> })}
            if more > 0 {
                <li class="muted">{if sample.is_empty() { format!("{}, not sampled", words::count(more, "record")) } else { format!("{} more", words::grouped(more)) }}</li>
            } else if sample.is_empty() {
                <li class="muted">{"no records"}</li>
            }
        </ul>
    }
}
