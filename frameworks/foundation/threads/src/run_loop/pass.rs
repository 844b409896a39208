//! Running a loop. The order of a pass, and of what its observers hear, is `CFRunLoop.c`'s.

use foundation_core::dispatch::{_dispatch_main_queue_drain, _dispatch_main_queue_is_ready};
use foundation_core::prelude::*;

use super::notification_queue::Style;
use super::observer::Activity;
use super::{Inputs, Mode, Run, RunLoop, frames, idle};
use crate::deadline::{self, Deadline};

/// Why a run ended, numbered as `CFRunLoopRunResult`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Finished = 1,
    Stopped,
    TimedOut,
    HandledSource,
}

/// One run, which ends even if a callback throws.
struct Running<'a> {
    run_loop: &'a RunLoop,
    mode: &'a Mode,
    limit: Deadline,
    returns_after_source: bool,
    serves_main_queue: bool,
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.run_loop.lock().runs.pop();
    }
}

impl RunLoop {
    /// `None` if the mode has nothing to wait for.
    pub fn run_in(
        &self,
        mode: &Mode,
        limit: Deadline,
        returns_after_source: bool,
    ) -> Option<Outcome> {
        let serves_main_queue = self.serves_main_queue(mode);
        let mut inputs = self.lock();
        if *mode == Mode::Common || !serves_main_queue && !inputs.has_inputs(mode) {
            return None;
        }
        inputs.runs.push(Run { mode: mode.clone(), is_stopped: false });
        let is_first_run = inputs.passes == 0;
        drop(inputs);
        if is_first_run {
            idle::remember(self);
        }
        let run = Running { run_loop: self, mode, limit, returns_after_source, serves_main_queue };
        Some(frames::run_specific(|| {
            self.notify(mode, Activity::Entry);
            let outcome = frames::run(|| run.passes());
            self.post_queued(Style::Soon, mode);
            self.notify(mode, Activity::Exit);
            outcome
        }))
    }
}

impl Inputs {
    fn is_stopped(&self) -> bool {
        self.runs.last().is_some_and(|run| run.is_stopped)
    }

    /// Whether a loop that sleeps in `mode` has anything to wake for, but a time or the main queue.
    pub(super) fn has_news(&self, mode: &Mode) -> bool {
        self.is_woken
            || self.is_stopped()
            || self.has_jobs(mode)
            || self.has_notifications(mode)
            || self.sources.of(mode).any(|source| source.has_message())
    }
}

impl Running<'_> {
    fn passes(&self) -> Outcome {
        let Self { run_loop, mode, limit, .. } = *self;
        // The main queue may go ahead of the wait, but not in the first pass or twice in a row.
        let mut may_skip_wait = false;
        loop {
            let mut inputs = run_loop.lock();
            (inputs.is_woken, inputs.passes) = (false, inputs.passes + 1);
            drop(inputs);
            run_loop.post_queued(Style::Soon, mode);
            run_loop.notify(mode, Activity::BeforeTimers);
            run_loop.notify(mode, Activity::BeforeSources);
            let mut handled = self.run_blocks();
            if run_loop.send_messages(mode)
                | run_loop.perform_sources(mode, self.returns_after_source)
            {
                handled = true;
                self.run_blocks();
            }
            let skips_wait = may_skip_wait && self.main_queue_is_ready();
            if !handled && !skips_wait && !deadline::has_passed(limit) {
                self.wait();
            }
            may_skip_wait = !self.main_queue_is_ready();
            if !may_skip_wait {
                frames::main_queue(|| _dispatch_main_queue_drain());
                handled = true;
            }
            handled |= run_loop.receive_message(mode);
            self.fire_timers();
            handled |= self.run_blocks();

            let inputs = run_loop.lock();
            match () {
                () if handled && self.returns_after_source => return Outcome::HandledSource,
                () if deadline::has_passed(limit) => return Outcome::TimedOut,
                () if inputs.is_stopped() => return Outcome::Stopped,
                () if self.is_empty(&inputs) => return Outcome::Finished,
                () => {}
            }
        }
    }

    /// Apple's does not count a block as a source, and so would sleep on after the one that a
    /// caller of `runMode:beforeDate:` is waiting for. Here it counts for such a caller alone.
    fn run_blocks(&self) -> bool {
        self.run_loop.run_blocks(self.mode) && self.returns_after_source
    }

    fn is_empty(&self, inputs: &Inputs) -> bool {
        !self.serves_main_queue && !inputs.has_inputs(self.mode)
    }

    fn main_queue_is_ready(&self) -> bool {
        extern "C" fn look_again() {
            RunLoop::main().change(|_| ());
        }
        self.serves_main_queue && _dispatch_main_queue_is_ready(look_again)
    }

    fn wait(&self) {
        let Self { run_loop, mode, limit, .. } = *self;
        run_loop.post_queued(Style::WhenIdle, mode);
        run_loop.notify(mode, Activity::BeforeWaiting);
        loop {
            let mut inputs = run_loop.lock();
            let deadline = inputs.timers.next_due(mode).into_iter().chain(limit).min();
            let sleeps = !(inputs.has_news(mode)
                || self.main_queue_is_ready()
                || self.is_empty(&inputs)
                || deadline::has_passed(deadline));
            (inputs.is_waiting, inputs.wants_bell) = (sleeps, sleeps);
            drop(inputs);
            if !sleeps {
                break;
            }
            run_loop.state().bell.take(deadline);
        }
        run_loop.notify(mode, Activity::AfterWaiting);
    }

    fn fire_timers(&self) {
        let due = self.run_loop.lock().timers.due(self.mode);
        due.into_iter().for_each(|timer| autoreleasepool(|| timer.fire_if_due(self.mode)));
    }
}
