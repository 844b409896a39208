//! The number by which locks know a thread, and the clean-up when one exits.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use abi::branch::likely;

/// The kernel's thread ids are below this.
const TID_LIMIT: u32 = 1 << 22;

#[derive(Clone, Copy)]
pub struct Thread {
    /// Never 0, and unique among running threads.
    pub id: u32,
}

/// The thread that survives a `fork` keeps its id, which the kernel may give out again. So each
/// generation of processes adds another multiple of `TID_LIMIT`.
static GENERATION: AtomicU32 = AtomicU32::new(0);

malloc::initial_exec_tls!(CURRENT: Cell<u32>);

impl Thread {
    #[inline(always)]
    pub fn known() -> Option<Thread> {
        let id = CURRENT::get().get();
        likely(id != 0).then_some(Thread { id })
    }

    #[inline(always)]
    pub fn current() -> Thread {
        Thread::known().unwrap_or_else(Thread::enrol)
    }

    #[cold]
    fn enrol() -> Thread {
        // SAFETY: `gettid` has no preconditions.
        let id = unsafe { libc::gettid() }.cast_unsigned() | GENERATION.load(Relaxed);
        CURRENT::get().set(id);
        clean_up_at_exit();
        Thread { id }
    }
}

/// For the child of a `fork`.
pub fn begin_generation() {
    GENERATION.fetch_add(TID_LIMIT, Relaxed);
}

/// Asks for this thread's pools to be drained when it exits. If another destructor uses the
/// runtime afterwards, it asks again and glibc comes back.
pub fn clean_up_at_exit() {
    static KEY: OnceLock<libc::pthread_key_t> = OnceLock::new();
    let key = KEY.get_or_init(|| {
        let mut key = 0;
        // SAFETY: `key` is writable, and the destructor is in a library that is never unloaded.
        if unsafe { libc::pthread_key_create(&mut key, Some(at_exit)) } != 0 {
            fatal!("no thread-specific key is left");
        }
        key
    });
    // SAFETY: the key is valid; the value only has to be non-null.
    unsafe { libc::pthread_setspecific(*key, ptr::dangling()) };
}

extern "C" fn at_exit(_: *mut c_void) {
    crate::object::autorelease::drain_all();
    CURRENT::get().set(0);
}
