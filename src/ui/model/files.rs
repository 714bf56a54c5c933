//! The page's copy of the workspace, in three layers: sample data, the user's own files, and a link's.
//!
//! Only the middle one is stored. A link's files lie over it while the link's program is open.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::library::SAMPLES;
use crate::run::File;
use crate::store::{Checkpoint, Link, Origin, StoredFile, Tree, tree};
use crate::worker::ToWorker;

/// The largest file that can be added.
pub const MAX_ADDED_BYTES: u64 = 256 << 20;

#[derive(Clone, Default)]
pub struct Files {
    /// What programs see.
    pub files: Tree,
    /// Only those whose transaction has committed, newest first.
    pub checkpoints: Vec<Checkpoint>,
    pub own: Tree,
    samples: Tree,
    lent: Tree,
    /// At and under these paths, programs see only what is lent.
    covered: BTreeSet<String>,
}

/// A change to what programs see: all at these paths goes, and then these files are there.
#[derive(Default)]
pub struct Update {
    pub remove: Vec<String>,
    pub put: Vec<Rc<StoredFile>>,
}

impl Files {
    pub fn new(stored: Vec<StoredFile>, checkpoints: Vec<Checkpoint>) -> Self {
        let sample = |(path, bytes): &(&str, &[u8])| StoredFile {
            path: (*path).to_owned(),
            origin: Origin::Sample,
            bytes: bytes.to_vec(),
        };
        let by_path = |file: StoredFile| (file.path.clone(), Rc::new(file));
        let (own, samples) = (stored.into_iter().map(by_path).collect(), SAMPLES.iter().map(sample).map(by_path));
        let mut files = Files { own, samples: samples.collect(), ..Files::default() };
        files.list(checkpoints);
        files.refresh(files.own.keys().chain(files.samples.keys()).cloned().collect());
        files
    }

    /// Changes the user's own files. One that the user puts in the place of a link's file is seen at once.
    pub fn replace(&mut self, paths: &[String], new: &[Rc<StoredFile>]) -> Update {
        for path in paths {
            for gone in tree::at(&self.own, path) {
                if self.lent.get(&gone.path).is_some_and(|lent| Rc::ptr_eq(lent, gone)) {
                    self.lent.remove(&gone.path);
                }
            }
            tree::remove(&mut self.own, path);
        }
        let removed: BTreeSet<&str> = paths.iter().map(String::as_str).collect();
        self.checkpoints.retain(|checkpoint| !tree::chain(&checkpoint.path).any(|folder| removed.contains(folder)));
        for file in new {
            self.own.insert(file.path.clone(), file.clone());
            if self.is_covered(&file.path)
                && (self.lent.contains_key(&file.path) || tree::is_free(&self.lent, &file.path))
            {
                self.lent.insert(file.path.clone(), file.clone());
            }
        }
        self.refresh(paths.iter().chain(new.iter().map(|file| &file.path)).cloned().collect())
    }

    /// Lays a link's files over the rest, in place of any earlier link's.
    pub fn lend(&mut self, link: Option<&Link>) -> Update {
        let before = std::mem::take(&mut self.covered);
        self.lent.clear();
        if let Some(link) = link {
            for file in link.samples.iter().filter_map(|path| self.samples.get(path)).chain(&link.files) {
                let same = self.own.get(&file.path).filter(|own| own.bytes == file.bytes);
                self.lent.insert(file.path.clone(), same.unwrap_or(file).clone());
            }
            self.covered = self.lent.keys().chain(&link.folders).cloned().collect();
        }
        self.refresh(before.into_iter().chain(self.covered.iter().cloned()).collect())
    }

    /// Replaces what is at a path for as long as the link is open, and leaves the user's own as they are.
    pub fn replace_lent(&mut self, path: &str, new: &[Rc<StoredFile>]) -> Update {
        tree::remove(&mut self.lent, path);
        self.lent.extend(new.iter().map(|file| (file.path.clone(), file.clone())));
        self.covered.insert(path.to_owned());
        self.refresh(vec![path.to_owned()])
    }

    /// Whether a change at this path would touch what a link has laid over the workspace.
    pub fn touches_lent(&self, path: &str) -> bool {
        self.is_covered(path) || self.covered.range(tree::inside(path)).next().is_some()
    }

    /// The link's files that the user does not have.
    pub fn linked(&self) -> impl Iterator<Item = &Rc<StoredFile>> {
        self.lent.values().filter(|file| file.origin == Origin::Linked)
    }

    /// Whether programs see this very file.
    pub fn shows(&self, file: &Rc<StoredFile>) -> bool {
        self.files.get(&file.path).is_some_and(|seen| Rc::ptr_eq(seen, file))
    }

    pub fn checkpoint(&self, path: &str) -> Option<&Checkpoint> {
        self.checkpoints.iter().find(|checkpoint| checkpoint.path == path)
    }

    pub fn list(&mut self, checkpoints: Vec<Checkpoint>) {
        let new: BTreeSet<&String> = checkpoints.iter().map(|checkpoint| &checkpoint.path).collect();
        self.checkpoints.retain(|checkpoint| !new.contains(&checkpoint.path));
        self.checkpoints.splice(..0, checkpoints);
        self.checkpoints
            .sort_by_key(|checkpoint| std::cmp::Reverse(checkpoint.manifest.as_ref().map(|known| known.written)));
    }

    fn is_covered(&self, path: &str) -> bool {
        tree::chain(path).any(|folder| self.covered.contains(folder))
    }

    /// Works out again what programs see at these paths.
    fn refresh(&mut self, paths: Vec<String>) -> Update {
        // A file in one layer may have the name of a folder in another, and then one hides the other.
        let is_file = |path: &&str| [&self.samples, &self.own, &self.lent].iter().any(|it| it.contains_key(*path));
        let widened = paths.iter().map(|path| tree::chain(path).find(is_file).unwrap_or(path).to_owned());
        let remove = tree::outermost(widened.collect());
        let mut put = Vec::new();
        for path in &remove {
            let samples = tree::at(&self.samples, path).filter(|sample| tree::is_free(&self.own, &sample.path));
            let lower = samples.chain(tree::at(&self.own, path)).filter(|file| !self.touches_lent(&file.path));
            put.extend(lower.chain(tree::at(&self.lent, path)).cloned());
        }
        remove.iter().for_each(|path| tree::remove(&mut self.files, path));
        self.files.extend(put.iter().map(|file| (file.path.clone(), file.clone())));
        Update { remove, put }
    }
}

/// The message that makes the same change in the worker's mirror.
pub fn mirror<'a>(remove: Vec<String>, put: impl IntoIterator<Item = &'a Rc<StoredFile>>) -> ToWorker {
    let put = put.into_iter().map(|file| File { path: file.path.clone(), bytes: file.bytes.clone() }).collect();
    ToWorker::Files { remove, put }
}
