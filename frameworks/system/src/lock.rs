//! A mutex that a forked child can take, whichever of its parent's threads held it.
//!
//! Unlocking is a look for sleepers and then a plain store, after which the lock may be gone. A thread
//! that announces itself between those two goes unseen. So it tries a while longer before it sleeps,
//! and also wakes by itself.

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::time::{Duration, Instant};

use objc::owner::{Owner, Visitor};

use crate::fork;
use crate::futex;

const LONGEST_SLEEP: Duration = Duration::from_millis(5);

/// A mutex of three words. ThreadSanitizer does not see it.
pub struct Lock<T> {
    /// While it is locked, the generation of the process that locked it.
    word: AtomicU32,
    /// 1 if a thread may be asleep on this word.
    is_awaited: AtomicU32,
    /// The generation that `value` belongs to.
    generation: AtomicU32,
    value: UnsafeCell<T>,
}

// SAFETY: only the holder of the lock reaches the value.
unsafe impl<T: Send> Sync for Lock<T> {}

impl<T: Default> Default for Lock<T> {
    fn default() -> Self {
        Self { generation: fork::generation().into(), ..Self::new(T::default()) }
    }
}

impl<T: Owner> Owner for Lock<T> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        if self.is_current() && futex::try_lock(&self.word, fork::generation()) {
            Locked(self, PhantomData).deref().visit(visitor);
        } else {
            visitor.opaque_value(self);
        }
    }
}

impl<T> Lock<T> {
    /// For a static.
    pub const fn new(value: T) -> Self {
        Self {
            word: AtomicU32::new(0),
            is_awaited: AtomicU32::new(0),
            generation: AtomicU32::new(fork::FIRST),
            value: UnsafeCell::new(value),
        }
    }

    /// For a value that a child inherits as it is.
    #[inline]
    pub fn lock(&self) -> Locked<'_, T> {
        self.lock_or_reset(|_| ())
    }

    /// Calls `reset` if this is the first locking since a fork. It should [`abandon`] what the
    /// parent's threads may have been changing.
    #[inline]
    pub fn lock_or_reset(&self, reset: impl FnOnce(&mut T)) -> Locked<'_, T> {
        let generation = fork::generation();
        if !futex::try_lock(&self.word, generation) {
            self.wait(generation);
        }
        let mut locked = Locked(self, PhantomData);
        if self.generation.load(Relaxed) != generation {
            reset(&mut locked);
            self.generation.store(generation, Release);
        }
        locked
    }

    #[cold]
    fn wait(&self, generation: u32) {
        // That is, if it is free, or held by a thread that a fork left behind.
        let take = |held: u32| (held != generation).then_some(generation);
        let try_lock = || self.word.fetch_update(Acquire, Relaxed, take).is_ok();
        if try_lock() || futex::spin(try_lock) {
            return;
        }
        loop {
            // Having slept, a thread cannot know that it was the last to, so it leaves this set.
            self.is_awaited.store(1, SeqCst);
            if try_lock() || futex::spin(try_lock) {
                return;
            }
            futex::wait(&self.is_awaited, 1, Some(Instant::now() + LONGEST_SLEEP));
        }
    }

    #[cold]
    fn unlock_and_wake(&self) {
        self.is_awaited.store(0, SeqCst);
        self.word.store(0, Release);
        futex::wake(&self.is_awaited, 1);
    }

    /// The value, for one who has it alone.
    pub fn get_mut(&mut self) -> &mut T {
        self.value.get_mut()
    }

    /// Whether the value needs no reset.
    #[inline]
    pub fn is_current(&self) -> bool {
        self.generation.load(Acquire) == fork::generation()
    }
}

/// Empties a value without looking at it, since it may be half changed.
pub fn abandon<T: Default>(value: &mut T) {
    std::mem::forget(std::mem::take(value));
}

/// A [`Lock`] that this thread holds.
pub struct Locked<'a, T>(&'a Lock<T>, PhantomData<&'a mut T>);

impl<T> Deref for Locked<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: this holds the lock.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> DerefMut for Locked<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: this holds the lock.
        unsafe { &mut *self.0.value.get() }
    }
}

impl<T> Drop for Locked<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if self.0.is_awaited.load(Relaxed) == 0 {
            self.0.word.store(0, Release);
        } else {
            self.0.unlock_and_wake();
        }
    }
}
