//! Tables whose keys are objects: the storage of dictionaries and sets.
//!
//! A mutable table is being read while its keys are compared, so an `isEqual:` that changes it
//! raises.

use super::changing::{Changing, Mutations};
use super::elements::{are_equal, hash_of};
use super::enumerator::{FastEnumeration, Slot};
use super::table::Table;
use crate::prelude::*;

pub type Members<V> = Table<Retained<Object>, V>;

impl<V: Clone> Members<V> {
    #[inline(always)]
    pub fn lookup(&self, hash: usize, key: &Object) -> Option<(usize, &Retained<Object>, &V)> {
        self.find(hash, |stored| are_equal(key, stored))
    }

    #[inline(always)]
    pub fn get(&self, key: &Object) -> Option<&V> {
        self.lookup(hash_of(key), key).map(|(_, _, value)| value)
    }

    /// The stored key that equals `key`.
    #[inline]
    pub fn member(&self, key: &Object) -> Option<&Retained<Object>> {
        self.lookup(hash_of(key), key).map(|(_, stored, _)| stored)
    }

    /// Adds the entry that `make` gives, unless `key` is there already.
    #[inline]
    pub fn add(&mut self, key: &Object, make: impl FnOnce() -> (Retained<Object>, V)) -> bool {
        let hash = hash_of(key);
        let is_new = self.lookup(hash, key).is_none();
        if is_new {
            let (key, value) = make();
            self.insert(hash, key, value);
        }
        is_new
    }

    pub fn keys(&self) -> Objects {
        let mut keys = Objects::with_capacity(self.len());
        keys.extend(self.pairs().map(|(key, _)| key.clone()));
        keys
    }

    /// Gives an enumerator its next key.
    pub fn next_key(&self, cursor: &mut usize) -> Unretained<'_> {
        self.resume(cursor).next().map(|(key, _)| key).into()
    }

    /// Gives a `for…in` loop its next keys.
    pub fn next_keys(
        &self,
        state: &mut FastEnumeration,
        buffer: &mut [Slot],
        mutations: Option<&Mutations>,
    ) -> usize {
        state.show(buffer, mutations);
        self.list_keys(&mut state.cursor, buffer.len(), |place, key| buffer[place].set(key))
    }
}

impl Members<()> {
    /// Of equal objects, it keeps the first.
    pub fn of<'a>(objects: impl ExactSizeIterator<Item = &'a Object>) -> Self {
        let (count, mut members) = (objects.len(), Members::with_capacity(objects.len()));
        for object in objects {
            members.add(object, || (object.retain(), ()));
        }
        // Many duplicates would leave the table too sparse to enumerate quickly.
        if members.len() < count / 8 { members.filtered(|_, ()| true) } else { members }
    }

    pub fn of_list(objects: &[Retained<Object>]) -> Self {
        Self::of(objects.iter().map(|object| &**object))
    }
}

/// A test for being equal to one of `objects`. A few are compared in turn, which also serves the
/// many classes that override `isEqual:` and forget `hash`.
pub fn membership(objects: &Objects) -> impl Fn(&Object) -> bool {
    const FEW: usize = 32;
    let members = (objects.len() > FEW).then(|| Members::of_list(objects));
    move |object| match &members {
        Some(members) => members.get(object).is_some(),
        None => objects.iter().any(|candidate| are_equal(object, candidate)),
    }
}

pub type ChangingMembers<V> = Changing<Members<V>>;

impl<V: Clone> ChangingMembers<V> {
    pub fn len(&self) -> usize {
        // SAFETY: only the length is read.
        unsafe { self.glance() }.len()
    }

    /// An enumerator of the keys of `owner`, whose state this is.
    pub fn enumerator<T: Stateful<State = Self>>(owner: &T) -> Retained<NSEnumerator> {
        NSEnumerator::over(
            owner,
            |owner| owner.state().mutations.get(),
            |owner, cursor| {
                // SAFETY: the collection keeps its element until it next changes, as callers know.
                unsafe { owner.state().read().next_key(cursor).detach() }
            },
        )
    }

    /// Gives a `for…in` loop its next keys.
    pub fn next_keys(&self, state: &mut FastEnumeration, buffer: &mut [Slot]) -> usize {
        self.read().next_keys(state, buffer, Some(&self.mutations))
    }

    /// The hash of `key`, and its slot if it is there.
    #[inline(always)]
    pub fn locate(&self, key: &Object) -> (usize, Option<usize>) {
        let hash = hash_of(key);
        (hash, self.read().lookup(hash, key).map(|(slot, ..)| slot))
    }

    pub fn remove(&self, key: &Object) {
        if let (_, Some(slot)) = self.locate(key) {
            self.change(|table| table.remove(slot));
        }
    }
}
