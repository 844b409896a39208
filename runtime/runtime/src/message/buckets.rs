//! The table behind a method cache, as on an Intel Mac: read without a lock, written under one.
//!
//! A probe starts at `selector & mask` and runs forwards to the selector or to an empty bucket.
//! The last bucket is a marker that sends it back to the first.
//!
//! Three rules make that safe beside a writer. A bucket gets its value before its selector, and
//! keeps that selector for as long as the table exists, so a reader never pairs one selector with
//! another's method. A table is never smaller than the one before it. And it is published before
//! its mask, while readers load the mask first, so no reader indexes past the table that it sees.

use abi::branch::likely;

use crate::sync::primitives::Ordering::{Acquire, Relaxed, Release};
use crate::sync::primitives::{AtomicPtr, AtomicU32, AtomicUsize};

const VACANT: usize = 0;
/// The selector of the last bucket, whose value is the address of the first.
const END: usize = 1;

/// `bucket_t`.
#[derive(Default)]
#[repr(C)]
pub struct Bucket {
    pub selector: AtomicUsize,
    pub value: AtomicUsize,
}

/// The two fields of a class that lead to its table.
pub struct Head<'a> {
    pub buckets: &'a AtomicPtr<Bucket>,
    pub mask: &'a AtomicU32,
}

impl<'a> Head<'a> {
    /// What the messengers do, in Rust. Without an entry, returns the bucket where one belongs.
    #[inline(always)]
    pub fn probe(&self, selector: usize) -> Result<&'a Bucket, &'a Bucket> {
        let mut index = selector & self.mask.load(Acquire) as usize;
        let buckets = self.buckets.load(Acquire);
        loop {
            // SAFETY: the table is at least as large as the mask says, and is all vacant or ends in a marker.
            let bucket = unsafe { &*buckets.add(index) };
            match bucket.selector.load(Acquire) {
                found if likely(found == selector) => return Ok(bucket),
                VACANT => return Err(bucket),
                END => index = 0,
                _ => index += 1,
            }
        }
    }

    /// Makes a vacant table the current one, after marking its end.
    pub fn publish(&self, table: &'a [Bucket]) {
        debug_assert!(
            table.len().is_power_of_two() && table.len() > self.mask.load(Relaxed) as usize
        );
        table[table.len() - 1].fill(END, table.as_ptr().expose_provenance());
        self.buckets.store(table.as_ptr().cast_mut(), Release);
        self.mask.store(table.len() as u32 - 1, Release);
    }
}

impl Bucket {
    pub fn fill(&self, selector: usize, value: usize) {
        debug_assert_eq!(self.selector.load(Relaxed), VACANT);
        self.value.store(value, Relaxed);
        self.selector.store(selector, Release);
    }

    pub fn is_entry(&self) -> bool {
        self.selector.load(Relaxed) > END
    }
}
