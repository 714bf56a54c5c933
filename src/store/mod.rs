//! What the page keeps between visits: programs, files and checkpoints. `docs/storage.md` gives the format.
//!
//! The types here are the stored format. They copy what they need from a trace and never hold its types, so that
//! events can change without changing what is on a user's disk.

mod checkpoint;
#[cfg(feature = "page")]
mod database;
mod error;
mod lineage;
mod records;

pub use checkpoint::{Checkpoint, FORMAT, Manifest, Part};
#[cfg(feature = "page")]
pub use database::Database;
pub use error::StoreError;
pub use lineage::{LineageParent, LineageRdd};
pub use records::{Change, Contents, Origin, Program, SourceFile, StoredFile};
