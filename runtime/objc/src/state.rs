//! The Rust value in an instance. It is made and dropped as C++ ivars are, whoever allocates the object.

use std::mem::{ManuallyDrop, needs_drop};
use std::ptr;

use abi::branch::likely;
use abi::declare::method;
use abi::encode::Signature;
use abi::records::Method;

use crate::owner::{self, Owner, Visitor};
use crate::{Class, ClassType, Object, ObjectType, Retained, Sel, ffi, stand_in};

unsafe extern "C" {
    safe fn _russet_createUnconstructed(class: Class) -> ffi::Id;
}

/// A class that was declared with `state = …`.
///
/// # Safety
/// Instances must have room for a `State` at `OFFSET`, and the class each of the methods below.
pub unsafe trait Stateful: ClassType {
    /// What each instance keeps.
    type State: Default + Owner + 'static;
    /// Where it keeps it.
    const OFFSET: usize;
    /// Whether no header names the class, so that no proxy can be passed for one of its instances.
    const IS_PRIVATE: bool;

    /// The instance's state, or its target's if it is a proxy. Any other object raises, so an
    /// argument of the wrong class is never read as a Rust value.
    #[inline(always)]
    fn state(&self) -> &Self::State {
        let mut object = self.as_object();
        if Self::IS_PRIVATE {
            // With no call that returns, a short method needs no stack frame.
            if !likely(is_exactly::<Self>(object)) && !stand_in::is_instance(object, Self::class())
            {
                stand_in::refuse_object(object, Self::class());
            }
        } else if !likely(stand_in::is_instance(object, Self::class())) {
            object = stand_in::target_of(object, Self::class());
        }
        // SAFETY: the object is an instance, whose state lives from `.cxx_construct` to `.cxx_destruct`.
        unsafe { &*place::<Self>(object.cast_unchecked()) }
    }

    /// The state of `object`, if its class is exactly this one.
    #[inline(always)]
    fn state_if_exactly(object: &Object) -> Option<&Self::State> {
        // SAFETY: as in `state`.
        is_exactly::<Self>(object).then(|| unsafe { &*place::<Self>(object.cast_unchecked()) })
    }

    /// An instance with this state, made without sending `alloc` or `init`.
    #[inline]
    fn create(state: Self::State) -> Retained<Self> {
        Self::create_and_fill(state, |_| ())
    }

    /// As `create`, but `fill` finishes the state where it will stay, which saves moving it.
    #[inline(always)]
    fn create_and_fill(state: Self::State, fill: impl FnOnce(&mut Self::State)) -> Retained<Self> {
        // With only the isa before it, this state is all that there is to construct.
        let is_alone = Self::OFFSET == size_of::<Class>();
        let bare = if is_alone { _russet_createUnconstructed(Self::class()) } else { ptr::null() };
        // SAFETY: the new instance is ours, has no state yet, and nothing else knows of it.
        unsafe {
            let object = Retained::from_nullable(bare).unwrap_or_else(|| emptied::<Self>());
            place::<Self>(&object).write(state);
            fill(&mut *place::<Self>(&object));
            object
        }
    }
}

/// An instance whose state has been dropped again.
///
/// # Safety
/// It must get another before it is used or released.
#[inline(never)]
unsafe fn emptied<T: Stateful>() -> Retained<T> {
    // SAFETY: the new instance is ours, and its state is initialized.
    let (object, default) = unsafe {
        let object =
            ManuallyDrop::new(Retained::from_new(ffi::class_createInstance(T::class(), 0)));
        let default = place::<T>(&object).read();
        (object, default)
    };
    drop(default);
    ManuallyDrop::into_inner(object)
}

#[inline(always)]
fn is_exactly<T: Stateful>(object: &Object) -> bool {
    !object.is_tagged() && object.isa() == T::class()
}

/// # Safety
/// `object` must be an instance, and not a tagged one.
#[inline(always)]
unsafe fn place<T: Stateful>(object: &T) -> *mut T::State {
    const { assert!(align_of::<T::State>() <= 16, "objects are aligned to 16 bytes") };
    // SAFETY: the offset lies within the instance.
    unsafe { ptr::from_ref(object).cast_mut().byte_add(T::OFFSET).cast() }
}

/// The method that makes the state.
pub const fn constructor<T: Stateful>() -> Method {
    extern "C-unwind" fn construct<T: Stateful>(this: &T, _: Sel) -> &T {
        // SAFETY: the runtime calls this once, on a new instance.
        unsafe { place(this).write(T::State::default()) };
        this
    }
    method(c".cxx_construct", Signature::<&Object, ()>::METHOD, construct::<T> as *const ())
}

/// The method that drops it. If that would do nothing, it gets a name that the runtime does not call.
pub const fn destructor<T: Stateful>() -> Method {
    extern "C-unwind" fn destruct<T: Stateful>(this: &T, _: Sel) {
        // SAFETY: the runtime calls this once, after `dealloc`.
        unsafe { place(this).drop_in_place() }
    }
    let name = if needs_drop::<T::State>() { c".cxx_destruct" } else { c".rust_nothing_to_drop" };
    method(name, Signature::<(), ()>::METHOD, destruct::<T> as *const ())
}

/// The method by which a proxy reveals its target.
pub const fn revealer() -> Method {
    extern "C-unwind" fn reveal(this: &Object, _: Sel) -> &Object {
        this
    }
    method(stand_in::REVEAL, Signature::<&Object, ()>::METHOD, reveal as *const ())
}

/// The method that shows a [`Visitor`] what the state owns.
pub const fn guide<T: Stateful>() -> Method {
    extern "C-unwind" fn guide<T: Stateful>(this: &T, _: Sel, visitor: &mut &mut dyn Visitor) {
        // SAFETY: only `owner::Guide` calls this, with an instance.
        unsafe { &*place(this) }.visit(*visitor);
    }
    method(owner::GUIDE, Signature::<(), (*mut (),)>::METHOD, guide::<T> as *const ())
}
