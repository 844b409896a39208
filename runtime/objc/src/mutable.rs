//! The changing part of an object that is not thread-safe.
//!
//! Objective-C lets many threads read a mutable object at once, which would corrupt a `RefCell`'s
//! count, and an atomic count would cost more than most reads do. So the mark names one thread and
//! counts that thread's borrows alone, with plain loads and stores. On one thread that is exact. Racing
//! readers may overwrite each other's marks, but each takes away only its own, so none is left behind.
//! As on a Mac, reading while another thread writes is the program's own risk, and raises nothing.

use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use abi::branch::{likely, unlikely};

use crate::owner::{Owner, Visitor};
use crate::{arch, raise_named};

const IDLE: usize = 0;
/// The low bits of a mark: the number of readers, or all ones for a writer.
const BORROWS: usize = 0xffff;
const WRITING: usize = BORROWS;

#[inline(always)]
fn this_thread() -> usize {
    arch::thread_pointer() << BORROWS.count_ones()
}

/// A `RefCell` that several threads may read at once, and that raises where a `RefCell` would panic.
#[derive(Default)]
pub struct Mutable<T> {
    mark: AtomicUsize,
    value: UnsafeCell<T>,
}

impl<T> Mutable<T> {
    /// A cell that holds `value`.
    #[inline]
    pub const fn new(value: T) -> Self {
        Mutable { mark: AtomicUsize::new(IDLE), value: UnsafeCell::new(value) }
    }

    /// Borrows the value.
    #[inline]
    pub fn read(&self) -> Reading<'_, T> {
        let (mark, thread) = (self.mark.load(Relaxed), this_thread());
        if unlikely(mark != IDLE) {
            return Reading { cell: self, thread: join_readers(&self.mark, mark) };
        }
        self.mark.store(thread + 1, Relaxed);
        Reading { cell: self, thread }
    }

    /// The value, for a read so brief that it need not be marked.
    ///
    /// # Safety
    /// Nothing may change the value while the result is in use, so no message may be sent meanwhile.
    #[inline]
    pub unsafe fn glance(&self) -> &T {
        let mark = self.mark.load(Relaxed);
        if unlikely(mark != IDLE) && mark == this_thread() | WRITING {
            conflict();
        }
        // SAFETY: this thread is not writing, and the caller starts no writer.
        unsafe { &*self.value.get() }
    }

    /// Borrows the value, unless some thread is changing it.
    pub fn try_read(&self) -> Option<Reading<'_, T>> {
        (self.mark.load(Relaxed) & BORROWS != WRITING).then(|| self.read())
    }

    /// Borrows the value, to change it.
    #[inline]
    pub fn write(&self) -> Writing<'_, T> {
        let (mark, thread) = (self.mark.load(Relaxed), this_thread());
        if unlikely(mark != IDLE) && (mark & !BORROWS == thread || mark & BORROWS == WRITING) {
            conflict();
        }
        self.mark.store(thread | WRITING, Relaxed);
        Writing(self)
    }

    /// A clone of the value.
    #[inline]
    pub fn get(&self) -> T
    where
        T: Clone,
    {
        self.read().clone()
    }

    /// Replaces the value. The old one is dropped once the cell is free, so its `dealloc` may use the cell.
    #[inline]
    pub fn set(&self, value: T) {
        drop(self.replace(value));
    }

    /// Replaces the value, and returns the old one.
    #[inline]
    pub fn replace(&self, value: T) -> T {
        std::mem::replace(&mut self.write(), value)
    }
}

impl<T: Owner> Owner for Mutable<T> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        match self.try_read() {
            Some(value) => value.visit(visitor),
            None => visitor.opaque_value(self),
        }
    }
}

/// Counts one more reader in a mark of this thread's, and returns the thread; or 0 if it is another's.
#[inline(never)]
fn join_readers(cell: &AtomicUsize, mark: usize) -> usize {
    let thread = this_thread();
    if mark & !BORROWS != thread {
        return 0;
    }
    if mark & BORROWS >= WRITING - 1 {
        conflict();
    }
    cell.store(mark + 1, Relaxed);
    thread
}

#[cold]
fn conflict() -> ! {
    raise_named(
        "NSGenericException",
        format_args!("*** An object was mutated while it was in use."),
    )
}

/// A shared borrow of a [`Mutable`].
pub struct Reading<'a, T> {
    cell: &'a Mutable<T>,
    /// The thread whose mark counts this borrow, or 0.
    thread: usize,
}

impl<T> Deref for Reading<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the mark keeps writers out.
        unsafe { &*self.cell.value.get() }
    }
}

impl<T> Drop for Reading<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let mark = self.cell.mark.load(Relaxed);
        let readers = mark.wrapping_sub(self.thread);
        if likely(readers == 1) {
            self.cell.mark.store(IDLE, Relaxed);
        } else if (2..WRITING).contains(&readers) {
            self.cell.mark.store(mark - 1, Relaxed);
        }
    }
}

/// The only borrow of a [`Mutable`].
pub struct Writing<'a, T>(&'a Mutable<T>);

impl<T> Deref for Writing<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the mark keeps all others out.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> DerefMut for Writing<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the mark keeps all others out.
        unsafe { &mut *self.0.value.get() }
    }
}

impl<T> Drop for Writing<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.0.mark.store(IDLE, Relaxed);
    }
}
