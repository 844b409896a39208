//! `NSEnumerationConcurrent`.

use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;
use system::thread::CORES;

use super::enumerator::until_stopped;
use crate::dispatch::{
    FOREVER, dispatch_group_async_f, dispatch_group_create, dispatch_group_wait, global_queue,
};
use crate::prelude::*;

pub const CONCURRENT: usize = 1 << 0;

/// Every Apple device has this many cores, so a program's blocks may count on it to wait for
/// each other.
const LEAST_WIDTH: usize = 4;

thread_local! {
    /// An enumeration inside another stays on its thread, or the threads would multiply.
    static IS_SHARING: Cell<bool> = const { Cell::new(false) };
}

/// Visits the items until a visit sets the flag, on several threads if `options` asks for that.
pub fn visit_all<T>(items: impl Iterator<Item = T>, options: usize, visit: impl Fn(T, &mut bool)) {
    if options & CONCURRENT == 0 || IS_SHARING.get() {
        return until_stopped(items, visit);
    }
    let most = items.size_hint().1.unwrap_or(usize::MAX);
    let (items, is_stopped) = (Mutex::new(items.fuse()), AtomicBool::new(false));
    let next = || (!is_stopped.load(Relaxed)).then(|| items.lock().next())?;
    share(most, &|| {
        while let Some(item) = next() {
            let mut stop = false;
            autoreleasepool(|| visit(item, &mut stop));
            if stop {
                is_stopped.store(true, Relaxed);
            }
        }
    });
}

/// Runs `work` here and on the pool, on `most` threads at most, and waits for all of them.
fn share(most: usize, work: &dyn Fn()) {
    /// Waits even for an exception, since the helpers borrow from this stack.
    struct Helpers(Retained<Object>);
    impl Drop for Helpers {
        fn drop(&mut self) {
            IS_SHARING.set(false);
            dispatch_group_wait(&self.0, FOREVER);
        }
    }

    unsafe extern "C-unwind" fn help(work: *const c_void) {
        IS_SHARING.set(true);
        // SAFETY: `share` gives the address of its `work`.
        (unsafe { *work.cast::<&dyn Fn()>() })();
        IS_SHARING.set(false);
    }

    let (helpers, queue) = (Helpers(dispatch_group_create()), global_queue(0, true));
    for _ in 1..CORES.max(LEAST_WIDTH).min(most) {
        // SAFETY: `work` outlives `helpers`. It takes its items under a lock, and the program has
        // asked for its block to be called on other threads.
        unsafe { dispatch_group_async_f(&helpers.0, queue, (&raw const work).cast(), help) };
    }
    IS_SHARING.set(true);
    work();
}
