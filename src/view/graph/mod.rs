//! The picture of a lineage, before it has positions: nodes, stage boxes, edges and jobs.
//!
//! Spark's UI draws an RDD again in every stage that uses it. Here each RDD is drawn once. A box holds what a
//! stage cut separates from the rest, and its title names every stage that ended in it. An RDD that a later stage
//! also reads without a shuffle is joined to that stage by a narrow edge between the boxes.

mod boxes;
mod lineage;
mod node;
mod sets;
#[cfg(test)]
mod tests;

pub use node::{Badge, Cell, CellState, JobTag, Node};
pub use sets::Sets;

use super::words;
use crate::trace::state::{Context, Rdd};
use crate::trace::{JobId, RddId, ShuffleId, StageId};

/// The most RDDs drawn at once. The newest are kept.
pub const MAX_NODES: usize = 500;

/// Which side of the checkpoints' rewrites to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
    #[default]
    Both,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Filter {
    pub side: Side,
    /// Only this job's RDDs, with the lineage that it saw. `side` is then ignored.
    pub job: Option<JobId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    /// Each comes after its parents, and so does each box.
    pub nodes: Vec<Node>,
    pub boxes: Vec<StageBox>,
    pub edges: Vec<Edge>,
    pub stores: Vec<Store>,
    /// RDDs left out because of [`MAX_NODES`].
    pub omitted: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StageBox {
    /// Its first RDD, which identifies it from one edit to the next.
    pub key: RddId,
    pub stages: Vec<StageId>,
    pub state: BoxState,
    pub title: String,
    /// A sentence for each of its stages.
    pub details: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoxState {
    /// No job has needed it.
    Planned,
    Running,
    Ran,
    Skipped,
    Failed,
    Cut,
}

/// Between two nodes, by their indexes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    Narrow,
    Shuffle(ShuffleId),
    /// A dependency that a checkpoint has replaced.
    Cut,
}

/// Where a checkpoint RDD's data lies.
#[derive(Clone, Debug, PartialEq)]
pub struct Store {
    pub node: usize,
    /// A local checkpoint has none: it lies in the executors' blocks.
    pub path: Option<String>,
    pub label: String,
}

pub fn graph(context: &Context, filter: Filter) -> Graph {
    let lineage = lineage::select(context, filter);
    let (box_of, boxes) = boxes::group(context, &lineage, filter);
    let nodes = node::describe(context, &lineage, &box_of, filter);
    let store = |(node, rdd): (usize, &&Rdd)| {
        let child = context.rdds.get(&rdd.stands_for?)?;
        let path = child.rewrite()?.path.clone();
        let (separator, unit) = if path.is_some() { ('-', "part") } else { ('_', "block") };
        let parts = words::count(child.info.partitions?.into(), unit);
        Some(Store { node, path, label: format!("rdd{separator}{} · {parts}", words::number(child)?) })
    };
    let stores = lineage.rdds.iter().enumerate().filter_map(store).collect();
    Graph { nodes, boxes, stores, omitted: lineage.omitted, edges: lineage.edges }
}
