//! `libdispatch`, and Darwin's low-level locks. It needs no Foundation.
//!
//! A queue decides when its items may start (`lane.rs`), and then hands them to its target: another
//! queue, the main thread or the pool. Locks are taken in that same direction, from sources and
//! groups down to the alarms, and no user code runs under one.

mod alarm;
mod apply;
mod attributes;
mod cancellable;
mod current;
mod group;
mod idle;
mod lane;
mod main_thread;
mod object;
mod once;
mod overflow;
mod passage;
mod pool;
mod queue;
mod semaphore;
mod source;
mod submit;
mod time;
mod unfair_lock;
mod work;

// Darwin's C library ships in this one.
extern crate darwin as _;

objc::image!();

#[used]
#[unsafe(link_section = ".init_array")]
static START: extern "C" fn() = {
    extern "C" fn start() {
        system::fork::in_each_child(in_child);
    }
    start
};

/// A child inherits the objects, but none of the work that was queued or under way.
extern "C" fn in_child() {
    main_thread::withdraw();
    // The one thread that came across is still inside its queues.
    current::find_entered(|queue, access| {
        queue.lane().reenter(access);
        None::<()>
    });
}

/// Ends the process as Apple's libraries do on misuse, with a trap. They leave the reason in the
/// crash report, and we print it.
#[cold]
fn trap(library: &str, reason: &str) -> ! {
    eprintln!("BUG IN CLIENT OF {library}: {reason}");
    let signal = if cfg!(target_arch = "x86_64") { libc::SIGILL } else { libc::SIGTRAP };
    // SAFETY: raising a signal has no precondition.
    unsafe { libc::raise(signal) };
    std::process::abort()
}

#[cold]
fn misuse(reason: &str) -> ! {
    trap("LIBDISPATCH", reason)
}
