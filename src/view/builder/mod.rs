//! The steps that a click can add to a program, or take from it.
