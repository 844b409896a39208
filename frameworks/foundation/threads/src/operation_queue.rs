//! `NSOperationQueue`.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_void;
use std::sync::LazyLock;

use foundation_core::dispatch::{dispatch_async, dispatch_get_main_queue, global_queue};
use foundation_core::prelude::*;
use smallvec::SmallVec;
use system::{Monitor, thread};

use super::operation::{NSBlockOperation, NSOperation, between_notices};
use super::thread::DEFAULT_QUALITY;

/// `NSQualityOfServiceUserInteractive`.
const MAIN_QUALITY: isize = 0x21;

/// An operation's place in the order of arrival.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Owner)]
pub struct Ticket {
    /// Nothing starts until all of earlier rounds have finished. A barrier has one to itself.
    round: u64,
    number: u64,
}

#[derive(Owner)]
enum Stage {
    Waiting,
    Ready { priority: isize },
    Started,
}

#[derive(Default, Owner)]
pub struct Backlog {
    unfinished: BTreeMap<Ticket, (Retained<NSOperation>, Stage)>,
    /// By round and priority.
    ready: BTreeSet<(u64, Reverse<isize>, Ticket)>,
    issued: Ticket,
    running: usize,
    limit: Option<usize>,
    /// How many threads are adding several operations, none of which is to start before the rest are in.
    batches: usize,
    is_suspended: bool,
    is_main: bool,
    underlying: Option<Retained<Object>>,
    quality: Option<isize>,
    name: Option<Retained<NSString>>,
}

impl Backlog {
    fn start_next(&mut self) -> Option<(Retained<NSOperation>, Ticket)> {
        if self.is_suspended || self.limit.is_some_and(|limit| self.running >= limit) {
            return None;
        }
        if self.batches > 0 || self.ready.first()?.0 != self.unfinished.keys().next()?.round {
            return None;
        }
        let (.., ticket) = self.ready.pop_first()?;
        let (operation, stage) = self.unfinished.get_mut(&ticket)?;
        *stage = Stage::Started;
        self.running += 1;
        Some((operation.clone(), ticket))
    }

    /// Moves an operation back to waiting.
    fn withdraw(&mut self, ticket: Ticket) {
        let Some((_, stage)) = self.unfinished.get_mut(&ticket) else { return };
        match std::mem::replace(stage, Stage::Waiting) {
            Stage::Started => self.running -= 1,
            Stage::Ready { priority } => {
                _ = self.ready.remove(&(ticket.round, Reverse(priority), ticket))
            }
            Stage::Waiting => {}
        }
    }
}

thread_local!(static CURRENT: RefCell<Option<Retained<NSOperationQueue>>> = const { RefCell::new(None) });

/// The current queue of before, which comes back even if an operation throws.
struct Outer(Option<Retained<NSOperationQueue>>);

impl Drop for Outer {
    fn drop(&mut self) {
        CURRENT.set(self.0.take());
    }
}

/// Holds a queue's operations back while several are added.
struct Batch<'a>(&'a NSOperationQueue);

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        self.0.change(|backlog| backlog.batches -= 1);
    }
}

// SAFETY: whatever changes in it is behind a lock.
unsafe impl Sync for NSOperationQueue {}

#[objc::class(NSObject, state = Monitor<Backlog>)]
impl NSOperationQueue {
    /// Applies a change, and starts whatever may then start.
    fn change<T>(&self, change: impl FnOnce(&mut Backlog) -> T) -> T {
        let mut backlog = self.state().lock();
        let result = change(&mut backlog);
        while let Some((operation, ticket)) = backlog.start_next() {
            // A limit keeps the threads few, so they need not wait behind the global queue.
            let quality = operation.chosen_quality().or(backlog.quality).unwrap_or(DEFAULT_QUALITY);
            let pool = global_queue(quality, backlog.limit.is_some());
            let queue = self.retain();
            let job = block!(move || queue.run(&operation, ticket));
            dispatch_async(backlog.underlying.as_deref().unwrap_or(pool), &job);
        }
        if backlog.unfinished.is_empty() {
            backlog.notify_all();
        }
        result
    }

    /// An operation may have gained a dependency since it was ready.
    fn run(&self, operation: &NSOperation, ticket: Ticket) {
        if !operation.is_ready() {
            self.change(|backlog| backlog.withdraw(ticket));
            return operation.offer();
        }
        let _outer = Outer(CURRENT.replace(Some(self.retain())));
        operation.start();
    }

    /// Makes a change to the set of operations, and tells the observers of it.
    fn change_operations<T>(&self, change: impl FnOnce(&mut Backlog) -> T) -> T {
        let keys = [ns!("operations"), ns!("operationCount")];
        between_notices(self, &keys, || self.change(change))
    }

    /// Notes that an operation is ready, or has a new priority.
    pub fn admit(&self, ticket: Ticket, priority: isize) {
        self.change(|Backlog { unfinished, ready, .. }| {
            let (_, stage) = unfinished.get_mut(&ticket)?;
            match *stage {
                Stage::Started => return None,
                Stage::Ready { priority: old } => {
                    _ = ready.remove(&(ticket.round, Reverse(old), ticket))
                }
                Stage::Waiting => {}
            }
            *stage = Stage::Ready { priority };
            Some(ready.insert((ticket.round, Reverse(priority), ticket)))
        });
    }

    /// Forgets an operation that has finished, even one that never started.
    pub fn retire(&self, ticket: Ticket) {
        self.change_operations(|backlog| {
            backlog.withdraw(ticket);
            backlog.unfinished.remove(&ticket)
        });
    }

    /// Adds them as one change.
    fn enqueue(&self, operations: &[Retained<NSOperation>], is_barrier: bool) {
        let rounds = u64::from(is_barrier);
        let _batch = (operations.len() > 1).then(|| {
            self.state().lock().batches += 1;
            Batch(self)
        });
        let tickets: SmallVec<[Ticket; 1]> = self.change_operations(|backlog| {
            let enter = |operation: &Retained<NSOperation>| {
                let ticket = Ticket {
                    round: backlog.issued.round + rounds,
                    number: backlog.issued.number + 1,
                };
                backlog.issued = Ticket { round: ticket.round + rounds, ..ticket };
                backlog.unfinished.insert(ticket, (operation.clone(), Stage::Waiting));
                ticket
            };
            operations.iter().map(enter).collect()
        });
        for (operation, ticket) in operations.iter().zip(tickets) {
            operation.join(self, ticket);
            operation.offer();
        }
    }

    fn unfinished(&self) -> Vec<Retained<NSOperation>> {
        self.state().lock().unfinished.values().map(|entry| entry.0.clone()).collect()
    }

    /// The queue observes an operation only so that its setter notifies.
    #[sel("observeValueForKeyPath:ofObject:change:context:")]
    fn observe(
        &self,
        _: Option<&NSString>,
        _: Option<&Object>,
        _: Option<&Object>,
        _: *mut c_void,
    ) {
    }

    #[sel("+mainQueue")]
    fn main_queue() -> &'static Self {
        static MAIN: LazyLock<Retained<NSOperationQueue>> = LazyLock::new(|| {
            let name = Some(ns!("NSOperationQueue Main Queue").retain());
            NSOperationQueue::create(Monitor::new(Backlog {
                is_main: true,
                underlying: Some(dispatch_get_main_queue().retain()),
                limit: Some(1),
                quality: Some(MAIN_QUALITY),
                name,
                ..Backlog::default()
            }))
        });
        &MAIN
    }

    #[sel("+currentQueue")]
    fn current_queue() -> Option<Retained<Self>> {
        CURRENT
            .with_borrow(Option::clone)
            .or_else(|| thread::is_main().then(|| Self::main_queue().retain()))
    }

    #[sel("addOperation:")]
    pub fn add(&self, operation: Option<&NSOperation>) {
        let Some(operation) = operation else { return };
        if let Err(reason) = operation.can_join() {
            raise!(NSInvalidArgumentException, "*** -[NSOperationQueue addOperation:]: {reason}");
        }
        self.enqueue(&[operation.retain()], false);
    }

    #[sel("addOperations:waitUntilFinished:")]
    fn add_all(&self, operations: Option<&NSArray>, waits: bool) {
        let objects = operations.map(NSArray::objects).unwrap_or_default();
        let operations: Vec<Retained<NSOperation>> =
            objects.iter().map(|it| it.clone().cast()).collect();
        let mut seen = BTreeSet::new();
        let refused = operations
            .iter()
            .filter(|it| !seen.insert(it.address()) || it.can_join().is_err())
            .count();
        if refused > 0 {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSOperationQueue addOperations:waitUntilFinished:]: {refused} (of {}) operations are finished, executing, or already in a queue, and cannot be enqueued",
                operations.len()
            );
        }
        self.enqueue(&operations, false);
        operations.iter().filter(|_| waits).for_each(|operation| operation.wait());
    }

    #[sel("addOperationWithBlock:")]
    fn add_block(&self, block: &Block<fn()>) {
        self.add(Some(&NSBlockOperation::with_block(NSBlockOperation::class(), block)));
    }

    /// How a notification reaches an observer that has named a queue.
    #[sel("_runBlockAndWait:")]
    fn run_and_wait(&self, block: &Block<fn()>) {
        if Self::current_queue().is_some_and(|current| current.is(self)) {
            return block.call(());
        }
        let operation = NSBlockOperation::with_block(NSBlockOperation::class(), block);
        self.add(Some(&operation));
        operation.wait();
    }

    #[sel("addBarrierBlock:")]
    fn add_barrier(&self, block: &Block<fn()>) {
        self.enqueue(
            &[NSBlockOperation::with_block(NSBlockOperation::class(), block).upcast()],
            true,
        );
    }

    #[sel("cancelAllOperations")]
    fn cancel_all(&self) {
        self.unfinished().iter().for_each(|operation| operation.cancel());
    }

    #[sel("waitUntilAllOperationsAreFinished")]
    fn wait(&self) {
        self.state().lock().wait_until(None, |backlog| backlog.unfinished.is_empty());
    }

    #[sel("operations")]
    fn operations(&self) -> Retained<NSArray> {
        NSArray::from_iter(self.unfinished())
    }

    #[sel("operationCount")]
    fn count(&self) -> usize {
        self.state().lock().unfinished.len()
    }

    #[sel("maxConcurrentOperationCount")]
    fn limit(&self) -> isize {
        self.state().lock().limit.map_or(-1, usize::cast_signed)
    }

    #[sel("setMaxConcurrentOperationCount:")]
    fn set_limit(&self, limit: isize) {
        if limit < -1 {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSOperationQueue setMaxConcurrentOperationCount:]: count ({limit}) cannot be negative"
            );
        }
        self.change(|backlog| {
            backlog.limit = if backlog.is_main { Some(1) } else { limit.try_into().ok() }
        });
    }

    #[sel("isSuspended")]
    fn is_suspended(&self) -> bool {
        self.state().lock().is_suspended
    }

    #[sel("setSuspended:")]
    fn set_suspended(&self, is_suspended: bool) {
        self.change(|backlog| backlog.is_suspended = is_suspended && !backlog.is_main);
    }

    #[sel("underlyingQueue")]
    fn underlying(&self) -> Option<Retained<Object>> {
        self.state().lock().underlying.clone()
    }

    #[sel("setUnderlyingQueue:")]
    fn set_underlying(&self, queue: Option<&Object>) {
        if self.count() > 0 && !self.state().lock().is_main {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSOperationQueue setUnderlyingQueue:]: operation queue must be empty in order to change underlying dispatch queue"
            );
        }
        let queue = queue.map(Object::retain);
        self.change(|it| (!it.is_main).then(|| std::mem::replace(&mut it.underlying, queue)));
    }

    #[sel("qualityOfService")]
    fn quality(&self) -> isize {
        self.state().lock().quality.unwrap_or(DEFAULT_QUALITY)
    }

    #[sel("setQualityOfService:")]
    fn set_quality(&self, quality: isize) {
        let mut backlog = self.state().lock();
        if !backlog.is_main {
            backlog.quality = Some(quality);
        }
    }

    #[sel("name")]
    fn name(&self) -> Retained<NSString> {
        let name = self.state().lock().name.clone();
        name.unwrap_or_else(|| {
            NSString::from_str(&format!("NSOperationQueue {:#x}", self.address()))
        })
    }

    #[sel("setName:")]
    fn set_name(&self, name: Option<&NSString>) {
        self.state().lock().name = name.map(NSString::copy);
    }
}
