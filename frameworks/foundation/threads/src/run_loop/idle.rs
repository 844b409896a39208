//! Whether the program has anything left to do, for a tool that ends an app once it has not.

use std::collections::BTreeMap;

use foundation_core::dispatch::{
    _dispatch_has_repeating_timers, _dispatch_idle_mark, _dispatch_is_worker,
};
use foundation_core::prelude::*;
use system::lock::{Lock, Locked, abandon};
use system::thread;

use super::{Inputs, Mode, RunLoop};
use crate::thread::NSThread;

#[derive(Clone, Copy, PartialEq)]
enum Host {
    Started,
    Worker,
    /// A thread of the program's own making, which nothing waits for.
    Foreign,
}

#[derive(Default)]
struct Threads {
    /// How many `NSThread`s have been started, and how many of those have ended.
    started: usize,
    ended: usize,
    /// The loops, but the main one, that have ever run, by address.
    loops: BTreeMap<usize, (Weak<RunLoop>, Host)>,
}

impl Threads {
    fn loops(&self) -> Vec<(Retained<RunLoop>, Host)> {
        self.loops.values().filter_map(|(run_loop, host)| Some((run_loop.load()?, *host))).collect()
    }
}

static THREADS: Lock<Threads> = Lock::new(Threads { started: 0, ended: 0, loops: BTreeMap::new() });

fn threads() -> Locked<'static, Threads> {
    THREADS.lock_or_reset(abandon)
}

/// Counts an `NSThread` from its `start` to its end.
pub struct Activity(());

impl Activity {
    pub fn begin() -> Self {
        threads().started += 1;
        Self(())
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        threads().ended += 1;
    }
}

/// Notes the loop of this thread.
pub fn remember(run_loop: &RunLoop) {
    let host = match () {
        () if thread::is_main() => return,
        () if NSThread::current().was_started() => Host::Started,
        () if _dispatch_is_worker() => Host::Worker,
        () => Host::Foreign,
    };
    threads().loops.insert(run_loop.address(), (Weak::new(run_loop), host));
}

pub fn forget(run_loop: &RunLoop) {
    threads().loops.remove(&run_loop.address());
}

impl Inputs {
    fn expects_work(&self, mode: &Mode) -> bool {
        self.has_jobs(mode) || self.has_notifications(mode) || self.timers.has_single_shot(mode)
    }

    fn rests(&self) -> bool {
        let is_quiet = |mode| !self.has_news(mode) && !self.expects_work(mode);
        self.is_waiting && self.runs.last().is_some_and(|run| is_quiet(&run.mode))
    }
}

/// If all is idle, numbers that change with any work.
fn look() -> Option<(usize, u64, u64)> {
    let threads = threads();
    let (started, mut busy) = (threads.started, threads.started.saturating_sub(threads.ended));
    let loops = threads.loops();
    drop(threads);
    let (mut passes, mut resting_workers) = (0, 0);
    for (run_loop, host) in loops {
        let inputs = run_loop.lock();
        passes += inputs.passes;
        match host {
            Host::Started if inputs.rests() => busy = busy.saturating_sub(1),
            Host::Worker if inputs.rests() => resting_workers += 1,
            _ => {}
        }
    }
    let mark = _dispatch_idle_mark(resting_workers);
    let main = RunLoop::main().lock();
    let main_is_idle = if thread::is_main() {
        !main.expects_work(&Mode::Default)
            && !main.sources.of(&Mode::Default).any(|it| it.is_signalled())
    } else {
        main.rests()
    };
    (busy == 0 && mark != 0 && main_is_idle).then_some((started, passes + main.passes, mark))
}

/// Repeating timers do not count, nor do threads that sleep in a run loop with nothing else ahead of
/// them. The main thread must be one of those, unless it is the one that asks.
#[objc::export]
fn _CFRunLoopsAreIdle() -> bool {
    // Work moves from place to place, so all must be seen empty twice with nothing new between.
    look().is_some_and(|first| look() == Some(first))
}

/// Whether a timer repeats in dispatch, or in the mode that some loop is running.
#[objc::export]
fn _CFRunLoopsHaveRepeatingTimers() -> bool {
    let has_one = |run_loop: &RunLoop| {
        let inputs = run_loop.lock();
        inputs.runs.last().is_some_and(|run| inputs.timers.has_repeating(&run.mode))
    };
    let loops = threads().loops();
    _dispatch_has_repeating_timers()
        || has_one(RunLoop::main())
        || loops.iter().any(|it| has_one(&it.0))
}
