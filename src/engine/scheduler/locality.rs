//! Where a partition would best be computed.
//!
//! On one machine this still shows: tasks with cached input start first, and those with shuffle input last,
//! and `coalesce` groups partitions by it. A cluster's executors share one host, so only a cache tells them apart.

use std::collections::HashSet;
use std::rc::Rc;

use crate::engine::{Context, Language};
use crate::trace::RddId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locality {
    /// The executor that has cached it.
    Process,
    /// The host that has its input.
    Node,
}

impl<L: Language> Context<L> {
    /// Which partitions of a persisted RDD are cached, as the scheduler remembers it.
    pub(super) fn cache_locations(&self, rdd: RddId) -> Option<Rc<[bool]>> {
        if let Some(remembered) = self.scheduler.cache_locations.borrow().get(&rdd) {
            return Some(remembered.clone());
        }
        let partitions = self.rdd(rdd).storage_level().is_persisted().then(|| self.num_partitions(rdd).ok())??;
        let cached: Rc<[bool]> = (0..partitions).map(|partition| self.blocks.contains(rdd, partition)).collect();
        self.scheduler.cache_locations.borrow_mut().insert(rdd, cached.clone());
        Some(cached)
    }

    pub fn locality(&self, rdd: RddId, partition: u32) -> Option<Locality> {
        self.preference(rdd, partition).map(|(locality, _)| locality)
    }

    /// The first preference on the way up the narrow dependencies, with the executors that it names.
    pub(super) fn preference(&self, rdd: RddId, partition: u32) -> Option<(Locality, Vec<u32>)> {
        let (mut seen, mut waiting) = (HashSet::new(), vec![(rdd, partition)]);
        while let Some((id, partition)) = waiting.pop() {
            if !seen.insert((id, partition)) {
                continue;
            }
            if self.cache_locations(id).is_some_and(|cached| cached.get(partition as usize) == Some(&true)) {
                return Some((Locality::Process, self.blocks.locations(id, partition)));
            }
            let rdd = self.rdd(id);
            if let Some(own) = rdd.kind.preferred_location(self, partition).filter(|_| !rdd.is_checkpointed()) {
                return Some((own, Vec::new()));
            }
            for (index, dependency) in rdd.dependencies().iter().enumerate().rev() {
                let parents = rdd.parent_partitions(index, partition).into_iter().rev();
                waiting.extend(parents.map(|partition| (dependency.parent(), partition)));
            }
        }
        None
    }
}
