//! Each partition, and what it depends on.
