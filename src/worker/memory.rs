//! The worker's allocator, which tells the page when a program has used all the memory that it may.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::scope::Scope;
use super::{FromWorker, MAX_MEMORY_BYTES, Port};

/// The bytes that may still be taken.
static ROOM: AtomicUsize = AtomicUsize::new(MAX_MEMORY_BYTES as usize);
/// For saying that there is no room.
const RESERVE: usize = 1 << 20;

pub struct Allocator;

#[inline]
fn take(bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let room = ROOM.load(Relaxed).checked_sub(bytes);
    let block = room.map_or(std::ptr::null_mut(), |room| {
        ROOM.store(room, Relaxed);
        allocate()
    });
    if block.is_null() {
        give_up();
    }
    block
}

fn give_back(bytes: usize) {
    ROOM.store(ROOM.load(Relaxed) + bytes, Relaxed);
}

#[cold]
fn give_up() {
    give_back(RESERVE);
    Scope.post(&FromWorker::OutOfMemory);
}

// SAFETY: every block is the system allocator's, with the caller's layout. A refusal is a null pointer.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        take(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        give_back(layout.size());
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        give_back(layout.size());
        take(size, || unsafe { System.realloc(block, layout, size) })
    }
}
