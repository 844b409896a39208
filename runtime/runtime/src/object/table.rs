//! A map from objects to what one side table keeps about them.
//!
//! The newest entry stays out of the hash table until another displaces it, so an object that
//! dies young is never hashed.

use std::mem;

use abi::branch::likely;
use rustc_hash::FxHashMap;

use super::Object;
use super::side::Hidden;

/// An emptied table that is larger than this gives its memory back.
const KEPT_CAPACITY: usize = 64;

#[derive(Default)]
pub struct Table<V> {
    newest: Option<Hidden>,
    /// The default value while `newest` is `None`.
    newest_value: V,
    older: FxHashMap<Hidden, V>,
}

impl<V: Default> Table<V> {
    #[inline(always)]
    fn is_newest(&self, object: Object) -> bool {
        likely(self.newest == Some(object.into()))
    }

    #[inline(always)]
    pub fn get(&mut self, object: Object) -> Option<&mut V> {
        if self.is_newest(object) { Some(&mut self.newest_value) } else { self.get_older(object) }
    }

    #[inline(never)]
    fn get_older(&mut self, object: Object) -> Option<&mut V> {
        self.older.get_mut(&object.into())
    }

    /// The object's entry, and whether it is new.
    #[inline(always)]
    pub fn entry(&mut self, object: Object) -> (&mut V, bool) {
        if self.is_newest(object) {
            return (&mut self.newest_value, false);
        }
        if likely(self.newest.is_none() && self.older.is_empty()) {
            self.newest = Some(object.into());
            return (&mut self.newest_value, true);
        }
        self.entry_among_older(object)
    }

    #[inline(never)]
    fn entry_among_older(&mut self, object: Object) -> (&mut V, bool) {
        if let Some(value) = self.older.get_mut(&object.into()).map(std::ptr::from_mut) {
            // SAFETY: this is the borrow just made; the checker cannot see that it ends on the other path.
            return (unsafe { &mut *value }, false);
        }
        if let Some(displaced) = self.newest.replace(object.into()) {
            let twin = self.older.insert(displaced, mem::take(&mut self.newest_value));
            debug_assert!(twin.is_none(), "an object has one entry");
        }
        (&mut self.newest_value, true)
    }

    #[inline(always)]
    pub fn remove(&mut self, object: Object) -> Option<V> {
        self.remove_with(object, mem::take)
    }

    /// Removes an entry after a last look at it, which need not move it.
    #[inline(always)]
    pub fn remove_with<R>(&mut self, object: Object, look: impl FnOnce(&mut V) -> R) -> Option<R> {
        if self.is_newest(object) {
            let result = look(&mut self.newest_value);
            (self.newest, self.newest_value) = Default::default();
            return Some(result);
        }
        if self.older.is_empty() { None } else { self.remove_older(object, look) }
    }

    #[inline(never)]
    fn remove_older<R>(&mut self, object: Object, look: impl FnOnce(&mut V) -> R) -> Option<R> {
        let value = self.older.remove(&object.into()).as_mut().map(look);
        if self.older.is_empty() && self.older.capacity() > KEPT_CAPACITY {
            self.older = FxHashMap::default();
        }
        value
    }

    pub fn iter(&self) -> impl Iterator<Item = (Hidden, &V)> {
        let older = self.older.iter().map(|(&object, value)| (object, value));
        self.newest.map(|object| (object, &self.newest_value)).into_iter().chain(older)
    }
}
