//! Arrow keys for lists and tabs.
