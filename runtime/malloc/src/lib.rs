//! The process's `malloc`, with Apple's size classes. It knows nothing of objects.
//!
//! Memory comes from the system in 32 MiB *segments*, which the *pool* lends out in runs of 64 KiB *units*.
//!
//! | Request | Block |
//! |---|---|
//! | To 128 KiB | One of many equal blocks in a *page*: a run that one thread's *heap* owns |
//! | To 8 MiB at first, *large* | A run of its own |
//! | Beyond, *huge* | A mapping of its own |
//!
//! No block has a header. A segment begins with one descriptor for each of its units, so a block's descriptor
//! follows from its address by arithmetic. A thread allocates from, and frees to, its own pages without an atomic
//! operation; `remote` tells how it frees another thread's block.
//!
//! Locks are taken in this order: the list of heaps, a heap's inbox, the pool, the list of huge blocks.

#![warn(missing_docs)]

mod bins;
mod block;
mod exports;
mod heap;
mod host;
mod huge;
mod lock;
mod misuse;
mod os;
mod page;
mod peaks;
mod pool;
mod remote;
mod segment;
mod table;
mod thin;
mod threads;
pub mod tls;
mod units;
mod walk;
mod zone;

pub use bins::good_size;
pub use walk::{check_invariants, for_each_block};
pub use zone::set_zone_steps;

use abi::branch::rarely;
use abi::size_class::QUANTUM;
use std::ptr::NonNull;
use std::sync::atomic;

/// The largest object whose block is the same in both allocators, and so is cleared in line.
const INLINE_OBJECT_LIMIT: usize = 128;

/// Finds out whose `malloc` is in charge and prepares for `fork`. Call it once, before the first object is made.
pub fn init() {
    host::detect();
    threads::register_fork_handlers();
}

/// A zeroed block for an object, or null when memory has run out. `size` is a non-zero multiple of 16.
#[inline(always)]
pub fn alloc_object(size: usize) -> *mut u8 {
    alloc_object_at_once(size).map_or_else(|| host::alloc_object(size), NonNull::as_ptr)
}

/// The part of [`alloc_object`] that makes no call, for a caller that wants no stack frame.
#[inline(always)]
pub fn alloc_object_at_once(size: usize) -> Option<NonNull<u8>> {
    debug_assert!(size != 0 && size.is_multiple_of(QUANTUM as usize));
    if size > INLINE_OBJECT_LIMIT {
        return None;
    }
    let block = NonNull::new(block::try_allocate(size)?.get() as *mut u8)?;
    // SAFETY: the block is ours alone and holds `size` bytes.
    unsafe { clear_small(block.as_ptr(), size) };
    Some(block)
}

/// The part of [`alloc_object`] that takes no lock, and tells no watcher because it fails under one.
#[inline(always)]
pub fn alloc_object_quickly(size: usize) -> Option<NonNull<u8>> {
    if size <= INLINE_OBJECT_LIMIT {
        return alloc_object_at_once(size);
    }
    let block = NonNull::new(block::try_allocate(size)?.get() as *mut u8)?;
    // SAFETY: the block is ours alone and holds `size` bytes.
    unsafe { block.write_bytes(0, size) };
    Some(block)
}

/// Tells any watcher that a new block, unless it is null, is for an object.
pub fn note_object(block: *mut u8) {
    if let Some(watcher) = block::WATCHER.get().filter(|_| !block.is_null()) {
        watcher(block as usize);
    }
}

/// Clears 16 to 128 bytes by overlapping stores, because a call to `memset` would cost more than the allocation.
#[inline(always)]
unsafe fn clear_small(block: *mut u8, size: usize) {
    // SAFETY: each store lies within the `size` bytes that the caller vouches for.
    unsafe {
        let last = size - 16;
        // 16 for the sizes from 48 to 64, whose middle the first and the last store leave.
        let inner = (last / 2) & 16;
        block.write_bytes(0, 16);
        block.add(inner).write_bytes(0, 16);
        block.add(last - inner).write_bytes(0, 16);
        block.add(last).write_bytes(0, 16);
        if size > 64 {
            rarely();
            block.add(16).write_bytes(0, 48);
            block.add(size - 64).write_bytes(0, 48);
        }
    }
}

/// Frees a block from [`alloc_object`] or from the process's `malloc`.
///
/// # Safety
/// `ptr` is null or the start of such a block, which nothing uses afterwards.
#[inline(always)]
pub unsafe fn free_object(ptr: *mut u8) {
    match block::own_page(ptr as usize) {
        // SAFETY: the caller gives up the block, and this thread owns its page.
        Some((heap, page)) => unsafe { heap.free(page, ptr as usize) },
        // SAFETY: the caller's promise.
        None => unsafe { host::free_object(ptr) },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_block_is_cleared_to_its_end_and_no_further() {
        for size in (16..=INLINE_OBJECT_LIMIT).step_by(16) {
            let mut bytes = [1_u8; 2 * INLINE_OBJECT_LIMIT];
            // SAFETY: the array is longer than `size`.
            unsafe { clear_small(bytes.as_mut_ptr(), size) };
            assert!(bytes.iter().enumerate().all(|(at, &byte)| byte == u8::from(at >= size)));
        }
    }
}
