//! Where work waits behind a backlog in the [pool](crate::pool).
//!
//! While all the workers are busy and more work waits, a new item needs nothing done for it. So it goes
//! here, under a lock of its own, and those who submit leave the workers' lock alone. The worker who
//! starts the last item of the backlog takes all that has gathered.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use system::lock::{Lock, Locked, abandon};

use crate::work::Work;

/// Aligned, so that it shares no cache line with the pool.
#[repr(align(128))]
pub struct Overflow {
    /// It changes only under both the pool's lock and this one, and is set only while there is a backlog.
    is_open: AtomicBool,
    items: Lock<VecDeque<Work>>,
}

impl Overflow {
    pub const fn new() -> Self {
        Self { is_open: AtomicBool::new(false), items: Lock::new(VecDeque::new()) }
    }

    #[inline]
    fn lock(&self) -> Locked<'_, VecDeque<Work>> {
        self.items.lock_or_reset(|items| {
            abandon(items);
            self.is_open.store(false, Relaxed);
        })
    }

    #[inline]
    fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    /// Gives the work back unless there is a backlog.
    #[inline]
    pub fn offer(&self, work: Work) -> Option<Work> {
        match self.is_open().then(|| self.lock()).filter(|_| self.is_open()) {
            Some(mut items) => items.push_back(work),
            None => return Some(work),
        }
        None
    }

    /// For the holder of the pool's lock, who has found a backlog.
    pub fn open(&self) {
        let _items = self.lock();
        self.is_open.store(true, Relaxed);
    }

    /// For the holder of the pool's lock, who has just emptied `backlog`. Closes if nothing has gathered.
    #[inline]
    pub fn refill(&self, backlog: &mut VecDeque<Work>) {
        if self.is_open() {
            let mut items = self.lock();
            if items.is_empty() {
                *items = VecDeque::new();
                self.is_open.store(false, Relaxed);
            } else {
                std::mem::swap(backlog, &mut items);
            }
        }
    }
}
