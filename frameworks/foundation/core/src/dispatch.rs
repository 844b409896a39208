//! The calls into `libdispatch` that Foundation makes.

use std::ffi::c_void;
use std::os::fd::RawFd;

use objc::{Block, CStrPtr, Object, Retained};

pub const FOREVER: u64 = u64::MAX;

/// The global queue for an `NSQualityOfService`. An overcommitting one never waits for a thread.
pub fn global_queue(quality: isize, overcommits: bool) -> &'static Object {
    let flags = if overcommits { 2 } else { 0 };
    let queue = dispatch_get_global_queue(quality, flags).or(dispatch_get_global_queue(0, flags));
    queue.expect("there is a default queue")
}

#[allow(improper_ctypes, reason = "a block's Rust signature is only a marker")]
unsafe extern "C-unwind" {
    /// The main queue.
    pub safe fn dispatch_get_main_queue() -> &'static Object;
    /// The global queue of a priority or QoS class, if it is one.
    safe fn dispatch_get_global_queue(priority: isize, flags: usize) -> Option<&'static Object>;
    /// Runs the block later, on the queue.
    pub safe fn dispatch_async(queue: &Object, block: &Block<fn()>);
    pub safe fn dispatch_source_create(
        kind: usize,
        handle: usize,
        mask: usize,
        queue: Option<&Object>,
    ) -> Retained<Object>;
    pub safe fn dispatch_source_set_event_handler(source: &Object, handler: &Block<fn()>);
    pub safe fn dispatch_source_cancel(source: &Object);
    pub safe fn dispatch_resume(source: &Object);
    pub safe fn dispatch_source_set_timer(source: &Object, start: u64, interval: u64, leeway: u64);
    pub safe fn dispatch_time(when: u64, nanoseconds: i64) -> u64;
    pub safe fn dispatch_queue_create(
        label: CStrPtr,
        attributes: Option<&Object>,
    ) -> Retained<Object>;
    /// A new group.
    pub safe fn dispatch_group_create() -> Retained<Object>;
    /// Runs the block later, on the queue, as a part of the group.
    pub safe fn dispatch_group_async(group: &Object, queue: &Object, block: &Block<fn()>);
    /// The same for a function, which must accept `context` on any thread.
    pub fn dispatch_group_async_f(
        group: &Object,
        queue: &Object,
        context: *const c_void,
        work: unsafe extern "C-unwind" fn(*const c_void),
    );
    /// Returns 0 once the group is empty.
    pub safe fn dispatch_group_wait(group: &Object, timeout: u64) -> isize;
    /// Whether the main queue has items that may run now. `wake` announces later ones.
    pub safe fn _dispatch_main_queue_is_ready(wake: extern "C" fn()) -> bool;
    /// Runs what the main queue holds.
    pub safe fn _dispatch_main_queue_drain();
    /// Zero while there is work, but for so many items; otherwise a number that grows with new work.
    pub safe fn _dispatch_idle_mark(resting_workers: usize) -> u64;
    /// Whether a timer source repeats, and is neither suspended nor cancelled.
    pub safe fn _dispatch_has_repeating_timers() -> bool;
    /// Whether this thread is one of the pool's.
    pub safe fn _dispatch_is_worker() -> bool;
}

/// What a [`Watcher`] waits for, numbered as `dispatch_source_type_t`.
#[derive(Clone, Copy)]
pub enum Readiness {
    Readable = 5,
    Writable,
}

/// A dispatch source on a descriptor. Dropping it cancels the source, and the descriptor may then be closed.
#[derive(objc::Owner)]
pub struct Watcher(Retained<Object>);

impl Watcher {
    /// Calls `handler` on one of the pool's threads for as long as the descriptor is ready.
    pub fn new(descriptor: RawFd, readiness: Readiness, handler: &Block<fn()>) -> Self {
        let source = dispatch_source_create(readiness as usize, descriptor as usize, 0, None);
        dispatch_source_set_event_handler(&source, handler);
        dispatch_resume(&source);
        Self(source)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        dispatch_source_cancel(&self.0);
    }
}
