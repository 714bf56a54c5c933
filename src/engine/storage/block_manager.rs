//! Where one executor keeps its blocks, within a memory limit.
//!
//! To make room, the least recently used blocks leave memory, for the disk if their level has one. A block never
//! pushes out another of its own RDD, or a scan would keep evicting what it needs next time.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::engine::{Language, World};
use crate::trace::{BlockPlace, Event, RddId, StorageLevel};

pub struct Block<L: Language> {
    pub records: Vec<L::Record>,
    pub level: StorageLevel,
    pub memory_bytes: u64,
    pub disk_bytes: u64,
}

struct Stored<L: Language> {
    block: Rc<Block<L>>,
    in_memory: bool,
    on_disk: bool,
    last_use: u64,
}

/// What one RDD has in the cache.
#[derive(Default)]
pub struct Usage {
    pub blocks: u32,
    pub memory: u64,
    pub disk: u64,
}

pub struct BlockManager<L: Language> {
    pub executor: u32,
    blocks: RefCell<BTreeMap<(RddId, u32), Stored<L>>>,
    capacity: u64,
    used: Cell<u64>,
    uses: Cell<u64>,
}

impl<L: Language> BlockManager<L> {
    pub fn new(executor: u32, capacity: u64) -> Self {
        BlockManager { executor, blocks: RefCell::default(), capacity, used: Cell::new(0), uses: Cell::new(0) }
    }

    pub fn contains(&self, rdd: RddId, partition: u32) -> bool {
        self.blocks.borrow().contains_key(&(rdd, partition))
    }

    /// A block and its place, as it is served to another executor.
    pub(super) fn serve(&self, rdd: RddId, partition: u32) -> Option<(BlockPlace, Rc<Block<L>>)> {
        let mut blocks = self.blocks.borrow_mut();
        let stored = blocks.get_mut(&(rdd, partition))?;
        stored.last_use = self.uses.replace(self.uses.get() + 1);
        Some((if stored.in_memory { BlockPlace::Memory } else { BlockPlace::Disk }, stored.block.clone()))
    }

    /// A block and where it was found. One from the disk goes back to memory if its level wants that and it fits.
    pub(super) fn get(&self, world: &World, rdd: RddId, partition: u32) -> Option<(BlockPlace, Rc<Block<L>>)> {
        let (place, block) = self.serve(rdd, partition)?;
        if place == BlockPlace::Disk && self.reserve(world, rdd, &block) {
            self.blocks.borrow_mut().get_mut(&(rdd, partition))?.in_memory = true;
            self.report(world, rdd, partition, &block, BlockPlace::Memory);
        }
        Some((place, block))
    }

    /// Where the block went, if anywhere.
    pub(super) fn put(&self, world: &World, rdd: RddId, partition: u32, block: &Rc<Block<L>>) -> Option<BlockPlace> {
        let in_memory = self.reserve(world, rdd, block);
        if !in_memory && !block.level.disk {
            return None;
        }
        let last_use = self.uses.replace(self.uses.get() + 1);
        let stored = Stored { block: block.clone(), in_memory, on_disk: !in_memory, last_use };
        self.blocks.borrow_mut().insert((rdd, partition), stored);
        let place = if in_memory { BlockPlace::Memory } else { BlockPlace::Disk };
        self.report(world, rdd, partition, block, place);
        Some(place)
    }

    fn report(&self, world: &World, rdd: RddId, partition: u32, block: &Block<L>, place: BlockPlace) {
        let bytes = if place == BlockPlace::Memory { block.memory_bytes } else { block.disk_bytes };
        world.emit(Event::BlockStored { rdd, partition, executor: self.executor, place, bytes });
    }

    /// Takes memory for a block of `owner`. Nothing is evicted unless that makes enough room.
    fn reserve(&self, world: &World, owner: RddId, block: &Block<L>) -> bool {
        if !block.level.memory {
            return false;
        }
        let mut used = self.used.get() + block.memory_bytes;
        if used > self.capacity {
            let mut blocks = self.blocks.borrow_mut();
            let mut victims: Vec<_> =
                blocks.iter_mut().filter(|(id, stored)| stored.in_memory && id.0 != owner).collect();
            if used - victims.iter().map(|(_, stored)| stored.block.memory_bytes).sum::<u64>() > self.capacity {
                return false;
            }
            victims.sort_by_key(|(_, stored)| stored.last_use);
            for (&(rdd, partition), stored) in victims {
                if used > self.capacity {
                    used -= stored.block.memory_bytes;
                    let spilled = stored.block.level.disk;
                    world.emit(Event::BlockEvicted { rdd, partition, executor: self.executor, spilled });
                    if spilled && !stored.on_disk {
                        self.report(world, rdd, partition, &stored.block, BlockPlace::Disk);
                    }
                    (stored.in_memory, stored.on_disk) = (false, spilled);
                }
            }
            blocks.retain(|_, stored| stored.in_memory || stored.on_disk);
        }
        self.used.set(used);
        true
    }

    pub fn memory_used(&self) -> u64 {
        self.used.get()
    }

    pub(super) fn ids(&self) -> Vec<(RddId, u32)> {
        self.blocks.borrow().keys().copied().collect()
    }

    /// Each partition of the RDD that is here, with its bytes in memory and on disk.
    pub fn sizes(&self, rdd: RddId) -> Vec<(u32, Option<u64>, Option<u64>)> {
        let sizes = |(&(_, partition), own): (&(RddId, u32), &Stored<L>)| {
            (partition, own.in_memory.then_some(own.block.memory_bytes), own.on_disk.then_some(own.block.disk_bytes))
        };
        self.blocks.borrow().range((rdd, 0)..=(rdd, u32::MAX)).map(sizes).collect()
    }

    pub(super) fn remove(&self, rdd: RddId, partition: u32) -> bool {
        let Some(stored) = self.blocks.borrow_mut().remove(&(rdd, partition)) else { return false };
        self.used.update(|used| used - if stored.in_memory { stored.block.memory_bytes } else { 0 });
        true
    }

    pub fn clear(&self) {
        self.used.set(0);
        self.blocks.take();
    }
}
