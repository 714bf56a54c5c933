//! The cache. Each computed partition of a persisted RDD is a block, `rdd_ID_PARTITION`, in memory or on disk.
//!
//! A block of objects in memory hands the same objects to every reader on its executor. Any other block hands out copies.

mod block_manager;
mod master;

use std::rc::Rc;

use block_manager::{Block, BlockManager};
pub use master::BlockManagerMaster;

use super::rdd::Rdd;
use super::{Context, Failure, Language, Res, Source, source};
use crate::trace::{BlockPlace, Event, RddId, StorageLevel};

impl<L: Language> Context<L> {
    pub fn persist(&self, rdd: RddId, level: StorageLevel) -> Res<L, ()> {
        let rdd = self.rdd(rdd);
        if rdd.is_marked_for_local_checkpoint() {
            self.set_storage_level(&rdd, StorageLevel { disk: true, ..level });
        } else if rdd.storage_level().is_persisted() && rdd.storage_level() != level {
            let message = "Cannot change storage level of an RDD after it was already assigned a level";
            let failure = Failure::exception("org.apache.spark.SparkUnsupportedOperationException", message);
            return self.fail(failure.hint("call unpersist() first"));
        } else {
            self.set_storage_level(&rdd, level);
        }
        Ok(())
    }

    pub fn unpersist(&self, rdd: RddId) {
        self.blocks.remove_rdd(rdd);
        self.set_storage_level(&self.rdd(rdd), StorageLevel::NONE);
    }

    pub(super) fn set_storage_level(&self, rdd: &Rdd<L>, level: StorageLevel) {
        if rdd.storage_level.replace(level) != level {
            self.world.emit(Event::StorageLevelSet { rdd: rdd.id, level });
        }
    }

    pub fn persistent_rdds(&self) -> Vec<RddId> {
        self.rdds.borrow().iter().filter(|rdd| rdd.storage_level().is_persisted()).map(|rdd| rdd.id).collect()
    }

    pub fn storage_usage(&self, rdd: RddId) -> Option<block_manager::Usage> {
        self.blocks.usage(rdd)
    }

    /// The first half of `getOrCompute`: a hit, here or on another executor, or nothing.
    pub(super) fn get_block(self: &Rc<Self>, rdd: &Rdd<L>, partition: u32) -> Option<(BlockPlace, Source<L>)> {
        let managers = self.blocks.starting_at(self.world.executor());
        let (own, others) = managers.split_first()?;
        if let Some((place, block)) = own.get(&self.world, rdd.id, partition) {
            return Some((place, self.read_block(&block, place == BlockPlace::Memory)));
        }
        let (place, block) = others.iter().find_map(|remote| remote.serve(rdd.id, partition))?;
        Some((place, self.read_block(&block, false)))
    }

    /// The second half: stores what a miss has computed, if it fits, and reads it back.
    pub(super) fn put_block(
        self: &Rc<Self>,
        rdd: &Rdd<L>,
        partition: u32,
        records: Vec<L::Record>,
    ) -> Res<L, Source<L>> {
        let level = rdd.storage_level();
        let as_objects = level.memory && level.deserialized;
        let records = if as_objects {
            records
        } else {
            records.into_iter().map(|record| self.transfer(record)).collect::<Res<L, _>>()?
        };
        let memory_bytes = if level.memory { self.language.size(&records, !as_objects) } else { 0 };
        let disk_bytes = if level.disk { self.language.size(&records, true) } else { 0 };
        let block = Rc::new(Block { records, level, memory_bytes, disk_bytes });
        let managers = self.blocks.starting_at(self.world.executor());
        let place = managers.first().and_then(|own| own.put(&self.world, rdd.id, partition, &block));
        if place.is_some() {
            self.replicate(rdd.id, partition, &block, &managers, level.replication.saturating_sub(1).into())?;
        }
        Ok(self.read_block(&block, place != Some(BlockPlace::Disk)))
    }

    /// Makes `copies` more copies of a block, as far as `peers` have room.
    fn replicate(
        &self,
        rdd: RddId,
        partition: u32,
        block: &Block<L>,
        peers: &[Rc<BlockManager<L>>],
        mut copies: usize,
    ) -> Res<L, ()> {
        for peer in peers {
            if copies > 0 && !peer.contains(rdd, partition) {
                let records =
                    block.records.iter().map(|record| self.transfer(record.clone())).collect::<Res<L, _>>()?;
                let copy = Rc::new(Block { records, ..*block });
                copies -= usize::from(peer.put(&self.world, rdd, partition, &copy).is_some());
            }
        }
        Ok(())
    }

    /// A block that has a copy elsewhere is replicated once more, to an executor that is already there.
    pub(super) fn remove_block_manager(&self, executor: u32) -> Res<L, ()> {
        let lost = self.blocks.remove_executor(executor).map(|manager| manager.ids()).unwrap_or_default();
        let peers = self.blocks.starting_at(executor);
        for (rdd, partition) in lost {
            if let Some((_, block)) = peers.iter().find_map(|peer| peer.serve(rdd, partition)) {
                self.replicate(rdd, partition, &block, &peers, 1)?;
            }
        }
        Ok(())
    }

    fn read_block(self: &Rc<Self>, block: &Rc<Block<L>>, is_in_own_memory: bool) -> Source<L> {
        let shares_objects = is_in_own_memory && block.level.deserialized;
        let (sc, block) = (self.clone(), block.clone());
        let mut records = (0..block.records.len()).map(move |index| block.records[index].clone());
        if shares_objects {
            return source::<L>(records);
        }
        Box::new(move || records.next().map(|record| sc.reread(record)).transpose())
    }
}

/// Spark's `StorageLevel.description`.
pub fn describe_level(level: StorageLevel) -> String {
    let disk = if level.disk { "Disk " } else { "" };
    let memory = match (level.memory, level.off_heap) {
        (true, true) => "Memory (off heap) ",
        (true, false) => "Memory ",
        (false, _) => "",
    };
    let form = if level.deserialized { "Deserialized" } else { "Serialized" };
    format!("{disk}{memory}{form} {}x Replicated", level.replication)
}

/// A size as Spark prints it, in the largest unit of which there are at least two.
pub fn format_bytes(bytes: u64) -> String {
    let units = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
    let (shift, unit) = units.into_iter().find(|(shift, _)| bytes >= 2 << shift).unwrap_or((0, "B"));
    let tenths = (bytes * 10 + (1 << shift) / 2) >> shift;
    format!("{}.{} {unit}", tenths / 10, tenths % 10)
}
