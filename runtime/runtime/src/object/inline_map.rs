//! A map that holds its first `N` entries without allocating: most objects have only a few
//! weak references or associations.

use std::hash::Hash;
use std::mem;

use abi::branch::unlikely;
use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

pub struct InlineMap<K, V, const N: usize> {
    inline: ArrayVec<(K, V), N>,
    // Boxed, so that the usual entry of a side table stays small.
    rest: Option<Box<FxHashMap<K, V>>>,
}

/// Keeps the hash table's code out of the callers' fast paths.
#[cold]
#[inline(never)]
fn apart<T, R>(rest: T, action: impl FnOnce(T) -> R) -> R {
    action(rest)
}

impl<K, V, const N: usize> Default for InlineMap<K, V, N> {
    #[inline(always)]
    fn default() -> Self {
        InlineMap { inline: ArrayVec::new(), rest: None }
    }
}

impl<K: Copy + Eq + Hash, V: Copy, const N: usize> InlineMap<K, V, N> {
    #[inline(always)]
    fn rest(&self) -> Option<&FxHashMap<K, V>> {
        self.rest.as_deref().filter(|_| unlikely(self.rest.is_some()))
    }

    #[inline(always)]
    fn position(&self, key: K) -> Option<usize> {
        self.inline.iter().position(|entry| entry.0 == key)
    }

    #[inline(always)]
    pub fn get(&self, key: K) -> Option<V> {
        let inline = self.position(key).map(|index| self.inline[index].1);
        inline.or_else(|| apart(self.rest()?, move |rest| rest.get(&key).copied()))
    }

    /// The value of the one entry, if there are no others.
    #[inline(always)]
    pub fn only(&self) -> Option<V> {
        match self.inline[..] {
            [(_, value)] if self.rest().is_none() => Some(value),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, key: K) -> Option<V> {
        let inline = self.position(key).map(|index| self.inline.swap_remove(index).1);
        inline.or_else(|| self.remove_spilled(key))
    }

    /// Returns the value that `key` had.
    #[inline(always)]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        if let Some(index) = self.position(key) {
            return Some(mem::replace(&mut self.inline[index].1, value));
        }
        if unlikely(self.inline.try_push((key, value)).is_err()) {
            return apart(&mut self.rest, move |rest| {
                rest.get_or_insert_default().insert(key, value)
            });
        }
        self.remove_spilled(key)
    }

    #[inline(always)]
    fn remove_spilled(&mut self, key: K) -> Option<V> {
        self.rest()?;
        apart(&mut self.rest, move |rest| rest.as_mut()?.remove(&key))
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(K, V)) {
        for &(key, value) in &self.inline {
            visit(key, value);
        }
        if let Some(rest) = self.rest() {
            apart(rest, move |rest| rest.iter().for_each(|(&key, &value)| visit(key, value)));
        }
    }
}
