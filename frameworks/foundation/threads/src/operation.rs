//! `NSOperation` and `NSBlockOperation`.
//!
//! A subclass may keep its own `isFinished` and `isReady`, and says that they have changed by
//! key-value notifications. So those notifications are what moves every operation on.

use std::collections::BTreeMap;
use std::mem;

use foundation_core::dispatch::{self, dispatch_async, global_queue};
use foundation_core::prelude::*;
use system::Monitor;

use super::messages::Observed;
use super::operation_queue::{NSOperationQueue, Ticket};
use super::thread::DEFAULT_QUALITY;

type Work = Block<fn()>;

#[derive(Default, Owner)]
pub struct Progress {
    is_cancelled: bool,
    is_executing: bool,
    is_finished: bool,
    /// Whether the end has been seen and acted on, whoever keeps `isFinished`.
    is_over: bool,
    /// Whether its dependents and its queue have then been told.
    is_concluded: bool,
    /// By address, each with its place in the order of `additions`.
    dependencies: BTreeMap<usize, (usize, Retained<NSOperation>)>,
    additions: usize,
    /// How many of them are not over.
    blockers: usize,
    dependents: Vec<Weak<NSOperation>>,
    queue: Option<(Retained<NSOperationQueue>, Ticket)>,
    priority: isize,
    quality: Option<isize>,
    completion: Option<Retained<Work>>,
    name: Option<Retained<NSString>>,
}

/// Makes a change between the `will` and `did` messages for `keys`.
pub fn between_notices<T>(object: &Object, keys: &[&NSString], change: impl FnOnce() -> T) -> T {
    keys.iter().for_each(|key| object.will_change(key));
    let result = change();
    keys.iter().rev().for_each(|key| object.has_changed(key));
    result
}

#[objc::class(NSObject, state = Monitor<Progress>)]
impl NSOperation {
    fn change(&self, keys: &[&NSString], change: impl FnOnce(&mut Progress)) {
        between_notices(self, keys, || change(&mut self.state().lock()));
    }

    /// Observers hear of it only if it leaves no blocker.
    fn unblock(&self) {
        let mut progress = self.state().lock();
        if progress.blockers > 1 {
            progress.blockers -= 1;
        } else {
            drop(progress);
            self.change(&[ns!("isReady")], |progress| progress.blockers -= 1);
        }
    }

    /// The keys that a subclass changes through setters, which notify only while they are observed.
    fn keys_with_setters(&self) -> impl Iterator<Item = &'static NSString> {
        let keys = [
            (sel!("setFinished:"), ns!("finished")),
            (sel!("setIsFinished:"), ns!("isFinished")),
            (sel!("setReady:"), ns!("ready")),
            (sel!("setIsReady:"), ns!("isReady")),
        ];
        keys.into_iter().filter(|key| self.responds_to(key.0)).map(|key| key.1)
    }

    pub fn join(&self, queue: &NSOperationQueue, ticket: Ticket) {
        for key in self.keys_with_setters() {
            // SAFETY: a context is only ever handed back.
            unsafe { self.add_observer(queue, key, 0, std::ptr::null_mut()) };
        }
        self.state().lock().queue = Some((queue.retain(), ticket));
    }

    /// Its own quality of service, if it has been given one.
    pub fn chosen_quality(&self) -> Option<isize> {
        self.state().lock().quality
    }

    pub fn can_join(&self) -> Result<(), &'static str> {
        match () {
            () if self.is_finished() => Err("operation is finished and cannot be enqueued"),
            () if self.state().lock().queue.is_some() => {
                Err("operation is already enqueued on a queue")
            }
            () if self.is_executing() => Err("operation is executing and cannot be enqueued"),
            () => Ok(()),
        }
    }

    /// Tells the queue if this is ready.
    pub fn offer(&self) {
        let queue = self.state().lock().queue.clone();
        if let Some((queue, ticket)) = queue.filter(|_| self.is_ready()) {
            queue.admit(ticket, self.priority());
        }
    }

    fn conclude(&self) {
        let mut progress = self.state().lock();
        if mem::replace(&mut progress.is_over, true) {
            return;
        }
        let (queue, completion) = (progress.queue.take(), progress.completion.take());
        let dependents = mem::take(&mut progress.dependents);
        drop(progress);

        for dependent in dependents.iter().filter_map(Weak::load) {
            dependent.unblock();
        }
        if let Some((queue, ticket)) = queue {
            self.keys_with_setters().for_each(|key| self.remove_observer(&queue, key));
            queue.retire(ticket);
        }
        let mut progress = self.state().lock();
        progress.is_concluded = true;
        progress.notify_all();
        drop(progress);
        // Its blocks may hold it.
        self.downcast::<NSBlockOperation>().inspect(|it| it.state().set(Vec::new()));
        if let Some(completion) = completion {
            // It may hold the operation weakly, and still expect it to be there.
            let this = self.retain();
            let job = block!(move || {
                let _alive = &this;
                completion.call(())
            });
            dispatch_async(global_queue(self.quality(), false), &job);
        }
    }

    /// Each state can be observed by its property's name, as well as by its getter's.
    #[sel("+keyPathsForValuesAffectingValueForKey:")]
    fn paths_affecting(class: Class, key: &NSString) -> Option<Retained<NSSet>> {
        // SAFETY: the superclass's method has this signature.
        let paths: Option<Retained<NSSet>> =
            unsafe { send_super!(class, "keyPathsForValuesAffectingValueForKey:", key) };
        let getter = match &*key.text() {
            "cancelled" => ns!("isCancelled"),
            "executing" => ns!("isExecuting"),
            "finished" => ns!("isFinished"),
            "ready" => ns!("isReady"),
            _ => return paths,
        };
        let mut paths = paths.map(|paths| paths.objects()).unwrap_or_default();
        paths.push(getter.as_object().retain());
        Some(NSSet::from_objects(paths))
    }

    #[sel("didChangeValueForKey:")]
    fn did_change(&self, key: Option<&NSString>) {
        // SAFETY: the superclass's method has this signature.
        let () = unsafe { send_super!(self, "didChangeValueForKey:", key) };
        match &*key.map(NSString::text).unwrap_or_default() {
            "isFinished" | "finished" if self.is_finished() => self.retain().conclude(),
            "isReady" | "ready" => self.offer(),
            _ => {}
        }
    }

    #[sel("start")]
    pub fn start(&self) {
        let class = self.class();
        match () {
            () if self.is_finished() => return,
            () if self.is_executing() => {
                raise!(
                    NSInvalidArgumentException,
                    "*** -[{class} start]: receiver is already executing"
                )
            }
            () if !self.is_ready() => {
                raise!(
                    NSInvalidArgumentException,
                    "*** -[{class} start]: receiver is not yet ready to execute"
                )
            }
            () => {}
        }
        if !self.is_cancelled() {
            self.change(&[ns!("isExecuting")], |progress| progress.is_executing = true);
            autoreleasepool(|| self.main());
        }
        self.change(&[ns!("isFinished"), ns!("isExecuting")], |progress| {
            (progress.is_executing, progress.is_finished) = (false, true);
        });
    }

    /// Subclasses put their work here.
    #[sel("main")]
    pub fn main(&self) {}

    #[sel("cancel")]
    pub fn cancel(&self) {
        if !self.is_finished() && !self.state().lock().is_cancelled {
            self.change(&[ns!("isReady"), ns!("isCancelled")], |progress| {
                progress.is_cancelled = true
            });
        }
    }

    #[sel("waitUntilFinished")]
    pub fn wait(&self) {
        self.state().lock().wait_until(None, |progress| progress.is_concluded);
    }

    #[sel("addDependency:")]
    fn add_dependency(&self, other: Option<&Self>) {
        let is_new = |it: &&Self| !self.state().lock().dependencies.contains_key(&it.address());
        let Some(other) = other.filter(is_new) else { return };
        // Counted first, because `other` may end on another thread at any moment.
        self.change(&[ns!("dependencies"), ns!("isReady")], |progress| {
            progress.additions += 1;
            progress.dependencies.insert(other.address(), (progress.additions, other.retain()));
            progress.blockers += 1;
        });
        let mut theirs = other.state().lock();
        if theirs.is_over {
            drop(theirs);
            self.unblock();
        } else {
            theirs.dependents.push(Weak::new(self));
        }
    }

    #[sel("removeDependency:")]
    fn remove_dependency(&self, other: Option<&Self>) {
        let Some(other) = other.map(Self::retain) else { return };
        let is_me = |weak: &mut Weak<Self>| weak.load().is_some_and(|it| it.is(self));
        let lifted = other.state().lock().dependents.extract_if(.., is_me).count();
        self.change(&[ns!("dependencies"), ns!("isReady")], |progress| {
            progress.dependencies.remove(&other.address());
            progress.blockers -= lifted;
        });
    }

    #[sel("dependencies")]
    fn dependencies(&self) -> Retained<NSArray> {
        let mut dependencies: Vec<_> = self.state().lock().dependencies.values().cloned().collect();
        dependencies.sort_by_key(|entry| entry.0);
        NSArray::from_iter(dependencies.into_iter().map(|entry| entry.1))
    }

    #[sel("isCancelled")]
    pub fn is_cancelled(&self) -> bool {
        self.state().lock().is_cancelled
    }

    #[sel("isExecuting")]
    pub fn is_executing(&self) -> bool {
        self.state().lock().is_executing
    }

    #[sel("isFinished")]
    pub fn is_finished(&self) -> bool {
        self.state().lock().is_finished
    }

    #[sel("isReady")]
    pub fn is_ready(&self) -> bool {
        let progress = self.state().lock();
        progress.is_cancelled || progress.blockers == 0
    }

    #[sel("isAsynchronous")]
    #[sel("isConcurrent")]
    fn is_asynchronous(&self) -> bool {
        false
    }

    #[sel("queuePriority")]
    pub fn priority(&self) -> isize {
        self.state().lock().priority
    }

    #[sel("setQueuePriority:")]
    fn set_priority(&self, priority: isize) {
        // Towards zero, to one of the five that have names.
        self.state().lock().priority = priority.clamp(-8, 8) / 4 * 4;
        self.offer();
    }

    #[sel("qualityOfService")]
    fn quality(&self) -> isize {
        self.state().lock().quality.unwrap_or(DEFAULT_QUALITY)
    }

    #[sel("setQualityOfService:")]
    fn set_quality(&self, quality: isize) {
        self.state().lock().quality = Some(quality);
    }

    #[sel("completionBlock")]
    fn completion(&self) -> Option<Retained<Work>> {
        self.state().lock().completion.clone()
    }

    #[sel("setCompletionBlock:")]
    fn set_completion(&self, block: Option<&Work>) {
        let _released_after_unlocking =
            mem::replace(&mut self.state().lock().completion, block.map(Work::copy));
    }

    #[sel("name")]
    fn name(&self) -> Option<Retained<NSString>> {
        self.state().lock().name.clone()
    }

    #[sel("setName:")]
    fn set_name(&self, name: Option<&NSString>) {
        self.state().lock().name = name.map(NSString::copy);
    }
}

#[objc::class(NSOperation, state = Monitor<Vec<Retained<Work>>>)]
impl NSBlockOperation {
    #[sel("+blockOperationWithBlock:")]
    pub fn with_block(class: Class, block: &Work) -> Retained<Self> {
        let operation = class.alloc_init::<Self>();
        operation.add_block(block);
        operation
    }

    #[sel("addExecutionBlock:")]
    fn add_block(&self, block: &Work) {
        if self.is_executing() || self.is_finished() {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSBlockOperation addExecutionBlock:]: blocks cannot be added after the operation has started executing or finished"
            );
        }
        self.state().lock().push(block.copy());
    }

    #[sel("executionBlocks")]
    fn blocks(&self) -> Retained<NSArray> {
        NSArray::from_iter(self.state().get())
    }

    #[sel("main")]
    fn run_blocks(&self) {
        match &self.state().get()[..] {
            [] => {}
            [only] => only.call(()),
            [first, others @ ..] => {
                let (group, queue) =
                    (dispatch::dispatch_group_create(), global_queue(self.quality(), true));
                others
                    .iter()
                    .for_each(|block| dispatch::dispatch_group_async(&group, queue, block));
                first.call(());
                dispatch::dispatch_group_wait(&group, dispatch::FOREVER);
            }
        }
    }
}
