//! The page's copy of the workspace: sample data, under what the user added and what programs saved.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::library::SAMPLES;
use crate::run::File;
use crate::store::{Checkpoint, Origin, StoredFile};
use crate::worker::ToWorker;

/// The largest file that can be added.
pub const MAX_ADDED_BYTES: u64 = 256 << 20;

#[derive(Clone, Default)]
pub struct Files {
    pub files: BTreeMap<String, Rc<StoredFile>>,
    /// Only those whose transaction has committed, newest first.
    pub checkpoints: Vec<Checkpoint>,
}

impl Files {
    pub fn new(stored: Vec<StoredFile>, mut checkpoints: Vec<Checkpoint>) -> Self {
        checkpoints
            .sort_by_key(|checkpoint| std::cmp::Reverse(checkpoint.manifest.as_ref().map(|known| known.written)));
        let mut files = Files { files: BTreeMap::new(), checkpoints };
        files.replace(&[], &stored.into_iter().map(Rc::new).collect::<Vec<_>>());
        files
    }

    /// Returns the files that have appeared: the new ones, and any sample that a removed file had hidden.
    pub fn replace(&mut self, paths: &[String], new: &[Rc<StoredFile>]) -> Vec<Rc<StoredFile>> {
        for path in paths {
            let (from, until) = (format!("{path}/"), format!("{path}0"));
            self.files.extract_if(from.clone()..until, |_, _| true).for_each(drop);
            self.files.remove(path);
            self.checkpoints.retain(|checkpoint| checkpoint.path != *path && !checkpoint.path.starts_with(&from));
        }
        self.files.extend(new.iter().map(|file| (file.path.clone(), file.clone())));
        let mut appeared = new.to_vec();
        for &(path, bytes) in SAMPLES {
            self.files.entry(path.to_owned()).or_insert_with(|| {
                let sample =
                    Rc::new(StoredFile { path: path.to_owned(), origin: Origin::Sample, bytes: bytes.to_vec() });
                appeared.push(sample.clone());
                sample
            });
        }
        appeared
    }

    pub fn checkpoint(&self, path: &str) -> Option<&Checkpoint> {
        self.checkpoints.iter().find(|checkpoint| checkpoint.path == path)
    }
}

/// The message that makes the same change in the worker's mirror.
pub fn mirror<'a>(remove: Vec<String>, put: impl IntoIterator<Item = &'a Rc<StoredFile>>) -> ToWorker {
    let put = put.into_iter().map(|file| File { path: file.path.clone(), bytes: file.bytes.clone() }).collect();
    ToWorker::Files { remove, put }
}
