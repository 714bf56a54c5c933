//! An RDD's partitions with their sizes, and for the chosen one its read path and its first records.

use yew::prelude::*;

use super::records;
use crate::trace::state::Context;
use crate::trace::{JobId, RddId};
use crate::ui::components::flag;
use crate::ui::components::graph::cell_class;
use crate::ui::model::Shared;
use crate::view::graph::Cell;
use crate::view::inspector::{Call, partition};
use crate::view::words;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub context: Shared<Context>,
    pub rdd: RddId,
    pub job: Option<JobId>,
    pub cells: Vec<Cell>,
    /// Partitions beyond `cells`.
    pub more: u32,
}

#[component]
pub fn Partitions(Props { context, rdd, job, cells, more }: &Props) -> Html {
    let (chosen, chosen_job) = (use_state(|| 0), use_state(|| None));
    let index = if *chosen < cells.len() { *chosen } else { 0 };
    let Some(cell) = cells.get(index) else { return Html::default() };
    let detail = partition(context, *rdd, index as u32);
    let by = |job: Option<JobId>| detail.reads.iter().find(|(id, _)| Some(*id) == job);
    let read = by(*chosen_job).or(by(*job)).or(detail.reads.last());

    let largest = cells.iter().filter_map(|cell| Some(cell.records?.0)).max().unwrap_or(0).max(1);
    let bar = |(number, cell): (usize, &Cell)| {
        let (chosen, width) =
            (chosen.clone(), cell.records.map_or(0, |(records, _)| records.saturating_mul(100) / largest));
        let size = match cell.records {
            Some((records, true)) => words::grouped(records),
            Some((records, false)) => format!("{}+", words::grouped(records)),
            None => "lazy".to_owned(),
        };
        html! {
            <button
                aria-pressed={flag(number == index)}
                aria-label={format!("Partition {number}: {size}")}
                onclick={move |_| chosen.set(number)}
            >
                <span class="muted">{ number }</span>
                <span class="track"><i class={cell_class(cell.state)} style={format!("width: {width}%")} /></span>
                <span>{ size }</span>
            </button>
        }
    };
    let job_button = |&(id, _): &(JobId, Vec<Call>)| {
        let (chosen_job, pressed) = (chosen_job.clone(), flag(read.is_some_and(|(shown, _)| *shown == id)));
        html! {
            <button aria-pressed={pressed} onclick={move |_| chosen_job.set(Some(id))}>{ format!("job {id}") }</button>
        }
    };
    let call = |call: &Call| {
        html! {
            <li style={format!("margin-left: {}px", call.depth * 10)}>
                <code>{ &call.name }</code>
                <span class="note">{ &call.note }</span>
            </li>
        }
    };
    html! {
        <>
            <h3>{ "Records per partition" }</h3>
            <div class="sizes">{ for cells.iter().enumerate().map(bar) }</div>
            if *more > 0 { <p class="note">{ format!("{} not listed", words::count((*more).into(), "later partition")) }</p> }
            <h3>{ format!("How partition {index} is read") }</h3>
            if detail.reads.len() > 1 {
                <div class="segments small" role="group" aria-label="Job">
                    { for detail.reads.iter().map(job_button) }
                </div>
            }
            if let Some((_, calls)) = read {
                <ol class="calls">{ for calls.iter().map(call) }</ol>
            } else {
                <p class="note">
                    { "No task has read it. An RDD is a recipe: nothing is computed until an action asks." }
                </p>
            }
            if detail.times_computed > 1 {
                <p class="note">{ format!("Computed {} times in all.", detail.times_computed) }</p>
            }
            if cell.records.is_some() {
                <h3>{ format!("Records · partition {index}") }</h3>
                { records(&detail.sample, detail.more) }
            }
        </>
    }
}
