//! The tab strip and the chosen panel.

use yew::prelude::*;

use super::checkpoints::Checkpoints;
use super::files::FileList;
use super::log::DriverLog;
use super::output::Output;
use crate::ui::components::{Act, flag, send};
use crate::ui::model::{Action, Files, Results, Shared, Tab};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub tab: Tab,
    pub results: Results,
    pub files: Shared<Files>,
    /// The path of the stored checkpoint that is being looked at.
    pub viewing: Option<String>,
}

#[component]
pub fn Panels(Props { act, tab, results, files, viewing }: &Props) -> Html {
    let tabs =
        [(Tab::Output, "Output"), (Tab::Log, "Driver log"), (Tab::Files, "Files"), (Tab::Checkpoints, "Checkpoints")];
    let button = |(this, name): (Tab, &'static str)| {
        let count = if this == Tab::Checkpoints { files.checkpoints.len() } else { 0 };
        html! {
            <button role="tab" aria-selected={flag(this == *tab)} onclick={send(act, Action::ShowTab(this))}>
                { name }
                if count > 0 { <small class="tag checkpoints" aria-hidden="true">{ count }</small> }
            </button>
        }
    };
    // Hidden panels stay in the document, so that the page's hooks can always be found.
    let panel = |(this, name): (Tab, &'static str)| {
        let content = match this {
            Tab::Output => html! { <Output results={results.clone()} /> },
            Tab::Log if this != *tab => Html::default(),
            Tab::Log => html! { <DriverLog {act} log={&results.log} /> },
            Tab::Files => html! { <FileList {act} {files} /> },
            Tab::Checkpoints => html! { <Checkpoints {act} {files} viewing={viewing.clone()} /> },
        };
        let stale = results.output_is_stale && matches!(this, Tab::Output | Tab::Log);
        html! {
            <div
                class={classes!("panel", stale.then_some("stale"))}
                role="tabpanel"
                aria-label={name}
                tabindex="0"
                hidden={this != *tab}
            >
                { content }
            </div>
        }
    };
    html! {
        <div class="panels">
            <div class="bar"><div class="tabs" role="tablist" aria-label="Results">{ for tabs.map(button) }</div></div>
            { for tabs.map(panel) }
        </div>
    }
}
