//! The watches on one object's keys.

use std::fmt::Write;
use std::sync::Arc;

use foundation_core::collections::elements::are_equal;
use foundation_core::prelude::*;
use hashbrown::{HashMap, HashSet};
use objc::reflection::Attachment;
use smallvec::SmallVec;
use system::lock::Lock;
use system::sanitizer;

use super::Registration;
use super::observance::NSKeyValueObservance;
use super::subclass::{self, Notifying};

static INFO: Attachment<NSKeyValueObservationInfo> = Attachment::new();

/// A registration's interest in one key.
#[derive(Clone, Owner)]
pub struct Watch {
    pub registration: Arc<Registration>,
    /// Whether the key's value is the observed one, and no path leads on through it.
    pub is_last: bool,
}

#[derive(Owner)]
struct Entry {
    key: Retained<NSString>,
    watch: Watch,
    serial: u64,
}

#[derive(Default, Owner)]
struct Table {
    /// By the addresses of observer and root, so that removing one of many observers is quick.
    entries: HashMap<(usize, usize), SmallVec<[Entry; 1]>>,
    added: u64,
    /// The value of `added` at which to look again for observers that were freed without removal.
    next_sweep: u64,
    /// Whether such an observer has been dropped.
    has_dropped: bool,
}

impl Table {
    fn oldest_first(&self, wanted: impl Fn(&Entry) -> bool) -> SmallVec<[&Entry; 4]> {
        let mut entries: SmallVec<[_; 4]> =
            self.entries.values().flatten().filter(|it| wanted(it)).collect();
        entries.sort_unstable_by_key(|entry| entry.serial);
        entries
    }
}

#[derive(Default, Owner)]
pub struct Watches {
    owner: usize,
    /// The owner's isa changes only under this lock.
    table: Lock<Table>,
}

/// The owner is being freed, so its registrations must let go of the other objects that they watch.
impl Drop for Watches {
    fn drop(&mut self) {
        let all = self.table.get_mut().entries.values().flatten().map(|it| &it.watch.registration);
        all.filter(|it| it.observes(self.owner)).for_each(|it| it.cancel(None));
    }
}

#[objc::class(NSObject, state = Watches)]
impl NSKeyValueObservationInfo {
    #[inline]
    pub fn of(object: &Object) -> Option<&Self> {
        INFO.get(object)
    }

    pub fn watch(object: &Object, key: &NSString, watch: Watch, class: Option<&Notifying>) {
        let make = || Self::create(Watches { owner: object.address(), table: Lock::default() });
        let info = INFO.get_or_attach(object, make);
        sanitizer::release(info);
        let mut table = info.state().table.lock();
        table.added += 1;
        let entry = Entry { key: key.retain(), watch, serial: table.added };
        table.entries.entry(entry.watch.registration.parties()).or_default().push(entry);
        if let Some(class) = class {
            class.adopt(object);
        }
    }

    /// Removes the registration's oldest watch on `key`.
    pub fn unwatch(object: &Object, key: &NSString, registration: &Registration) {
        let Some(info) = Self::of(object) else { return };
        let mut table = info.state().table.lock();
        let Some(entries) = table.entries.get_mut(&registration.parties()) else { return };
        let is_it = |entry: &Entry| {
            std::ptr::eq(&*entry.watch.registration, registration) && entry.key.is(key)
        };
        if let Some(index) = entries.iter().position(is_it) {
            entries.remove(index);
        }
        if entries.is_empty() {
            table.entries.remove(&registration.parties());
        }
        // A pass over the table takes time for its capacity.
        let count = table.entries.len();
        if table.entries.capacity() > 8 * (count + 1) {
            table.entries.shrink_to(2 * count + 1);
        }
        if count == 0 {
            subclass::restore(object);
        }
    }

    /// Drops the registrations of freed observers, if the table may have doubled since it last did.
    pub fn sweep(&self, owner: &Object) {
        const LEAST_INTERVAL: u64 = 16;
        let mut table = self.state().table.lock();
        if table.added < table.next_sweep.max(LEAST_INTERVAL) {
            return;
        }
        let all = table.entries.values().flatten().map(|entry| entry.watch.registration.clone());
        let mut suspects: Vec<_> = all.collect();
        table.next_sweep = u64::MAX;
        drop(table);
        suspects.retain(|it| !it.observes(owner.address()) || it.observer(owner).is_some());
        let mut table = self.state().table.lock();
        table.next_sweep = table.added + LEAST_INTERVAL.max(suspects.len() as u64);
    }

    pub fn note_dropped(&self) {
        self.state().table.lock().has_dropped = true;
    }

    pub fn has_dropped(&self) -> bool {
        self.state().table.lock().has_dropped
    }

    pub fn has_watches(&self) -> bool {
        !self.state().table.lock().entries.is_empty()
    }

    pub fn is_watching(&self, key: &NSString) -> bool {
        let table = self.state().table.lock();
        table.entries.values().flatten().any(|entry| entry.key.as_object() == key.as_object())
    }

    /// Visits the watches on `key`, oldest first, with the lock held.
    #[inline(always)]
    pub fn each_watch_on(&self, key: &NSString, mut visit: impl FnMut(&Watch)) {
        let table = self.state().table.lock();
        sanitizer::acquire(self);
        let is_on_key = |entry: &Entry| are_equal(key, &entry.key);
        // One observer's entries are in order already.
        if table.entries.len() == 1 {
            table
                .entries
                .values()
                .flatten()
                .filter(|it| is_on_key(it))
                .for_each(|it| visit(&it.watch));
        } else {
            table.oldest_first(is_on_key).iter().for_each(|it| visit(&it.watch));
        }
    }

    /// The newest of the observer's registrations with the owner that `matches`.
    pub fn registration(
        &self,
        observer: &Object,
        matches: impl Fn(&Registration) -> bool,
    ) -> Option<Arc<Registration>> {
        let table = self.state().table.lock();
        let entries = table.entries.get(&(observer.address(), self.state().owner))?;
        entries.iter().rev().map(|entry| &entry.watch.registration).find(|it| matches(it)).cloned()
    }

    #[sel("_observances")]
    fn observances(&self) -> Retained<NSArray> {
        let (table, mut seen) = (self.state().table.lock(), HashSet::new());
        let entries =
            table.oldest_first(|entry| entry.watch.registration.observes(self.state().owner));
        // A registration that depends on several keys has a watch on each.
        let distinct = entries
            .iter()
            .map(|it| &it.watch.registration)
            .filter(|it| seen.insert(Arc::as_ptr(it)));
        NSArray::from_iter(distinct.map(|it| NSKeyValueObservance::create(Some(it.clone()))))
    }

    #[sel("description")]
    fn description(&self) -> Retained<NSString> {
        let mut text = format!("<NSKeyValueObservationInfo {self:p}> (\n");
        for entry in self.state().table.lock().oldest_first(|_| true) {
            _ = writeln!(text, "{}", entry.watch.registration);
        }
        NSString::from_str(&(text + ")"))
    }
}
