//! The ways in which the browser's storage fails.

#[derive(Clone, Debug, PartialEq)]
pub enum StoreError {
    Full,
    /// With the browser's reason, if it gave one.
    Unavailable(String),
    /// The database has a later schema than this page knows.
    Newer,
    /// The database has been deleted since it was opened.
    Cleared,
    /// Another tab has stored something under a key that was to be new.
    Taken,
}
