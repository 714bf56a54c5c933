//! The driver's log. A line about an RDD selects it.

use std::rc::Rc;

use yew::prelude::*;

use crate::ui::components::{Act, send};
use crate::ui::model::{Action, Model, Shared};
use crate::view::log::{Line, Log, Topic};
use crate::view::words;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub log: Shared<Log>,
}

pub fn panel(model: &Model, act: &Act) -> Html {
    html! { <DriverLog {act} log={&model.results.log} /> }
}

#[component]
pub fn DriverLog(Props { act, log }: &Props) -> Html {
    let line = |line: &Rc<Line>| {
        let topic = match line.topic {
            Topic::Context => "of-context",
            Topic::Job => "of-job",
            Topic::Stage => "of-stage",
            Topic::Cache => "of-cache",
            Topic::Checkpoint => "of-checkpoint",
            Topic::Failure => "of-failure",
        };
        let onclick = line.rdd.map(|rdd| send(act, Action::Select(rdd)));
        html! { <li class={classes!(topic, onclick.is_some().then_some("selects"))} {onclick}>{ &line.text }</li> }
    };
    html! {
        <>
            if log.dropped > 0 {
                <p class="note">{ format!("{} left out.", words::count(log.dropped, "earlier line")) }</p>
            }
            if log.lines.is_empty() {
                <p class="muted">{ "The driver has done nothing yet." }</p>
            }
            <ol class="log" data-testid="log">{ for log.lines.iter().map(line) }</ol>
        </>
    }
}
