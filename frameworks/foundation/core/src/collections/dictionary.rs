//! `NSDictionary` and `NSMutableDictionary`: what every dictionary can do, given the primitives.

use super::concrete_dictionary::{self, PlaceholderDictionary};
use super::concurrent::visit_all;
use super::elements::{Call, are_equal, copy_of, hash_of};
use super::enumerator::{Batch, FastEnumeration, NSFastEnumeration, until_stopped};
use super::members::Members;
use super::sorting::{Comparator, permutation};
use crate::prelude::*;

pub type Pair = (Retained<Object>, Retained<Object>);
pub(super) type Map = Members<Retained<Object>>;

/// A dictionary's keys and values as they were at some moment, in its order.
pub struct Entries {
    shared: Map,
    /// A subclass has its own order, and perhaps its own idea of equal keys.
    listed: Vec<Pair>,
}

impl Entries {
    pub fn len(&self) -> usize {
        self.shared.len() + self.listed.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Object, &Object)> {
        let listed = self.listed.iter().map(|(key, value)| (key, value));
        self.shared.pairs().chain(listed).map(|(key, value)| (&**key, &**value))
    }

    fn into_map(self) -> Map {
        if self.listed.is_empty() { self.shared } else { map_of(self.listed) }
    }
}

fn map_of(pairs: impl IntoIterator<Item = Pair>) -> Map {
    let pairs = pairs.into_iter();
    let mut map = Map::with_capacity(pairs.size_hint().0);
    for (key, value) in pairs {
        let hash = hash_of(&key);
        match map.lookup(hash, &key) {
            Some((slot, ..)) => *map.value_mut(slot) = value,
            None => map.insert(hash, key, value),
        }
    }
    map
}

impl NSDictionary {
    /// The keys are not copied. Of equal ones, the last gives the value.
    pub fn from_pairs(pairs: impl IntoIterator<Item = Pair>) -> Retained<NSDictionary> {
        concrete_dictionary::immutable(map_of(pairs))
    }

    pub fn entries(&self) -> Entries {
        if let Some(shared) = self.reading(Map::clone) {
            return Entries { shared, listed: Vec::new() };
        }
        let keys = self.key_enumerator();
        let listed =
            keys.rest().filter_map(|key| self.get(&key).map(|value| (key, value))).collect();
        Entries { shared: Map::default(), listed }
    }

    fn column(
        &self,
        pick: impl for<'a> Fn((&'a Object, &'a Object)) -> &'a Object,
    ) -> Retained<NSArray> {
        let entries = self.entries();
        let mut objects = Objects::with_capacity(entries.len());
        objects.extend(entries.iter().map(|entry| pick(entry).retain()));
        NSArray::from_objects(objects)
    }

    fn keys_by_value(&self, order: impl Fn(&Object, &Object) -> isize) -> Retained<NSArray> {
        let entries = self.entries();
        let entries: Vec<_> = entries.iter().collect();
        let sorted = permutation(entries.len(), |a, b| order(entries[a].1, entries[b].1));
        NSArray::from_iter(sorted.into_iter().map(|index| entries[index].0.retain()))
    }

    fn init_with(
        this: Retained<Self>,
        values: &[Unretained],
        keys: &[Unretained],
    ) -> Option<Retained<Self>> {
        assert_eq!(values.len(), keys.len());
        // SAFETY: both slices have that many objects.
        unsafe { Self::init_with_entries(this, values.into(), keys.into(), keys.len()) }
    }
}

impl Call<'_> {
    /// The entries of an argument that should be a dictionary or nil.
    fn dictionary(self, dictionary: Option<&NSDictionary>) -> Entries {
        let dictionary = self.of_kind(dictionary, "dictionary argument is not an NSDictionary");
        dictionary.map_or_else(
            || Entries { shared: Map::default(), listed: Vec::new() },
            NSDictionary::entries,
        )
    }
}

// SAFETY: these are the signatures in the header.
#[objc::messages(unsafe)]
impl NSDictionary {
    #[sel("objectForKey:")]
    pub fn get(&self, key: &Object) -> Option<Retained<Object>>;
}

#[objc::class(NSObject, adopts(NSCopying, NSMutableCopying, NSSecureCoding, NSFastEnumeration))]
impl NSDictionary {
    #[sel("count")]
    pub fn count(&self) -> usize {
        abstract_method(self, sel!("count"))
    }

    #[sel("objectForKey:")]
    fn abstract_get(&self, _key: Unretained) -> Unretained<'_> {
        abstract_method(self, sel!("objectForKey:"))
    }

    #[sel("keyEnumerator")]
    pub fn key_enumerator(&self) -> Retained<NSEnumerator> {
        abstract_method(self, sel!("keyEnumerator"))
    }

    #[sel("initWithObjects:forKeys:count:")]
    pub unsafe fn init_with_entries(
        this: Retained<Self>,
        _values: Buffer<Unretained>,
        _keys: Buffer<Unretained>,
        count: usize,
    ) -> Option<Retained<Self>> {
        if count > 0 {
            abstract_initializer(this, sel!("initWithObjects:forKeys:count:"));
        }
        Some(this)
    }

    #[sel("initWithObjects:forKeys:")]
    pub fn init_with_arrays(
        this: Retained<Self>,
        values: Option<&NSArray>,
        keys: Option<&NSArray>,
    ) -> Option<Retained<Self>> {
        let call = Call(&this, "initWithObjects:forKeys:");
        let (values, keys) = (call.array(values), call.array(keys));
        if values.len() != keys.len() {
            call.refuse(format_args!(
                "count of objects ({}) differs from count of keys ({})",
                values.len(),
                keys.len()
            ));
        }
        Self::init_with(this, Unretained::slice(&values), Unretained::slice(&keys))
    }

    #[sel("initWithObjectsAndKeys:", variadic)]
    unsafe fn init_with_list(
        this: Retained<Self>,
        first: Option<&Object>,
        rest: VaList,
    ) -> Option<Retained<Self>> {
        // SAFETY: the caller ends the list with nil.
        let list: Vec<Unretained> = unsafe { rest.objects(first) }.map(Unretained::from).collect();
        let (pairs, []) = list.as_chunks::<2>() else {
            Call(&this, "initWithObjectsAndKeys:").refuse(
                "second object of each pair must be non-nil.  Or, did you forget to nil-terminate your parameter list?",
            );
        };
        let (values, keys): (Vec<_>, Vec<_>) =
            pairs.iter().map(|&[value, key]| (value, key)).unzip();
        Self::init_with(this, &values, &keys)
    }

    #[sel("initWithDictionary:")]
    pub fn init_with_dictionary(
        this: Retained<Self>,
        other: Option<&NSDictionary>,
    ) -> Option<Retained<Self>> {
        Self::init_with_copies(this, other, false)
    }

    #[sel("initWithDictionary:copyItems:")]
    fn init_with_copies(
        this: Retained<Self>,
        other: Option<&NSDictionary>,
        copies: bool,
    ) -> Option<Retained<Self>> {
        let entries = Call(&this, "initWithDictionary:copyItems:").dictionary(other);
        if let Some(placeholder) = this.exactly::<PlaceholderDictionary>()
            && !copies
        {
            return Some(placeholder.finish(entries.into_map()));
        }
        let values: Objects =
            entries.iter().map(|(_, it)| if copies { copy_of(it) } else { it.retain() }).collect();
        let keys: Vec<Unretained> = entries.iter().map(|(key, _)| key.into()).collect();
        Self::init_with(this, Unretained::slice(&values), &keys)
    }

    #[sel("+dictionary")]
    fn empty(class: Class) -> Retained<Self> {
        if class == NSMutableDictionary::class() {
            return concrete_dictionary::mutable(Map::default()).upcast();
        }
        class.alloc_init()
    }

    #[sel("+dictionaryWithObject:forKey:")]
    fn with_entry(class: Class, value: Unretained, key: Unretained) -> Option<Retained<Self>> {
        Self::init_with(class.alloc(), &[value], &[key])
    }

    #[sel("+dictionaryWithObjects:forKeys:count:")]
    unsafe fn with_entries(
        class: Class,
        values: Buffer<Unretained>,
        keys: Buffer<Unretained>,
        count: usize,
    ) -> Option<Retained<Self>> {
        // SAFETY: the caller's promise is the same.
        unsafe { Self::init_with_entries(Self::alloc_quickly(class), values, keys, count) }
    }

    #[sel("+dictionaryWithObjects:forKeys:")]
    fn with_arrays(
        class: Class,
        values: Option<&NSArray>,
        keys: Option<&NSArray>,
    ) -> Option<Retained<Self>> {
        NSDictionary::init_with_arrays(class.alloc::<Self>(), values, keys)
    }

    #[sel("+dictionaryWithObjectsAndKeys:", variadic)]
    unsafe fn with_list(
        class: Class,
        first: Option<&Object>,
        rest: VaList,
    ) -> Option<Retained<Self>> {
        // SAFETY: the caller's promise is the same.
        unsafe { Self::init_with_list(class.alloc(), first, rest) }
    }

    #[sel("+dictionaryWithDictionary:")]
    fn with_dictionary(class: Class, other: Option<&NSDictionary>) -> Option<Retained<Self>> {
        NSDictionary::init_with_dictionary(class.alloc::<Self>(), other)
    }

    /// A key set is only a hint of which keys will come.
    #[sel("+sharedKeySetForKeys:")]
    fn key_set(keys: &NSArray) -> Retained<NSSet> {
        NSSet::from_objects(keys.objects())
    }

    #[sel("copyWithZone:")]
    fn immutable_copy(&self, _zone: Zone) -> Retained<NSDictionary> {
        concrete_dictionary::immutable(self.entries().into_map())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy(&self, _zone: Zone) -> Retained<NSMutableDictionary> {
        concrete_dictionary::mutable(self.entries().into_map())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.count()
    }

    #[sel("isEqual:")]
    #[sel("isEqualToDictionary:")]
    fn equals(&self, other: Option<&Object>) -> bool {
        let Some(other) = other.and_then(Object::as_kind::<NSDictionary>) else { return false };
        let is_shared = |(key, value): (&Object, &Object)| {
            other.get(key).is_some_and(|it| are_equal(value, &it))
        };
        self.is(other) || self.count() == other.count() && self.entries().iter().all(is_shared)
    }

    #[sel("objectForKeyedSubscript:")]
    fn subscript(&self, key: Unretained) -> Unretained<'_> {
        self.send_object_for_key(key)
    }

    #[sel("allKeys")]
    fn all_keys(&self) -> Retained<NSArray> {
        self.column(|(key, _)| key)
    }

    #[sel("allValues")]
    fn all_values(&self) -> Retained<NSArray> {
        self.column(|(_, value)| value)
    }

    #[sel("allKeysForObject:")]
    fn keys_for(&self, wanted: Option<&Object>) -> Retained<NSArray> {
        let entries = self.entries();
        let found = entries
            .iter()
            .filter(|(_, value)| wanted.is_some_and(|wanted| are_equal(wanted, value)));
        NSArray::from_iter(found.map(|(key, _)| key.retain()))
    }

    #[sel("objectsForKeys:notFoundMarker:")]
    fn values_for(&self, keys: Option<&NSArray>, marker: Option<&Object>) -> Retained<NSArray> {
        let call = Call(self, "objectsForKeys:notFoundMarker:");
        let marker = call.non_nil(marker, "marker");
        NSArray::from_iter(
            call.array(keys).iter().map(|key| self.get(key).unwrap_or_else(|| marker.retain())),
        )
    }

    #[sel("getObjects:andKeys:count:")]
    unsafe fn get_entries(&self, values: Batch, keys: Batch, room: usize) {
        let entries = self.entries();
        let [values, keys] = [values, keys].map(|buffer| {
            let count = if buffer.is_null() { 0 } else { room.min(entries.len()) };
            // SAFETY: the caller's buffer has that many elements.
            unsafe { buffer.slice(count) }
        });
        keys.iter_mut().zip(entries.iter()).for_each(|(place, (key, _))| place.set(key));
        values.iter_mut().zip(entries.iter()).for_each(|(place, (_, value))| place.set(value));
    }

    #[sel("getObjects:andKeys:")]
    unsafe fn get_all_entries(&self, values: Batch, keys: Batch) {
        // SAFETY: the caller's promise is the same.
        unsafe { self.get_entries(values, keys, self.count()) };
    }

    #[sel("objectEnumerator")]
    fn object_enumerator(&self) -> Retained<NSEnumerator> {
        self.all_values().send_object_enumerator()
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    unsafe fn enumerate(&self, state: &mut FastEnumeration, buffer: Batch, room: usize) -> usize {
        // SAFETY: the caller's buffer has that many elements.
        state.draw(unsafe { buffer.slice(room) }, || self.key_enumerator())
    }

    #[sel("enumerateKeysAndObjectsUsingBlock:")]
    fn each(&self, block: &Block<fn(Unretained, Unretained, &mut bool)>) {
        self.each_with(0, block);
    }

    #[sel("enumerateKeysAndObjectsWithOptions:usingBlock:")]
    fn each_with(&self, options: usize, block: &Block<fn(Unretained, Unretained, &mut bool)>) {
        visit_all(self.entries().iter(), options, |(key, value), stop| {
            block.call((Unretained::from(key), Unretained::from(value), stop));
        });
    }

    #[sel("keysOfEntriesPassingTest:")]
    fn keys_passing(
        &self,
        test: &Block<fn(Unretained, Unretained, &mut bool) -> bool>,
    ) -> Retained<NSSet> {
        let mut passed = Objects::new();
        until_stopped(self.entries().iter(), |(key, value), stop| {
            passed.extend(
                test.call((Unretained::from(key), Unretained::from(value), stop))
                    .then(|| key.retain()),
            );
        });
        NSSet::from_objects(passed)
    }

    #[sel("keysOfEntriesWithOptions:passingTest:")]
    fn keys_passing_with(
        &self,
        _options: usize,
        test: &Block<fn(Unretained, Unretained, &mut bool) -> bool>,
    ) -> Retained<NSSet> {
        self.keys_passing(test)
    }

    #[sel("keysSortedByValueUsingSelector:")]
    fn keys_by_selector(&self, selector: Sel) -> Retained<NSArray> {
        // SAFETY: the program names a method of this form, as the header asks.
        self.keys_by_value(|a, b| unsafe { a.perform(selector, (b,)) })
    }

    #[sel("keysSortedByValueUsingComparator:")]
    fn keys_by_block(&self, comparator: &Comparator) -> Retained<NSArray> {
        self.keys_by_value(|a, b| comparator.call((Unretained::from(a), Unretained::from(b))))
    }

    #[sel("keysSortedByValueWithOptions:usingComparator:")]
    fn keys_by_block_with(&self, _options: usize, comparator: &Comparator) -> Retained<NSArray> {
        self.keys_by_block(comparator)
    }
}

// SAFETY: these are the signatures in the header.
#[objc::messages(unsafe)]
impl NSMutableDictionary {
    #[sel("setObject:forKey:")]
    pub fn set(&self, value: &Object, key: &Object);

    #[sel("removeObjectForKey:")]
    pub fn remove(&self, key: &Object);
}

#[objc::class(NSDictionary)]
impl NSMutableDictionary {
    /// As [`NSDictionary::from_pairs`].
    pub fn from_pairs(pairs: impl IntoIterator<Item = Pair>) -> Retained<NSMutableDictionary> {
        concrete_dictionary::mutable(map_of(pairs))
    }

    #[sel("setObject:forKey:")]
    fn abstract_set(&self, _value: Unretained, _key: Unretained) {
        abstract_method(self, sel!("setObject:forKey:"))
    }

    #[sel("removeObjectForKey:")]
    fn abstract_remove(&self, _key: Unretained) {
        abstract_method(self, sel!("removeObjectForKey:"))
    }

    #[sel("initWithCapacity:")]
    pub fn init_with_capacity(this: Retained<Self>, _capacity: usize) -> Option<Retained<Self>> {
        Some(this)
    }

    #[sel("initWithObjects:forKeys:count:")]
    unsafe fn init_by_setting(
        this: Retained<Self>,
        values: Buffer<Unretained>,
        keys: Buffer<Unretained>,
        count: usize,
    ) -> Option<Retained<Self>> {
        let this = Self::init_with_capacity(this, count)?;
        for (&value, &key) in
            // SAFETY: the caller's buffer has that many elements.
            unsafe { values.slice(count) }.iter().zip(unsafe { keys.slice(count) })
        {
            this.send_set_object(value, key);
        }
        Some(this)
    }

    #[sel("+dictionaryWithCapacity:")]
    fn with_capacity(class: Class, capacity: usize) -> Option<Retained<Self>> {
        Self::init_with_capacity(class.alloc(), capacity)
    }

    #[sel("+dictionaryWithSharedKeySet:")]
    fn with_key_set(class: Class, keys: &NSSet) -> Option<Retained<Self>> {
        Self::with_capacity(class, keys.count())
    }

    #[sel("setObject:forKeyedSubscript:")]
    fn set_subscript(&self, value: Option<&Object>, key: Unretained) {
        match value {
            Some(value) => self.send_set_object(Unretained::from(value), key),
            None => self.send_remove_key(key),
        }
    }

    #[sel("addEntriesFromDictionary:")]
    pub fn add_entries(&self, other: Option<&NSDictionary>) {
        let entries = Call(self, "addEntriesFromDictionary:").dictionary(other);
        entries.iter().for_each(|(key, value)| self.set(value, key));
    }

    #[sel("setDictionary:")]
    fn set_entries(&self, other: Option<&NSDictionary>) {
        let entries = Call(self, "setDictionary:").dictionary(other);
        self.remove_all();
        entries.iter().for_each(|(key, value)| self.set(value, key));
    }

    #[sel("removeAllObjects")]
    pub fn remove_all(&self) {
        self.remove_keys(Some(&self.all_keys()));
    }

    #[sel("removeObjectsForKeys:")]
    fn remove_keys(&self, keys: Option<&NSArray>) {
        Call(self, "removeObjectsForKeys:").array(keys).iter().for_each(|key| self.remove(key));
    }
}
