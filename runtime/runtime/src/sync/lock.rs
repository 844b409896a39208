//! Locks that take no atomic instruction while one thread uses them, and one when several do.
//!
//! Locking is a [biased](super::bias) compare-and-swap of the holder's id; unlocking is a plain
//! store, then a look at the number of sleepers. With no fence between those two a wake-up could
//! in theory be missed, so sleepers also wake by themselves after a while.

use std::cell::{Cell, UnsafeCell};
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};

use abi::branch::{likely, unlikely};

use super::bias;
use super::primitives::{light_fence, wait_while};
use super::thread::Thread;

const NOBODY: u32 = 0;
const SPINS: usize = 200;

#[derive(Default)]
pub struct Lock {
    holder: AtomicU32,
    sleepers: AtomicU32,
}

impl Lock {
    pub const fn new() -> Lock {
        Lock { holder: AtomicU32::new(NOBODY), sleepers: AtomicU32::new(0) }
    }

    #[inline(always)]
    pub fn lock(&self) {
        if !self.lock_at_once() {
            self.lock_slowly();
        }
    }

    #[cold]
    fn lock_slowly(&self) {
        if self.is_mine() {
            fatal!("deadlock: a method called by the runtime under a lock needs the same lock");
        }
        self.lock_while(|| true);
    }

    /// Takes the lock if that needs no call. It may fail although the lock is free.
    #[inline(always)]
    fn lock_at_once(&self) -> bool {
        likely(
            Thread::known().is_some_and(|thread| bias::try_swap(&self.holder, NOBODY, thread.id)),
        )
    }

    fn try_lock(&self) -> bool {
        let me = Thread::current().id;
        bias::update(&self.holder, |holder| (holder == NOBODY).then_some(me)).is_ok()
    }

    /// Waits for the lock, but gives up once `wanted` is false.
    fn lock_while(&self, wanted: impl Fn() -> bool) -> bool {
        for attempt in 0.. {
            if self.try_lock() {
                break;
            }
            if !wanted() {
                return false;
            }
            let holder = self.holder.load(Relaxed);
            if attempt < SPINS || holder == NOBODY {
                std::hint::spin_loop();
            } else {
                self.sleepers.fetch_add(1, SeqCst);
                wait_while(&self.holder, holder);
                self.sleepers.fetch_sub(1, Relaxed);
            }
        }
        true
    }

    #[inline(always)]
    pub fn unlock(&self) {
        debug_assert!(self.is_mine(), "a lock is released by a thread that does not hold it");
        self.holder.store(NOBODY, Release);
        light_fence();
        if unlikely(self.sleepers.load(Relaxed) != 0) {
            futex::wake(&self.holder, 1);
        }
    }

    /// Unlocks in the child of a `fork`, where the holder and the sleepers may not exist.
    pub fn reset(&self) {
        self.holder.store(NOBODY, Relaxed);
        self.sleepers.store(0, Relaxed);
    }

    #[inline(always)]
    pub fn is_mine(&self) -> bool {
        Thread::known().is_some_and(|thread| thread.id == self.holder.load(Relaxed))
    }
}

/// The order in which the tables' locks nest. A thread may take a lock only if it holds none of a later rank.
pub mod rank {
    /// Weak references and associations, under which a class's own `retain` may run.
    pub const OUTER: u8 = 0;
    pub const RUNTIME: u8 = 1;
    pub const COUNTS: u8 = 2;
}

thread_local! {
    /// The rank of the last lock that this thread took. Only debug builds keep it.
    static RANK_HELD: Cell<u8> = const { Cell::new(rank::OUTER) };
}

#[derive(Default)]
pub struct Mutex<T, const RANK: u8> {
    pub raw: Lock,
    value: UnsafeCell<T>,
}

// SAFETY: the value is reached only through the one guard.
unsafe impl<T: Send, const RANK: u8> Sync for Mutex<T, RANK> {}

impl<T, const RANK: u8> Mutex<T, RANK> {
    pub const fn new(value: T) -> Self {
        Mutex { raw: Lock::new(), value: UnsafeCell::new(value) }
    }

    #[inline(always)]
    pub fn lock(&self) -> Guard<'_, T> {
        let outer_rank = if cfg!(debug_assertions) { RANK_HELD.replace(RANK) } else { rank::OUTER };
        debug_assert!(
            outer_rank <= RANK,
            "a lock of rank {RANK} is taken under one of rank {outer_rank}"
        );
        self.raw.lock();
        Guard { lock: &self.raw, value: &self.value, outer_rank }
    }
}

pub struct Guard<'a, T> {
    lock: &'a Lock,
    value: &'a UnsafeCell<T>,
    outer_rank: u8,
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the lock is held.
        unsafe { &*self.value.get() }
    }
}

impl<T> DerefMut for Guard<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the lock is held, by this guard alone.
        unsafe { &mut *self.value.get() }
    }
}

impl<T> Drop for Guard<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.lock.unlock();
        if cfg!(debug_assertions) {
            RANK_HELD.set(self.outer_rank);
        }
    }
}

/// A lock that its holder may take again.
#[derive(Default)]
pub struct RecursiveLock {
    raw: Lock,
    /// How many more times than once it is held. Only the holder touches this.
    extra: AtomicU32,
}

impl RecursiveLock {
    pub const fn new() -> RecursiveLock {
        RecursiveLock { raw: Lock::new(), extra: AtomicU32::new(0) }
    }

    /// Waits for the lock, but gives up once `wanted` is false.
    #[inline(always)]
    pub fn lock_while(&self, wanted: impl Fn() -> bool) -> bool {
        self.lock_at_once() || self.lock_slowly(&wanted)
    }

    /// Takes the lock if it is free and that needs no call.
    #[inline(always)]
    pub fn lock_at_once(&self) -> bool {
        self.raw.lock_at_once()
    }

    #[cold]
    fn lock_slowly(&self, wanted: &dyn Fn() -> bool) -> bool {
        if self.raw.is_mine() {
            self.extra.store(self.extra.load(Relaxed) + 1, Relaxed);
            return true;
        }
        self.raw.lock_while(wanted)
    }

    /// Takes the lock if nobody holds it, not even this thread, and nobody waits for it.
    #[inline(always)]
    pub fn lock_if_idle(&self) -> bool {
        self.raw.sleepers.load(Relaxed) == 0 && self.raw.try_lock()
    }

    #[inline(always)]
    pub fn is_mine(&self) -> bool {
        self.raw.is_mine()
    }

    #[inline(always)]
    pub fn unlock(&self) {
        debug_assert!(self.is_mine(), "a lock is released by a thread that does not hold it");
        let extra = self.extra.load(Relaxed);
        if likely(extra == 0) { self.raw.unlock() } else { self.extra.store(extra - 1, Relaxed) }
    }

    /// Holds the lock until the result is dropped.
    #[inline(always)]
    pub fn hold(&self) -> impl Drop + '_ {
        struct Held<'a>(&'a RecursiveLock);
        impl Drop for Held<'_> {
            #[inline(always)]
            fn drop(&mut self) {
                self.0.unlock();
            }
        }
        self.lock_while(|| true);
        Held(self)
    }

    /// For the child of a `fork`: frees the lock unless the surviving thread holds it.
    pub fn forget_other_threads(&self) {
        self.raw.sleepers.store(0, Relaxed);
        if !self.is_mine() {
            self.raw.reset();
            self.extra.store(0, Relaxed);
        }
    }
}
