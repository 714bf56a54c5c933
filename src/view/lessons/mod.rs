//! Lessons, as their files describe them.
