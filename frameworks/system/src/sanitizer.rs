//! Tells ThreadSanitizer of the order that we make between threads, since it sees none of our atomics.

use std::ffi::c_void;

type Hook = Option<extern "C" fn(*const c_void)>;

// Stable Rust has no weak symbols. In a program without the sanitizer, both words stay zero.
std::arch::global_asm!(
    ".weak __tsan_acquire, __tsan_release",
    ".pushsection .data.rel.ro._russet_sanitizer_hooks, \"aw\"",
    ".globl _russet_sanitizer_hooks",
    ".hidden _russet_sanitizer_hooks",
    ".balign 8",
    "_russet_sanitizer_hooks: .quad __tsan_acquire, __tsan_release",
    ".popsection",
);

unsafe extern "C" {
    #[link_name = "_russet_sanitizer_hooks"]
    safe static HOOKS: [Hook; 2];
}

/// Whether the program has the sanitizer.
#[inline]
pub fn is_present() -> bool {
    HOOKS[1].is_some()
}

/// What this thread does next comes after every [`release`] of `place` so far.
#[inline]
pub fn acquire<T>(place: *const T) {
    if let Some(acquire) = HOOKS[0] {
        acquire(place.cast());
    }
}

/// What this thread has done comes before whatever follows a later [`acquire`] of `place`.
#[inline]
pub fn release<T>(place: *const T) {
    if let Some(release) = HOOKS[1] {
        release(place.cast());
    }
}
