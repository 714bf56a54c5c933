//! What outlives a visit: the programs, files and checkpoints in the browser's database, a workspace file, and a link.
//! `docs/storage.md` and `docs/sharing.md` give the formats.
//!
//! The types here are those formats. They copy what they need from a trace, so that events can change without
//! changing what is on a user's disk.

pub mod archive;
mod checkpoint;
#[cfg(feature = "page")]
mod database;
mod error;
mod lineage;
pub mod link;
mod merge;
mod records;
pub mod tree;

pub use checkpoint::{Checkpoint, Damage, FORMAT, Manifest, Part};
#[cfg(feature = "page")]
pub use database::Database;
pub use error::StoreError;
pub use lineage::{LineageParent, LineageRdd};
pub use link::Link;
pub use merge::Addition;
pub use records::{Change, Contents, Origin, Program, SourceFile, StoredFile, Touched, Work};
pub use tree::Tree;
