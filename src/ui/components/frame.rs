//! Where each part of the page goes.

use yew::prelude::*;

use super::header::Header;
use super::panels::Panels;
use super::source::{self, Ask};
use super::splitter::{Splits, Splitter};
use super::{
    Act, advice, builder, cluster, export, graph, lessons, logs, partitions, program_menu, replay, send, side,
    workspace,
};
use crate::ui::model::{Action, Model, View};

pub fn page(model: &Model, act: &Act, ask: &Callback<Ask>) -> Html {
    if !model.is_loaded() {
        return html! { <p class="loading">{ "Loading rddscope…" }</p> };
    }
    let middle = match model.view {
        View::Rdds => graph::pane(model, act),
        View::Partitions => partitions::pane(model, act),
        View::Storage => cluster::storage(model, act),
    };
    html! {
        <>
            <Header {act} desk={model.desk.clone()} activity={model.runs.activity()} python={model.runs.loading_python()} programs={program_menu::menu(model, act)}>
                { cluster::settings(model, act) }
                { logs::open_button(model, act) }
                { workspace::share(model, act) }
                { export::menu(model, act) }
            </Header>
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
                        { lessons::card(model, act) }
                        { logs::summary(model, act).unwrap_or_else(|| source::pane(model, act, ask)) }
                    </div>
                    <Splitter splits={Splits::Panels} />
                    <Panels
                        {act}
                        tab={model.tab}
                        results={model.results.clone()}
                        files={model.files.clone()}
                        viewing={model.viewed_checkpoint().map(|checkpoint| checkpoint.path.clone())}
                        output={super::panels::output::panel(model)}
                        log={super::panels::log::panel(model, act)}
                        advice={advice::panel(model, act)}
                        findings={model.advice.count()}
                    />
                </section>
                <Splitter splits={Splits::Left} />
                { middle }
                <Splitter splits={Splits::Right} />
                <aside class="side" aria-label="Inspector" tabindex="0">
                    { replay::call_stack(model, act) }
                    { side::pane(model, act) }
                </aside>
            </main>
            { replay::timeline(model, act) }
            { builder::palette(model, act) }
        </>
    }
}
