//! `dispatch_apply`: a loop that the caller shares with the pool.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use objc::prelude::*;
use system::futex::Permits;
use system::sanitizer;
use system::thread::CORES;

use crate::current;
use crate::lane::Access;
use crate::pool::Claim;
use crate::queue::{Kind, Queue};
use crate::work::{Context, Work};

/// Enough for uneven iterations to balance, and few enough for claiming them to cost nothing.
const BATCHES_PER_CORE: usize = 64;
/// About a microsecond on x86_64.
const PAUSES_BEFORE_JOINING: usize = 64;

struct Loop {
    queue: Retained<Queue>,
    /// Valid only while some iteration is unfinished.
    body: *const (dyn Fn(usize) + Sync),
    count: usize,
    batch: usize,
    claimed: AtomicUsize,
    finished: AtomicUsize,
    /// Given by whoever finishes last.
    over: Permits,
}

// SAFETY: `body` points to a `Sync` closure, and the other fields are shareable.
unsafe impl Sync for Loop {}
// SAFETY: as above.
unsafe impl Send for Loop {}

impl Loop {
    /// A loop that its caller is about to finish would only be slowed by sharing its memory.
    fn join(&self) {
        if self.claimed.load(Ordering::Relaxed) < self.count {
            (0..PAUSES_BEFORE_JOINING).for_each(|_| std::hint::spin_loop());
            self.help();
        }
    }

    fn claim(&self) -> Option<Range<usize>> {
        let first = self.claimed.fetch_add(self.batch, Ordering::Relaxed);
        (first < self.count).then(|| first..self.count.min(first + self.batch))
    }

    fn help(&self) {
        let mut done = 0;
        current::enter(&self.queue, Access::Shared, || {
            while let Some(batch) = self.claim() {
                done += batch.len();
                // SAFETY: these iterations are unfinished, so `apply` has not returned.
                let body = unsafe { &*self.body };
                autoreleasepool(|| batch.for_each(body));
            }
        });
        sanitizer::release(&self.finished);
        if done > 0 && self.finished.fetch_add(done, Ordering::AcqRel) + done == self.count {
            self.over.give();
        }
    }
}

fn share(queue: &Queue, count: usize, body: &(dyn Fn(usize) + Sync)) {
    // SAFETY: this only forgets the lifetime, which `Loop::body` accounts for.
    let body: &'static (dyn Fn(usize) + Sync) = unsafe { std::mem::transmute(body) };
    let shared = Arc::new(Loop {
        queue: queue.retain(),
        body,
        count,
        batch: count.div_ceil(*CORES * BATCHES_PER_CORE),
        claimed: AtomicUsize::new(0),
        finished: AtomicUsize::new(0),
        over: Permits::new(),
    });
    for _ in 1..count.min(*CORES) {
        let shared = shared.clone();
        queue.root(Claim::Constrained).push(Work::own(move || shared.join()));
    }
    // Unwinding would free the body under the helpers.
    if objc::catch(|| shared.help()).is_err() {
        crate::misuse("Exception thrown out of dispatch_apply");
    }
    shared.over.take(None);
    sanitizer::acquire(&shared.finished);
}

fn apply(count: usize, queue: Option<&Queue>, body: &(dyn Fn(usize) + Sync)) {
    let queue = queue.unwrap_or(Queue::default_global());
    let is_serial = queue.chain().any(|link| matches!(link.kind(), Kind::Serial | Kind::Main));
    match count {
        0 => {}
        _ if is_serial => queue.sync(Access::Shared, || (0..count).for_each(body)),
        _ => queue.sync(Access::Shared, || share(queue, count, body)),
    }
}

#[objc::export]
fn dispatch_apply(count: usize, queue: Option<&Queue>, block: &Block<fn(usize)>) {
    let block = crate::work::submitted(block);
    apply(count, queue, &|index| block.call((index,)));
}

#[objc::export]
fn dispatch_apply_f(
    count: usize,
    queue: Option<&Queue>,
    context: Context,
    function: extern "C-unwind" fn(Context, usize),
) {
    apply(count, queue, &|index| function(context, index));
}
