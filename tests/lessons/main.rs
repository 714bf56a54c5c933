//! Lessons: those that come with the page, the way through one, and faulty files.
#![cfg(feature = "cli")]

mod course;
mod files;
mod reader;
mod reading;
