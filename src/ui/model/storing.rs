//! What is stored when, and what the user is told if that fails.

use std::rc::Rc;

use super::{Effect, Files, Model, Open, Shared, files};
use crate::run::{Commit, File};
use crate::store::{Change, Checkpoint, Contents, Manifest, Origin, Program, StoreError, StoredFile};
use crate::trace::state::Trace;

impl Model {
    pub(super) fn load(&mut self, contents: Result<Contents, StoreError>, link: Option<Open>) {
        let Contents { mut programs, open, files, checkpoints } = contents.unwrap_or_else(|error| {
            self.notice = Some(format!("{error} Programs still run, but nothing is kept."));
            self.warned_of_unsaved_text = true;
            Contents::default()
        });
        programs.retain(|program| !program.sources.is_empty());
        programs.sort_by_key(|program| std::cmp::Reverse(program.edited));
        self.desk.saved = Shared::new(programs.into_iter().map(Shared::new).collect());
        self.files = Shared::new(Files::new(files, checkpoints));
        self.loaded = true;
        match link {
            Some(link) => self.open_foreign(link),
            None => self.open(Open::Known(open.unwrap_or_default())),
        }
    }

    pub(super) fn store(&mut self, change: Change) {
        self.unfinished_writes += 1;
        self.effects.push(Effect::Store(change));
    }

    /// The worker has these files already. A checkpoint is listed only once it is stored.
    pub(super) fn commit(&mut self, commit: Commit, trace: &Trace, program: &Program) {
        let manifest = trace.contexts.last().and_then(|context| Manifest::new(&commit, context, program, self.now));
        let origin = if manifest.is_some() { Origin::Checkpoint } else { Origin::Saved };
        let (paths, files) = (vec![commit.path], stored_files(commit.files, origin));
        let uncovered = self.files.edit().replace(&paths, &files).split_off(files.len());
        self.mirror(Vec::new(), &uncovered);
        self.store(Change::Replace { paths, files, manifest: manifest.map(Rc::new) });
    }

    pub(super) fn add_files(&mut self, files: Vec<File>) {
        self.unfinished_writes -= 1;
        let paths = files.iter().map(|file| file.path.clone()).collect();
        self.replace(paths, stored_files(files, Origin::Added));
    }

    pub(super) fn delete(&mut self, paths: Vec<String>) {
        self.replace(paths, Vec::new());
        if self.viewing.as_ref().is_some_and(|(path, _)| self.files.checkpoint(path).is_none()) {
            self.view_checkpoint(None);
        }
    }

    fn replace(&mut self, paths: Vec<String>, files: Vec<Rc<StoredFile>>) {
        let appeared = self.files.edit().replace(&paths, &files);
        self.mirror(paths.clone(), &appeared);
        self.store(Change::Replace { paths, files, manifest: None });
        self.runs.changed();
    }

    /// A worker that is still loading gets all files when it is ready.
    fn mirror(&mut self, remove: Vec<String>, put: &[Rc<StoredFile>]) {
        if self.runs.has_files() && !(remove.is_empty() && put.is_empty()) {
            self.effects.push(Effect::Send(files::mirror(remove, put)));
        }
    }

    pub(super) fn stored(&mut self, change: &Change, result: Result<(), StoreError>) {
        self.unfinished_writes -= 1;
        let lost = match (change, &result) {
            (Change::Replace { manifest: Some(manifest), .. }, Ok(())) => {
                let checkpoint =
                    Checkpoint { path: manifest.path.clone(), manifest: Some(manifest.clone()), fault: None };
                return self.files.edit().checkpoints.insert(0, checkpoint);
            }
            (Change::SaveProgram(_), Ok(())) => return self.warned_of_unsaved_text = false,
            (_, Ok(())) | (Change::NoteOpen(_), _) => return,
            (Change::SaveProgram(_), _) if std::mem::replace(&mut self.warned_of_unsaved_text, true) => return,
            (Change::SaveProgram(_), _) => "Your program's text was not saved.".to_owned(),
            (Change::Replace { paths, manifest: Some(manifest), .. }, _) => {
                self.files.edit().replace(paths, &[]);
                self.mirror(paths.clone(), &[]);
                format!("The checkpoint of {} was not saved.", manifest.title())
            }
            (Change::Replace { paths, files, .. }, _) if !files.is_empty() => {
                format!("{} is kept only until this tab closes.", paths.first().map_or("", String::as_str))
            }
            _ => "What you deleted will be back after a reload.".to_owned(),
        };
        self.notice = result.err().map(|error| format!("{lost} {error}"));
    }
}

fn stored_files(files: Vec<File>, origin: Origin) -> Vec<Rc<StoredFile>> {
    files.into_iter().map(|File { path, bytes }| Rc::new(StoredFile { path, origin, bytes })).collect()
}
