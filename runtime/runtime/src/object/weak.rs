//! Weak references.
//!
//! An object's side table lists the variables that point to it. A variable that holds an object
//! changes only under the lock of that object's table, and a dying object clears its variables
//! under the same lock before it is freed. So a thread that holds the lock, and still finds the
//! object in the variable, may touch it; retaining it fails once its count is 0.
//!
//! A load has a way round the lock. A dying object also gets through its [stripe](bias)'s claim after
//! it has cleared its variables, so a thread that has the stripe to itself is as safe.

use std::hint::select_unpredictable;
use std::ops::DerefMut;
use std::ptr;

use abi::branch::{likely, unlikely, usually};

use super::inline_map::InlineMap;
use super::isa::{Isa, WEAKLY_REFERENCED};
use super::side::{Hidden, Side};
use super::table::Table;
use super::{Id, Object, Slot, return_value};
use crate::arch::ReturnAddress;
use crate::class::traits::Traits;
use crate::env::Switch;
use crate::message::send;
use crate::selector::Sel;
use crate::sync::bias;
use crate::sync::primitives::light_fence;

/// With its key, an entry fills one cache line.
pub type Referrers = InlineMap<Hidden, (), 5>;

#[derive(Clone, Copy, PartialEq)]
enum IfDeallocating {
    Abort,
    StoreNil,
}

/// The object that a weak value is registered with: none for nil and for tagged pointers.
#[inline(always)]
fn referent(value: Id) -> Id {
    usually(usually(value)?.in_memory())
}

/// Runs the class's `+initialize` now, as that must not happen under a lock.
#[inline(always)]
fn prepare(value: Id) -> Option<(Object, &'static Side)> {
    let object = usually(referent(value))?;
    object.isa().class().initialize();
    Some((object, Side::of(object.address())))
}

/// Marks the object as weakly referenced, if its class leaves that to us. Its table is locked.
#[inline(always)]
fn admit_at_once(object: Object) -> bool {
    let isa = object.isa();
    let mark = |isa: Isa| Some(isa.with(WEAKLY_REFERENCED, true));
    likely(isa.count() > 0)
        && likely(isa.class().has(Traits::PLAIN_COUNTING))
        && (isa.has(WEAKLY_REFERENCED) || object.update_isa_at_once(isa, mark))
}

/// The same, if it allows that.
#[cold]
fn admit(object: Object, policy: IfDeallocating) -> bool {
    let class = object.isa().class();
    let allowed = if class.has(Traits::PLAIN_COUNTING) {
        !object.root_is_deallocating()
    } else if class.lookup_quietly(Sel::ALLOWS_WEAK_REFERENCE).is_some() {
        send!(object, Sel::ALLOWS_WEAK_REFERENCE => bool)
    } else {
        return false;
    };
    if allowed {
        _ = object
            .update_isa(|isa: Isa| (!isa.is_raw()).then(|| isa.with(WEAKLY_REFERENCED, true)));
    } else if policy == IfDeallocating::Abort {
        fatal!(
            "Cannot form weak reference to instance ({object:p}) of class {class}. \
             It is possible that this object was over-released, or is in the process of deallocation."
        );
    }
    allowed
}

/// An object with a raw isa has no bit to set, so one that manages its own life is told instead.
#[inline(always)]
fn announce(object: Object) {
    if unlikely(object.isa().is_raw()) {
        object.notify_if_it_counts_itself(Sel::SET_WEAKLY_REFERENCED);
    }
}

impl Object {
    #[cold]
    pub(super) fn notify_if_it_counts_itself(self, selector: Sel) {
        if !self.has(Traits::PLAIN_COUNTING) && self.class().lookup_quietly(selector).is_some() {
            send!(self, selector => ());
        }
    }
}

#[inline(always)]
fn register(table: &mut Table<Referrers>, object: Object, slot: &Slot) {
    table.entry(object).0.insert(Hidden::new(slot.address()), ());
}

/// The object's entry stays, empty or not, until it dies: it is likely to be used again.
#[inline(always)]
fn unregister(table: &mut Table<Referrers>, object: Object, slot: &Slot) {
    let referrers = table.get(object);
    #[cold]
    #[inline(never)]
    fn unknown(slot: &Slot) {
        misuse(format_args!("Attempted to unregister unknown __weak variable at {slot:p}."));
    }
    if referrers
        .is_some_and(|referrers| usually(referrers.remove(Hidden::new(slot.address()))).is_none())
    {
        unknown(slot);
    }
}

#[inline(always)]
fn init(slot: &Slot, value: Id, policy: IfDeallocating) -> Id {
    #[cold]
    #[inline(never)]
    fn by_store(slot: &Slot, value: Id, policy: IfDeallocating) -> Id {
        slot.set(None);
        store(slot, value, policy)
    }
    let Some(object) = usually(referent(value)) else {
        slot.set(value);
        trace!(WeakStore, value; first: slot.address());
        return value;
    };
    if let Some(side) = Side::existing(object.address()) {
        let mut table = side.weak.lock();
        if admit_at_once(object) {
            slot.set(value);
            trace!(WeakStore, value; first: slot.address());
            register(&mut table, object, slot);
            return value;
        }
    }
    by_store(slot, value, policy)
}

#[inline(never)]
fn store(slot: &Slot, value: Id, policy: IfDeallocating) -> Id {
    let new = prepare(value);
    loop {
        let old_value = slot.get();
        let old = referent(old_value).map(|object| (object, Side::of(object.address())));
        let Some(((_, one), (_, other))) = old.or(new).zip(new.or(old)) else {
            if !slot.set_if_unchanged(old_value, value) {
                continue;
            }
            trace!(WeakStore, value; first: slot.address());
            return value;
        };

        // Two tables are locked lower address first. Which that is, no branch predictor can guess.
        let is_ascending = ptr::from_ref(one) < ptr::from_ref(other);
        let lower = select_unpredictable(is_ascending, one, other);
        let upper = select_unpredictable(is_ascending, other, one);
        let mut lower_table = lower.weak.lock();
        let mut upper_table = if ptr::eq(lower, upper) { None } else { Some(upper.weak.lock()) };
        if slot.get() != old_value {
            continue;
        }
        let is_admitted =
            new.is_none_or(|(object, _)| admit_at_once(object) || admit(object, policy));
        let stored = value.filter(|_| is_admitted);
        if old.is_some() {
            slot.set(stored);
        } else if !slot.set_if_unchanged(old_value, stored) {
            // Nil has no lock to keep two stores apart.
            continue;
        }
        trace!(WeakStore, stored; first: slot.address());
        if let Some((object, _)) = old {
            unregister(either(!is_ascending, &mut upper_table, &mut lower_table), object, slot);
        }
        if let Some(object) = referent(stored) {
            register(either(is_ascending, &mut upper_table, &mut lower_table), object, slot);
            drop((upper_table, lower_table));
            announce(object);
        }
        return stored;
    }
}

/// The upper table if it is wanted and is not the lower one.
#[inline(always)]
fn either<'a, T>(
    wants_upper: bool,
    upper: &'a mut Option<impl DerefMut<Target = T>>,
    lower: &'a mut T,
) -> &'a mut T {
    match upper {
        Some(upper) => select_unpredictable(wants_upper, &mut **upper, lower),
        None => lower,
    }
}

/// Calls `action` on the object in `slot` with its table locked; else returns what `slot` holds.
#[inline(always)]
fn with_referent<R>(
    slot: &Slot,
    action: impl FnOnce(Object, &mut Table<Referrers>) -> R,
) -> Result<R, Id> {
    loop {
        let value = slot.get();
        let object = usually(referent(value)).ok_or(value)?;
        let mut table = Side::of(object.address()).weak.lock();
        if likely(slot.get() == value) {
            return Ok(action(object, &mut table));
        }
    }
}

/// Sets each variable that points to a dying object to nil.
#[inline(always)]
pub fn clear_referrers(object: Object, side: &Side) {
    #[cold]
    #[inline(never)]
    fn changed(slot: &Slot, held: Object, object: Object) {
        misuse(format_args!("__weak variable at {slot:p} holds {held:p} instead of {object:p}."));
    }
    let clear = move |address: Hidden, ()| {
        // SAFETY: a weak variable is destroyed, which unregisters it, before its memory goes.
        let slot = unsafe { &*ptr::with_exposed_provenance::<Slot>(address.address()) };
        match slot.get() {
            Some(held) if held != object => {
                changed(slot, held, object);
            }
            _ => {
                slot.set(None);
                trace!(WeakClear, object; first: slot.address());
            }
        }
    };
    side.weak.lock().remove_with(object, |referrers| referrers.for_each(clear));
    // Restarts any load that is going round the lock.
    light_fence();
    bias::get_through(object.address());
}

#[cold]
fn misuse(what: std::fmt::Arguments) {
    let cause = "This is probably incorrect use of objc_storeWeak() and objc_loadWeak().";
    if Switch::WeakErrors.is_fatal() {
        fatal!("{what} {cause}");
    }
    inform!("{what} {cause} Break on objc_weak_error to debug.");
    objc_weak_error();
}

breakpoint!(objc_weak_error);

/// Aborts unless `slot` is registered with `object`, whose isa did not vouch for that.
#[cold]
fn check_registered(table: &mut Table<Referrers>, object: Object, slot: &Slot) {
    let lists_slot = |referrers: &Referrers| referrers.get(Hidden::new(slot.address())).is_some();
    if table.get(object).is_none() {
        for (owner, _) in table.iter().filter(|(_, referrers)| lists_slot(referrers)) {
            inform!(
                "Weak reference at {slot:p} contains {object:p}, should contain {:#x}",
                owner.address()
            );
        }
        fatal!(
            "Weak reference loaded from {slot:p} contains {object:p} which is not in the weak references table"
        );
    }
}

/// The object in a weak variable, retained.
#[inline(always)]
pub fn load(slot: &Slot) -> Id {
    let Some(object) = slot.get() else {
        trace!(WeakLoad; first: slot.address());
        return None;
    };
    let retained = |isa: Isa| {
        let is_plain = isa.has(WEAKLY_REFERENCED) && isa.class().has(Traits::PLAIN_COUNTING);
        isa.incremented().filter(|_| is_plain)
    };
    let is_in_memory = !object.is_tagged() && object.as_ptr().cast::<Isa>().is_aligned();
    if likely(is_in_memory) && likely(object.update_isa_through(slot, retained)) {
        Some(object)
    } else {
        load_under_lock(slot)
    }
}

#[inline(never)]
#[unsafe(export_name = "_russet_loadWeakSlowly")]
extern "C-unwind" fn load_under_lock(slot: &Slot) -> Id {
    loop {
        let attempt = with_referent(slot, |object, table| {
            if unlikely(!object.as_ptr().cast::<Isa>().is_aligned())
                || unlikely(!object.isa().has(WEAKLY_REFERENCED))
            {
                check_registered(table, object, slot);
            }
            let class = object.isa().class();
            let retained = if likely(class.has(Traits::PLAIN_COUNTING)) {
                object.root_try_retain()
            } else if class.is_usable() {
                class.lookup_quietly(Sel::RETAIN_WEAK_REFERENCE).is_some()
                    && send!(object, Sel::RETAIN_WEAK_REFERENCE => bool)
            } else {
                return Err(class);
            };
            Ok(retained.then_some(object))
        });
        match attempt {
            Ok(Ok(value)) | Err(value) => {
                trace!(WeakLoad, value; first: slot.address());
                return value;
            }
            Ok(Err(class)) => class.initialize(),
        }
    }
}

/// `objc_loadWeak`.
pub extern "C-unwind" fn load_and_offer(slot: &Slot, return_address: ReturnAddress) -> Id {
    return_value::autorelease_or_offer(load(slot), return_address)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_initWeak(slot: &Slot, value: Id) -> Id {
    init(slot, value, IfDeallocating::Abort)
}

pub fn init_or_nil(slot: &Slot, value: Id) -> Id {
    init(slot, value, IfDeallocating::StoreNil)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_storeWeak(slot: &Slot, value: Id) -> Id {
    store(slot, value, IfDeallocating::Abort)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_storeWeakOrNil(slot: &Slot, value: Id) -> Id {
    store(slot, value, IfDeallocating::StoreNil)
}

/// Leaves the variable's bits as they are.
#[unsafe(no_mangle)]
extern "C" fn objc_destroyWeak(slot: &Slot) {
    _ = with_referent(slot, |object, table| {
        unregister(table, object, slot);
        trace!(WeakDestroy, object; first: slot.address());
    });
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_copyWeak(to: &Slot, from: &Slot) {
    let value = load(from);
    objc_initWeak(to, value);
    value.into_iter().for_each(Object::release);
}

#[unsafe(no_mangle)]
extern "C" fn objc_moveWeak(to: &Slot, from: &Slot) {
    let moved = with_referent(from, |object, table| {
        unregister(table, object, from);
        register(table, object, to);
        to.set(from.replace(None));
        trace!(WeakDestroy, object; first: from.address());
        trace!(WeakStore, object; first: to.address());
    });
    if let Err(value) = moved {
        to.set(value);
    }
}
