//! Files in memory.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::rc::Rc;

use super::{Bytes, Entry, Snapshot};
use crate::trace::Commit;

/// The page's files, as the worker mirrors them. A clone shares the bytes. A directory exists while a file is in it.
#[derive(Clone, Default)]
pub struct Workspace {
    files: BTreeMap<String, Bytes>,
}

impl Workspace {
    pub fn put(&mut self, path: impl Into<String>, bytes: Vec<u8>) {
        self.files.insert(path.into(), Rc::new(bytes));
    }

    /// Removes a file, or a directory with all that is in it.
    pub fn remove(&mut self, path: &str) {
        let inside: Vec<String> = self.inside(path).map(|(full, _)| full.to_owned()).collect();
        for file in inside.iter().map(String::as_str).chain([path]) {
            self.files.remove(file);
        }
    }

    pub fn apply(&mut self, commit: Commit) {
        self.remove(&commit.path);
        for file in commit.files {
            self.put(file.path, file.bytes);
        }
    }

    /// The files under a directory: each one's path, and the part of it below the directory.
    fn inside(&self, directory: &str) -> impl Iterator<Item = (&str, &str)> {
        let prefix = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        let from = self.files.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded));
        from.map_while(move |(path, _)| Some((path.as_str(), path.strip_prefix(&prefix)?)))
    }
}

impl Snapshot for Workspace {
    fn entry(&self, path: &str) -> Option<Entry> {
        match self.files.get(path) {
            Some(bytes) => Some(Entry::File { size: bytes.len() as u64 }),
            None => (path.is_empty() || self.inside(path).next().is_some()).then_some(Entry::Directory),
        }
    }

    fn list(&self, directory: &str) -> Vec<String> {
        let mut names: Vec<&str> = self.inside(directory).filter_map(|(_, below)| below.split('/').next()).collect();
        names.dedup();
        names.into_iter().map(str::to_owned).collect()
    }

    fn read(&self, path: &str) -> Result<Bytes, String> {
        self.files.get(path).cloned().ok_or_else(|| "No such file or directory".to_owned())
    }

    fn root(&self) -> String {
        "/".to_owned()
    }

    fn allows_saving_again(&self) -> bool {
        true
    }
}
