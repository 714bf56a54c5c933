//! Files as RDDs, by Hadoop's rules: which files a path names, how they are split, and how records are read and saved.

mod binary;
mod glob;
mod save;
pub mod sequence_file;
mod splits;
mod text;
mod whole_files;

pub use save::{Parts, part_name};
pub use splits::{Split, Splitting};
pub use text::{DELIMITER, read_lines};
