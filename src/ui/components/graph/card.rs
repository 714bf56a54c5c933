//! One RDD in the graph.

use yew::prelude::*;

use super::{cell_class, px, translate};
use crate::trace::JobPurpose;
use crate::ui::components::icon::CHECK;
use crate::ui::components::{Act, flag, send};
use crate::ui::model::Action;
use crate::view::graph::{Badge, Cell, JobTag, Node};
use crate::view::layout::{NODE_BODY, NODE_HEADING, NODE_PADDING, NODE_WIDTH, Rect, TAG_FONT, tag_places};
use crate::view::words;

const RIGHT: f32 = NODE_WIDTH - NODE_PADDING + 2.0;
/// With more partitions than this, the cells are too small for their record counts.
const MAX_COUNTED_CELLS: usize = 4;
const METHOD_FONTS: [f32; 3] = [13.5, 12.0, 11.0];
const SMALL_FONT: f32 = 11.0;
const FUSED_WIDTH: f32 = 40.0;
/// Bold text is this much wider.
const BOLD: f32 = 1.03;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub node: Node,
    pub rect: Rect,
    /// Whether its jobs are on the card, not under the box.
    pub with_jobs: bool,
    pub selected: bool,
    /// Whether the line with the editor's cursor made it.
    pub on_line: bool,
    /// Whether its checkpoint is in the store.
    pub saved: bool,
    pub stale: bool,
}

#[component]
pub fn Card(&Props { ref act, ref node, rect, with_jobs, selected, on_line, saved, stale }: &Props) -> Html {
    let (cells, cells_width) = cells(node);
    let room = RIGHT - NODE_PADDING - cells_width - 4.0;
    let font =
        METHOD_FONTS.into_iter().find(|font| words::width(&node.method, font * BOLD) <= room).unwrap_or(SMALL_FONT);
    let badge = node.badge.as_ref().map(|badge| match badge {
        Badge::Persisted { filled: true } => ("cached", "cached"),
        Badge::Persisted { filled: false } => ("cached", "to cache"),
        Badge::Marked => ("checkpointed", "marked"),
        Badge::Checkpointed { .. } if saved => ("checkpointed", "saved"),
        Badge::Checkpointed { .. } => ("checkpointed", "checkpointed"),
    });
    let badge_width = badge.map_or(0.0, |(_, word)| words::width(word, TAG_FONT) + if saved { 14.0 } else { 0.0 });

    let select = send::<()>(act, Action::Select(node.id));
    let onclick = select.reform(drop);
    let onkeydown = move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            select.emit(());
        }
    };
    let class = classes!("node", on_line.then_some("on-line"), stale.then_some("stale"));
    let partitions =
        node.partitions.map_or_else(String::new, |count| format!(", {}", words::count(count.into(), "partition")));
    let name = node.variable.as_ref().map_or_else(String::new, |variable| format!("{variable} = "));
    html! {
        <g
            {class}
            data-rdd={node.id.to_string()}
            data-cut={node.cut.then_some("")}
            data-fused={node.fused.then_some("")}
            transform={translate(rect.x, rect.y)}
            role="button"
            aria-pressed={flag(selected)}
            tabindex="0"
            {onclick}
            {onkeydown}
        >
            <title>{ format!("{name}{}, {}{partitions}", node.method, node.class) }</title>
            <rect class="card" width={px(rect.width)} height={px(rect.height)} rx="8" />
            if node.fused {
                <g class="fused" transform={translate(RIGHT - FUSED_WIDTH, -7.0)}>
                    <title>{ "PySpark runs this step in one PythonRDD with the step before it" }</title>
                    <rect width={px(FUSED_WIDTH)} height="13" rx="6.5" />
                    <text x={px(FUSED_WIDTH / 2.0)} y="10">{ "fused" }</text>
                </g>
            }
            if let Some(variable) = &node.variable {
                <text class="variable" x={px(NODE_PADDING)} y="19">
                    { words::fit_code(variable, SMALL_FONT, RIGHT - NODE_PADDING) }
                </text>
            }
            <g
                transform={translate(0.0, if node.variable.is_some() { NODE_HEADING } else { 0.0 })}
            >
                <text class="method" x={px(NODE_PADDING)} y="22" font-size={font.to_string()}>
                    { words::fit(&node.method, font * BOLD, room) }
                </text>
                <text class="class" x={px(NODE_PADDING)} y="41">
                    { words::fit(&node.class, SMALL_FONT, RIGHT - NODE_PADDING - badge_width) }
                </text>
                { cells }
                if let Some((class, word)) = badge {
                    <text class={classes!("badge", class)} x={px(RIGHT)} y="41">{ word }</text>
                }
                if saved {
                    <path
                        class="tick"
                        d={CHECK}
                        transform={format!("{} scale(.75)", translate(RIGHT - badge_width, 31.0))}
                    />
                }
                if with_jobs { { tags(act, &node.jobs) } }
            </g>
        </g>
    }
}

/// The partitions, at the right end of the method's line, and the width that they take.
fn cells(node: &Node) -> (Html, f32) {
    let total = node.partitions.unwrap_or(0) as usize;
    let counted = total <= MAX_COUNTED_CELLS;
    let label = |cell: &Cell| match cell.records.filter(|_| counted) {
        Some((records, complete)) => format!("{}{}", words::compact(records), if complete { "" } else { "+" }),
        None => String::new(),
    };
    let labels: Vec<String> = node.cells.iter().map(label).collect();
    let widest = labels.iter().map(|label| words::width(label, TAG_FONT)).fold(0.0, f32::max);
    let (width, gap) =
        if counted { ((widest + 7.0).max(if total > 2 { 17.0 } else { 24.0 }).round(), 2.0) } else { (4.0, 1.0) };
    let count = (!counted).then(|| words::compact(total as u64));
    let count_width = count.as_ref().map_or(0.0, |count| words::width(count, TAG_FONT) + 6.0);
    let left = RIGHT + gap - count_width - (width + gap) * node.cells.len() as f32;

    let cell = |(index, (cell, label)): (usize, (&Cell, String))| {
        html! {
            <g
                class={classes!("cell", cell_class(cell.state))}
                transform={translate(left + index as f32 * (width + gap), 9.0)}
            >
                <rect width={px(width)} height="18" rx={if counted { "4" } else { "1" }} />
                if !label.is_empty() { <text x={px(width / 2.0)} y="13">{ label }</text> }
            </g>
        }
    };
    let drawn = html! {
        <>
            { for node.cells.iter().zip(labels).enumerate().map(cell) }
            if let Some(count) = count { <text class="badge total" x={px(RIGHT)} y="22">{ count }</text> }
        </>
    };
    (drawn, RIGHT - left)
}

fn tags(act: &Act, jobs: &[JobTag]) -> Html {
    let tag = |(job, rect): (&JobTag, Rect)| {
        html! {
            <g
                class={classes!("job-tag", job_class(job))}
                onclick={send(act, Action::ShowJob(Some(job.first)))}
                transform={translate(NODE_PADDING + rect.x, NODE_BODY - 2.0 + rect.y)}
            >
                <title>{ format!("Show only job {}", job.first) }</title>
                <rect width={px(rect.width)} height={px(rect.height)} rx="8" />
                <text x={px(rect.width / 2.0)} y="12">{ words::fit(&job.label, TAG_FONT, rect.width - 8.0) }</text>
            </g>
        }
    };
    jobs.iter().zip(tag_places(jobs)).map(tag).collect()
}

pub fn job_class(job: &JobTag) -> &'static str {
    match job.purpose {
        _ if job.failed => "job broken",
        JobPurpose::Action => "job",
        JobPurpose::Preparation => "job preparing",
        JobPurpose::Checkpoint => "job writing",
    }
}
