//! The choice of what the graph shows: a side of the checkpoints, a job, and a SparkContext if there are several.

use yew::prelude::*;

use crate::trace::JobPurpose;
use crate::trace::state::{Context, Job};
use crate::ui::components::menu::Menu;
use crate::ui::components::view_switch::view_switch;
use crate::ui::components::{Act, flag, send};
use crate::ui::model::{Action, Shared, View};
use crate::view::graph::{Filter, Side};
use crate::view::words;

/// Jobs in the menu. A later one can be chosen by its tag in the graph.
const MAX_JOBS: usize = 200;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub context: Shared<Context>,
    pub filter: Filter,
    pub contexts: Vec<Shared<Context>>,
    pub shown: usize,
}

#[component]
pub fn Toolbar(Props { act, context, filter, contexts, shown }: &Props) -> Html {
    let side = |(side, label, title): (Side, &'static str, &'static str)| {
        let pressed = flag(filter.job.is_none() && filter.side == side);
        html! { <button aria-pressed={pressed} {title} onclick={send(act, Action::ShowSide(side))}>{ label }</button> }
    };
    let sides = [
        (Side::Before, "Before", "The lineage as the program built it"),
        (Side::After, "After", "The lineage that the checkpoint left"),
        (Side::Both, "Both", "What the checkpoint cut away, beside what it left"),
    ];
    let item = |current: bool, action: Action, label: String, note: String| {
        html! {
            <button class="item" aria-current={flag(current)} onclick={send(act, action)}>
                <span class="clipped">{ label }</span>
                <small>{ note }</small>
            </button>
        }
    };
    let job = |job: &Job| {
        let name = if job.purpose == JobPurpose::Checkpoint { "checkpoint" } else { &job.call_site.method };
        let note = format!("line {}", words::place(&job.call_site).1);
        item(filter.job == Some(job.id), Action::ShowJob(Some(job.id)), format!("Job {} · {name}", job.id), note)
    };
    let spark_context = |(index, context): (usize, &Shared<Context>)| {
        item(index == *shown, Action::ShowContext(index), format!("Context {}", index + 1), context.app_name.clone())
    };
    html! {
        <div class="bar toolbar">
            { view_switch(View::Rdds, act) }
            if !context.jobs.is_empty() {
                <Menu label={filter.job.map_or("All jobs".to_owned(), |job| format!("Job {job}"))}>
                    { item(filter.job.is_none(), Action::ShowJob(None), "All jobs".to_owned(), String::new()) }
                    { for context.jobs.values().take(MAX_JOBS).map(job) }
                </Menu>
            }
            if context.rdds.values().any(|rdd| rdd.rewrite().is_some()) {
                <div class="segments" role="group" aria-label="Side of the checkpoint">{ for sides.map(side) }</div>
            }
            if contexts.len() > 1 {
                <Menu label={format!("Context {}", shown + 1)}>
                    { for contexts.iter().enumerate().map(spark_context) }
                </Menu>
            }
        </div>
    }
}
