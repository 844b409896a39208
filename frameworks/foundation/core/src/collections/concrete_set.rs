//! The sets that programs get, under Apple's names, and `NSCountedSet`.

use std::sync::LazyLock;

use super::creation::collection_placeholder;
use super::elements::Call;
use super::enumerator::{Batch, FastEnumeration};
use super::members::{ChangingMembers, Members};
use crate::prelude::*;

type Plain = Members<()>;
type Storage = ChangingMembers<()>;
type Counts = ChangingMembers<usize>;

pub fn immutable(members: Plain) -> Retained<NSSet> {
    // SAFETY: the set is immutable.
    static EMPTY: Shared<LazyLock<Retained<NSSet>>> =
        unsafe { Shared::new(LazyLock::new(|| ImmutableSet::create(Plain::default()).upcast())) };
    match members.len() {
        0 => EMPTY.clone(),
        1 => SingleSet::create(members).upcast(),
        _ => ImmutableSet::create(members).upcast(),
    }
}

pub fn mutable(members: Plain) -> Retained<NSMutableSet> {
    MutableSet::create(members.into()).upcast()
}

impl NSSet {
    /// Lends the table to `read`, if the set is of one of these classes and is not counted.
    #[inline]
    pub(super) fn reading<R>(&self, read: impl FnOnce(&Plain) -> R) -> Option<R> {
        if let Some(mutable) = MutableSet::state_if_exactly(self) {
            return Some(read(&mutable.read()));
        }
        ImmutableSet::state_if_exactly(self).or_else(|| SingleSet::state_if_exactly(self)).map(read)
    }
}

macro_rules! immutable_sets {
    ($($class:ident = $name:literal),+) => {$(
        #[objc::class(NSSet, name = $name, state = Plain)]
        impl $class {
            #[sel("count")]
            fn len(&self) -> usize {
                self.state().len()
            }

            #[sel("member:")]
            fn member(&self, object: Option<&Object>) -> Unretained<'_> {
                object.and_then(|object| self.state().member(object)).into()
            }

            #[sel("objectEnumerator")]
            fn enumerator(&self) -> Retained<NSEnumerator> {
                NSEnumerator::over(self, |_| 0, |this, cursor| this.state().next_key(cursor))
            }

            #[sel("countByEnumeratingWithState:objects:count:")]
            unsafe fn enumerate(&self, state: &mut FastEnumeration, buffer: Batch, room: usize) -> usize {
                // SAFETY: the caller's buffer has that many elements.
                self.state().next_keys(state, unsafe { buffer.slice(room) }, None)
            }

            #[sel("copyWithZone:")]
            fn itself(&self, _zone: Zone) -> &Self {
                self
            }
        }
    )+};
}

immutable_sets!(SingleSet = "__NSSingleObjectSetI", ImmutableSet = "__NSSetI");

macro_rules! mutable_sets {
    ($($class:ident),+) => {$(
        #[objc::category(NSSetPrimitives)]
        impl $class {
            #[sel("count")]
            fn len(&self) -> usize {
                self.state().len()
            }

            #[sel("member:")]
            fn member(&self, object: Option<&Object>) -> Unretained<'_> {
                let table = self.state().read();
                // SAFETY: the collection keeps its element until it next changes, as callers know.
                unsafe { Unretained::from(object.and_then(|object| table.member(object))).detach() }
            }

            #[sel("anyObject")]
            fn any(&self) -> Unretained<'_> {
                let (table, salt) = (self.state().read(), self.state().mutations.get());
                // SAFETY: the collection keeps its element until it next changes, as callers know.
                unsafe { Unretained::from(table.keys_from_anywhere(salt).next()).detach() }
            }

            #[sel("objectEnumerator")]
            fn enumerator(&self) -> Retained<NSEnumerator> {
                ChangingMembers::enumerator(self)
            }

            #[sel("countByEnumeratingWithState:objects:count:")]
            unsafe fn enumerate(&self, state: &mut FastEnumeration, buffer: Batch, room: usize) -> usize {
                // SAFETY: the caller's buffer has that many elements.
                self.state().next_keys(state, unsafe { buffer.slice(room) })
            }

            #[sel("removeAllObjects")]
            fn clear(&self) {
                self.state().change(std::mem::take);
            }
        }
    )+};
}

mutable_sets!(MutableSet, NSCountedSet);

#[objc::class(NSMutableSet, name = "__NSSetM", state = Storage)]
impl MutableSet {
    #[sel("addObject:")]
    fn add_member(&self, object: Option<&Object>) {
        let object = Call(self, "addObject:").non_nil(object, "object");
        if let (hash, None) = self.state().locate(object) {
            self.state().change(|table| table.insert(hash, object.retain(), ()));
        }
    }

    #[sel("removeObject:")]
    fn remove_member(&self, object: Option<&Object>) {
        self.state().remove(Call(self, "removeObject:").non_nil(object, "object"));
    }
}

#[objc::class(NSMutableSet, state = Counts)]
impl NSCountedSet {
    #[sel("addObject:")]
    fn add_member(&self, object: Option<&Object>) {
        let object = Call(self, "addObject:").non_nil(object, "object");
        let (hash, slot) = self.state().locate(object);
        self.state().change(|table| match slot {
            Some(slot) => *table.value_mut(slot) += 1,
            None => table.insert(hash, object.retain(), 1),
        });
    }

    #[sel("removeObject:")]
    fn remove_member(&self, object: Option<&Object>) {
        let object = Call(self, "removeObject:").non_nil(object, "object");
        let (_, Some(slot)) = self.state().locate(object) else { return };
        self.state().change(|table| {
            *table.value_mut(slot) -= 1;
            (*table.value_mut(slot) == 0).then(|| table.remove(slot))
        });
    }

    #[sel("intersectSet:")]
    fn intersect(&self, other: Option<&NSSet>) {
        let other = Call(self, "intersectSet:").set(other);
        let kept = self.state().get().filtered(|member, _| other.contains(member));
        self.state().assign(kept);
    }

    #[sel("countForObject:")]
    pub fn count_for(&self, object: Option<&Object>) -> usize {
        object.and_then(|object| self.state().read().get(object).copied()).unwrap_or(0)
    }

    #[sel("isEqual:")]
    #[sel("isEqualToSet:")]
    fn equals(&self, other: Option<&Object>) -> bool {
        let Some(other) = other.and_then(Object::downcast::<NSCountedSet>) else {
            // SAFETY: the superclass's method has this signature.
            return unsafe { send_super!(self, "isEqual:", other) };
        };
        let counts = self.state().get();
        counts.len() == other.len()
            && counts.pairs().all(|(member, &count)| other.count_for(Some(member)) == count)
    }

    #[sel("copyWithZone:")]
    fn counted_copy(&self, _zone: Zone) -> Retained<NSCountedSet> {
        NSCountedSet::create(self.state().get().into())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_counted_copy(&self, zone: Zone) -> Retained<NSCountedSet> {
        self.counted_copy(zone)
    }

    #[sel("description")]
    fn describe(&self) -> Retained<NSString> {
        let counts = self.state().get();
        let members: Vec<_> =
            counts.pairs().map(|(member, count)| format!("{member} [{count}]")).collect();
        NSString::from_str(&format!("<{}: {self:p}> ({})", self.class(), members.join(", ")))
    }
}

collection_placeholder!(PlaceholderSet = "__NSPlaceholderSet" for NSSet, NSMutableSet of Plain);

#[objc::category(Creation)]
impl PlaceholderSet {
    #[sel("initWithObjects:count:")]
    unsafe fn init_with_elements(
        this: Retained<Self>,
        objects: Buffer<Unretained>,
        count: usize,
    ) -> Retained<NSSet> {
        let this = this.leak();
        // SAFETY: the caller's buffer has that many elements.
        let (call, objects) =
            (Call(this, "initWithObjects:count:"), unsafe { objects.slice(count) });
        this.finish(Plain::of((0..count).map(|index| call.element(objects, index))))
    }
}
