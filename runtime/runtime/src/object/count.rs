//! Reference counts.
//!
//! The count lives in the isa's top byte. When that fills up, half moves to a side table, and
//! comes back before the byte would reach 0; so 0 always means that the object is deallocating,
//! and nothing changes it again. An object with a raw isa keeps its whole count in the table.
//!
//! The `root` functions are NSObject's own behaviour. The others send the message if the class
//! has overridden it.

use abi::branch::{rarely, unlikely};

use super::isa::{HAS_SIDE_COUNT, Isa, MAX_COUNT};
use super::side::Side;
use super::{Object, lifecycle};
use crate::class::Class;
use crate::class::traits::Traits;
use crate::message::send;
use crate::selector::Sel;
use crate::trace;

const HALF: usize = MAX_COUNT.div_ceil(2);

#[derive(Default)]
pub struct SideCount {
    /// References beyond the inline ones or, with a raw isa, beyond the first.
    pub extra: usize,
    /// Used only with a raw isa.
    deallocating: bool,
}

impl Object {
    #[inline(always)]
    pub fn retain(self) -> Object {
        if unlikely(self.is_tagged()) {
            return self;
        }
        let isa = self.isa();
        if isa.class().has(Traits::PLAIN_COUNTING) {
            self.root_retain(isa)
        } else {
            rarely();
            send!(self, Sel::RETAIN => Object)
        }
    }

    /// Retains, if that takes no call.
    #[inline(always)]
    pub fn retain_at_once(self) -> bool {
        let plain =
            |isa: Isa| isa.incremented().filter(|_| isa.class().has(Traits::PLAIN_COUNTING));
        unlikely(self.is_tagged()) || self.update_isa_at_once(self.isa(), plain)
    }

    #[inline(always)]
    pub fn release(self) {
        self.release_with(
            #[inline(always)]
            |object, isa| object.release_last(isa),
        );
    }

    /// `last` is [`release_last`](Self::release_last), which a caller may want out of line.
    #[inline(always)]
    pub fn release_with(self, last: impl FnOnce(Object, Isa)) {
        if unlikely(self.is_tagged()) {
            return;
        }
        let isa = self.isa();
        if isa.class().has(Traits::PLAIN_COUNTING) {
            self.root_release(isa, last);
        } else {
            rarely();
            send!(self, Sel::RELEASE => ());
        }
    }

    /// Retains an object while a side table is locked. That must not run `+initialize` or wait
    /// for it, so the caller may be given a class to initialize, unlocked, before it tries again.
    #[inline(always)]
    pub fn retain_under_lock(self) -> Result<Object, Class> {
        #[cold]
        #[inline(never)]
        fn slowly(object: Object) -> Result<Object, Class> {
            if object.class().is_usable() { Ok(object.retain()) } else { Err(object.class()) }
        }
        if self.retain_at_once() { Ok(self) } else { slowly(self) }
    }

    #[inline(always)]
    fn root_retain(self, isa: Isa) -> Object {
        #[cold]
        #[inline(never)]
        #[unsafe(export_name = "_russet_retainSlowly")]
        extern "C-unwind" fn slowly(object: Object) -> Object {
            object.try_retain_slowly();
            // Were the result known, the caller would keep it in a frame instead of jumping here.
            std::hint::black_box(object)
        }
        if self.update_isa_at_once(isa, Isa::incremented) { self } else { slowly(self) }
    }

    /// Retains, unless the object is deallocating.
    #[inline(always)]
    pub fn root_try_retain(self) -> bool {
        self.update_isa_at_once(self.isa(), Isa::incremented) || self.try_retain_slowly()
    }

    #[cold]
    fn try_retain_slowly(self) -> bool {
        let _order = trace::in_order();
        let is_retained = self.count_up();
        if is_retained {
            trace!(Retain, self; first: self.root_retain_count(), second: self.isa().count());
        }
        is_retained
    }

    fn count_up(self) -> bool {
        loop {
            let Err(isa) = self.update_isa(Isa::incremented) else { return true };
            if isa.is_deallocating() {
                return false;
            }
            if isa.is_raw() && isa.class().is_meta() {
                return true;
            }
            let mut counts = Side::of(self.address()).counts.lock();
            if isa.is_raw() {
                let count = counts.entry(self).0;
                count.extra += usize::from(!count.deallocating);
                return !count.deallocating;
            }
            let spill = |isa: Isa| {
                (isa.count() == MAX_COUNT).then(|| isa.with_count(HALF).with(HAS_SIDE_COUNT, true))
            };
            if self.update_isa(spill).is_ok() {
                counts.entry(self).0.extra += MAX_COUNT + 1 - HALF;
                return true;
            }
        }
    }

    #[inline(always)]
    fn root_release(self, isa: Isa, last: impl FnOnce(Object, Isa)) {
        if isa.count() <= 1 {
            last(self, isa);
        } else if !self.update_isa_at_once(isa, Isa::decremented) {
            self.release_slowly();
        }
    }

    /// What looks like the last release is a compare-and-swap too, as a thread that has no reference
    /// may be trying to get one. But it can do so only if the object's death runs some code that
    /// keeps the memory alive for it.
    #[inline(always)]
    pub fn release_last(self, isa: Isa) {
        if isa.is_last_and_bare() && isa.class().has(Traits::PLAIN_DEALLOC) {
            lifecycle::free(self);
        } else if self.update_isa_at_once(isa, Isa::ended) {
            lifecycle::begin_dealloc(self, isa);
        } else {
            self.release_slowly();
        }
    }

    #[inline(never)]
    #[unsafe(export_name = "_russet_releaseSlowly")]
    extern "C-unwind" fn release_slowly(self) {
        if self.release_was_last() {
            lifecycle::begin_dealloc(self, self.isa());
        }
    }

    /// Releases, and says whether the caller must now deallocate the object.
    #[cold]
    fn release_was_last(self) -> bool {
        let order = trace::in_order();
        // ARC goes on retaining and releasing `self` in `dealloc`, to no effect.
        let counts = order.is_some() && !self.root_is_deallocating();
        let was_last = self.count_down();
        if counts {
            trace!(Release, self; first: if was_last { 0 } else { self.root_retain_count() }, second: self.isa().count());
        }
        was_last
    }

    fn count_down(self) -> bool {
        loop {
            match self.update_isa(|isa| isa.decremented().or_else(|| isa.ended())) {
                Ok(old) => return old.count() == 1,
                Err(isa) if isa.is_raw() => return !isa.class().is_meta() && self.release_raw(),
                Err(isa) if isa.is_deallocating() || self.release_by_borrowing() => return false,
                Err(_) => {}
            }
        }
    }

    #[cold]
    fn release_raw(self) -> bool {
        let mut counts = Side::of(self.address()).counts.lock();
        let count = counts.entry(self).0;
        let last = count.extra == 0 && !count.deallocating;
        count.extra = count.extra.saturating_sub(1);
        count.deallocating |= last;
        last
    }

    /// Releases the last inline reference by taking some back from the table. Fails if another
    /// thread changed the count first.
    #[cold]
    fn release_by_borrowing(self) -> bool {
        let mut counts = Side::of(self.address()).counts.lock();
        let Some(count) = counts.get(self) else { return false };
        debug_assert!(count.extra > 0, "an empty side count is removed");
        let borrowed = count.extra.min(HALF);
        let left = count.extra - borrowed;
        let refill = |isa: Isa| {
            (isa.count() == 1).then(|| isa.with_count(borrowed).with(HAS_SIDE_COUNT, left > 0))
        };
        let done = self.update_isa(refill).is_ok();
        match (done, left) {
            (false, _) => {}
            (true, 0) => drop(counts.remove(self)),
            (true, _) => count.extra = left,
        }
        done
    }

    pub fn root_retain_count(self) -> usize {
        let isa = self.isa();
        if !isa.is_raw() && !isa.has(HAS_SIDE_COUNT) {
            return isa.count();
        }
        let mut counts = Side::of(self.address()).counts.lock();
        let inline = if isa.is_raw() { 1 } else { self.isa().count() };
        inline + counts.get(self).map_or(0, |count| count.extra)
    }

    #[inline]
    pub fn root_is_deallocating(self) -> bool {
        let isa = self.isa();
        let in_table =
            |side: &Side| side.counts.lock().get(self).is_some_and(|count| count.deallocating);
        if isa.is_raw() {
            Side::existing(self.address()).is_some_and(in_table)
        } else {
            isa.is_deallocating()
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootRetain(object: Object) -> Object {
    object.in_memory().map_or(object, |object| object.root_retain(object.isa()))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootRelease(object: Object) {
    if !object.is_tagged() {
        object.root_release(object.isa(), Object::release_last);
    }
}

/// For `sdk/thread_sanitizer.c`, which must act between the last release and `dealloc`.
#[unsafe(no_mangle)]
extern "C" fn _objc_rootReleaseWasZero(object: Object) -> bool {
    object.in_memory().is_some_and(Object::release_was_last)
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootTryRetain(object: Object) -> bool {
    object.in_memory().is_none_or(Object::root_try_retain)
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootIsDeallocating(object: Object) -> bool {
    object.in_memory().is_some_and(Object::root_is_deallocating)
}

/// A tagged pointer's count is its own bits, as on Apple's.
#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootRetainCount(object: Object) -> usize {
    object.in_memory().map_or(object.address(), Object::root_retain_count)
}
