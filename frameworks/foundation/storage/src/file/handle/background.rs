//! What a file handle does when its descriptor is ready: call a handler, or read and notify.

use std::os::fd::AsRawFd;

use foundation_core::dispatch::{Readiness, Watcher};
use foundation_core::prelude::*;
use foundation_dynamic::notification::center::NSNotificationCenter;
use foundation_threads::messages::Posting;
use foundation_threads::run_loop::{Mode, RunLoop, Source, modes_in};
use rustix::io::Errno;
use system::Monitor;

use super::{CHUNK, NSFileHandle, read_some};

constants! {
    NSFileHandleReadCompletionNotification,
    NSFileHandleReadToEndOfFileCompletionNotification,
    NSFileHandleDataAvailableNotification,
    NSFileHandleNotificationDataItem,
}

type Handler = Block<fn(&NSFileHandle)>;

/// All that watches a handle's descriptor. Each keeps the handle alive, until it is closed.
#[derive(Default, Owner)]
pub struct Watchers {
    on_readable: Option<(Retained<Handler>, Watcher)>,
    on_writable: Option<(Retained<Handler>, Watcher)>,
    requests: Vec<Retained<Request>>,
}

impl Drop for Watchers {
    fn drop(&mut self) {
        self.requests.iter().for_each(|request| drop(request.withdraw()));
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Goal {
    #[default]
    Availability,
    SomeBytes,
    AllBytes,
}

#[derive(Default, Owner)]
pub struct Reading {
    handle: Option<Retained<NSFileHandle>>,
    goal: Goal,
    bytes: Vec<u8>,
    error: Option<i32>,
    /// Until the goal is reached.
    watcher: Option<Watcher>,
    /// Keeps the run loop going until then, and posts the notification.
    source: Weak<Source>,
}

#[objc::class(NSObject, name = "__NSFileHandleRequest", state = Monitor<Reading>)]
impl Request {
    /// On one of the pool's threads.
    fn read(&self) {
        let mut reading = self.state().lock();
        let Reading {
            handle: Some(handle),
            goal,
            bytes,
            error,
            watcher: watcher @ Some(_),
            source,
        } = &mut *reading
        else {
            return;
        };
        if *goal != Goal::Availability {
            match handle.with(|file| read_some(file, bytes, CHUNK)) {
                Err(Errno::AGAIN) => return,
                Ok(1..) if *goal == Goal::AllBytes => return,
                outcome => *error = outcome.err().map(Errno::raw_os_error),
            }
        }
        *watcher = None;
        source.load().inspect(|source| source.signal_and_wake());
    }

    fn withdraw(&self) -> Reading {
        let mut reading = std::mem::take(&mut *self.state().lock());
        reading.watcher = None;
        reading.source.load().inspect(|source| source.unschedule_for_good());
        reading
    }

    /// On the run loop of the thread that asked.
    fn notify(&self) {
        let Reading { handle: Some(handle), goal, bytes, error, .. } = self.withdraw() else {
            return;
        };
        handle.state().watchers.lock().requests.retain(|request| !request.is(self));
        let name = match goal {
            Goal::Availability => NSFileHandleDataAvailableNotification,
            Goal::SomeBytes => NSFileHandleReadCompletionNotification,
            Goal::AllBytes => NSFileHandleReadToEndOfFileCompletionNotification,
        };
        let info = (goal != Goal::Availability).then(|| {
            let info = NSMutableDictionary::new();
            info.set(&NSData::from_vec(bytes), NSFileHandleNotificationDataItem);
            error.inspect(|&error| info.set(&NSNumber::of(error), ns!("NSFileHandleError")));
            info.into_object()
        });
        NSNotificationCenter::default_center().announce(name, &handle, info.as_deref());
    }
}

#[objc::category(NSFileHandleAsynchronousAccess)]
impl NSFileHandle {
    fn watch(&self, selector: Sel, readiness: Readiness, handler: &Block<fn()>) -> Watcher {
        self.or_raise(selector, |file| Ok(Watcher::new(file.as_raw_fd(), readiness, handler)))
    }

    /// The handler may clear itself as soon as it runs, so it starts under the lock that stores it.
    fn set_handler(&self, selector: Sel, readiness: Readiness, handler: Option<&Handler>) {
        let call = handler.map(|handler| {
            self.or_raise(selector, |_| Ok(()));
            let (this, handler) = (self.retain(), handler.copy());
            (handler.clone(), block!(move || handler.call((&*this,))))
        });
        let mut watchers = self.state().watchers.lock();
        let new = call.map(|(handler, call)| (handler, self.watch(selector, readiness, &call)));
        let _released_after_unlocking = match readiness {
            Readiness::Readable => std::mem::replace(&mut watchers.on_readable, new),
            Readiness::Writable => std::mem::replace(&mut watchers.on_writable, new),
        };
        drop(watchers);
    }

    fn request(&self, selector: Sel, goal: Goal, modes: Option<&NSArray>) {
        let request = Request::alloc();
        let source = Source::calling(&request, |it| _ = it.downcast().map(Request::notify));
        let reader = request.clone();
        let read = block!(move || reader.read());
        let mut reading = request.state().lock();
        let watcher = Some(self.watch(selector, Readiness::Readable, &read));
        *reading = Reading {
            handle: Some(self.retain()),
            goal,
            watcher,
            source: Weak::new(&source),
            ..Reading::default()
        };
        drop(reading);
        self.state().watchers.lock().requests.push(request);
        let run_loop = RunLoop::current();
        modes_in(modes, Mode::Default).iter().for_each(|mode| source.schedule(&run_loop, mode));
    }

    #[sel("readabilityHandler")]
    fn readability_handler(&self) -> Option<Retained<Handler>> {
        self.state().watchers.lock().on_readable.as_ref().map(|entry| entry.0.clone())
    }

    #[sel("setReadabilityHandler:")]
    fn set_readability_handler(&self, handler: Option<&Handler>) {
        self.set_handler(sel!("setReadabilityHandler:"), Readiness::Readable, handler);
    }

    #[sel("writeabilityHandler")]
    fn writeability_handler(&self) -> Option<Retained<Handler>> {
        self.state().watchers.lock().on_writable.as_ref().map(|entry| entry.0.clone())
    }

    #[sel("setWriteabilityHandler:")]
    fn set_writeability_handler(&self, handler: Option<&Handler>) {
        self.set_handler(sel!("setWriteabilityHandler:"), Readiness::Writable, handler);
    }

    #[sel("readInBackgroundAndNotify")]
    fn read_and_notify(&self) {
        self.read_and_notify_in(None);
    }

    #[sel("readInBackgroundAndNotifyForModes:")]
    fn read_and_notify_in(&self, modes: Option<&NSArray>) {
        self.request(sel!("readInBackgroundAndNotifyForModes:"), Goal::SomeBytes, modes);
    }

    #[sel("readToEndOfFileInBackgroundAndNotify")]
    fn read_all_and_notify(&self) {
        self.read_all_and_notify_in(None);
    }

    #[sel("readToEndOfFileInBackgroundAndNotifyForModes:")]
    fn read_all_and_notify_in(&self, modes: Option<&NSArray>) {
        self.request(sel!("readToEndOfFileInBackgroundAndNotifyForModes:"), Goal::AllBytes, modes);
    }

    #[sel("waitForDataInBackgroundAndNotify")]
    fn wait_and_notify(&self) {
        self.wait_and_notify_in(None);
    }

    #[sel("waitForDataInBackgroundAndNotifyForModes:")]
    fn wait_and_notify_in(&self, modes: Option<&NSArray>) {
        self.request(sel!("waitForDataInBackgroundAndNotifyForModes:"), Goal::Availability, modes);
    }
}
