//! Works out the picture, and puts the toolbar, the camera and the legend around it.

use yew::prelude::*;

use super::camera::Camera;
use super::scene::Scene;
use super::toolbar::Toolbar;
use super::{Picture, cell_class};
use crate::run::Language;
use crate::trace::RddId;
use crate::trace::state::Context;
use crate::ui::components::{Act, send};
use crate::ui::model::{Action, Files, Model, Results, Shared};
use crate::view::graph::{CellState, Filter, MAX_NODES, graph};
use crate::view::layout::lay_out;
use crate::view::words;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub context: Shared<Context>,
    pub filter: Filter,
    pub results: Results,
    pub files: Shared<Files>,
    /// The path of the stored checkpoint that `context` comes from.
    pub stored: Option<String>,
    pub selected: Option<RddId>,
    /// Whether to keep the selected RDD in view.
    pub follow: bool,
    pub cursor: Option<(u32, u32)>,
    /// Differs for each program that is opened.
    pub opened: u32,
    #[prop_or_default]
    pub language: Language,
}

pub fn pane(model: &Model, act: &Act) -> Html {
    html! {
        <GraphPane
            {act}
            context={model.drawn()}
            filter={model.filter}
            results={model.results.clone()}
            files={model.files.clone()}
            stored={model.viewed_checkpoint().map(|checkpoint| checkpoint.path.clone())}
            selected={model.selected()}
            follow={model.has_chosen()}
            cursor={model.replay.line().or(model.cursor)}
            opened={model.desk.opened}
            language={model.desk.language()}
        />
    }
}

#[component]
pub fn GraphPane(props: &Props) -> Html {
    let Props { act, context, filter, results, files, stored, selected, .. } = props;
    let picture = Shared(use_memo((context.clone(), *filter), |(context, filter)| {
        let graph = graph(context, *filter);
        Picture { layout: lay_out(&graph), graph }
    }));
    let Picture { graph, layout } = &*picture;
    let focus =
        graph.nodes.iter().position(|node| props.follow && Some(node.id) == *selected).map(|node| layout.nodes[node]);
    let (stale_from, cursor) = if stored.is_some() { (None, None) } else { (results.stale_from, props.cursor) };
    let subject = format!("{} {filter:?} {stored:?} {}", props.opened, results.context);
    let contexts = if stored.is_some() { Vec::new() } else { results.contexts.clone() };

    let omitted = words::grouped(graph.omitted as u64);
    let states = [
        CellState::Lazy,
        CellState::Running,
        CellState::Computed,
        CellState::Cached,
        CellState::Checkpointed,
        CellState::Failed,
    ];
    let key = |state| html! { <span><i class={cell_class(state)} />{ cell_class(state) }</span> };
    html! {
        <section class="graph" aria-label="Lineage">
            <Toolbar {act} {context} filter={*filter} {contexts} shown={results.context} />
            <div class="banners">
                if stored.is_some() {
                    <p class="banner stored">
                        { "This lineage is from a stored checkpoint." }
                        <button class="link" onclick={send(act, Action::ViewCheckpoint(None))}>
                            { "Show my program" }
                        </button>
                    </p>
                }
                if graph.omitted > 0 {
                    <p class="banner">
                        { format!("The newest {MAX_NODES} RDDs are drawn, and {omitted} are not.") }
                    </p>
                }
                if results.abridged && stored.is_none() {
                    <p class="banner">{ "The run was too long to trace in full. Its later jobs are not shown." }</p>
                }
            </div>
            <Camera width={layout.width} height={layout.height} {focus} {subject}>
                <Scene {act} picture={picture.clone()} {files} selected={*selected} {cursor} {stale_from} />
            </Camera>
            if graph.nodes.is_empty() && results.ending.is_some() && stored.is_none() {
                <p class="empty">
                    { "Each RDD appears here as you type." }
                    <br />
                    { "Try " }
                    <code>{ props.language.first_rdd() }</code>
                </p>
            }
            <p
                class="legend"
            >
                { "Partitions:" }
                { for states.map(key) }
            </p>
        </section>
    }
}
