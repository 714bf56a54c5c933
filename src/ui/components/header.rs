//! The top bar: the program's menu, the language, Run and Stop, progress, and the program's arguments.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::icon::{PLAY, STOP, icon};
use super::{Act, flag, send};
use crate::run::Language;
use crate::ui::browser;
use crate::ui::model::{Action, Activity, Desk, Edit, Open};
use crate::view::words;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub desk: Desk,
    pub activity: Activity,
    /// While Python loads, the percentage of it that has arrived.
    pub python: Option<u8>,
    pub programs: Html,
    /// The controls at the right.
    pub children: Html,
}

#[component]
pub fn Header(Props { act, desk, activity, python, programs, children }: &Props) -> Html {
    let running = matches!(activity, Activity::Running { .. } | Activity::Studying);
    let arguments = act.reform(|event: InputEvent| {
        Action::Edit(Edit::Arguments(event.target_unchecked_into::<HtmlInputElement>().value()))
    });
    let language = |language: Language| {
        let chosen = language == desk.language();
        let onclick = (!chosen).then(|| send(act, Action::Open(Open::Language(language))));
        html! { <button aria-pressed={flag(chosen)} {onclick}>{ language.title() }</button> }
    };
    html! {
        <header>
            <h1>{ "rddscope" }</h1>
            { programs.clone() }
            <div class="segments" role="group" aria-label="Language">{ for Language::ALL.map(language) }</div>
            <button class="primary" disabled={running} onclick={send(act, Action::Run)}>{ icon(PLAY) }{ "Run" }</button>
            if running { <button class="danger" onclick={send(act, Action::Stop)}>{ icon(STOP) }{ "Stop" }</button> }
            if let Some(percent) = *python {
                <label class="download clipped" role="status">
                    if percent < 100 {
                        <progress max="100" value={percent.to_string()} />
                        { "Downloading Python" }
                    } else {
                        <span class="progress">{ "Starting Python" }</span>
                    }
                </label>
            } else if let Some(progress) = progress(*activity) {
                <span class="progress clipped" role="status" data-testid="progress">{ progress }</span>
            } else {
                <span class="muted">{ "Ctrl+Enter" }</span>
            }
            <label class="arguments">
                { "Arguments" }
                <input
                    value={desk.program.arguments.clone()}
                    oninput={arguments}
                    placeholder={if desk.language() == Language::Python { "sys.argv" } else { "args of main" }}
                    spellcheck="false"
                />
            </label>
            { children.clone() }
        </header>
    }
}

fn progress(activity: Activity) -> Option<String> {
    match activity {
        Activity::Idle | Activity::Previewing => None,
        Activity::Studying => Some("Running it again".to_owned()),
        Activity::Starting => Some("Loading the engine".to_owned()),
        Activity::Running { steps: 0, .. } => Some("Starting".to_owned()),
        Activity::Running { since, line, tasks, steps } => {
            let facts = [
                Some(format!("{} s", browser::now().saturating_sub(since) / 1000)),
                line.map(|line| format!("line {line}")),
                (tasks > 0).then(|| format!("{} done", words::count(tasks, "task"))),
                Some(format!("{} operations", words::compact(steps))),
            ];
            Some(facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
        }
    }
}
