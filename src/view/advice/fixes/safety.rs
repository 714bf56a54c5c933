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

fn has_plain_records(node: &Node) -> bool {
    let is_immutable = |name: &str| name.is_empty() || IMMUTABLE_TYPES.split(' ').any(|known| known == name);
    node.record_type.is_some_and(|written| written.split(|c: char| !c.is_alphanumeric()).all(is_immutable))
}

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

    /// In PySpark, `cache` and `checkpoint` pickle a step's functions. Without them, that happens later, when
    /// their variables may have other values.
    pub(super) fn require_unbound(&self, nodes: &[&Node]) -> Attempt<()> {
        self.require_repeatable(nodes)?;
        let fused_after = |step: &&Node| self.facts.first_parent(step).filter(|_| step.info.fused);
        let steps = nodes.iter().filter(|node| node.info.kind == "PythonRDD");
        let mut steps = steps.flat_map(|node| std::iter::successors(self.facts.rdds.get(&node.info.id), fused_after));
        let bound = steps.find(|step| step.functions.iter().any(|function| !function.captures.is_empty()));
        bound.map_or(Ok(()), |step| Err(Remedy::HasEffects(step.line())))
    }

    /// Scala's cache hands the same objects to each job, so no function may change them.
    pub(super) fn require_shareable(&self, node: &Node) -> Attempt<()> {
        require(!self.facts.mutates || has_plain_records(node))
    }

    /// Its records are the same after they have been serialized and read back.
    pub(super) fn require_faithful_copies(&self, node: &Node) -> Attempt<()> {
        let may_differ = ["transient", "keySet", "__getstate__", "__reduce__"].iter().any(|part| self.mentions(part));
        require(!may_differ || has_plain_records(node))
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
