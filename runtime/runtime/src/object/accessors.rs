//! What synthesized property accessors call. An atomic one locks the side table of its ivar's address.

use std::ffi::c_void;
use std::ptr;

use abi::branch::unlikely;

use super::side::Side;
use super::{Id, Object, Slot, return_value};
use crate::arch::ReturnAddress;
use crate::entry::objc_release;
use crate::message::send;
use crate::selector::Sel;

#[inline(always)]
fn locked<R>(address: usize, action: impl FnOnce() -> R) -> R {
    let _held = Side::of(address).properties.hold();
    action()
}

/// `objc_getProperty`, which has four arguments.
pub extern "C-unwind" fn get(
    object: Object,
    _: Option<Sel>,
    offset: isize,
    atomic: bool,
    _: usize,
    return_address: ReturnAddress,
) -> Id {
    let slot = object.slot(offset);
    if unlikely(offset == 0) {
        return Some(object.class().as_object());
    } else if unlikely(!atomic) {
        return slot.get();
    }
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn slowly(slot: &Slot, return_address: ReturnAddress) -> Id {
        loop {
            match locked(slot.address(), || slot.get().map(Object::retain_under_lock))? {
                Ok(value) => return return_value::offer(Some(value), return_address),
                Err(class) => class.initialize(),
            }
        }
    }
    let lock = Side::existing(slot.address()).map(|side| &side.properties);
    if let Some(lock) = lock.filter(|lock| lock.lock_at_once()) {
        let value = slot.get();
        let is_retained = value.is_none_or(Object::retain_at_once);
        lock.unlock();
        if is_retained {
            return return_value::offer(value, return_address);
        }
    }
    slowly(slot, return_address)
}

/// How a setter takes its value; the numbers are the ABI's.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
struct Taking(i8);

impl Taking {
    const RETAIN: Taking = Taking(0);
    const COPY: Taking = Taking(1);
    const MUTABLE_COPY: Taking = Taking(2);
}

#[inline(always)]
fn set(object: Object, offset: isize, value: Id, atomic: bool, taking: Taking) {
    if unlikely(offset == 0) {
        value.and_then(Object::as_class).map(|class| super::object_setClass(Some(object), class));
        return;
    }
    let slot = object.slot(offset);
    let value = match taking {
        Taking::RETAIN if slot.get() == value => return,
        Taking::RETAIN => value.map(Object::retain),
        Taking::MUTABLE_COPY => {
            send!(value, Sel::MUTABLE_COPY_WITH_ZONE, 0_usize => Id)
        }
        _ => send!(value, Sel::COPY_WITH_ZONE, 0_usize => Id),
    };
    objc_release(if atomic {
        locked(slot.address(), || slot.replace(value))
    } else {
        slot.replace(value)
    });
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setProperty(
    object: Object,
    _: Option<Sel>,
    offset: isize,
    value: Id,
    atomic: bool,
    taking: Taking,
) {
    set(object, offset, value, atomic, taking);
}

macro_rules! setters {
    ($($name:ident = ($atomic:literal, $taking:ident);)+) => {$(
        #[unsafe(no_mangle)]
        extern "C-unwind" fn $name(object: Object, _: Option<Sel>, value: Id, offset: isize) {
            set(object, offset, value, $atomic, Taking::$taking);
        }
    )+};
}

setters! {
    objc_setProperty_atomic = (true, RETAIN);
    objc_setProperty_nonatomic = (false, RETAIN);
    objc_setProperty_atomic_copy = (true, COPY);
    objc_setProperty_nonatomic_copy = (false, COPY);
}

/// Locks both ends of a copy, as we are not told which is the ivar.
fn both_locked(to: usize, from: usize, action: impl FnOnce()) {
    let mut sides = [Side::of(to), Side::of(from)];
    sides.sort_by_key(|&side| ptr::from_ref(side));
    let _held = sides.map(|side| side.properties.hold());
    action();
}

#[unsafe(no_mangle)]
extern "C" fn objc_copyStruct(
    to: *mut u8,
    from: *const u8,
    size: usize,
    atomic: bool,
    _has_strong: bool,
) {
    // SAFETY: the compiler passes two structs of this size.
    let copy = || unsafe { to.copy_from(from, size) };
    if atomic { both_locked(to.addr(), from.addr(), copy) } else { copy() }
}

type Assign = extern "C-unwind" fn(*mut c_void, *const c_void);

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyCppObjectAtomic(
    to: *mut c_void,
    from: *const c_void,
    assign: Assign,
) {
    both_locked(to.addr(), from.addr(), || assign(to, from));
}
