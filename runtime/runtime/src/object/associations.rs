//! Associated objects. A value is retained before the table is locked, and released after.

use std::sync::atomic::Ordering::Relaxed;

use abi::branch::{likely, usually};

use super::inline_map::InlineMap;
use super::isa::{HAS_ASSOCIATIONS, Isa};
use super::side::{Hidden, Side};
use super::{Id, Object};
use crate::class::traits::Traits;
use crate::message::send;
use crate::selector::Sel;

/// By key. A key is inverted, as one that was removed may stay behind and look like a reference.
pub type Associations = InlineMap<usize, Association, 2>;

#[derive(Clone, Copy)]
pub struct Association {
    value: Hidden,
    pub policy: Policy,
}

/// `objc_AssociationPolicy`, which is made of flags.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Policy(usize);

impl Policy {
    const RETAINS: usize = 1 << 0;
    const COPIES: usize = 1 << 1;
    const ATOMIC: usize = 1 << 8;
    /// A framework's own: released last, and only with the owner.
    const SYSTEM: usize = 1 << 16;

    #[inline(always)]
    fn has(self, flag: usize) -> bool {
        self.0 & flag != 0
    }
}

impl Association {
    #[inline(always)]
    pub fn value(self) -> Id {
        self.value.object()
    }

    #[inline(always)]
    fn release(self) {
        if self.policy.has(Policy::RETAINS) {
            crate::entry::objc_release(self.value());
        }
    }
}

/// For a dying owner.
#[inline(always)]
pub fn remove_all(owner: Object, side: &Side) {
    #[inline(never)]
    fn release_several(associations: Associations) {
        for system in [false, true] {
            associations.for_each(|_, association| {
                if association.policy.has(Policy::SYSTEM) == system {
                    association.release();
                }
            });
        }
    }
    // Releasing a value may run code that associates another.
    loop {
        let mut table = side.associations.lock();
        let associated = side.associated.load(Relaxed);
        let only = table.get(owner).and_then(|associations| associations.only());
        if let Some(association) = usually(only) {
            table.remove_with(owner, |_| ());
            drop(table);
            trace!(Dissociate, owner);
            association.release();
        } else {
            let Some(associations) = table.remove(owner) else { return };
            drop(table);
            trace!(Dissociate, owner);
            release_several(associations);
        }
        if likely(side.associated.load(Relaxed) == associated) {
            return;
        }
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setAssociatedObject(owner: Id, key: usize, value: Id, policy: Policy) {
    let Some(owner) = owner else { return };
    let class = owner.class();
    if class.has(Traits::FORBIDS_ASSOCIATIONS) {
        fatal!(
            "objc_setAssociatedObject called on instance ({owner:p}) of class {class} \
             which does not allow associated objects"
        );
    }
    let value = match value {
        Some(value) if policy.has(Policy::COPIES) => send!(value, Sel::COPY => Id),
        Some(value) if policy.has(Policy::RETAINS) => Some(value.retain()),
        _ => value,
    };

    let side = Side::of(owner.address());
    let mut table = side.associations.lock();
    let (old, is_first) = match value {
        Some(value) => {
            let association = Association { value: value.into(), policy };
            let (associations, is_first) = table.entry(owner);
            side.associated.store(side.associated.load(Relaxed) + u64::from(is_first), Relaxed);
            (associations.insert(!key, association), is_first)
        }
        None => (table.get(owner).and_then(|associations| associations.remove(!key)), false),
    };
    drop(table);
    trace!(Associate, owner; first: key, second: value, third: policy.0);

    let mark = |isa: Isa| (!isa.is_raw()).then(|| isa.with(HAS_ASSOCIATIONS, true));
    if is_first && !owner.is_tagged() && owner.update_isa(mark).is_err() {
        owner.notify_if_it_counts_itself(Sel::NOTE_ASSOCIATED_OBJECTS);
    }
    if let Some(old) = old {
        old.release();
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getAssociatedObject(owner: Id, key: usize) -> Id {
    let owner = owner?;
    loop {
        let mut table = Side::existing(owner.address())?.associations.lock();
        let association = table.get(owner)?.get(!key)?;
        if !association.policy.has(Policy::ATOMIC) {
            return association.value();
        }
        let retained = association.value()?.retain_under_lock();
        drop(table);
        match retained {
            Ok(value) => return Some(value.autorelease()),
            Err(class) => class.initialize(),
        }
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_removeAssociatedObjects(owner: Id) {
    let Some(owner) = owner else { return };
    let mut removed = Vec::new();
    if let Some(associations) = Side::of(owner.address()).associations.lock().get(owner) {
        associations.for_each(|key, association| removed.push((key, association)));
        removed.retain(|&(key, association)| {
            !association.policy.has(Policy::SYSTEM) && associations.remove(key).is_some()
        });
    }
    for (key, association) in removed {
        trace!(Associate, owner; first: !key);
        association.release();
    }
}
