//! What is stored when, and what the user is told if that fails.

use std::rc::Rc;

use super::files::{self, Update};
use super::{Effect, Files, Model, Open, Shared};
use crate::run::{Commit, File};
use crate::store::{Change, Checkpoint, Contents, Manifest, Origin, Program, StoreError, StoredFile, tree};
use crate::trace::state::Trace;
use crate::view::text::t;

impl Model {
    pub(super) fn load(&mut self, contents: Result<Contents, StoreError>, link: Option<Open>) {
        let Contents { programs, open, files, checkpoints } = contents.unwrap_or_else(|error| {
            self.notice = Some(t!("store-nothing-kept", reason = error.to_string()));
            self.warned_of_unsaved_text = true;
            Contents::default()
        });
        self.desk.list(programs.into_iter().map(Rc::new));
        self.files = Shared::new(Files::new(files, checkpoints));
        self.loaded = true;
        match link {
            Some(link) => self.open_foreign(link),
            None => self.open(Open::Known(open.unwrap_or_default())),
        }
    }

    /// An embed has no store, and keeps everything in the model alone.
    pub(super) fn store(&mut self, change: Change) {
        self.unfinished_writes += 1;
        if self.workspace.embedded {
            self.stored(&change, Ok(()));
        } else {
            self.effects.push(Effect::Store(change));
        }
    }

    /// The worker has these files already. A checkpoint is listed only once it is stored.
    pub(super) fn commit(&mut self, commit: Commit, trace: &Trace, program: &Program) {
        let manifest = trace.contexts.last().and_then(|context| Manifest::new(&commit, context, program, self.now));
        // The name of an example or a lesson follows the reader's language.
        let program_name = if self.desk.is_own() { program.name.clone() } else { self.program_title() };
        let manifest = manifest.map(|manifest| Manifest { program_name, ..manifest });
        let is_lent = self.files.touches_lent(&commit.path) || manifest.as_ref().is_some_and(|new| self.displaces(new));
        let origin = match &manifest {
            _ if is_lent => Origin::Linked,
            Some(_) => Origin::Checkpoint,
            None => Origin::Saved,
        };
        let (paths, files) = (vec![commit.path], stored_files(commit.files, origin));
        let Update { mut put, .. } = if is_lent {
            self.notice = Some(t!("link-output-not-stored", path = &paths[0]));
            self.files.edit().replace_lent(&paths[0], &files)
        } else {
            self.files.edit().replace(&paths, &files)
        };
        put.retain(|file| file.origin == Origin::Sample);
        self.mirror(Update { remove: Vec::new(), put });
        if !is_lent {
            self.store(Change::Replace { paths, files, manifest: manifest.map(Rc::new) });
        }
    }

    /// A link repeats a seed, and so the name of a checkpoint directory that another program may have filled.
    fn displaces(&self, new: &Manifest) -> bool {
        let stored = self.files.checkpoint(&new.path).and_then(|stored| stored.manifest.as_ref());
        self.desk.link.is_some() && stored.is_some_and(|old| old.parts != new.parts || old.sources != new.sources)
    }

    /// A file replaces the one of its name, but never a folder.
    pub(super) fn add_files(&mut self, mut files: Vec<File>) {
        self.unfinished_writes -= 1;
        let own = &self.files.own;
        let differs = |file: &&File| own.get(&file.path).is_some_and(|old| old.bytes != file.bytes);
        if let Some(file) = files.iter().find(differs) {
            self.notice =
                Some(t!("files-replaced", path = &file.path, others = files.iter().filter(differs).count() - 1));
        }
        let fits = |path: &str| tree::is_valid(path) && (own.contains_key(path) || tree::is_free(own, path));
        for refused in files.extract_if(.., |file| !fits(&file.path)) {
            self.notice = Some(t!("files-clash", path = refused.path));
        }
        if !files.is_empty() {
            let paths = files.iter().map(|file| file.path.clone()).collect();
            self.replace(paths, stored_files(files, Origin::Added));
        }
    }

    pub(super) fn delete(&mut self, paths: Vec<String>) {
        self.replace(paths, Vec::new());
    }

    pub(super) fn replace(&mut self, paths: Vec<String>, files: Vec<Rc<StoredFile>>) {
        self.change_files(&paths, &files, Vec::new());
        self.store(Change::Replace { paths, files, manifest: None });
        self.preview_again();
    }

    /// Changes the page's and the worker's files, but not the store's.
    pub(super) fn change_files(&mut self, paths: &[String], files: &[Rc<StoredFile>], checkpoints: Vec<Checkpoint>) {
        let update = self.files.edit().replace(paths, files);
        self.files.edit().list(checkpoints);
        self.mirror(update);
        if self.viewing.as_ref().is_some_and(|(path, _)| self.files.checkpoint(path).is_none()) {
            self.view_checkpoint(None);
        }
    }

    /// A worker that is still loading gets all files when it is ready.
    pub(super) fn mirror(&mut self, Update { remove, put }: Update) {
        if self.runs.has_files() && !(remove.is_empty() && put.is_empty()) {
            self.effects.push(Effect::Send(files::mirror(remove, &put)));
        }
    }

    pub(super) fn stored(&mut self, change: &Change, result: Result<(), StoreError>) {
        self.unfinished_writes -= 1;
        if result == Err(StoreError::Cleared) {
            // They are no longer saved. The user's files stay, so that they can be exported.
            let paths: Vec<String> = self.files.checkpoints.iter().map(|checkpoint| checkpoint.path.clone()).collect();
            self.change_files(&paths, &[], Vec::new());
        }
        match (change, result) {
            (_, Err(error)) => self.not_stored(change, error.to_string()),
            (Change::Replace { manifest: Some(new), .. }, _) => self.files.edit().list(vec![Checkpoint::sound(new)]),
            (Change::SaveProgram(_), _) => self.warned_of_unsaved_text = false,
            (Change::Add(addition), _) => self.added(addition),
            _ => {}
        }
    }

    fn not_stored(&mut self, change: &Change, reason: String) {
        self.notice = Some(match change {
            Change::NoteOpen(_) => return,
            Change::SaveProgram(_) if std::mem::replace(&mut self.warned_of_unsaved_text, true) => return,
            Change::SaveProgram(_) => t!("store-text-lost", reason = reason),
            Change::Replace { paths, manifest: Some(manifest), .. } => {
                self.change_files(paths, &[], Vec::new());
                t!("store-checkpoint-lost", name = manifest.title(), reason = reason)
            }
            Change::Replace { paths, files, .. } if !files.is_empty() => {
                t!("store-file-lost", path = paths.first().map_or("", String::as_str), reason = reason)
            }
            Change::Replace { .. } | Change::DeleteProgram(_) => t!("store-deletion-lost", reason = reason),
            Change::Add(_) => t!("store-nothing-added", reason = reason),
        });
    }
}

fn stored_files(files: Vec<File>, origin: Origin) -> Vec<Rc<StoredFile>> {
    files.into_iter().map(|File { path, bytes }| Rc::new(StoredFile { path, origin, bytes })).collect()
}
