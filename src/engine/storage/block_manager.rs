//! Where blocks are kept, within a memory limit.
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
    blocks: RefCell<BTreeMap<(RddId, u32), Stored<L>>>,
    capacity: u64,
    used: Cell<u64>,
    uses: Cell<u64>,
}

impl<L: Language> BlockManager<L> {
    pub fn new(capacity: u64) -> Self {
        BlockManager { blocks: RefCell::default(), capacity, used: Cell::new(0), uses: Cell::new(0) }
    }

    pub fn contains(&self, rdd: RddId, partition: u32) -> bool {
        self.blocks.borrow().contains_key(&(rdd, partition))
    }

    /// A block and where it was found. One from the disk goes back to memory if its level wants that and it fits.
    pub(super) fn get(&self, world: &World, rdd: RddId, partition: u32) -> Option<(BlockPlace, Rc<Block<L>>)> {
        let (block, in_memory) = {
            let mut blocks = self.blocks.borrow_mut();
            let stored = blocks.get_mut(&(rdd, partition))?;
            stored.last_use = self.uses.replace(self.uses.get() + 1);
            (stored.block.clone(), stored.in_memory)
        };
        if !in_memory && self.reserve(world, rdd, &block) {
            self.blocks.borrow_mut().get_mut(&(rdd, partition))?.in_memory = true;
            world.emit(Event::BlockStored {
                rdd,
                partition,
                executor: 0,
                place: BlockPlace::Memory,
                bytes: block.memory_bytes,
            });
        }
        Some((if in_memory { BlockPlace::Memory } else { BlockPlace::Disk }, block))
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
        let (place, bytes) =
            if in_memory { (BlockPlace::Memory, block.memory_bytes) } else { (BlockPlace::Disk, block.disk_bytes) };
        world.emit(Event::BlockStored { rdd, partition, executor: 0, place, bytes });
        Some(place)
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
                    (stored.in_memory, stored.on_disk) = (false, stored.block.level.disk);
                    world.emit(Event::BlockEvicted { rdd, partition, executor: 0, spilled: stored.on_disk });
                }
            }
            blocks.retain(|_, stored| stored.in_memory || stored.on_disk);
        }
        self.used.set(used);
        true
    }

    pub fn usage(&self, rdd: RddId) -> Option<Usage> {
        let mut usage = Usage::default();
        for (_, stored) in self.blocks.borrow().range((rdd, 0)..=(rdd, u32::MAX)) {
            usage.blocks += 1;
            usage.memory += if stored.in_memory { stored.block.memory_bytes } else { 0 };
            usage.disk += if stored.on_disk { stored.block.disk_bytes } else { 0 };
        }
        (usage.blocks > 0).then_some(usage)
    }

    pub(super) fn remove_rdd(&self, rdd: RddId) {
        self.used.set(self.used.get() - self.usage(rdd).map_or(0, |usage| usage.memory));
        self.blocks.borrow_mut().retain(|id, _| id.0 != rdd);
    }

    pub fn clear(&self) {
        self.used.set(0);
        self.blocks.take();
    }
}
