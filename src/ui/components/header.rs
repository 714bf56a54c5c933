//! The top bar: the program's menu, Run and Stop, progress, and the program's arguments.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::icon::{PLAY, STOP, icon};
use super::program_menu::ProgramMenu;
use super::{Act, send};
use crate::ui::browser;
use crate::ui::model::{Action, Activity, Desk, Edit};
use crate::view::words;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub desk: Desk,
    pub activity: Activity,
}

#[component]
pub fn Header(Props { act, desk, activity }: &Props) -> Html {
    let running = matches!(activity, Activity::Running { .. });
    let arguments = act.reform(|event: InputEvent| {
        Action::Edit(Edit::Arguments(event.target_unchecked_into::<HtmlInputElement>().value()))
    });
    html! {
        <header>
            <h1>{ "rddscope" }</h1>
            <ProgramMenu {act} desk={desk.clone()} />
            <button class="primary" disabled={running} onclick={send(act, Action::Run)}>{ icon(PLAY) }{ "Run" }</button>
            if running { <button class="danger" onclick={send(act, Action::Stop)}>{ icon(STOP) }{ "Stop" }</button> }
            if let Some(progress) = progress(*activity) {
                <span class="progress clipped" role="status" data-testid="progress">{ progress }</span>
            } else {
                <span class="muted">{ "Ctrl+Enter" }</span>
            }
            <label class="arguments">
                { "Arguments" }
                <input
                    value={desk.program.arguments.clone()}
                    oninput={arguments}
                    placeholder="args of main"
                    spellcheck="false"
                />
            </label>
        </header>
    }
}

fn progress(activity: Activity) -> Option<String> {
    match activity {
        Activity::Idle | Activity::Previewing => None,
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
