//! The page's components. Each draws its properties and reports what the user does as an [`Action`].

pub mod graph;
mod header;
mod icon;
mod menu;
pub mod panels;
mod program_menu;
pub mod side;
pub mod source;
mod splitter;

use yew::prelude::*;

use self::graph::GraphPane;
use self::header::Header;
use self::panels::Panels;
use self::side::{Inspector, StoredCheckpoint};
pub use self::source::Ask;
use self::source::{Editor, Problem, SourceTabs};
use self::splitter::{Splits, Splitter};
use super::model::{Action, Model};

/// Where components send actions.
pub type Act = Callback<Action>;

/// A listener that sends a fixed action.
fn send<E: 'static>(act: &Act, action: Action) -> Callback<E> {
    act.reform(move |_| action.clone())
}

fn flag(on: bool) -> &'static str {
    if on { "true" } else { "false" }
}

pub fn page(model: &Model, act: &Act, ask: &Callback<Ask>) -> Html {
    if !model.is_loaded() {
        return html! { <p class="loading">{ "Loading rddscope…" }</p> };
    }
    let (desk, results) = (&model.desk, &model.results);
    let stored = model.viewing.as_ref().and_then(|(path, _)| model.files.checkpoint(path)).cloned();
    let current = (results.revision == model.runs.revision).then(|| results.clone());
    html! {
        <>
            <Header {act} desk={desk.clone()} activity={model.runs.activity()} python={model.runs.loading_python()} />
            if let Some(notice) = &model.notice {
                <div class="notice" role="alert">
                    <span>{ notice }</span>
                    <button class="plain" onclick={send(act, Action::Notify(None))}>{ "Dismiss" }</button>
                </div>
            } else {
                <div hidden=true />
            }
            <main>
                <section class="left" aria-label="Program">
                    <div class="source">
                        <SourceTabs {act} program={desk.program.clone()} source={desk.source} />
                        <Editor {act} {ask} desk={desk.clone()} results={current} reveal={model.reveal} />
                        <Problem {act} results={results.clone()} program={desk.program.clone()} held={desk.held} />
                    </div>
                    <Splitter splits={Splits::Panels} />
                    <Panels
                        {act}
                        tab={model.tab}
                        results={results.clone()}
                        files={model.files.clone()}
                        viewing={stored.as_ref().map(|checkpoint| checkpoint.path.clone())}
                    />
                </section>
                <Splitter splits={Splits::Left} />
                <GraphPane
                    {act}
                    context={model.drawn()}
                    filter={model.filter}
                    results={results.clone()}
                    files={model.files.clone()}
                    stored={stored.as_ref().map(|checkpoint| checkpoint.path.clone())}
                    selected={model.selected()}
                    follow={model.has_chosen()}
                    cursor={model.cursor}
                    opened={desk.opened}
                    language={desk.language()}
                />
                <Splitter splits={Splits::Right} />
                <aside class="side" aria-label="Inspector" tabindex="0">
                    if let Some(checkpoint) = stored {
                        <StoredCheckpoint {act} {checkpoint} selected={model.selected()} />
                    } else {
                        <Inspector {act} context={model.drawn()} rdd={model.selected()} job={model.filter.job} />
                    }
                </aside>
            </main>
        </>
    }
}
