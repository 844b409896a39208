//! Counting semaphores, which take no lock unless a thread has to wait.

use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use objc::prelude::*;
use system::futex::Permits;
use system::sanitizer;

use crate::object::DispatchObject;
use crate::time;

/// What a wait returns when its time runs out: Mach's `KERN_OPERATION_TIMED_OUT`.
pub const TIMED_OUT: isize = 49;

#[derive(Default, Owner)]
pub struct Count {
    initial: isize,
    /// Below zero, minus the number of waiting threads that no signal has been meant for.
    value: AtomicIsize,
    permits: Permits,
}

impl Drop for Count {
    fn drop(&mut self) {
        if *self.value.get_mut() < self.initial {
            crate::misuse("Semaphore object deallocated while in use");
        }
    }
}

impl Count {
    #[inline(always)]
    fn take(&self, timeout: u64) -> isize {
        if timeout == time::NOW {
            let take = |value| (value > 0).then(|| value - 1);
            self.outcome(self.value.fetch_update(Acquire, Relaxed, take).is_ok())
        } else if self.value.fetch_sub(1, Acquire) > 0 {
            self.outcome(true)
        } else {
            self.wait(timeout)
        }
    }

    #[inline(always)]
    fn outcome(&self, has_taken: bool) -> isize {
        if !has_taken {
            return TIMED_OUT;
        }
        sanitizer::acquire(self);
        0
    }

    #[cold]
    #[inline(never)]
    fn wait(&self, timeout: u64) -> isize {
        let withdraw = |value| (value < 0).then(|| value + 1);
        // If it is too late to withdraw, a signal has counted this thread and a permit is on its way.
        let has_taken = self.permits.take(time::deadline(timeout))
            || self.value.fetch_update(Relaxed, Relaxed, withdraw).is_err()
                && self.permits.take(None);
        self.outcome(has_taken)
    }
}

#[objc::class(DispatchObject, name = "OS_dispatch_semaphore", state = Count)]
impl Semaphore {
    /// Gives `work` the count. Whatever else needs a call is kept apart, so that the usual case has
    /// no stack frame: an atomic instruction must wait for each store before it.
    #[inline(always)]
    fn with_count(&self, work: impl FnOnce(&Count) -> isize) -> isize {
        #[cold]
        #[inline(never)]
        fn apart(semaphore: &Semaphore, work: impl FnOnce(&Count) -> isize) -> isize {
            work(semaphore.state())
        }
        match Self::state_if_exactly(self) {
            Some(count) if !sanitizer::is_present() => work(count),
            _ => apart(self, work),
        }
    }

    /// The woken thread may let go of the semaphore before `give` has returned.
    #[cold]
    #[inline(never)]
    fn wake(&self) -> isize {
        self.retain().state().permits.give();
        1
    }
}

#[objc::export]
fn dispatch_semaphore_create(initial: isize) -> Option<Retained<Semaphore>> {
    let count = || Count { initial, value: initial.into(), permits: Permits::new() };
    (initial >= 0).then(|| Semaphore::create(count()))
}

#[objc::export]
fn dispatch_semaphore_signal(semaphore: &Semaphore) -> isize {
    semaphore.with_count(move |count| {
        sanitizer::release(count);
        if count.value.fetch_add(1, Release) < 0 { semaphore.wake() } else { 0 }
    })
}

#[objc::export]
fn dispatch_semaphore_wait(semaphore: &Semaphore, timeout: u64) -> isize {
    semaphore.with_count(move |count| count.take(timeout))
}
