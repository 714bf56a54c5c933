//! The tabs under the editor.

mod checkpoints;
mod files;
mod log;
mod output;
mod tabs;

pub use tabs::Panels;
