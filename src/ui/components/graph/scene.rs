//! Everything in the graph, from the back to the front: boxes, edges, labels and cards.

use yew::prelude::*;

use super::card::{Card, job_class};
use super::{Picture, px, translate};
use crate::trace::RddId;
use crate::ui::components::icon::SCISSORS;
use crate::ui::components::{Act, send};
use crate::ui::model::{Action, Files, Shared};
use crate::view::graph::{Badge, BoxState, Edge, EdgeKind, JobTag, Node, StageBox, Store};
use crate::view::layout::{self, NODE_WIDTH, OUTER_PORT, PILL_FONT, PILL_GAP, PILL_HEIGHT, Point, Rect};
use crate::view::replay::Moment;
use crate::view::words;

const TITLE_FONT: f32 = 11.5;
const SHUFFLE_FONT: f32 = 11.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub picture: Shared<Picture>,
    pub files: Shared<Files>,
    pub selected: Option<RddId>,
    pub cursor: Option<(u32, u32)>,
    /// RDDs with this id or a higher one are from an earlier text.
    pub stale_from: Option<RddId>,
    /// The picture is of the run's end. With a moment, it is drawn as it was then.
    #[prop_or_default]
    pub moment: Option<Shared<Moment>>,
}

#[component]
pub fn Scene(props: &Props) -> Html {
    let Picture { graph, layout } = &*props.picture;
    let is_saved = |path: &Option<String>| path.as_ref().is_some_and(|path| props.files.checkpoint(path).is_some());
    let stale = |id: RddId| props.stale_from.is_some_and(|from| from > 0 && id >= from);

    let stage_box = |(stage, &rect): (&StageBox, &Rect)| draw_box(stage, rect, stale(stage.key));
    let card = |(index, node): (usize, &Node)| {
        let (rect, with_jobs) = (layout.nodes[index], layout.stems[index].is_empty());
        let saved = matches!(&node.badge, Some(Badge::Checkpointed { path }) if is_saved(path));
        let (selected, on_line) = (props.selected == Some(node.id), props.cursor == Some(node.place));
        html! {
            <Card
                key={node.id}
                act={&props.act}
                node={node.clone()}
                {rect}
                {with_jobs}
                {selected}
                {on_line}
                {saved}
                stale={stale(node.id)}
            />
        }
    };
    let edge = |(edge, route): (&Edge, &Vec<Point>)| {
        let child = &graph.nodes[edge.to];
        draw_edge(edge.kind, route, classes!(child.cut.then_some("faded"), stale(child.id).then_some("stale")))
    };
    let tail = |(index, node): (usize, &Node)| {
        let rect = layout.tails[index]?;
        let class = classes!(node.cut.then_some("faded"), stale(node.id).then_some("stale"));
        Some(match &node.shuffle {
            Some(label) => html! { <g {class}>{ shuffle_label(label, rect, layout.boxes[node.stage_box]) }</g> },
            None => {
                html! {
                    <g {class}>
                        { draw_edge(EdgeKind::Narrow, &layout.stems[index], Classes::new()) }
                        { pills(&props.act, &node.jobs, rect) }
                    </g>
                }
            }
        })
    };
    let store = |(store, (rect, route)): (&Store, &(Rect, Vec<Point>))| {
        let class = classes!("store", graph.nodes[store.node].cut.then_some("faded"));
        html! { <g {class}>{ draw_store(&props.act, store, is_saved(&store.path), *rect, route) }</g> }
    };
    let marker = |id: &'static str| {
        html! {
            <marker
                {id}
                viewBox="0 0 8 8"
                refX="7.5"
                refY="4"
                markerWidth="8"
                markerHeight="8"
                markerUnits="userSpaceOnUse"
                orient="auto"
            >
                <path d="M0 .5 8 4 0 7.5z" />
            </marker>
        }
    };
    html! {
        <g class={classes!("scene", (props.stale_from == Some(0)).then_some("stale"))}>
            <defs>{ for ["to-narrow", "to-shuffle", "to-cut", "to-stored"].map(marker) }</defs>
            <g>
                { for graph.boxes.iter().zip(&layout.boxes).map(stage_box) }
            </g>
            <g>{ for graph.nodes.iter().enumerate().filter_map(tail) }</g>
            <g>{ for graph.edges.iter().zip(&layout.edges).map(edge) }</g>
            <g>{ for graph.stores.iter().zip(&layout.stores).map(store) }</g>
            <g>{ for graph.nodes.iter().enumerate().map(card) }</g>
        </g>
    }
}

fn draw_box(stage: &StageBox, rect: Rect, stale: bool) -> Html {
    let state = match stage.state {
        BoxState::Planned => "planned",
        BoxState::Running => "active",
        BoxState::Ran => "ran",
        BoxState::Skipped => "skipped",
        BoxState::Failed => "broken",
        BoxState::Cut => "cut",
    };
    let ids: Vec<String> = stage.stages.iter().map(u32::to_string).collect();
    html! {
        <g
            key={stage.key}
            class={classes!("stage", state, stale.then_some("stale"))}
            data-stage={ids.join(" ")}
            transform={translate(rect.x, rect.y)}
        >
            <title>{ stage.details.join("\n") }</title>
            <rect width={px(rect.width)} height={px(rect.height)} rx="11" />
            <text x="14" y="20">{ words::fit(&stage.title, TITLE_FONT, OUTER_PORT - 6.0) }</text>
        </g>
    }
}

fn draw_edge(kind: EdgeKind, route: &[Point], mut class: Classes) -> Html {
    class.push(match kind {
        EdgeKind::Narrow => "edge narrow",
        EdgeKind::Shuffle(_) => "edge shuffle",
        EdgeKind::Cut => "edge severed",
    });
    let path = html! { <path d={layout::path(route, kind == EdgeKind::Cut)} /> };
    match (kind, route) {
        (EdgeKind::Cut, [_, a, b, _]) => html! {
            <g {class}>
                { path }
                <g class="scissors" transform={translate((a.x + b.x) / 2.0 - 8.0, (a.y + b.y) / 2.0 - 8.0)}>
                    <title>{ "The checkpoint replaced this dependency" }</title>
                    <circle cx="8" cy="8" r="11" />
                    <path d={SCISSORS} />
                </g>
            </g>
        },
        _ => html! { <g {class}>{ path }</g> },
    }
}

fn shuffle_label(label: &str, rect: Rect, frame: Rect) -> Html {
    let room = OUTER_PORT - 14.0;
    let label = words::fit(label, SHUFFLE_FONT, room - 12.0);
    let width = (words::width(&label, SHUFFLE_FONT) + 22.0).min(room);
    let (middle, margin) = (px(rect.height / 2.0), (rect.x - frame.x).min(14.0));
    html! {
        <g class="cut-line" transform={translate(rect.x, rect.y)}>
            <title>{ "A shuffle ends the stage: each task writes records for every partition of the next" }</title>
            <line x1={px(-margin)} x2={px(NODE_WIDTH + 14.0)} y1={middle.clone()} y2={middle.clone()} />
            <rect width={px(width)} height={px(rect.height)} rx={middle} />
            <text x={px(width / 2.0)} y="15">{ label }</text>
        </g>
    }
}

fn pills(act: &Act, jobs: &[JobTag], rect: Rect) -> Html {
    let pill = |(index, job): (usize, &JobTag)| {
        let label = words::fit(&job.label, PILL_FONT, rect.width - 20.0);
        let width = (words::width(&label, PILL_FONT) + 34.0).min(rect.width);
        let top = rect.y + index as f32 * (PILL_HEIGHT + PILL_GAP);
        html! {
            <g
                class={classes!("pill", job_class(job))}
                onclick={send(act, Action::ShowJob(Some(job.first)))}
                transform={translate(rect.x + (rect.width - width) / 2.0, top)}
            >
                <title>{ format!("Show only job {}", job.first) }</title>
                <rect width={px(width)} height={px(PILL_HEIGHT)} rx={px(PILL_HEIGHT / 2.0)} />
                <text x={px(width / 2.0)} y="18">{ label }</text>
            </g>
        }
    };
    jobs.iter().enumerate().map(pill).collect()
}

fn draw_store(act: &Act, store: &Store, saved: bool, rect: Rect, route: &[Point]) -> Html {
    let (name, state, title) = match &store.path {
        None => ("Executors' blocks", "local", "A local checkpoint is lost with these blocks".to_owned()),
        Some(path) if saved => ("IndexedDB", "saved", format!("Saved at {path}")),
        Some(_) => ("IndexedDB, on Run", "unsaved", "Not saved. A preview stores nothing: press Run".to_owned()),
    };
    let onclick = saved.then(|| send(act, Action::ViewCheckpoint(store.path.clone())));
    let middle = px(rect.width / 2.0);
    html! {
        <>
            <path d={layout::path(route, false)} />
            <g class={state} transform={translate(rect.x, rect.y)} {onclick}>
                <title>{ title }</title>
                <rect width={px(rect.width)} height={px(rect.height)} rx="9" />
                <text class="name" x={middle.clone()} y="19">{ name }</text>
                <text x={middle} y="34">{ &store.label }</text>
            </g>
        </>
    }
}
