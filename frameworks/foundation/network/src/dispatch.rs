//! The queues and timers that loading runs on.

use std::time::Duration;

pub use foundation_core::dispatch::dispatch_async;
use foundation_core::dispatch::{
    FOREVER, dispatch_queue_create, dispatch_resume, dispatch_source_cancel,
    dispatch_source_create, dispatch_source_set_event_handler, dispatch_source_set_timer,
    dispatch_time, global_queue,
};

use crate::prelude::*;

const TIMER_SOURCE: usize = 1;
const NOW: u64 = 0;

/// A block that runs `work` the first time that it is called, in an autorelease pool.
pub fn once(work: impl FnOnce() + 'static) -> Retained<Work> {
    let work = Cell::new(Some(work));
    block!(move || {
        if let Some(work) = work.take() {
            autoreleasepool(work);
        }
    })
}

/// A queue that never waits for a thread. A program may block all the others on loads.
pub fn ready_queue() -> &'static Object {
    global_queue(0, true)
}

pub fn serial_queue() -> Retained<Object> {
    dispatch_queue_create(c"com.apple.NSURLSession-work".into(), None)
}

/// A timer, which is cancelled when it is dropped.
#[derive(Owner)]
pub struct Alarm(Retained<Object>);

impl Alarm {
    pub fn new(queue: &Object, handler: &Work) -> Self {
        let source = dispatch_source_create(TIMER_SOURCE, 0, 0, Some(queue));
        dispatch_source_set_event_handler(&source, handler);
        dispatch_resume(&source);
        Alarm(source)
    }

    pub fn ring_after(&self, delay: Duration) {
        let start = dispatch_time(NOW, delay.as_nanos().try_into().unwrap_or(i64::MAX));
        dispatch_source_set_timer(&self.0, start, FOREVER, 0);
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        dispatch_source_cancel(&self.0);
    }
}
