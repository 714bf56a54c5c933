//! The files that programs can read: added ones, saved output and sample data.

use std::rc::Rc;

use yew::prelude::*;

use crate::store::{Origin, StoredFile};
use crate::ui::browser;
use crate::ui::components::icon::{DOWNLOAD, TRASH, icon_button};
use crate::ui::components::{Act, flag, send};
use crate::ui::model::{Action, Files, Shared};
use crate::view::words;

/// Files listed under each heading.
const MAX_LISTED: usize = 300;
const PREVIEW_BYTES: usize = 4096;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub files: Shared<Files>,
}

#[component]
pub fn FileList(Props { act, files }: &Props) -> Html {
    let previewed = use_state(|| None::<String>);
    let row = |file: &&Rc<StoredFile>| {
        let delete = send(act, Action::Delete(vec![file.path.clone()]));
        let open = previewed.as_ref() == Some(&file.path);
        let (previewed, toggled) = (previewed.clone(), (!open).then(|| file.path.clone()));
        html! {
            <li key={file.path.clone()} data-file={file.path.clone()}>
                <div class="row">
                    <button class="item" aria-expanded={flag(open)} onclick={move |_| previewed.set(toggled.clone())}>
                        <code class="clipped">{ &file.path }</code>
                        <small>{ words::bytes(file.bytes.len() as u64) }</small>
                    </button>
                    { icon_button(DOWNLOAD, format!("Download {}", file.path), download(act, file)) }
                    if file.origin != Origin::Sample {
                        { icon_button(TRASH, format!("Delete {}", file.path), delete) }
                    }
                </div>
                if open { <pre class="program" tabindex="0">{ preview(&file.bytes) }</pre> }
            </li>
        }
    };
    let group = |(origin, title): (Origin, &'static str)| {
        let members: Vec<&Rc<StoredFile>> = files.files.values().filter(|file| file.origin == origin).collect();
        let clear = (origin == Origin::Saved)
            .then(|| send(act, Action::Delete(members.iter().map(|file| file.path.clone()).collect())));
        (!members.is_empty()).then(|| {
            html! {
                <>
                    <h3>
                        { title }
                        if let Some(onclick) = clear { <button class="link" {onclick}>{ "Delete all" }</button> }
                    </h3>
                    <ul>{ for members.iter().take(MAX_LISTED).map(&row) }</ul>
                    if members.len() > MAX_LISTED {
                        <p class="note">{ format!("and {} more", members.len() - MAX_LISTED) }</p>
                    }
                </>
            }
        })
    };
    let groups = [(Origin::Added, "Added"), (Origin::Saved, "Saved output"), (Origin::Sample, "Sample data")];
    let onchange = add(act);
    html! {
        <>
            <div class="buttons">
                <label class="button">
                    { "Add files" }
                    <input type="file" multiple=true data-testid="add-files" onchange={&onchange} />
                </label>
                <label class="button">
                    { "Add a folder" }
                    <input type="file" webkitdirectory=true data-testid="add-folder" {onchange} />
                </label>
                <span class="note">{ "They stay in this browser." }</span>
            </div>
            { for groups.into_iter().filter_map(group) }
        </>
    }
}

fn add(act: &Act) -> Callback<Event> {
    let act = act.clone();
    Callback::from(move |event: Event| {
        let picked = browser::picked(&event.target_unchecked_into());
        let act = act.clone();
        act.emit(Action::ReadingFiles);
        wasm_bindgen_futures::spawn_local(async move {
            let mut files = Vec::new();
            for file in picked {
                match browser::read_file(file).await {
                    Ok(file) => files.push(file),
                    Err(reason) => act.emit(Action::Notify(Some(reason))),
                }
            }
            act.emit(Action::FilesRead(files));
        });
    })
}

fn download(act: &Act, file: &Rc<StoredFile>) -> Callback<MouseEvent> {
    let (act, file) = (act.clone(), file.clone());
    Callback::from(move |_| {
        if browser::download(file.path.rsplit('/').next().unwrap_or_default(), &file.bytes).is_err() {
            act.emit(Action::Notify(Some(format!("The browser refused to download {}.", file.path))));
        }
    })
}

fn preview(bytes: &[u8]) -> String {
    match bytes.get(..PREVIEW_BYTES) {
        _ if bytes.is_empty() => "(empty)".to_owned(),
        Some(start) => format!("{}…", String::from_utf8_lossy(start)),
        None => String::from_utf8_lossy(bytes).into_owned(),
    }
}
