//! The selected RDD: where it comes from, what it does, and where its data is.

use yew::prelude::*;

use super::fact;
use super::partition::Partitions;
use crate::trace::state::Context;
use crate::trace::{CaptureInfo, FunctionInfo, JobId, RddId};
use crate::ui::components::{Act, send};
use crate::ui::model::{Action, Shared};
use crate::view::inspector::{Parent, inspect};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub context: Shared<Context>,
    pub rdd: Option<RddId>,
    /// The job that the graph is narrowed to.
    pub job: Option<JobId>,
}

#[component]
pub fn Inspector(Props { act, context, rdd, job }: &Props) -> Html {
    let Some(rdd) = rdd.and_then(|id| inspect(context, id)) else {
        return html! {
            <p class="muted">{ "Select an RDD in the graph, or a line of the program, to look inside it." }</p>
        };
    };
    let parent = |parent: &Parent| {
        html! {
            <div
                class={classes!(parent.cut.then_some("struck"))}
                title={parent.cut.then_some("Cut away by the checkpoint")}
            >
                <button class="link quiet" onclick={send(act, Action::Select(parent.id))}>{ &parent.name }</button>
                if !parent.cut { { format!(", {}", parent.dependency) } }
            </div>
        }
    };
    let parents = html! {
        <>
            if rdd.more_parents > 0 { <div class="muted">{ format!("{} more, and", rdd.more_parents) }</div> }
            { for rdd.parents.iter().map(parent) }
            if rdd.parents.is_empty() { { "none: it is a source" } }
        </>
    };
    let steps = ["Marked", "In progress", "Checkpointed"];
    html! {
        <div data-testid="inspector">
            <h2><strong>{ &rdd.title }</strong>{ " " }<span class="muted">{ &rdd.subtitle }</span></h2>
            <dl>
                { fact(if rdd.parents.len() > 1 { "Parents" } else { "Parent" }, parents) }
                { for rdd.functions.iter().map(|known| fact("Function", function(known))) }
                { for rdd.facts.iter().map(|(label, value)| fact(label, html! { {value} })) }
            </dl>
            if let Some(checkpoint) = &rdd.checkpoint {
                <h3>{ "Checkpoint" }</h3>
                <ol class="steps">
                    { for steps.iter().enumerate().map(|(index, step)| html! {
                        <li aria-current={(index == checkpoint.step).then_some("step")}>{step}</li>
                    }) }
                </ol>
                <p class="note">{ &checkpoint.note }</p>
            }
            <Partitions
                {context}
                rdd={rdd.id}
                job={*job}
                cells={rdd.cells.clone()}
                more={rdd.more_cells}
            />
        </div>
    }
}

fn function(function: &FunctionInfo) -> Html {
    let capture = |capture: &CaptureInfo| {
        html! {
            <div class="note">
                { "captures " }
                <code>{ format!("{} = {}", capture.name, capture.value) }</code>
                if capture.mutable { { ", a var: each task changes its own copy" } }
            </div>
        }
    };
    html! {
        <>
            <code class="function">{ &function.text }</code>
            { for function.captures.iter().map(capture) }
            if function.captures.is_empty() { <div class="note">{ "captures nothing" }</div> }
        </>
    }
}
