//! Programs and files as they are stored, and the changes that can be made to the store.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Checkpoint, Manifest};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub id: String,
    pub name: String,
    pub language: String,
    /// The first holds the entry point.
    pub sources: Vec<SourceFile>,
    /// As typed on a command line.
    pub arguments: String,
    /// Milliseconds since 1970.
    pub edited: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredFile {
    pub path: String,
    pub origin: Origin,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// Comes with the page, and is never stored.
    Sample,
    Added,
    /// Written by a program.
    Saved,
    Checkpoint,
}

/// All that is stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    pub programs: Vec<Program>,
    /// The id of the program or example that was open last.
    pub open: Option<String>,
    pub files: Vec<StoredFile>,
    pub checkpoints: Vec<Checkpoint>,
}

/// Each is one transaction.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Stores a program, and notes that it is the open one.
    SaveProgram(Rc<Program>),
    DeleteProgram(String),
    NoteOpen(String),
    /// Removes all that is at or under these paths, checkpoints too, and then stores the files and the manifest.
    Replace {
        paths: Vec<String>,
        files: Vec<Rc<StoredFile>>,
        manifest: Option<Rc<Manifest>>,
    },
}
