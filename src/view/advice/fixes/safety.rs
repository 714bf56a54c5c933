//! What must hold of a run before an edit may change how often, or in which order, its records are computed.

use rustc_hash::FxHashSet;

use super::{Attempt, Editor, require};
use crate::view::advice::facts::{JOINING, Node};
use crate::view::advice::finding::Remedy;
use crate::view::words;

/// The classes of RDD that run no code but the functions that the trace describes.
const BUILT_IN: &str = "MapPartitions Python Pairwise Shuffled CoGrouped Subtracted Union PartitionerAwareUnion \
    Cartesian Coalesced ParallelCollection Empty PartitionwiseSampled PartitionPruning ZippedWithIndex \
    ZippedPartitions Hadoop ReliableCheckpoint";
const IMMUTABLE_TYPES: &str =
    "Int Long Double Float Short Byte Char Boolean String BigInt BigDecimal Option List Vector";
/// The transformations and actions whose results are the same, but for their own order, in any order of their input.
const ORDER_BLIND: &str = "map mapValues flatMap flatMapValues filter keys values keyBy reduceByKey foldByKey distinct \
    union ++ intersection subtract subtractByKey partitionBy sortBy sortByKey collect collectAsMap count countByKey \
    countByValue foreach reduce fold sum mean min max lookup isEmpty saveAsTextFile toLocalIterator";

impl Editor<'_, '_> {
    /// Computing these RDDs more or less often, or sooner, changes nothing.
    pub(super) fn require_repeatable(&self, nodes: &[&Node]) -> Attempt<()> {
        let mut waiting: Vec<&Node> = nodes.to_vec();
        let mut seen: FxHashSet<_> = nodes.iter().map(|node| node.info.id).collect();
        while let Some(node) = waiting.pop() {
            if node.functions.iter().any(|function| !function.repeatable) {
                return Err(Remedy::HasEffects(node.line()));
            }
            let class = node.info.kind.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix("RDD");
            // Hadoop's readers hand out one object again and again, unless it is turned into a string.
            let reuses_objects = node.info.kind.contains("Hadoop") && !node.is_from("textFile");
            require(BUILT_IN.split(' ').any(|known| Some(known) == class) && !reuses_objects)?;
            let is_kept = |parent: &Node| {
                let stays_cached = parent.persisted.is_some() && !parent.unpersisted && parent.bypassed.is_none();
                stays_cached && parent.tasks <= u64::from(parent.partitions.unwrap_or(0))
            };
            let parents = self.facts.all(node.narrow_parents());
            waiting.extend(parents.filter(|parent| !is_kept(parent) && seen.insert(parent.info.id)));
        }
        Ok(())
    }

    /// Scala's cache hands the same objects to each job, so no function may change them.
    pub(super) fn require_shareable(&self, node: &Node) -> Attempt<()> {
        let is_immutable = |name: &str| name.is_empty() || IMMUTABLE_TYPES.split(' ').any(|known| known == name);
        let is_plain = |written: &str| written.split(|c: char| !c.is_alphanumeric()).all(is_immutable);
        require(!self.facts.mutates || node.record_type.is_some_and(is_plain))
    }

    /// Nothing that is made from these RDDs depends on the order of records within a partition.
    pub(super) fn require_any_order(&self, nodes: &[&Node]) -> Attempt<()> {
        let is_blind = |method: &str| ORDER_BLIND.split(' ').chain(JOINING.split(' ')).any(|known| known == method);
        let (mut waiting, mut seen) = (nodes.to_vec(), FxHashSet::default());
        while let Some(node) = waiting.pop() {
            let calls = node.jobs.iter().filter_map(|job| self.facts.jobs.get(job)).map(|job| &job.info.call_site);
            if let Some(call) = calls.into_iter().find(|call| !is_blind(&call.method)) {
                return Err(Remedy::NeedsOrder(words::place(call).1));
            }
            for child in self.facts.children(node).filter(|child| seen.insert(child.info.id)) {
                let keeps_state = child.functions.iter().any(|function| !function.repeatable);
                if !is_blind(child.method()) || (keeps_state && !self.facts.is_part_of_action(child)) {
                    return Err(Remedy::NeedsOrder(child.line()));
                }
                waiting.push(child);
            }
        }
        Ok(())
    }
}
