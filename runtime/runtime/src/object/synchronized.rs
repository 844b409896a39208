//! `@synchronized`.
//!
//! A side table has a few chains of monitors, each a recursive lock labelled with an object.
//! Monitors are never freed, so a chain is searched without a lock. An idle one is relabelled for
//! another object, which takes both its own lock and the `assigning` lock. So a thread that holds a
//! monitor and sees its object on it has the right one, and no object is ever on two.

use std::ffi::c_int;
use std::iter;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicUsize};

use abi::branch::{likely, usually};

use super::side::Side;
use super::{Id, Object};
use crate::env::Switch;
use crate::list::follow;
use crate::sync::RecursiveLock;

const CHAINS: usize = 16;
const SUCCESS: c_int = 0;
const NOT_OWNING_THREAD: c_int = -1;

#[derive(Default)]
pub struct Monitors {
    chains: [AtomicPtr<Monitor>; CHAINS],
    assigning: RecursiveLock,
}

#[derive(Default)]
#[repr(align(64))]
struct Monitor {
    /// The object's address, inverted so that a leak checker does not take it for a reference.
    label: AtomicUsize,
    lock: RecursiveLock,
    next: AtomicPtr<Monitor>,
}

impl Monitor {
    #[inline(always)]
    fn is_for(&self, object: Object) -> bool {
        likely(self.label.load(Relaxed) == !object.address())
    }

    /// Fails if the monitor is given to another object meanwhile.
    #[inline(always)]
    fn enter(&self, object: Object) -> bool {
        if !self.lock.lock_while(|| self.is_for(object)) {
            return false;
        }
        let still_right = self.is_for(object);
        if !still_right {
            self.lock.unlock();
        }
        still_right
    }
}

#[inline(always)]
fn walk(chain: &AtomicPtr<Monitor>) -> impl Iterator<Item = &'static Monitor> {
    let mut link = chain;
    iter::from_fn(move || usually(follow(link)).inspect(|monitor| link = &monitor.next))
}

impl Monitors {
    #[inline(always)]
    fn chain(&self, object: Object) -> &AtomicPtr<Monitor> {
        let address = object.address();
        &self.chains[(address >> 4 ^ address >> 8) % CHAINS]
    }

    #[inline(always)]
    fn find(&self, object: Object) -> Option<&'static Monitor> {
        walk(self.chain(object)).find(|monitor| monitor.is_for(object))
    }

    /// Gives the object a monitor and enters it. Fails if it has one by now.
    #[inline(never)]
    fn assign(&self, object: Object) -> bool {
        let _held = self.assigning.hold();
        if self.find(object).is_some() {
            return false;
        }
        let chain = self.chain(object);
        let monitor =
            walk(chain).find(|monitor| monitor.lock.lock_if_idle()).unwrap_or_else(|| {
                let next = AtomicPtr::new(chain.load(Relaxed));
                let monitor = Box::leak(Box::new(Monitor { next, ..Monitor::default() }));
                monitor.lock.lock_while(|| true);
                chain.store(monitor, Release);
                monitor
            });
        debug_assert!(monitor.lock.is_mine() && self.assigning.is_mine());
        monitor.label.store(!object.address(), Relaxed);
        true
    }

    pub fn forget_other_threads(&self) {
        self.assigning.forget_other_threads();
        self.chains.iter().flat_map(walk).for_each(|monitor| monitor.lock.forget_other_threads());
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_sync_enter(object: Id) -> c_int {
    let Some(object) = object else { return SUCCESS };
    match Side::existing(object.address()).and_then(|side| side.monitors.find(object)) {
        Some(monitor) if monitor.lock.lock_at_once() => {
            if monitor.is_for(object) {
                SUCCESS
            } else {
                leave_and_enter_slowly(monitor, object)
            }
        }
        _ => enter_slowly(object),
    }
}

#[cold]
extern "C" fn leave_and_enter_slowly(wrong: &Monitor, object: Object) -> c_int {
    wrong.lock.unlock();
    enter_slowly(object)
}

#[inline(never)]
extern "C" fn enter_slowly(object: Object) -> c_int {
    let monitors = &Side::of(object.address()).monitors;
    while !monitors
        .find(object)
        .map_or_else(|| monitors.assign(object), |monitor| monitor.enter(object))
    {}
    SUCCESS
}

/// Returns whether the lock was free, or this thread's already, and is now held.
pub fn try_enter(object: Object) -> bool {
    let monitors = &Side::of(object.address()).monitors;
    // This keeps the label from changing.
    let _held = monitors.assigning.hold();
    monitors
        .find(object)
        .map_or_else(|| monitors.assign(object), |monitor| monitor.lock.lock_while(|| false))
}

#[unsafe(no_mangle)]
extern "C" fn objc_sync_exit(object: Id) -> c_int {
    #[cold]
    extern "C" fn not_held(object: Object) -> c_int {
        if Switch::SyncErrors.is_on() {
            inform!("objc_sync_exit({object:p}) returned error {NOT_OWNING_THREAD}");
        }
        NOT_OWNING_THREAD
    }
    let Some(object) = object else { return SUCCESS };
    match Side::existing(object.address()).and_then(|side| side.monitors.find(object)) {
        Some(monitor) if likely(monitor.lock.is_mine()) => {
            monitor.lock.unlock();
            SUCCESS
        }
        _ => not_held(object),
    }
}
