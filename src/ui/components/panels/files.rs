//! The files that programs can read: a link's, added ones, saved output and sample data.

use std::rc::Rc;

use yew::prelude::*;

use crate::store::{Origin, StoredFile};
use crate::ui::browser;
use crate::ui::components::workspace::{FileRow, add_files};
use crate::ui::components::{Act, send};
use crate::ui::model::{Action, Files, Shared, workspace};
use crate::view::text::t;

/// Files listed under each heading, and in each folder.
const MAX_LISTED: usize = 300;
const MAX_IN_FOLDER: usize = 50;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub act: Act,
    pub files: Shared<Files>,
}

#[component]
pub fn FileList(Props { act, files }: &Props) -> Html {
    let renamed = use_state_eq(|| None::<String>);
    let onrename = use_callback(renamed.setter(), |path, renamed| renamed.set(Some(path)));
    let row = |path: &str, members: &[&Rc<StoredFile>]| {
        let covered = members.first().is_some_and(|file| !files.shows(file));
        let (focused, members) = (renamed.as_deref() == Some(path), members.iter().copied().cloned().collect());
        html! { <FileRow key={path} {act} path={path.to_owned()} files={Shared::new(members)} {covered} onrename={&onrename} {focused} /> }
    };
    let group = |title: String, members: Vec<&Rc<StoredFile>>, extra: Html| {
        let (mut rows, mut unlisted) = (Vec::new(), members.len());
        let is_own = members.iter().all(|file| matches!(file.origin, Origin::Added | Origin::Saved));
        for together in members.chunk_by(|a, b| folder(a).is_some() && folder(a) == folder(b)) {
            let listed = &together[..together.len().min(MAX_IN_FOLDER)];
            if rows.len() < MAX_LISTED {
                rows.extend(folder(together[0]).filter(|_| is_own).map(|folder| row(folder, together)));
                rows.extend(listed.iter().map(|file| row(&file.path, &[file])));
                unlisted -= listed.len();
            }
        }
        html! {
            <div hidden={members.is_empty()}>
                <h3>{ title }{ extra }</h3>
                <ul>{ for rows }</ul>
                if unlisted > 0 { <p class="note">{ t!("files-unlisted", n = unlisted) }</p> }
            </div>
        }
    };
    let own = |origin| files.own.values().filter(|file| file.origin == origin).collect::<Vec<_>>();
    let link = |action, label: String| html! { <button class="link" onclick={send(act, action)}>{ label }</button> };
    let saved = own(Origin::Saved);
    let clear = link(Action::Delete(saved.iter().map(|file| file.path.clone()).collect()), t!("files-delete-all"));
    let keep = link(Action::Workspace(workspace::Action::KeepLinked), t!("files-keep"));
    let samples = files.files.values().filter(|file| file.origin == Origin::Sample).collect();
    let onchange = {
        let act = act.clone();
        Callback::from(move |event: Event| {
            let picked = browser::in_folders(browser::picked(&event.target_unchecked_into()));
            add_files(&act, async { Ok(picked) });
        })
    };
    html! {
        <>
            <div class="buttons">
                <label class="button">
                    { t!("files-add") }
                    <input type="file" multiple=true data-testid="add-files" onchange={&onchange} />
                </label>
                <label class="button">
                    { t!("files-add-folder") }
                    <input type="file" webkitdirectory=true data-testid="add-folder" {onchange} />
                </label>
                <span class="note">{ t!("files-help") }</span>
            </div>
            { group(t!("files-linked"), files.linked().collect(), keep) }
            { group(t!("files-added"), own(Origin::Added), Html::default()) }
            { group(t!("files-saved"), saved, clear) }
            { group(t!("files-samples"), samples, Html::default()) }
        </>
    }
}

/// The outermost folder that holds it.
fn folder(file: &StoredFile) -> Option<&str> {
    file.path.split_once('/').map(|(folder, _)| folder)
}
