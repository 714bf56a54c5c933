//! The tabs under the editor.

mod checkpoints;
mod files;
pub mod log;
pub mod output;
mod tabs;

pub use tabs::Panels;
