//! The dictionaries that programs get, under Apple's names.
//!
//! Each class has its own copy of the methods that programs swizzle, so that exchanging one
//! changes that class alone.

use objc::StaticInstance;

use super::creation::collection_placeholder;
use super::dictionary::Map;
use super::elements::{Call, copy_of};
use super::enumerator::{Batch, FastEnumeration};
use super::members::ChangingMembers;
use crate::prelude::*;

static EMPTY: StaticInstance<EmptyDictionary> = StaticInstance::new();

objc::export_const! {
    /// What clang compiles `@{}` to.
    pub __NSDictionary0__: &EmptyDictionary = EMPTY.get()
}

pub fn immutable(map: Map) -> Retained<NSDictionary> {
    match map.len() {
        0 => EMPTY.retained().upcast(),
        1 => SingleDictionary::create(map).upcast(),
        _ => ImmutableDictionary::create(map).upcast(),
    }
}

pub fn mutable(map: Map) -> Retained<NSMutableDictionary> {
    MutableDictionary::create(map.into()).upcast()
}

impl NSDictionary {
    /// Lends the table to `read`, if the dictionary is of one of these classes.
    #[inline]
    pub(super) fn reading<R>(&self, read: impl FnOnce(&Map) -> R) -> Option<R> {
        if let Some(mutable) = MutableDictionary::state_if_exactly(self) {
            return Some(read(&mutable.read()));
        }
        ImmutableDictionary::state_if_exactly(self)
            .or_else(|| SingleDictionary::state_if_exactly(self))
            .or_else(|| FrozenDictionary::state_if_exactly(self))
            .or_else(|| self.exactly::<EmptyDictionary>().map(EmptyDictionary::state))
            .map(read)
    }
}

#[inline(always)]
fn value_in<'a>(map: &'a Map, key: Option<&Object>) -> Unretained<'a> {
    key.and_then(|key| map.get(key)).into()
}

macro_rules! immutable_dictionaries {
    ($($class:ident = $name:literal $(in $state:ident)?,)+) => {$(
        #[objc::class(NSDictionary, name = $name $(, state = $state)?)]
        impl $class {
            #[sel("count")]
            fn len(&self) -> usize {
                self.state().len()
            }

            #[sel("objectForKey:")]
            #[sel("objectForKeyedSubscript:")]
            fn value(&self, key: Option<&Object>) -> Unretained<'_> {
                value_in(self.state(), key)
            }

            #[sel("keyEnumerator")]
            fn keys(&self) -> Retained<NSEnumerator> {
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

immutable_dictionaries! {
    EmptyDictionary = "__NSDictionary0",
    SingleDictionary = "__NSSingleEntryDictionaryI" in Map,
    ImmutableDictionary = "__NSDictionaryI" in Map,
    FrozenDictionary = "__NSFrozenDictionaryM" in Map,
}
immortal!(EmptyDictionary);

impl EmptyDictionary {
    fn state(&self) -> &Map {
        // SAFETY: it never changes.
        static NONE: Shared<Map> = unsafe { Shared::new(Map::new()) };
        &NONE
    }
}

type Storage = ChangingMembers<Retained<Object>>;

#[objc::class(NSMutableDictionary, name = "__NSDictionaryM", state = Storage)]
impl MutableDictionary {
    #[inline]
    fn store(&self, value: &Object, key: &Object) {
        let (storage, value) = (self.state(), value.retain());
        let (hash, mut slot) = storage.locate(key);
        if slot.is_none() {
            let before = storage.mutations.get();
            let key = copy_of(key);
            if storage.mutations.get() != before {
                slot = storage.locate(&key).1;
            }
            if slot.is_none() {
                return storage.change(|table| table.insert(hash, key, value));
            }
        }
        storage.change(|table| slot.map(|slot| std::mem::replace(table.value_mut(slot), value)));
    }

    #[sel("count")]
    fn len(&self) -> usize {
        self.state().len()
    }

    #[sel("objectForKey:")]
    #[sel("objectForKeyedSubscript:")]
    fn value(&self, key: Option<&Object>) -> Unretained<'_> {
        // SAFETY: the collection keeps its element until it next changes, as callers know.
        unsafe { value_in(&self.state().read(), key).detach() }
    }

    #[sel("setObject:forKey:")]
    fn set_value(&self, value: Option<&Object>, key: Option<&Object>) {
        let call = Call(self, "setObject:forKey:");
        let key = call.non_nil(key, "key");
        self.store(
            value.unwrap_or_else(|| call.refuse(format_args!("object cannot be nil (key: {key})"))),
            key,
        );
    }

    #[sel("setObject:forKeyedSubscript:")]
    fn set_subscript(&self, value: Option<&Object>, key: Option<&Object>) {
        let key = Call(self, "setObject:forKeyedSubscript:").non_nil(key, "key");
        match value {
            Some(value) => self.store(value, key),
            None => self.state().remove(key),
        }
    }

    #[sel("removeObjectForKey:")]
    fn remove_key(&self, key: Option<&Object>) {
        self.state().remove(Call(self, "removeObjectForKey:").non_nil(key, "key"));
    }

    #[sel("removeAllObjects")]
    fn clear(&self) {
        self.state().change(std::mem::take);
    }

    #[sel("keyEnumerator")]
    fn keys(&self) -> Retained<NSEnumerator> {
        Storage::enumerator(self)
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    unsafe fn enumerate(&self, state: &mut FastEnumeration, buffer: Batch, room: usize) -> usize {
        // SAFETY: the caller's buffer has that many elements.
        self.state().next_keys(state, unsafe { buffer.slice(room) })
    }

    #[sel("copyWithZone:")]
    fn frozen(&self, _zone: Zone) -> Retained<NSDictionary> {
        let map = self.state().get();
        if map.len() == 0 { immutable(map) } else { FrozenDictionary::create(map).upcast() }
    }
}

collection_placeholder!(PlaceholderDictionary = "__NSPlaceholderDictionary" for NSDictionary, NSMutableDictionary of Map);

#[objc::category(Creation)]
impl PlaceholderDictionary {
    /// Of equal keys, the first gives the value.
    #[sel("initWithObjects:forKeys:count:")]
    unsafe fn init_with_elements(
        this: Retained<Self>,
        values: Buffer<Unretained>,
        keys: Buffer<Unretained>,
        count: usize,
    ) -> Retained<NSDictionary> {
        let this = this.leak();
        let call = Call(this, "initWithObjects:forKeys:count:");
        // SAFETY: the caller's buffer has that many elements.
        let (values, keys) = (unsafe { values.slice(count) }, unsafe { keys.slice(count) });
        let mut map = Map::with_capacity(count);
        for index in 0..count {
            let (key, value) = (call.element(keys, index), call.element(values, index));
            map.add(key, || (copy_of(key), value.retain()));
        }
        this.finish(map)
    }
}
