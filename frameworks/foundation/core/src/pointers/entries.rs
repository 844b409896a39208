//! The storage of `NSMapTable`, `NSHashTable`, `CFDictionary` and `CFSet`: the collections' own
//! [`Table`], with a [`Policy`] for its keys and one for its values.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::census::Census;
use super::item::{Item, Policy, Word};
use crate::collections::changing::Changing;
use crate::collections::enumerator::{FastEnumeration, Slot};
use crate::collections::table::Table;
use crate::prelude::*;

/// An entry whose weak key or value is gone counts as absent, and is swept out before the table
/// grows.
#[derive(Default, Owner)]
pub struct PointerTable {
    /// For keys and for values.
    policies: Cell<(Policy, Policy)>,
    #[owner(inline)]
    entries: Changing<Table<Item, Item>>,
    /// How often a large weak table has been counted by a pass over it.
    passes: AtomicUsize,
    census: OnceLock<Box<Mutable<Census>>>,
}

/// A weak table gets a census once it has been counted this often with more entries than `FEW`.
const PASSES: usize = 16;
const FEW: usize = 64;

impl Clone for PointerTable {
    fn clone(&self) -> Self {
        PointerTable {
            policies: self.policies.clone(),
            entries: self.entries.clone(),
            ..Self::default()
        }
    }
}

fn is_alive(key: &Item, value: &Item) -> bool {
    key.is_alive() && value.is_alive()
}

fn words((key, value): (&Item, &Item)) -> Option<(Word, Word)> {
    key.word().zip(value.word())
}

impl PointerTable {
    pub fn new(keys: Policy, values: Policy) -> Self {
        PointerTable { policies: Cell::new((keys, values)), ..Self::default() }
    }

    pub fn set_policies(&self, keys: Policy, values: Policy) {
        self.policies.set((keys, values));
    }

    pub fn policies(&self) -> (Policy, Policy) {
        self.policies.get()
    }

    fn is_weak(&self) -> bool {
        let (keys, values) = self.policies.get();
        keys.is_weak() || values.is_weak()
    }

    pub fn len(&self) -> usize {
        let table = self.entries.read();
        if !self.is_weak() {
            return table.len();
        }
        if table.len() <= FEW || self.passes.fetch_add(1, Relaxed) < PASSES {
            return table.pairs().filter(|(key, value)| is_alive(key, value)).count();
        }
        let take = || {
            let mut census = Census::default();
            table.pairs().for_each(|(key, value)| census.enter(key, value));
            Box::new(Mutable::new(census))
        };
        self.census.get_or_init(take).read().living()
    }

    #[inline]
    fn update_census(&self, update: impl FnOnce(&mut Census)) {
        if let Some(census) = self.census.get() {
            update(&mut census.write());
        }
    }

    /// The hash of `key`, and what `read` makes of its slot and entry.
    #[inline]
    fn find<R>(
        &self,
        key: Word,
        read: impl FnOnce((usize, &Item, &Item)) -> Option<R>,
    ) -> (usize, Option<R>) {
        let policy = self.policies.get().0;
        let hash = policy.hash(key);
        let table = self.entries.read();
        (hash, table.find(hash, |stored| policy.matches(key, stored)).and_then(read))
    }

    pub fn contains(&self, key: Word) -> bool {
        self.find(key, |(_, _, value)| value.with(drop)).1.is_some()
    }

    /// The stored key that equals `key`.
    pub fn member(&self, key: Word) -> Option<Word> {
        self.find(key, |(_, key, _)| key.word()).1
    }

    pub fn any_key(&self) -> Option<Word> {
        self.entries.read().keys_from_anywhere(self.entries.mutations.get()).find_map(Item::word)
    }

    pub fn get(&self, key: Word) -> Option<Word> {
        self.find(key, |(_, _, value)| value.word()).1
    }

    pub fn set(&self, key: Word, value: Word) {
        let (keys, values) = self.policies.get();
        let value = values.keep(value);
        let (hash, slot) = self.find(key, |(slot, stored, _)| {
            self.update_census(|census| census.enter(stored, &value));
            Some(slot)
        });
        if let Some(slot) = slot {
            return self.entries.change(|table| std::mem::replace(table.value_mut(slot), value));
        }
        let key = keys.keep(key);
        let table = self.entries.read();
        let has_dead = || self.is_weak() && table.pairs().any(|(key, value)| !is_alive(key, value));
        let living = (table.is_full() && has_dead()).then(|| table.filtered(is_alive));
        drop(table);
        self.update_census(|census| {
            if living.is_some() {
                census.sweep();
            }
            census.enter(&key, &value);
        });
        self.entries.change(|table| {
            let swept = living.map(|living| std::mem::replace(table, living));
            table.insert(hash, key, value);
            swept
        });
    }

    /// Adds a member to a table that is used as a set.
    pub fn add(&self, member: Word) {
        if !self.contains(member) {
            self.set(member, std::ptr::null());
        }
    }

    pub fn remove(&self, key: Word) {
        let (_, slot) = self.find(key, |(slot, stored, _)| {
            self.update_census(|census| census.leave(stored));
            Some(slot)
        });
        if let Some(slot) = slot {
            self.entries.change(|table| table.remove(slot));
        }
    }

    pub fn clear(&self) {
        self.update_census(|census| *census = Census::default());
        self.entries.change(std::mem::take);
    }

    /// Visits the keys and values as they are now; `visit` may change the table.
    pub fn each(&self, mut visit: impl FnMut(Word, Word)) {
        self.all(|key, value| {
            visit(key, value);
            true
        });
    }

    /// Whether `test` holds for every key and its value.
    pub fn all(&self, mut test: impl FnMut(Word, Word) -> bool) -> bool {
        let passes = |(key, value): (&Item, &Item)| {
            key.with(|key| value.with(|value| test(key, value))).flatten().unwrap_or(true)
        };
        self.entries.get().pairs().all(passes)
    }

    /// Whether both have the same keys and values, by the same policies.
    pub fn equals(&self, other: &PointerTable) -> bool {
        let ((keys, values), theirs) = (self.policies(), other.policies());
        keys.compares_as(&theirs.0)
            && values.compares_as(&theirs.1)
            && self.len() == other.len()
            && self.all(|key, value| other.get(key).is_some_and(|it| values.are_equal(value, it)))
    }

    /// A description with a numbered line for each entry.
    pub fn describe(&self, title: &str, has_values: bool) -> Retained<NSString> {
        let (mut lines, (keys, values)) = (Vec::new(), self.policies());
        self.each(|key, value| {
            let value =
                if has_values { format!(" -> {}", values.describe(value)) } else { "".into() };
            lines.push(format!("[{}] {}{value}\n", lines.len(), keys.describe(key)));
        });
        NSString::from_str(&format!("{title} {{\n{}}}\n", lines.concat()))
    }

    /// The keys and values, in a table of objects.
    pub fn objects(&self) -> Vec<(Retained<Object>, Option<Retained<Object>>)> {
        let mut pairs = Vec::new();
        // SAFETY: the collection keeps what it holds, and its policy says whether that is an object.
        let object = |word| unsafe { Unretained::bridge(word) }.get().map(Object::retain);
        self.each(|key, value| pairs.extend(object(key).map(|key| (key, object(value)))));
        pairs
    }

    /// An enumerator of the keys, or of the values, in the table of `owner`.
    pub fn enumerator<T: Stateful<State: AsRef<PointerTable>>>(
        owner: &T,
        of_values: bool,
    ) -> Retained<NSEnumerator> {
        let mutations = |owner: &T| owner.state().as_ref().entries.mutations.get();
        NSEnumerator::over(owner, mutations, move |owner, cursor| {
            let entry = owner.state().as_ref().entries.read().resume(cursor).find_map(words);
            entry.map_or(Unretained::NIL, |(key, value)| {
                // SAFETY: the collection keeps what it holds, and its policy says whether that is an object.
                unsafe { Unretained::bridge(if of_values { value } else { key }) }
            })
        })
    }

    /// Gives a `for…in` loop its next keys.
    pub fn next_keys(&self, state: &mut FastEnumeration, buffer: &mut [Slot]) -> usize {
        let (table, mut cursor) = (self.entries.read(), state.cursor);
        let entries = table.resume(&mut cursor).filter_map(words);
        // SAFETY: the collection keeps what it holds, and its policy says whether that is an object.
        let keys = entries.map(|(key, _)| unsafe { Unretained::bridge(key) });
        let count = state.fill(buffer, keys, Some(&self.entries.mutations));
        state.cursor = cursor;
        count
    }
}

impl AsRef<PointerTable> for PointerTable {
    fn as_ref(&self) -> &PointerTable {
        self
    }
}
