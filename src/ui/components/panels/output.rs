//! What the program printed, and how it ended.

use yew::prelude::*;

use crate::run::{Mode, Outcome};
use crate::trace::Stream;
use crate::ui::model::{Ending, Model, Results};
use crate::view::output::Passage;
use crate::view::words;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub results: Results,
}

pub fn panel(model: &Model) -> Html {
    html! { <Output results={model.results.clone()} /> }
}

#[component]
pub fn Output(Props { results }: &Props) -> Html {
    let passage = |passage: &Passage| match passage {
        Passage::Text(Stream::Out, text) => html! { <span>{ text }</span> },
        Passage::Text(Stream::Err, text) => html! { <span class="stderr">{ text }</span> },
        Passage::Task(task, text) => {
            let label = format!("stage {}, task {}", task.stage, task.partition);
            html! { <span class="task-output" data-task={label}>{ text }</span> }
        }
        Passage::Gap(bytes) => {
            html! { <span class="gap">{ format!("{} of output left out", words::bytes(*bytes as u64)) }</span> }
        }
    };
    html! {
        <>
            <pre data-testid="output">{ for results.output.iter().map(passage) }</pre>
            <p class="ending" data-testid="ending">{ ending(results) }</p>
        </>
    }
}

fn ending(results: &Results) -> String {
    let jobs = words::count(results.contexts.iter().map(|context| context.jobs.len() as u64).sum(), "job");
    let silent = if results.output.is_empty() { " Nothing was printed." } else { "" };
    match (&results.ending, results.request.as_ref().map(|request| request.mode)) {
        _ if results.output_is_stale && results.output.is_empty() => "The program did not start.".to_owned(),
        _ if results.output_is_stale => "This output is from before the error.".to_owned(),
        (None, _) => String::new(),
        (Some(Ending::Stopped), _) => "Stopped.".to_owned(),
        (Some(Ending::Crashed(_) | Ending::Outcome(Outcome::Failed(_))), _) => "The program failed.".to_owned(),
        (Some(Ending::Outcome(Outcome::Exited(code))), _) => format!("The program exited with status {code}."),
        (Some(Ending::Outcome(Outcome::OutOfBudget(_))), _) => "The preview stopped here.".to_owned(),
        (_, Some(Mode::Run)) => format!("Finished: {jobs}.{silent}"),
        _ => format!("Preview: {jobs}.{silent} Only Run stores checkpoints and files."),
    }
}
