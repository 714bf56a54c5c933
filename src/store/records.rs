//! Programs and files as they are stored, and the changes that can be made to the store.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Addition, Checkpoint, Manifest};

/// Starts the id of a program that comes with the page.
const EXAMPLE_PREFIX: &str = "example:";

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

impl Program {
    pub fn example_id(example: &str) -> String {
        format!("{EXAMPLE_PREFIX}{example}")
    }

    /// Whether it is the user's, and so is stored.
    pub fn is_own(&self) -> bool {
        !self.id.is_empty() && !self.id.starts_with(EXAMPLE_PREFIX)
    }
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

impl StoredFile {
    pub fn moved_to(&self, path: &str) -> StoredFile {
        StoredFile { path: path.to_owned(), origin: self.origin, bytes: self.bytes.clone() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// Comes with the page, and is never stored.
    Sample,
    /// Comes with a link, and is never stored.
    Linked,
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

/// A workspace, or a part of one, on its way into or out of the store.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    pub programs: Vec<Rc<Program>>,
    pub files: Vec<Rc<StoredFile>>,
    pub checkpoints: Vec<Rc<Manifest>>,
}

/// What a change has touched, as one tab tells the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Touched {
    pub programs: Vec<Program>,
    pub deleted_programs: Vec<String>,
    /// Of files and folders, which the other tabs read from the store.
    pub paths: Vec<String>,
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
    /// Fails if any of its keys is taken.
    Add(Rc<Addition>),
}

impl Change {
    pub fn touched(&self) -> Touched {
        let paths = |files: &[Rc<StoredFile>]| files.iter().map(|file| file.path.clone()).collect::<Vec<_>>();
        let mut touched = Touched::default();
        match self {
            Change::SaveProgram(program) => touched.programs.push(Program::clone(program)),
            Change::DeleteProgram(id) => touched.deleted_programs.push(id.clone()),
            Change::NoteOpen(_) => {}
            Change::Replace { paths: replaced, files, .. } => touched.paths = [replaced.clone(), paths(files)].concat(),
            Change::Add(addition) => {
                let Work { programs, files, checkpoints } = &addition.work;
                touched.programs = programs.iter().map(|program| Program::clone(program)).collect();
                touched.paths = checkpoints.iter().map(|one| one.path.clone()).chain(paths(files)).collect();
            }
        }
        touched.paths = super::tree::outermost(touched.paths);
        touched
    }
}
