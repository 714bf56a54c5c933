//! A file or a folder in the Files tab, and what can be done with it.

use std::rc::Rc;

use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::transfer;
use crate::store::{Origin, StoredFile};
use crate::ui::components::icon::{DOWNLOAD, TRASH, icon, icon_button};
use crate::ui::components::{Act, flag, keys};
use crate::ui::model::{Action, Shared, workspace};
use crate::view::text::t;
use crate::view::words;

const PENCIL: &str = "M3 13l.7-3 7-7 2.3 2.3-7 7zM9.3 4.4l2.3 2.3";
const FOLDER: &str = "M2.5 4h4l1.3 1.5h5.7v7h-11z";
const PREVIEW_BYTES: usize = 4096;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub path: String,
    /// The file at `path`, or the files in that folder. There is at least one.
    pub files: Shared<Vec<Rc<StoredFile>>>,
    /// A link's file is seen in its place.
    #[prop_or_default]
    pub covered: bool,
    /// Told the path that was typed, so that the row of that path can take the focus.
    pub onrename: Callback<String>,
    pub focused: bool,
}

#[component]
pub fn FileRow(Props { act, path, files, covered, onrename, focused }: &Props) -> Html {
    let (open, renaming) = (use_state_eq(|| false), use_state_eq(|| false));
    let (input, row) = (use_node_ref(), use_node_ref());
    use_effect_with((*renaming, *focused), {
        let (input, row) = (input.clone(), row.clone());
        move |(_, focused): &(bool, bool)| match input.cast::<HtmlInputElement>() {
            Some(input) => drop((input.focus(), input.select())),
            None if *focused => drop(row.cast::<HtmlElement>().map(|row| row.focus())),
            None => {}
        }
    });
    let file = files.first().filter(|file| file.path == *path);
    let name = if file.is_some() { path.clone() } else { format!("{path}/") };
    let paths = |files: &[Rc<StoredFile>]| files.iter().map(|file| file.path.clone()).collect::<Vec<_>>();

    let finish = {
        let (act, path, files, onrename) = (act.clone(), path.clone(), files.clone(), onrename.clone());
        let renaming = renaming.setter();
        Callback::from(move |typed: Option<String>| {
            let typed = typed.unwrap_or_else(|| path.clone());
            renaming.set(false);
            onrename.emit(typed.trim().trim_end_matches('/').to_owned());
            act.emit(Action::Workspace(workspace::Action::Rename(paths(&files), path.clone(), typed)));
        })
    };
    let onkeydown = keys::relay(&finish, |event: KeyboardEvent| {
        // Enter also ends the choice of a word in an input method.
        let key =
            Some(event.key()).filter(|key| !event.is_composing() && matches!(key.as_str(), "Enter" | "Escape"))?;
        event.prevent_default();
        Some((key == "Enter").then(|| event.target_unchecked_into::<HtmlInputElement>().value()))
    });
    let set_renaming = |to: bool| {
        let renaming = renaming.setter();
        Callback::from(move |()| renaming.set(to))
    };
    let download = {
        let (act, path, files) = (act.clone(), path.clone(), files.clone());
        Callback::from(move |_| transfer::download(&act, &path, &files))
    };
    let delete = {
        let (files, question) = (files.clone(), t!("files-delete-question", name = &name, n = files.len()));
        keys::relay(act, move |_| {
            (files.len() == 1 || gloo::dialogs::confirm(&question)).then(|| Action::Delete(paths(&files)))
        })
    };
    let toggle = {
        let open = open.clone();
        move |_| open.set(!*open)
    };
    let size = words::bytes(files.iter().map(|file| file.bytes.len() as u64).sum());
    let is_own = files.iter().all(|file| matches!(file.origin, Origin::Added | Origin::Saved));
    html! {
        <li data-file={file.map(|_| path.clone())} data-folder={file.is_none().then(|| path.clone())}>
            <div class="row">
                if *renaming {
                    <NameField {input} {name} path={path.clone()} {onkeydown} onblur={set_renaming(false).reform(drop)} />
                } else {
                    if file.is_some() {
                        <button ref={row} class="item" aria-expanded={flag(*open)} onclick={toggle}>
                            <code class="clipped" title={path.clone()}>{ path }</code>
                            if *covered { <span class="tag">{ t!("files-covered") }</span> }
                            <small>{ size }</small>
                        </button>
                    } else {
                        <div ref={row} class="folder" tabindex="-1">
                            { icon(FOLDER) }
                            <code class="clipped">{ &name }</code>
                            <small>{ format!("{} · {size}", t!("count-files", n = files.len())) }</small>
                        </div>
                    }
                    { icon_button(DOWNLOAD, t!("files-download", name = &name), download) }
                    if is_own {
                        { icon_button(PENCIL, t!("files-rename", name = &name), set_renaming(true).reform(drop)) }
                        { icon_button(TRASH, t!("files-delete", name = &name), delete) }
                    }
                }
            </div>
            if let Some(file) = file.filter(|_| *open) { <pre class="program" tabindex="0">{ preview(&file.bytes) }</pre> }
        </li>
    }
}

#[derive(Properties)]
struct Field {
    input: NodeRef,
    name: String,
    path: String,
    onkeydown: Callback<KeyboardEvent>,
    onblur: Callback<FocusEvent>,
}

/// Drawing it again would put the old path back over what the user has typed.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

#[component]
fn NameField(Field { input, name, path, onkeydown, onblur }: &Field) -> Html {
    html! {
        <>
            <input
                ref={input}
                class="new-name"
                value={path.clone()}
                aria-label={t!("files-new-name", name = name)}
                spellcheck="false"
                {onkeydown}
                {onblur}
            />
            <small>{ t!("files-rename-keys") }</small>
        </>
    }
}

fn preview(bytes: &[u8]) -> String {
    match bytes.get(..PREVIEW_BYTES) {
        _ if bytes.is_empty() => t!("files-empty"),
        Some(start) => format!("{}…", String::from_utf8_lossy(start)),
        None => String::from_utf8_lossy(bytes).into_owned(),
    }
}
