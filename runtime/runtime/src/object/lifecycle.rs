//! From `alloc` to `free`. Where the quick ways to an instance give up, [`crate::steps`] takes over.

use std::mem;

use abi::branch::{likely, rarely, usually};

use super::isa::{HAS_ASSOCIATIONS, HAS_SIDE_COUNT, Isa, WEAKLY_REFERENCED};
use super::side::Side;
use super::{Id, Object, associations, weak};
use crate::class::Class;
use crate::class::traits::Traits;
use crate::message::cache::{self, Entry};
use crate::message::{call, send};
use crate::reflect::ivar;
use crate::selector::Sel;
use crate::steps;

/// A zeroed instance, not yet constructed, if this thread has a block at hand.
#[inline(always)]
fn allocate_quickly(class: Class, extra: usize) -> Id {
    let traits = class.traits();
    if !traits.contains(Traits::SIMPLE) {
        return None;
    }
    let size = match extra {
        0 => traits.allocation_size(),
        _ => class.instance_size().checked_add(extra)?.checked_next_multiple_of(16)?,
    };
    let object = Object::at(malloc::alloc_object_quickly(size)?);
    object.set_isa(Isa::packed(class, traits));
    Some(object)
}

#[inline(always)]
fn constructed(object: Object, class: Class) -> Id {
    if class.has(Traits::CONSTRUCTOR) { construct_or_free(object, class) } else { Some(object) }
}

#[unsafe(no_mangle)]
extern "C" fn _russet_freshIsa(class: Class) -> u64 {
    Isa::fresh(class).0
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _russet_construct(object: Object, class: Class, size: usize) -> Id {
    trace!(Alloc, object; first: malloc::good_size(size), second: object.isa().0 as usize);
    malloc::note_object(object.as_ptr());
    constructed(object, class)
}

#[cold]
#[unsafe(export_name = "_russet_allocFailed")]
extern "C" fn alloc_failed(class: Class) -> ! {
    fatal!("attempt to allocate object of class '{class}' failed")
}

#[inline(never)]
extern "C-unwind" fn construct_or_free(object: Object, class: Class) -> Id {
    struct Unconstructed(Object);
    impl Drop for Unconstructed {
        fn drop(&mut self) {
            forget(self.0);
            free(self.0);
        }
    }
    let unconstructed = Unconstructed(object);
    construct(object, class).then(|| mem::forget(unconstructed)).map(|()| object)
}

/// Runs `.cxx_construct` from the root class down. If one fails or throws, those above are undone.
#[inline(always)]
fn construct(object: Object, class: Class) -> bool {
    struct Undo(Object, Option<Class>);
    impl Drop for Undo {
        fn drop(&mut self) {
            self.1.into_iter().for_each(|superclass| run_destructors(self.0, superclass));
        }
    }
    #[inline(never)]
    fn construct_inherited(object: Object, superclass: Class) -> bool {
        construct(object, superclass)
    }
    let superclass = class.superclass();
    if superclass.is_some_and(|superclass| {
        superclass.has(Traits::CONSTRUCTOR) && !construct_inherited(object, superclass)
    }) {
        return false;
    }
    let Some(constructor) = class.constructor().and_then(|method| method.imp()) else {
        return true;
    };
    let undo = Undo(object, superclass);
    call!(constructor, object, Sel::CXX_CONSTRUCT => Id).map(|_| mem::forget(undo)).is_some()
}

#[inline(always)]
fn run_destructors(object: Object, class: Class) {
    let mut next = Some(class);
    while let Some(class) = next.filter(|class| class.has(Traits::DESTRUCTOR)) {
        if let Some(destructor) = class.destructor().and_then(|method| method.imp()) {
            trace!(Destruct, object; owner: class);
            call!(destructor, object, Sel::CXX_DESTRUCT => ());
        }
        next = class.superclass();
    }
}

/// The receiver of `+alloc`, if the message would reach only NSObject's methods.
#[inline(always)]
fn allocates_plainly(receiver: Object) -> Option<Class> {
    // SAFETY: only a metaclass has the trait, so the receiver is a class.
    likely(receiver.isa().class().has(Traits::PLAIN_ALLOC))
        .then(|| Class(unsafe { &*receiver.as_ptr().cast() }))
}

#[unsafe(no_mangle)]
extern "C" fn _russet_hasDefaultAlloc(receiver: Object) -> bool {
    allocates_plainly(receiver).is_some()
}

/// An instance of `class`, if one is at hand.
#[inline(always)]
fn alloc_quickly(class: Option<Class>) -> Id {
    let class = class?;
    Some(constructed(allocate_quickly(class, 0)?, class).unwrap_or_else(|| alloc_failed(class)))
}

#[cold]
#[unsafe(export_name = "_russet_allocSlowly")]
extern "C-unwind" fn alloc_slowly(receiver: Object) -> Id {
    alloc_quickly(allocates_plainly(receiver)).or_else(|| steps::call_alloc(receiver, false))
}

/// `[receiver alloc]`, with the traits in the class's `bits`, if that takes no call.
#[inline(always)]
fn alloc_at_once(receiver: Object) -> Option<(Object, Traits)> {
    let class = allocates_plainly(receiver)?;
    let own = class.traits_among(Traits::IN_BITS);
    if !likely(own.contains(Traits::SIMPLE)) {
        return None;
    }
    let flags = class.traits_among(Traits::IN_CACHE);
    if !likely(!flags.contains(Traits::CONSTRUCTOR)) {
        return None;
    }
    Some((allocate_at_once(class, flags)?, own))
}

/// An instance of a `SIMPLE` class with these `flags` in its cache, if that takes no call.
#[inline(always)]
fn allocate_at_once(class: Class, flags: Traits) -> Id {
    let object = Object::at(usually(malloc::alloc_object_at_once(flags.allocation_size()))?);
    object.set_isa(Isa::packed(class, flags));
    Some(object)
}

/// `[receiver alloc]`.
#[inline(always)]
pub fn alloc(receiver: Object) -> Id {
    match alloc_at_once(receiver) {
        Some((object, ..)) => Some(object),
        None => alloc_slowly(receiver),
    }
}

/// `[[receiver alloc] init]`.
#[inline(always)]
pub fn alloc_init(receiver: Object) -> Id {
    #[cold]
    #[unsafe(export_name = "_russet_allocInitSlowly")]
    extern "C-unwind" fn slowly(receiver: Object) -> Id {
        let object = alloc_slowly(receiver);
        if object?.has(Traits::PLAIN_INIT) { object } else { send!(object, Sel::INIT => Id) }
    }
    match alloc_at_once(receiver) {
        Some((object, traits)) if likely(traits.contains(Traits::PLAIN_INIT)) => Some(object),
        Some((object, _)) => send!(object, Sel::INIT => Id),
        None => slowly(receiver),
    }
}

/// What follows the last release.
#[inline(always)]
pub fn begin_dealloc(object: Object, isa: Isa) {
    if isa.class().has(Traits::PLAIN_DEALLOC) {
        tear_down(object);
    } else if isa.class().has(Traits::INITIATES_DEALLOC) {
        rarely();
        send!(object, Sel::INITIATE_DEALLOC => ());
    } else {
        // With the class at hand, this saves the jump to the messenger.
        match usually(cache::find_fresh(isa.class(), Sel::DEALLOC)) {
            Some(imp) if likely(imp != Entry::Unanswered.imp()) => {
                call!(imp, object, Sel::DEALLOC => ())
            }
            _ => send!(object, Sel::DEALLOC => ()),
        }
    }
}

/// NSObject's `-dealloc`.
#[inline(always)]
pub fn dispose(object: Object, isa: Isa) {
    if isa.needs_no_teardown() { free(object) } else { tear_down(object) }
}

#[inline(never)]
#[unsafe(export_name = "_russet_tearDown")]
extern "C-unwind" fn tear_down(object: Object) {
    destruct(object);
    free(object);
}

#[inline(always)]
pub fn free(object: Object) {
    trace!(Free, object);
    // SAFETY: the object is a block of the allocator's, and nothing refers to it any more.
    unsafe { malloc::free_object(object.as_ptr()) };
}

#[inline(always)]
pub fn destruct(object: Object) {
    run_destructors(object, object.isa().class());
    let isa = object.isa();
    if isa.may_have(HAS_ASSOCIATIONS | WEAKLY_REFERENCED | HAS_SIDE_COUNT) {
        forget(object);
    }
}

/// Takes a dying object out of the side tables.
#[inline(never)]
pub fn forget(object: Object) {
    #[cold]
    fn forget_count(object: Object, side: &Side) {
        side.counts.lock().remove(object);
    }
    let Some(side) = Side::existing(object.address()) else { return };
    let may_have = |flag| object.isa().may_have(flag);
    if may_have(HAS_ASSOCIATIONS) {
        associations::remove_all(object, side);
    }
    if may_have(WEAKLY_REFERENCED) {
        weak::clear_referrers(object, side);
    }
    if may_have(HAS_SIDE_COUNT) {
        forget_count(object, side);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocWithZone(receiver: Id) -> Id {
    let receiver = receiver?;
    alloc_quickly(allocates_plainly(receiver)).or_else(|| steps::call_alloc(receiver, true))
}

/// NSObject's `+alloc`.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAlloc(receiver: Object) -> Id {
    alloc_quickly(allocates_plainly(receiver)).or_else(|| steps::root_alloc(receiver))
}

/// NSObject's `+allocWithZone:`. C passes a zone too, which means nothing.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAllocWithZone(class: Class) -> Id {
    alloc_quickly(Some(class)).or_else(|| steps::root_alloc_with_zone(class))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootDealloc(object: Object) {
    object_dispose(Some(object));
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_createInstance(class: Option<Class>, extra: usize) -> Id {
    let class = class?;
    match allocate_quickly(class, extra) {
        Some(object) => constructed(object, class),
        None => steps::create_instance(class, extra),
    }
}

/// An instance that its caller constructs, if one is at hand.
#[unsafe(no_mangle)]
extern "C" fn _russet_createUnconstructed(class: Class) -> Id {
    #[cold]
    #[inline(never)]
    extern "C" fn with_calls(class: Class) -> Id {
        allocate_quickly(class, 0)
    }
    let is_simple = likely(class.has(Traits::SIMPLE));
    let flags = class.traits_among(Traits::IN_CACHE);
    is_simple.then(|| allocate_at_once(class, flags)).flatten().or_else(|| with_calls(class))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_constructInstance(class: Option<Class>, bytes: Id) -> Id {
    let (class, object) = (class?.realized(), bytes?);
    object.set_isa(Isa::fresh(class));
    (!class.has(Traits::CONSTRUCTOR) || construct(object, class)).then_some(object)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_destructInstance(object: Id) -> Id {
    object.and_then(Object::in_memory).into_iter().for_each(destruct);
    object
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C-unwind" fn object_dispose(object: Id) -> Id {
    let object = object?.in_memory()?;
    dispose(object, object.isa());
    None
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_copy(object: Id, extra: usize) -> Id {
    let Some(original) = object?.in_memory() else { return object };
    let class = original.class();
    let copy = class_createInstance(Some(class), extra)?;
    let skipped = size_of::<Isa>();
    // SAFETY: the caller says that the original has `extra` bytes, and the copy was made with them.
    unsafe {
        let length = class.instance_size() + extra - skipped;
        copy.as_ptr().add(skipped).copy_from_nonoverlapping(original.as_ptr().add(skipped), length);
    }
    ivar::take_ownership_in_copy(copy, original);
    Some(copy)
}
