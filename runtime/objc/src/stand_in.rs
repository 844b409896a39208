//! What to do with an object that is not of the class that its type says.
//!
//! Objective-C checks no argument's class. A proxy or a mock may rightly stand in for an instance,
//! and anything else must raise before its bytes are taken for one's.

use std::ffi::CStr;

use abi::branch::likely;

use crate::{Block, Class, ClassType, NSObject, Object, Retained, Sel, ffi, raise_named, send};

/// Each class with state answers this with `self`, so a proxy answers with its target.
pub const REVEAL: &CStr = c".rust_self";

/// Raises unless `object`, which is no instance of `class`, may answer that class's messages.
#[cold]
pub fn admit(object: &Object, class: Class) {
    if !is_proxy(object) && !object.is_kind_of(class) {
        refuse(object.isa(), class);
    }
}

#[inline(always)]
pub fn is_instance(object: &Object, class: Class) -> bool {
    likely(!object.is_tagged()) && object.isa().inherits_from(class)
}

fn is_proxy(object: &Object) -> bool {
    !object.isa().inherits_from(NSObject::class())
}

/// The instance of `class` that `proxy` stands for.
#[cold]
pub fn target_of(proxy: &Object, class: Class) -> &Object {
    let reveal = Sel::register(REVEAL);
    // SAFETY: each of these messages answers with an object or nil.
    let target: Option<Retained<Object>> = unsafe {
        let answers = |it: Option<Retained<Object>>| it.is_some();
        let forwards = is_proxy(proxy)
            || answers(send!(proxy, "forwardingTargetForSelector:", reveal))
            || answers(send!(proxy, "methodSignatureForSelector:", reveal));
        if forwards { proxy.perform(reveal, ()) } else { None }
    };
    let Some(target) = target.filter(|target| is_instance(target, class)) else {
        refuse(proxy.isa(), class)
    };
    let address: *const Object = &*target;
    // SAFETY: the proxy keeps the target from now on, under a key that no other object has.
    unsafe {
        ffi::objc_setAssociatedObject(
            proxy,
            address.cast(),
            address,
            ffi::RETAIN_NONATOMIC | ffi::SYSTEM,
        );
        &*address
    }
}

/// An argument that has come from C. Method lookup finds the inherent `admit` first, if it applies.
pub struct Passed<'a, A>(pub &'a A);

impl<F> Passed<'_, Option<&Block<F>>> {
    /// Raises if what is declared a block is another object.
    #[inline]
    pub fn admit(self) {
        // SAFETY: the runtime defines this class.
        let blocks = unsafe { Class::from_record(crate::class_symbol!("OBJC_CLASS_$_NSBlock")) };
        if let Some(block) = self.0.filter(|block| !block.isa().inherits_from(blocks)) {
            refuse(block.isa(), blocks);
        }
    }
}

/// Any other argument is checked where it is used.
pub trait Admitted: Sized {
    /// Does nothing.
    #[inline(always)]
    fn admit(self) {}
}

impl<A> Admitted for Passed<'_, A> {}

/// Raises for an instance of `found` where one of `expected` belongs.
#[cold]
pub fn refuse(found: Class, expected: Class) -> ! {
    let reason = format_args!("*** Expected an instance of {expected}, not of {found}");
    raise_named("NSInvalidArgumentException", reason)
}

/// The same, with no call in its caller to find the class of `found`.
#[cold]
#[inline(never)]
pub fn refuse_object(found: &Object, expected: Class) -> ! {
    refuse(found.isa(), expected)
}
