//! The program's text: its tabs, the editor, and the message about what is wrong with it.

mod editor;
mod facade;
mod problem;
mod tabs;

pub use editor::{Ask, Editor};
pub use problem::Problem;
pub use tabs::SourceTabs;
