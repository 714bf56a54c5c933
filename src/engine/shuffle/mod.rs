//! A shuffle moves pairs to the partition that their key belongs in.
//!
//! Each map task sorts its pairs into one bucket for each reduce partition (`write`), combining those with equal keys
//! first if the operator allows it. The buckets are kept, so a later job skips the map stage. A reduce task reads its
//! bucket of each map task in order (`pairs`), then combines or sorts. Results that a program does not sort come out
//! in the order of Spark's hash table, so `append_only_map` lays its keys out in the same way.

mod aggregator;
mod append_only_map;
mod pairs;
mod partitioner;
mod range_partitioner;
mod write;

use std::cell::RefCell;
use std::rc::Rc;

pub use aggregator::{Aggregator, Combiner};
pub use append_only_map::AppendOnlyMap;
pub use pairs::Pairs;
pub use partitioner::Partitioner;
pub use range_partitioner::RangePartitioner;

use super::Language;
use crate::trace::{RddId, ShuffleId};

/// With this many map or reduce partitions, Spark no longer works out where a reduce task would best run.
const LOCALITY_THRESHOLD: usize = 1000;

type Pair<L> = (<L as Language>::Record, <L as Language>::Record);

/// Spark's `ShuffleDependency`.
pub struct Shuffle<L: Language> {
    pub id: ShuffleId,
    pub parent: RddId,
    pub partitioner: Partitioner<L>,
    pub aggregator: Option<Aggregator<L>>,
    pub key_ordering: Option<L::Record>,
}

impl<L: Language> Shuffle<L> {
    pub fn map_side_combiner(&self) -> Option<&aggregator::OpenCombiner<L>> {
        match &self.aggregator {
            Some(Aggregator::Combine { open, map_side: true, .. }) => Some(open),
            _ => None,
        }
    }
}

/// What one map task wrote.
pub struct MapOutput<L: Language> {
    /// The buckets that got any pairs, by reduce partition.
    buckets: Vec<(u32, Vec<Pair<L>>)>,
    /// Whether a reader could change a record, and so needs its own copy.
    mutable: bool,
}

impl<L: Language> MapOutput<L> {
    fn bucket(&self, reducer: u32) -> &[Pair<L>] {
        self.buckets.binary_search_by_key(&reducer, |(index, _)| *index).map_or(&[], |found| &self.buckets[found].1)
    }

    pub fn sizes(&self) -> Vec<(u32, u64)> {
        self.buckets
            .iter()
            .map(|(reducer, pairs)| (*reducer, pairs.iter().map(|(_, value)| L::weight(value)).sum()))
            .collect()
    }
}

type Outputs<L> = Vec<Option<Rc<MapOutput<L>>>>;

/// Spark's `MapOutputTracker`, with the outputs themselves: by shuffle, then by map partition.
pub struct MapOutputs<L: Language> {
    shuffles: RefCell<Vec<Outputs<L>>>,
}

impl<L: Language> Default for MapOutputs<L> {
    fn default() -> Self {
        MapOutputs { shuffles: RefCell::default() }
    }
}

impl<L: Language> MapOutputs<L> {
    pub fn register(
        &self,
        parent: RddId,
        partitioner: Partitioner<L>,
        aggregator: Option<Aggregator<L>>,
        key_ordering: Option<L::Record>,
    ) -> Rc<Shuffle<L>> {
        let mut shuffles = self.shuffles.borrow_mut();
        shuffles.push(Vec::new());
        Rc::new(Shuffle { id: shuffles.len() as ShuffleId - 1, parent, partitioner, aggregator, key_ordering })
    }

    /// The map partitions that have no output yet.
    pub fn missing(&self, shuffle: ShuffleId, maps: u32) -> Vec<u32> {
        let outputs = &mut self.shuffles.borrow_mut()[shuffle as usize];
        outputs.resize(maps as usize, None);
        (0..maps).filter(|map| outputs[*map as usize].is_none()).collect()
    }

    pub fn commit(&self, shuffle: ShuffleId, map: u32, output: MapOutput<L>) {
        if let Some(slot) = self.shuffles.borrow_mut()[shuffle as usize].get_mut(map as usize) {
            *slot = Some(Rc::new(output));
        }
    }

    fn outputs(&self, shuffle: ShuffleId) -> Vec<Rc<MapOutput<L>>> {
        self.shuffles.borrow()[shuffle as usize].iter().flatten().cloned().collect()
    }

    /// Whether a reduce task has input, and so prefers the host that holds it.
    pub fn has_located_input(&self, shuffle: &Shuffle<L>, reducer: u32) -> bool {
        let outputs = &self.shuffles.borrow()[shuffle.id as usize];
        outputs.len().max(shuffle.partitioner.partitions() as usize) < LOCALITY_THRESHOLD
            && outputs.iter().flatten().any(|output| !output.bucket(reducer).is_empty())
    }

    pub fn remove(&self, shuffle: ShuffleId) {
        self.shuffles.borrow_mut()[shuffle as usize].clear();
    }

    pub fn retain(&self, keep: impl Fn(ShuffleId) -> bool) {
        self.shuffles
            .borrow_mut()
            .iter_mut()
            .zip(0..)
            .filter(|(_, id)| !keep(*id))
            .for_each(|(outputs, _)| outputs.clear());
    }
}
