//! Objects: their isa, their life, and what the runtime keeps about them elsewhere.

pub mod accessors;
pub mod associations;
pub mod autorelease;
pub mod count;
mod inline_map;
pub mod isa;
pub mod lifecycle;
pub mod return_value;
pub mod side;
pub mod synchronized;
mod table;
pub mod tagged;
pub mod weak;
pub mod zombie;

use std::ffi::c_void;
use std::fmt;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering};

use abi::branch::likely;

use self::isa::Isa;
use crate::class::traits::Traits;
use crate::class::{Class, class_getName};
use crate::sync::bias;
use crate::text::Text;

/// A live object, which may be a tagged pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Object(NonNull<c_void>);

pub type Id = Option<Object>;

abi::encode!(Object = "@");

// SAFETY: Objective-C objects belong to no thread.
unsafe impl Send for Object {}

impl Object {
    #[inline(always)]
    pub fn at<T>(address: NonNull<T>) -> Object {
        Object(address.cast())
    }

    #[inline(always)]
    pub fn from_address(address: usize) -> Id {
        NonNull::new(ptr::with_exposed_provenance_mut(address)).map(Object)
    }

    #[inline(always)]
    pub fn as_ptr(self) -> *mut u8 {
        self.0.as_ptr().cast()
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.as_ptr().expose_provenance()
    }

    #[inline(always)]
    pub fn is_tagged(self) -> bool {
        abi::tagged::is_tagged(self.address() as u64)
    }

    /// This object, unless it is a tagged pointer.
    #[inline(always)]
    pub fn in_memory(self) -> Id {
        (!self.is_tagged()).then_some(self)
    }

    /// The object must not be tagged, here or in the functions that use this.
    #[inline(always)]
    fn isa_word<'a>(self) -> &'a AtomicU64 {
        debug_assert!(!self.is_tagged());
        // SAFETY: an object in memory starts with its isa.
        unsafe { self.0.cast().as_ref() }
    }

    #[inline(always)]
    pub fn isa(self) -> Isa {
        Isa(self.isa_word().load(Ordering::Acquire))
    }

    /// Only while no other thread can update it.
    #[inline(always)]
    fn set_isa(self, isa: Isa) {
        self.isa_word().store(isa.0, Ordering::Relaxed);
    }

    /// Atomically replaces the isa with `change` of it, unless that is `None`. Returns the old one.
    #[inline(always)]
    fn update_isa(self, mut change: impl FnMut(Isa) -> Option<Isa>) -> Result<Isa, Isa> {
        bias::update(self.isa_word(), |word| change(Isa(word)).map(|isa| isa.0))
            .map(Isa)
            .map_err(Isa)
    }

    /// The same, if the isa is still `old` and it can be done without a call.
    #[inline(always)]
    fn update_isa_at_once(self, old: Isa, change: impl FnOnce(Isa) -> Option<Isa>) -> bool {
        likely(change(old).is_some_and(|new| bias::try_swap(self.isa_word(), old.0, new.0)))
    }

    /// The same for an object that may be dying, and is safe to touch only while `slot` holds it.
    #[inline(always)]
    fn update_isa_through(self, slot: &Slot, change: impl FnOnce(Isa) -> Option<Isa>) -> bool {
        let change = |word| change(Isa(word)).map(|isa| isa.0);
        let pointer = (slot.word(), self.address() as u64);
        // SAFETY: `weak::clear_referrers` clears the slot and then gets through the claim.
        unsafe { bias::try_update_through(pointer, self.as_ptr().cast(), change) }
    }

    #[inline(always)]
    pub fn class(self) -> Class {
        if self.is_tagged() { tagged::class_of(self) } else { self.isa().class() }
    }

    /// The object as a class, if it is one.
    #[inline]
    pub fn as_class(self) -> Option<Class> {
        // SAFETY: an instance of a metaclass is a class record.
        self.class().is_meta().then(|| Class(unsafe { self.0.cast().as_ref() }))
    }

    /// The object-typed ivar at `offset`.
    #[inline(always)]
    pub fn slot<'a>(self, offset: isize) -> &'a Slot {
        // SAFETY: the offset is that of one of the object's ivars.
        unsafe { self.0.byte_offset(offset).cast().as_ref() }
    }
}

impl fmt::Pointer for Object {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A variable of the program that holds an object.
#[repr(transparent)]
pub struct Slot(AtomicPtr<c_void>);

impl Slot {
    #[inline(always)]
    pub fn get(&self) -> Id {
        NonNull::new(self.0.load(Ordering::Acquire)).map(Object)
    }

    #[inline(always)]
    pub fn set(&self, value: Id) {
        self.0.store(value.map_or(ptr::null_mut(), |object| object.0.as_ptr()), Ordering::Release);
    }

    /// Not one atomic step.
    #[inline(always)]
    pub fn replace(&self, value: Id) -> Id {
        let old = self.get();
        self.set(value);
        old
    }

    #[inline(always)]
    fn word(&self) -> &AtomicU64 {
        // SAFETY: both atomic types are one aligned word.
        unsafe { AtomicU64::from_ptr(self.0.as_ptr().cast()) }
    }

    /// Atomically stores `new` if the variable still holds `old`.
    #[inline(always)]
    fn set_if_unchanged(&self, old: Id, new: Id) -> bool {
        let word = |value: Id| value.map_or(0, Object::address) as u64;
        bias::update(self.word(), |current| (current == word(old)).then_some(word(new))).is_ok()
    }

    #[inline(always)]
    pub fn address(&self) -> usize {
        ptr::from_ref(self).expose_provenance()
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn object_getClass(object: Id) -> Option<Class> {
    let object = object?;
    if object.is_tagged() {
        tagged::registered_class_of(object)
    } else {
        object.isa().class_if_any()
    }
}

#[unsafe(no_mangle)]
extern "C" fn object_getClassName(object: Id) -> Text {
    class_getName(object_getClass(object))
}

#[unsafe(no_mangle)]
extern "C" fn object_isClass(object: Id) -> bool {
    object_getClass(object).is_some_and(Class::is_meta)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_setClass(object: Id, class: Class) -> Option<Class> {
    let object = object?.in_memory()?;
    // The object may be weakly referenced, and `+initialize` must not wait for a weak load.
    class.initialize();
    let change =
        |isa: Isa| Some(if isa.0 == 0 { Isa::fresh(class) } else { isa.with_class(class) });
    let (Ok(old) | Err(old)) = object.update_isa(change);
    trace!(SetClass, object; start: old.class_if_any());
    old.class_if_any()
}

#[unsafe(no_mangle)]
extern "C" fn object_getIndexedIvars(object: Id) -> *mut u8 {
    let Some(object) = object.and_then(Object::in_memory) else { return ptr::null_mut() };
    object.as_ptr().wrapping_add(object.class().realized().instance_size())
}

impl Object {
    /// Whether the object's class has these traits. A tagged pointer has none.
    #[inline(always)]
    pub fn has(self, traits: Traits) -> bool {
        !self.is_tagged() && self.isa().class().has(traits)
    }
}
