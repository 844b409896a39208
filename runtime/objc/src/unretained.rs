//! References that own nothing, and objects that need no owner.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;

use abi::encode::{Encode, Encoding};
use abi::records;

use crate::{Immortal, Object, ObjectType, Retained};

/// `id` as collections pass it on: nil, an object, or whatever word a Core Foundation collection holds.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Unretained<'a>(*const Object, PhantomData<&'a Object>);

// SAFETY: it is an object pointer that owns nothing.
unsafe impl Encode for Unretained<'_> {
    const ENCODING: Encoding = Encoding::new("@");
}

impl<'a> Unretained<'a> {
    /// No object.
    pub const NIL: Self = Unretained(ptr::null(), PhantomData);

    /// A C pointer as an object, as by `(__bridge id)`.
    ///
    /// # Safety
    /// Whatever uses the result as an object must find nil there, or an object that lives for `'a`.
    #[inline]
    pub unsafe fn bridge(pointer: *const c_void) -> Self {
        Unretained(pointer.cast(), PhantomData)
    }

    /// The objects as a C array.
    #[inline]
    pub fn slice<T: ObjectType>(objects: &'a [Retained<T>]) -> &'a [Self] {
        // SAFETY: both types are one object pointer, and the slice keeps its objects for `'a`.
        unsafe { std::slice::from_raw_parts(objects.as_ptr().cast(), objects.len()) }
    }

    /// The reference, freed from the borrow through which it was read. A collection returns its
    /// elements so, because reading one then touches no reference count.
    ///
    /// # Safety
    /// The result must not be used once the object's owner has let it go.
    #[inline]
    pub unsafe fn detach<'owner>(self) -> Unretained<'owner> {
        Unretained(self.0, PhantomData)
    }

    /// The pointer, as by `(__bridge void *)`.
    #[inline]
    pub fn as_ptr(self) -> *const c_void {
        self.0.cast()
    }

    /// The object.
    #[inline]
    pub fn get(self) -> Option<&'a Object> {
        // SAFETY: it lives for `'a`.
        unsafe { self.0.as_ref() }
    }
}

impl<'a, T: ObjectType> From<&'a T> for Unretained<'a> {
    #[inline]
    fn from(object: &'a T) -> Self {
        Unretained(object.as_object(), PhantomData)
    }
}

impl<'a, T: ObjectType> From<&'a Retained<T>> for Unretained<'a> {
    #[inline]
    fn from(object: &'a Retained<T>) -> Self {
        Unretained(object.as_object(), PhantomData)
    }
}

impl<'a, T: Into<Unretained<'a>>> From<Option<T>> for Unretained<'a> {
    #[inline]
    fn from(object: Option<T>) -> Self {
        object.map_or(Unretained::NIL, T::into)
    }
}

/// An instance in static memory, such as `kCFNull`.
#[repr(C)]
pub struct StaticInstance<T> {
    isa: *mut records::Class,
    class: PhantomData<T>,
}

// SAFETY: nothing writes to an isa that is a plain class pointer.
unsafe impl<T> Sync for StaticInstance<T> {}

impl<T: Immortal> StaticInstance<T> {
    /// An instance of `T`, which has no ivars.
    #[allow(clippy::new_without_default, reason = "it is of use only in a static")]
    pub const fn new() -> Self {
        assert!(T::SIZE == size_of::<Self>(), "a static instance is only an isa");
        StaticInstance { isa: T::RECORD, class: PhantomData }
    }

    /// The instance as an object.
    pub const fn get(&'static self) -> &'static T {
        // SAFETY: an isa is all that an instance of `T` holds.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    /// A strong reference, without the `retain` that would do nothing.
    #[inline]
    pub fn retained(&'static self) -> crate::Retained<T> {
        // SAFETY: the instance ignores the release.
        unsafe { crate::Retained::from_owned(self.get().as_object()) }
    }
}
