//! The data structures behind the collections. They know nothing of classes or printing.

mod chains;
mod range;
mod rope;
mod sort;
mod table;
mod trie;

pub use chains::{Chains, Put};
pub use range::{Element, Range};
pub use rope::Rope;
pub use sort::{order, sort, sort_by};
pub use table::{Entry, Store, Table};
pub use trie::Trie;
