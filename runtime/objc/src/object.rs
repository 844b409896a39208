//! Objects: `id`, the types that stand for instances of a class, and `NSObject`.

use std::cell::UnsafeCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::{PhantomData, PhantomPinned};
use std::ops::Deref;
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use abi::declare::Declared;
use abi::encode::{Encode, Encoding};
use abi::family::Family;

use crate::{Arguments, Class, ClassType, Retained, Sel, ffi, message, send, stand_in};

/// Any object; `&Object` is `id`.
///
/// It has no size and no alignment, so that a tagged pointer is a valid reference. It is not `Sync`,
/// because it may be a mutable array; a class that any thread may use says so for its own type.
#[repr(C)]
pub struct Object(UnsafeCell<[u8; 0]>, PhantomData<PhantomPinned>);

// SAFETY: a reference to it is `id`.
unsafe impl Encode for Object {
    const ENCODING: Encoding = Encoding::pointee_of("@");
}

/// A type whose references are object pointers.
///
/// # Safety
/// The type must be `Object` under another name.
pub unsafe trait ObjectType: Encode + Sized + 'static {
    /// The object as `id`.
    #[inline]
    fn as_object(&self) -> &Object {
        // SAFETY: every object is an `Object`.
        unsafe { self.cast_unchecked() }
    }

    /// The object as a `T`. Raises unless it is one, or a proxy that may stand for one.
    #[inline]
    fn cast<T: ClassType>(&self) -> &T {
        let object = self.as_object();
        if !object.isa().inherits_from(T::class()) {
            stand_in::admit(object, T::class());
        }
        // SAFETY: it is a `T`, or forwards `T`'s messages.
        unsafe { self.cast_unchecked() }
    }

    /// The object as another type, as by a cast in Objective-C.
    ///
    /// # Safety
    /// If `T` is a block, the object must be such a block. Otherwise each of `T`'s messages that it
    /// answers must have the signature that `T` declares.
    #[inline]
    unsafe fn cast_unchecked<T: ObjectType>(&self) -> &T {
        // SAFETY: both types are `Object`.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    /// A strong reference to the object.
    #[inline]
    fn retain(&self) -> Retained<Self> {
        let object = self.as_object();
        // SAFETY: the object is not nil, and the retain is ours. A tagged pointer needs none.
        unsafe {
            Retained::from_owned(if object.is_tagged() { object } else { ffi::objc_retain(object) })
        }
    }

    /// Sends `copy`. The copy of a mutable object is immutable, so ask through the immutable type.
    #[inline]
    fn copy(&self) -> Retained<Self> {
        // SAFETY: `copy` gives an object that answers the same messages, or fewer.
        unsafe { send!(self, "copy") }
    }
}

// SAFETY: it is `Object`.
unsafe impl ObjectType for Object {}

/// An object type other than `Object`.
pub trait Subclass: ObjectType + Deref<Target: ObjectType> {}

impl<T: ObjectType + Deref<Target: ObjectType>> Subclass for T {}

// SAFETY: these are the `NSObject` protocol's signatures.
#[objc::messages(unsafe)]
impl Object {
    /// The class that the object claims; see [`Object::isa`] for the one that it has.
    #[sel("class")]
    pub fn class(&self) -> Class;

    /// Sends `hash`.
    #[sel("hash")]
    pub fn hash_code(&self) -> usize;

    /// Sends `isEqual:`.
    #[sel("isEqual:")]
    pub fn is_equal(&self, other: &Object) -> bool;

    /// Sends `isKindOfClass:`, which a proxy answers for its target.
    #[sel("isKindOfClass:")]
    pub fn is_kind_of(&self, class: Class) -> bool;

    /// Sends `respondsToSelector:`.
    #[sel("respondsToSelector:")]
    pub fn responds_to(&self, selector: Sel) -> bool;
}

impl Object {
    /// The pointer's bits.
    #[inline]
    pub fn address(&self) -> usize {
        ptr::from_ref(self).addr()
    }

    /// Asks the processor to fetch the start of the object into its cache.
    #[inline]
    pub fn prefetch(&self) {
        crate::arch::prefetch(self.address());
    }

    /// Whether both are the same object: `==` in Objective-C.
    #[inline]
    pub fn is(&self, other: &Object) -> bool {
        ptr::eq(self, other)
    }

    /// Whether the pointer holds its value itself.
    #[inline]
    pub fn is_tagged(&self) -> bool {
        abi::tagged::is_tagged(self.address() as u64)
    }

    /// The object's true class, as `object_getClass` gives it.
    #[inline]
    pub fn isa(&self) -> Class {
        if self.is_tagged() {
            return ffi::object_getClass(self);
        }
        // SAFETY: an untagged object starts with its isa, whose count other threads may be changing.
        let isa = unsafe { &*ptr::from_ref(self).cast::<AtomicU64>() }.load(Relaxed);
        // SAFETY: an isa names a class.
        unsafe { Class::from_record(abi::isa::HOST.class_address(isa) as *mut _) }
    }

    /// The object as a `T`, if its class is exactly that.
    #[inline(always)]
    pub fn exactly<T: ClassType>(&self) -> Option<&T> {
        // SAFETY: it is a `T`.
        (self.isa() == T::class()).then(|| unsafe { self.cast_unchecked() })
    }

    /// The object as a `T`, if its true class is that or a subclass.
    #[inline]
    pub fn downcast<T: ClassType>(&self) -> Option<&T> {
        // SAFETY: it is a `T`.
        self.isa().inherits_from(T::class()).then(|| unsafe { self.cast_unchecked() })
    }

    /// The object as a `T`, if it is one or says that it is, as a proxy does.
    #[inline]
    pub fn as_kind<T: ClassType>(&self) -> Option<&T> {
        let is_kind = self.isa().inherits_from(T::class()) || self.is_kind_of(T::class());
        // SAFETY: it is a `T`, or forwards `T`'s messages.
        is_kind.then(|| unsafe { self.cast_unchecked() })
    }

    /// The object as one that may be sent the messages of `NSObject`'s categories, as any object may.
    #[inline]
    pub fn as_ns_object(&self) -> &NSObject {
        // SAFETY: a root class that has those methods has them with `NSObject`'s signatures.
        unsafe { self.cast_unchecked() }
    }

    /// The object as a class, if it is one.
    pub fn as_class(&self) -> Option<Class> {
        // SAFETY: an instance of a metaclass is a class.
        self.isa().is_meta().then(|| unsafe { Class::from_record(ptr::from_ref(self) as *mut _) })
    }

    /// Sends a selector that is known only at run time.
    ///
    /// # Safety
    /// As for [`send!`].
    #[inline]
    pub unsafe fn perform<R: Encode>(&self, selector: Sel, arguments: impl Arguments) -> R {
        let counted = const { R::ENCODING.is_object() };
        let family = if counted { Family::of(selector.c_name().to_bytes()) } else { Family::Plain };
        // SAFETY: the caller's promise is the same.
        unsafe { message::send(self, selector, family, arguments) }
    }
}

impl PartialEq for Object {
    #[inline]
    fn eq(&self, other: &Object) -> bool {
        self.is(other) || self.is_equal(other)
    }
}

impl Eq for Object {}

impl Hash for Object {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.hash_code());
    }
}

/// The object's `description`.
impl fmt::Display for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: a description is a string or nil, and the buffer has room for its characters.
        let units = unsafe {
            let description: Option<Retained<Object>> = send!(self, "description");
            let Some(description) = description else { return formatter.pad("(null)") };
            let mut units = vec![0u16; send!(&description, "length")];
            let () = send!(&description, "getCharacters:", units.as_mut_ptr());
            units
        };
        formatter.pad(&String::from_utf16_lossy(&units))
    }
}

/// Defines a type for objects that are also of the type `$parent`.
#[doc(hidden)]
#[macro_export]
macro_rules! object_type {
    ($(#[$attribute:meta])* $visibility:vis $name:ident: $parent:ty) => {
        $(#[$attribute])*
        #[repr(C)]
        $visibility struct $name($parent, $crate::__private::NotSync);

        // SAFETY: the type is another object type and nothing more.
        unsafe impl $crate::ObjectType for $name {}

        // SAFETY: as above.
        unsafe impl $crate::Encode for $name {
            const ENCODING: $crate::abi::encode::Encoding = <$parent as $crate::Encode>::ENCODING;
        }

        impl ::core::ops::Deref for $name {
            type Target = $parent;

            #[inline]
            fn deref(&self) -> &$parent {
                &self.0
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.0, formatter)
            }
        }
    };
}

crate::extern_class! {
    /// An instance of the root class, which the runtime defines.
    pub NSObject: Object
}

impl Declared for NSObject {
    const CLASS: *mut abi::records::Class = crate::class_symbol!("OBJC_CLASS_$_NSObject");
    const META: *mut abi::records::Class = crate::class_symbol!("OBJC_METACLASS_$_NSObject");
    const ROOT_META: *mut abi::records::Class = Self::META;
    const SIZE: usize = size_of::<Class>();
}

/// The `NSObject` protocol, for `adopts`. The runtime's own record, which loads first, has its methods.
#[objc::protocol(name = "NSObject")]
pub trait NSObjectProtocol {}
