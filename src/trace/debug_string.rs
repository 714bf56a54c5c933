//! What `toDebugString` printed, as events.
