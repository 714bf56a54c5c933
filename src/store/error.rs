//! The ways in which the browser's storage fails.

#[derive(Clone, Debug, PartialEq)]
pub enum StoreError {
    Full,
    /// With the browser's reason.
    Unavailable(String),
    /// The database has a later schema than this page knows.
    Newer,
}

impl std::fmt::Display for StoreError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            StoreError::Full => {
                write!(f, "The browser's storage is full. Delete some checkpoints or files to make room.")
            }
            StoreError::Unavailable(reason) => write!(f, "The browser's storage (IndexedDB) is unavailable: {reason}"),
            StoreError::Newer => {
                write!(f, "Your stored work is from a newer version of rddscope. Reload the page to get it.")
            }
        }
    }
}
