//! Why the program stopped, under its text.

use yew::prelude::*;

use crate::store::Program;
use crate::trace::{DiagnosticKind, Span};
use crate::ui::components::{Act, send};
use crate::ui::model::{Action, Results, Shared};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub results: Results,
    pub program: Shared<Program>,
    #[prop_or_default]
    pub held: bool,
}

#[component]
pub fn Problem(Props { act, results, program, held }: &Props) -> Html {
    let place = |span: Option<Span>| {
        let span = span?;
        let file = program.sources.get(span.source as usize).filter(|_| program.sources.len() > 1);
        let label =
            file.map_or_else(|| format!("line {}", span.line), |file| format!("{}, line {}", file.name, span.line));
        Some(html! { <button class="link" onclick={send(act, Action::Reveal(span))}>{ label }</button> })
    };
    if let Some(problem) = results.problem() {
        let heading = match problem.kind {
            DiagnosticKind::Syntax => "Syntax error",
            DiagnosticKind::Compile => "Does not compile",
            DiagnosticKind::Unsupported => "Not supported here",
            DiagnosticKind::Limit => "Past a limit",
            DiagnosticKind::Exception => "Exception",
        };
        html! {
            <div class="problem" role="alert" data-testid="problem" tabindex="0">
                <p><strong>{ heading }</strong>{ " " }{ place(problem.span) }</p>
                <p class="message">{ &problem.message }</p>
                if let Some(hint) = &problem.hint { <p class="hint">{ hint }</p> }
                if !problem.notes.is_empty() { <pre>{ problem.notes.join("\n") }</pre> }
            </div>
        }
    } else if let Some(span) = results.paused() {
        html! {
            <div class="problem mild" role="status" data-testid="paused">
                <p><strong>{ "The preview stopped" }</strong>{ " " }{ place(span) }</p>
                <p>{ "It does only a little work for each keystroke. Press Run for all of it." }</p>
            </div>
        }
    } else if *held {
        html! {
            <div class="problem mild" role="status" data-testid="held">
                <p><strong>{ "This program has not been run" }</strong></p>
                <p>{ "Python from a link or a file waits for you. Read it, then press Run or edit it." }</p>
            </div>
        }
    } else {
        Html::default()
    }
}
