//! A tab for each of the program's source files.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::store::{Program, SourceFile};
use crate::ui::components::icon::{PLUS, icon_button};
use crate::ui::components::menu::Menu;
use crate::ui::components::{Act, flag, send};
use crate::ui::model::{Action, Edit, Shared};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub program: Shared<Program>,
    pub source: usize,
}

#[component]
pub fn SourceTabs(Props { act, program, source }: &Props) -> Html {
    let several = program.sources.len() > 1;
    let tab = |(index, file): (usize, &SourceFile)| {
        html! {
            <button role="tab" aria-selected={flag(index == *source)} onclick={send(act, Action::ShowSource(index))}>
                { &file.name }
                if several && index == 0 {
                    <small class="tag" title="The program starts in this file">{ "main" }</small>
                }
            </button>
        }
    };
    let Some(file) = program.sources.get(*source) else { return Html::default() };
    let rename = act.reform(|event: Event| {
        Action::Edit(Edit::RenameSource(event.target_unchecked_into::<HtmlInputElement>().value()))
    });
    let (remover, question) =
        (act.clone(), (!file.text.trim().is_empty()).then(|| format!("Remove {} and its text?", file.name)));
    let remove = move |_| {
        if question.as_deref().is_none_or(gloo::dialogs::confirm) {
            remover.emit(Action::Edit(Edit::RemoveSource));
        }
    };
    html! {
        <div class="bar source-tabs">
            <div class="tabs" role="tablist" aria-label="Sources">
                { for program.sources.iter().enumerate().map(tab) }
            </div>
            { icon_button(PLUS, "Add a source".to_owned(), send(act, Action::Edit(Edit::AddSource))) }
            <Menu label={format!("Options for {}", file.name)} quiet=true>
                <label class="field">
                    { "Name" }
                    <input value={file.name.clone()} onchange={rename} spellcheck="false" />
                </label>
                if *source > 0 {
                    <button class="item" onclick={send(act, Action::Edit(Edit::MakeMain))}>
                        { "Make this the main file" }
                    </button>
                }
                if several {
                    <button class="item" onclick={remove}>{ "Remove this file" }</button>
                }
            </Menu>
        </div>
    }
}
