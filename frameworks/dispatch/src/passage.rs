//! How an item passes through a queue, and on to its target.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use objc::prelude::*;
use system::futex::{self, Permits};
use system::lock::Locked;
use system::sanitizer;

use crate::attributes::Quality;
use crate::lane::{Access, Admitted, Item, Line};
use crate::pool::Claim;
use crate::queue::{Kind, Queue};
use crate::work::Work;
use crate::{current, main_thread, misuse, pool};

impl Queue {
    #[inline]
    pub fn push(&self, work: Work) {
        self.push_as(Access::Shared, work);
    }

    #[inline]
    pub fn push_as(&self, access: Access, work: Work) {
        sanitizer::release(self);
        let access = match self.kind() {
            Kind::Global(claim) => {
                return pool::submit(claim, self.quality().unwrap_or(Quality::Default), work);
            }
            Kind::Serial | Kind::Main => Access::Exclusive,
            Kind::Concurrent => access,
        };
        if access == Access::Shared && self.lane().try_enter(access) {
            self.hand_on(self.target().as_deref(), work);
        } else if let Some(line) = self.lane().push(Item::Async(access, work)) {
            self.start_waiting(line);
        }
    }

    /// Runs an item that was pushed here.
    #[inline]
    pub fn perform(&self, work: Work) {
        sanitizer::acquire(self);
        work.run();
    }

    /// Gives a shared item that has been let in to whatever runs this queue's items.
    fn hand_on(&self, target: Option<&Self>, work: Work) {
        let queue = self.retain();
        let work = match work {
            Work::Block(block) => Work::Shared(block, queue),
            work => Work::own(move || queue.share(work)),
        };
        target.unwrap_or_else(|| self.root(Claim::Constrained)).push(work);
    }

    /// Runs a shared item that has been let in.
    pub fn share(&self, work: Work) {
        self.inside(Access::Shared, || self.perform(work));
    }

    /// Does `work` for one who has been let in, and leaves.
    #[inline(always)]
    fn inside(&self, access: Access, work: impl FnOnce()) {
        let turn = Turn(self, access);
        self.lane().note_start(access);
        current::enter(self, access, work);
        // The same as dropping it, which the compiler would not inline.
        ManuallyDrop::new(turn).leave();
    }

    /// Runs the exclusive items at the head of the line, all as one item of the target.
    pub fn drain(&self, batches: usize) {
        self.inside(Access::Exclusive, || self.lane().drain(batches, |work| self.perform(work)));
    }

    /// Starts all that may start. It unlocks before it wakes the last, who will soon want the lock.
    pub fn start_waiting(&self, mut line: Locked<'_, Line>) {
        while let Some(admitted) = self.lane().admit(&mut line) {
            match admitted {
                Admitted::Shared(work) => {
                    self.hand_on(line.target.as_deref(), work);
                }
                Admitted::Thread(Access::Shared, permits) => permits.give(),
                Admitted::Thread(Access::Exclusive, permits) => {
                    drop(line);
                    return permits.give();
                }
                Admitted::Run if self.kind() == Kind::Main => {
                    drop(line);
                    return main_thread::offer();
                }
                Admitted::Run => {
                    let (queue, target) = (self.retain(), line.target.clone());
                    drop(line);
                    let drain = Work::own(move || queue.drain(usize::MAX));
                    // A barrier overcommits too: the pool may be full of readers who wait for it.
                    return target.as_deref().unwrap_or(self.root(Claim::Overcommit)).push(drain);
                }
            }
        }
    }

    /// Runs `work` in its turn: on this thread, unless it must be on the main one.
    #[inline(always)]
    pub fn sync(&self, access: Access, work: impl Fn() + Sync) {
        let access = match self.kind() {
            Kind::Serial => Access::Exclusive,
            Kind::Concurrent => access,
            Kind::Global(_) => return current::enter(self, Access::Shared, work),
            Kind::Main => return self.push_and_wait(&work),
        };
        if !self.lane().try_enter(access) {
            self.wait_for_turn(access);
        }
        match self.target() {
            None => self.inside(access, work),
            Some(target) => self.sync_on_target(&target, access, &work),
        }
    }

    #[inline(never)]
    fn sync_on_target(&self, target: &Self, access: Access, work: &(dyn Fn() + Sync)) {
        let _turn = Turn(self, access);
        self.lane().note_start(access);
        target.sync(Access::Shared, || current::enter(self, access, work));
    }

    fn refuse_deadlock(&self) {
        if current::owns(self)
            || self.target().is_some_and(|it| it.chain().any(|it| current::owns(&it)))
        {
            misuse("dispatch_sync called on queue already owned by current thread");
        }
    }

    #[cold]
    fn wait_for_turn(&self, access: Access) {
        self.refuse_deadlock();
        // Once threads sleep in line, each turn costs a wake-up. So try first not to join it.
        let lane = self.lane();
        if futex::spin(|| (access == Access::Shared || lane.is_vacant()) && lane.try_enter(access))
        {
            return;
        }
        let permits = Arc::new(Permits::new());
        if let Some(line) = lane.push(Item::Sync(access, permits.clone())) {
            self.start_waiting(line);
        }
        permits.sleep_for_one(None);
    }

    fn push_and_wait(&self, work: &(dyn Fn() + Sync)) {
        /// Gives its permit even if the work throws.
        struct Done(Arc<Permits>);

        impl Drop for Done {
            fn drop(&mut self) {
                sanitizer::release(&*self.0);
                self.0.give();
            }
        }

        self.refuse_deadlock();
        // SAFETY: this call returns only after the item's last use of `work`.
        let work: &'static (dyn Fn() + Sync) = unsafe { std::mem::transmute(work) };
        let permits = Arc::new(Permits::new());
        let done = Done(permits.clone());
        self.push(Work::own(move || {
            let _done = done;
            work();
        }));
        permits.take(None);
        sanitizer::acquire(&*permits);
    }
}

/// A place inside a queue. Dropping it lets the queue go on, even if the item threw.
pub struct Turn<'a>(pub &'a Queue, pub Access);

impl Turn<'_> {
    #[inline(always)]
    fn leave(&self) {
        if let Some(line) = self.0.lane().leave(self.1) {
            self.0.start_waiting(line);
        }
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.leave();
    }
}
