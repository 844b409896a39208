//! The hash table behind dictionaries, sets and their weak and CoreFoundation relatives.
//!
//! It probes linearly and keeps each key's hash, so it can grow and remove without calling user
//! code. A small table has Apple's prime sizes and puts a key at `hash % size`, which makes it
//! enumerate in Apple's order. A large one scrambles the hash with a seed of its own: weak hashes
//! then do not cluster, and neither do keys that arrive in another table's order.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use objc::owner::{Owner, Step, Visitor};
use objc::{Object, Retained};

use super::SharedVec;

/// Each small size, with the number of entries that it takes.
const SMALL_SIZES: [(usize, usize); 7] =
    [(3, 3), (7, 6), (13, 11), (23, 19), (41, 32), (71, 52), (127, 85)];
const LARGEST_SMALL: usize = SMALL_SIZES[SMALL_SIZES.len() - 1].0;
/// By each small size, the number of entries that it takes, and its reciprocal.
const BY_SIZE: ([u8; LARGEST_SMALL + 1], [u64; LARGEST_SMALL + 1]) = {
    let (mut rooms, mut reciprocals, mut index) = ([0; _], [0; _], 0);
    while index < SMALL_SIZES.len() {
        let (size, room) = SMALL_SIZES[index];
        (rooms[size], reciprocals[size]) = (room as u8, u64::MAX / size as u64);
        index += 1;
    }
    (rooms, reciprocals)
};
/// Up to this size a large table stays half empty, so that most searches end at their first bucket.
const LARGEST_ROOMY: usize = 1 << 15;
/// A large table shrinks before it has this many buckets to each entry.
const SPARSEST: usize = 16;
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone)]
struct Entry<K, V> {
    /// Inverted, because a hash is often an address, which a heap scan would take for a reference.
    inverted_hash: usize,
    key: K,
    value: V,
}

/// A clone takes constant time. A slot is an index that is good until the table next changes.
#[derive(Clone)]
pub struct Table<K, V> {
    buckets: SharedVec<Option<Entry<K, V>>>,
    len: usize,
    /// The reciprocal of a small table's size, or a large table's seed.
    factor: u64,
}

impl<K, V> Table<K, V> {
    pub const fn new() -> Self {
        Table { buckets: SharedVec::new(), len: 0, factor: 0 }
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Table::new()
    }
}

/// A key that may be an object, by which `russet heap` then names its value.
pub trait Key: Owner {
    fn object(&self) -> Option<&Object>;
}

impl Key for Retained<Object> {
    fn object(&self) -> Option<&Object> {
        Some(self)
    }
}

impl<K: Key, V: Owner> Owner for Table<K, V> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        let is_set = !std::mem::needs_drop::<V>();
        for (index, Entry { key, value, .. }) in self.buckets.iter().flatten().enumerate() {
            visitor.part(if is_set { Step::Index(index) } else { Step::Key }, key);
            visitor.part(key.object().map_or(Step::Index(index), Step::ValueFor), value);
        }
    }
}

fn wide_product(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    ((product >> 64) as u64, product as u64)
}

/// The order in which a table's buckets are searched.
#[derive(Clone, Copy)]
struct Ring {
    size: usize,
    factor: u64,
}

impl Ring {
    /// Where the search for `hash` starts, in a table that has buckets.
    #[inline(always)]
    fn home(self, hash: usize) -> usize {
        let (hash, size) = (hash as u64, self.size as u64);
        if self.size > LARGEST_SMALL {
            let (high, low) = wide_product(hash ^ self.factor, GOLDEN_RATIO);
            return wide_product((high ^ low).wrapping_mul(GOLDEN_RATIO), size).0 as usize;
        }
        // The estimated quotient is short by at most one.
        let remainder = hash - wide_product(hash, self.factor).0 * size;
        remainder.min(remainder.wrapping_sub(size)) as usize
    }

    #[inline(always)]
    fn after(self, slot: usize) -> usize {
        if slot + 1 == self.size { 0 } else { slot + 1 }
    }

    /// One of `buckets` must be vacant.
    #[inline(always)]
    fn place<K, V>(self, entry: Entry<K, V>, buckets: &mut [Option<Entry<K, V>>]) {
        let mut slot = self.home(!entry.inverted_hash);
        while buckets[slot].is_some() {
            slot = self.after(slot);
        }
        buckets[slot].get_or_insert(entry);
    }
}

impl<K: Clone, V: Clone> Table<K, V> {
    pub fn with_capacity(capacity: usize) -> Self {
        let mut table = Table::default();
        if capacity > 0 {
            table.resize(capacity);
        }
        table
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        match self.buckets.len() {
            size if size > LARGEST_ROOMY => self.len * 4 >= size * 3,
            size if size > LARGEST_SMALL => self.len * 2 >= size,
            size => self.len == usize::from(BY_SIZE.0[size]),
        }
    }

    #[inline(always)]
    fn ring(&self) -> Ring {
        Ring { size: self.buckets.len(), factor: self.factor }
    }

    /// The slot, key and value of the entry with this hash whose key `matches`.
    #[inline(always)]
    pub fn find(
        &self,
        hash: usize,
        mut matches: impl FnMut(&K) -> bool,
    ) -> Option<(usize, &K, &V)> {
        let home = self.ring().home(hash);
        let mut slot = home;
        loop {
            let entry = self.buckets.get(slot)?.as_ref()?;
            if entry.inverted_hash == !hash && matches(&entry.key) {
                return Some((slot, &entry.key, &entry.value));
            }
            // The smallest table may have no vacant bucket.
            slot = Some(self.ring().after(slot)).filter(|&next| next != home)?;
        }
    }

    /// Adds a key that is not in the table.
    #[inline(always)]
    pub fn insert(&mut self, hash: usize, key: K, value: V) {
        if self.is_full() {
            self.resize(if self.buckets.len() < LARGEST_SMALL {
                self.len + 1
            } else {
                self.len * 2
            });
        }
        self.ring().place(Entry { inverted_hash: !hash, key, value }, self.buckets.make_mut());
        self.len += 1;
    }

    #[inline(never)]
    fn resize(&mut self, capacity: usize) {
        static NEXT_SEED: AtomicU64 = AtomicU64::new(GOLDEN_RATIO);
        let small = SMALL_SIZES.iter().find(|&&(_, room)| room >= capacity);
        let spare = if capacity <= LARGEST_ROOMY / 2 { capacity } else { capacity / 2 };
        let size = small.map_or(capacity.saturating_add(spare), |&(size, _)| size);
        if small.is_some() {
            self.factor = BY_SIZE.1[size];
        } else if self.buckets.len() <= LARGEST_SMALL {
            // A seed that outlasts growth keeps the order, so the move below is sequential.
            self.factor = NEXT_SEED.fetch_add(GOLDEN_RATIO, Relaxed);
        }
        let old = std::mem::replace(&mut self.buckets, SharedVec::vacant(size));
        let (ring, buckets) = (self.ring(), self.buckets.make_mut());
        old.into_each(|bucket| bucket.into_iter().for_each(|entry| ring.place(entry, buckets)));
    }

    pub fn value_mut(&mut self, slot: usize) -> &mut V {
        &mut self.buckets.make_mut()[slot].as_mut().expect("a slot names an entry").value
    }

    /// The caller drops the result once the table is free again, as that may run a `dealloc`.
    pub fn remove(&mut self, mut hole: usize) -> (K, V) {
        let removed = self.buckets.take(hole).expect("a slot names an entry");
        let mut slot = self.ring().after(hole);
        while let Some(entry) = &self.buckets[slot] {
            // Wrapping keeps the order of distances, which is all that matters here.
            let home = self.ring().home(!entry.inverted_hash);
            if hole.wrapping_sub(home) < slot.wrapping_sub(home) {
                self.buckets.make_mut().swap(hole, slot);
                hole = slot;
            }
            slot = self.ring().after(slot);
        }
        self.len -= 1;
        if self.buckets.len() > LARGEST_SMALL.max(self.len * SPARSEST) {
            self.resize(self.len * 2);
        }
        (removed.key, removed.value)
    }

    /// A table of the entries that pass `test`, with room for as many again.
    pub fn filtered(&self, mut test: impl FnMut(&K, &V) -> bool) -> Self {
        let entries = self.buckets.iter().flatten();
        let kept: Vec<_> = entries.filter(|entry| test(&entry.key, &entry.value)).collect();
        let mut table = Table::with_capacity(kept.len() * 2);
        table.len = kept.len();
        let (ring, buckets) = (table.ring(), table.buckets.make_mut());
        kept.into_iter().for_each(|entry| ring.place(entry.clone(), buckets));
        table
    }

    /// The keys and values.
    pub fn pairs(&self) -> impl Iterator<Item = (&K, &V)> {
        self.buckets.iter().flatten().map(|entry| (&entry.key, &entry.value))
    }

    /// The entries from the slot `cursor` on. The cursor moves past each that is taken.
    #[inline]
    pub fn resume<'a>(&'a self, cursor: &mut usize) -> impl Iterator<Item = (&'a K, &'a V)> {
        let rest = self.buckets.get(*cursor..).unwrap_or_default().iter();
        rest.inspect(move |_| *cursor += 1).flatten().map(|entry| (&entry.key, &entry.value))
    }

    /// Gives `put` a place below `room` for each key from the slot `cursor` on, and returns how many
    /// places it filled. A vacant bucket gives `None` for a place that the next key will get, which
    /// is quicker than a branch that cannot be predicted.
    #[inline]
    pub fn list_keys<'a>(
        &'a self,
        cursor: &mut usize,
        room: usize,
        mut put: impl FnMut(usize, Option<&'a K>),
    ) -> usize {
        let (buckets, mut slot, mut count) = (&self.buckets[..], *cursor, 0);
        while let Some(bucket) = buckets.get(slot).filter(|_| count < room) {
            put(count, bucket.as_ref().map(|entry| &entry.key));
            (slot, count) = (slot + 1, count + usize::from(bucket.is_some()));
        }
        *cursor = slot;
        count
    }

    /// The keys. In a large table `salt` picks where they start: for one who removes the first each
    /// time, a fixed start would leave an ever longer empty stretch to scan.
    pub fn keys_from_anywhere(&self, salt: usize) -> impl Iterator<Item = &K> {
        let start = if self.buckets.len() > LARGEST_SMALL { self.ring().home(salt) } else { 0 };
        let (before, after) = self.buckets.split_at(start);
        after.iter().chain(before).flatten().map(|entry| &entry.key)
    }
}
