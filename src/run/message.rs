//! What a run is given and what it gives back. The page and the worker exchange these.

use serde::{Deserialize, Serialize};

use crate::trace::{Diagnostic, Event, RddId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    Scala,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// The file name that call sites show.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// A small work budget, and nothing is committed.
    Preview,
    Run,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub language: Language,
    /// The first holds the entry point; the others hold definitions.
    pub sources: Vec<Source>,
    pub arguments: Vec<String>,
    /// Spark settings, `spark.master` among them.
    pub conf: Vec<(String, String)>,
    /// Feeds unseeded randomness and the UUID of the checkpoint directory.
    pub seed: u32,
    /// Where the logical clock starts, in milliseconds since 1970.
    pub clock: u64,
    pub mode: Mode,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    /// Relative to the workspace, with `/` between its parts.
    pub path: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// Files that a run has finished, to be stored together or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commit {
    /// The directory, or single file, that these files replace.
    pub path: String,
    pub files: Vec<File>,
    /// Set for a checkpoint. Its commit comes right after its [`Event::Checkpointed`].
    pub checkpoint: Option<CheckpointCommit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckpointCommit {
    pub rdd: RddId,
    /// For each `part-NNNNN`, its number of records and the first of them as text.
    pub parts: Vec<(u64, Vec<String>)>,
    /// A program that reads this checkpoint back, with the classes that its records need.
    pub reader: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Finished,
    /// The program called `System.exit`.
    Exited(i32),
    Failed(Diagnostic),
    /// A preview used up its budget in this statement.
    OutOfBudget(Option<Span>),
}

/// What a run hands over while it goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    Event(Event),
    Commit(Commit),
    /// Sent at intervals of work, so that a host can flush events and show that the run is alive.
    Progress {
        steps: u64,
    },
}
