//! Each class's method cache, `cache_t`: when it grows, how it forgets, and when its memory is freed.
//!
//! [`buckets`](super::buckets) explains why readers need no lock. As on Apple's, a cache that
//! grows or is flushed gets another table and loses all its entries.
//!
//! While there are other threads, a messenger may still be in the old table. So it is freed only
//! once the process has a single thread, or with its class. Growth can leave only less than is in
//! use, but flushes have no end: past [`FLUSH_ALLOWANCE`] a flush keeps the table, and makes its
//! entries [stale](Entry::Stale).

use std::ptr::{self, NonNull};
use std::slice;
use std::sync::atomic::Ordering::{Relaxed, Release};

use abi::branch::likely;

use super::Imp;
use super::buckets::{Bucket, Head};
use crate::class::{Class, State};
use crate::reflect::method::Method;
use crate::runtime::{self, Runtime};
use crate::selector::Sel;
use crate::{arch, list, sync, trace};

const FIRST_CAPACITY: usize = 4;
/// A cache that has filled this many buckets takes no more entries.
const MAX_CAPACITY: usize = 1 << 16;
/// The bytes of flushed tables that may be left behind.
const FLUSH_ALLOWANCE: usize = 256 << 10;

/// The table of every class that has nothing cached. A flushed class keeps its mask.
#[unsafe(export_name = "_objc_empty_cache")]
// SAFETY: a zeroed bucket is a vacant one.
static EMPTY: [Bucket; 1024] = unsafe { std::mem::zeroed() };

pub fn empty() -> *const u8 {
    EMPTY.as_ptr().cast()
}

pub struct Caches {
    /// The classes with [`State::CACHING`], which include all that have entries.
    in_use: Vec<Class>,
    retired: Vec<(Class, &'static [Bucket])>,
    flushed_bytes: usize,
}

impl Caches {
    pub const fn new() -> Caches {
        Caches { in_use: Vec::new(), retired: Vec::new(), flushed_bytes: 0 }
    }
}

/// What a cache says of a selector.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Method(Imp),
    Unanswered,
    /// The selector has a bucket, but must be looked up.
    Stale,
}

impl Entry {
    #[inline(always)]
    pub fn of(imp: Imp) -> Entry {
        if imp == Entry::Unanswered.imp() {
            Entry::Unanswered
        } else if imp == Entry::Stale.imp() {
            Entry::Stale
        } else {
            Entry::Method(imp)
        }
    }

    /// Where a messenger goes from this entry.
    #[inline(always)]
    pub fn imp(self) -> Imp {
        match self {
            Entry::Method(imp) => imp,
            Entry::Unanswered => Imp::of(arch::forward_from_cache),
            Entry::Stale => Imp::of(arch::look_again),
        }
    }

    #[inline(always)]
    pub fn method(self) -> Option<Imp> {
        if let Entry::Method(imp) = self { Some(imp) } else { None }
    }

    /// As on Apple's, a bucket holds the address XORed with its class's.
    fn encode(self, class: Class) -> usize {
        self.imp().0.as_ptr().expose_provenance() ^ class.as_ptr().addr()
    }

    #[inline(always)]
    fn decode(bucket: &Bucket, class: Class) -> Entry {
        Entry::of(imp_in(bucket, class))
    }
}

#[inline(always)]
fn imp_in(bucket: &Bucket, class: Class) -> Imp {
    let address = bucket.value.load(Relaxed) ^ class.as_ptr().addr();
    // SAFETY: `encode` made the value from an address, before the bucket got its selector.
    Imp(unsafe { NonNull::new_unchecked(ptr::with_exposed_provenance_mut(address)) })
}

#[inline(always)]
fn head(class: Class) -> Head<'static> {
    // SAFETY: atomic pointers all have one layout, and this one always leads to buckets.
    let buckets = unsafe { &*(&raw const class.0.cache.buckets).cast() };
    Head { buckets, mask: &class.0.cache.mask }
}

/// 0 until the class has cached something.
fn capacity(class: Class) -> usize {
    match class.0.cache.mask.load(Relaxed) {
        0 => 0,
        mask => mask as usize + 1,
    }
}

fn occupied(class: Class) -> usize {
    class.0.cache.occupied.load(Relaxed).into()
}

/// The class's table, if it has one of its own.
fn table(class: Class, _: &Runtime) -> Option<&'static [Bucket]> {
    let buckets = head(class).buckets.load(Relaxed);
    // SAFETY: `replace_table` made it with this many buckets, and only the lock's holder frees it.
    (occupied(class) > 0).then(|| unsafe { slice::from_raw_parts(buckets, capacity(class)) })
}

#[inline(always)]
pub fn find(class: Class, selector: Sel) -> Option<Entry> {
    head(class).probe(selector.address()).ok().map(|bucket| Entry::decode(bucket, class))
}

/// Where a messenger would go, if the cache settles that.
#[inline(always)]
pub fn find_fresh(class: Class, selector: Sel) -> Option<Imp> {
    let imp = imp_in(head(class).probe(selector.address()).ok()?, class);
    likely(imp != Entry::Stale.imp()).then_some(imp)
}

#[inline(always)]
pub fn find_imp(class: Class, selector: Sel) -> Option<Imp> {
    find(class, selector)?.method()
}

pub fn insert(class: Class, selector: Sel, entry: Entry, runtime: &mut Runtime) {
    debug_assert!(class.is_initialized(), "every message to {class} must still be looked up");
    // A tracer must see hits too.
    let entry = if trace::is_on() && entry != Entry::Unanswered { Entry::Stale } else { entry };
    if let Ok(bucket) = head(class).probe(selector.address()) {
        return bucket.value.store(entry.encode(class), Release);
    }
    let (old_capacity, old_count) = (capacity(class), occupied(class));
    // Three quarters may be in use, counting the end marker.
    let has_room = old_count + 2 <= old_capacity * 3 / 4;
    if !has_room && old_capacity == MAX_CAPACITY {
        return;
    }
    let is_new = !has_room || old_count == 0;
    if is_new {
        let capacity = if has_room { old_capacity } else { FIRST_CAPACITY.max(old_capacity * 2) };
        replace_table(class, capacity, runtime);
        if old_count > 0 {
            trace!(CacheGrow; class: class, first: capacity, second: old_count);
        }
    }
    let (Ok(bucket) | Err(bucket)) = head(class).probe(selector.address());
    bucket.fill(selector.address(), entry.encode(class));
    class.0.cache.occupied.store(occupied(class) as u16 + 1, Relaxed);
    let index = move || {
        (ptr::from_ref(bucket).addr() - head(class).buckets.load(Relaxed).addr())
            / size_of::<Bucket>()
    };
    trace!(CacheFill; class: class, name: selector, first: index(), second: capacity(class));
    if is_new || selector.is_builtin() {
        class.note_changed_cache(runtime);
    }
}

fn replace_table(class: Class, capacity: usize, runtime: &mut Runtime) {
    let old = table(class, runtime);
    // SAFETY: the block is new, and zeroed buckets are vacant.
    let new = unsafe { slice::from_raw_parts(list::calloc(capacity).as_ptr(), capacity) };
    head(class).publish(new);
    class.0.cache.occupied.store(0, Relaxed);
    if let Some(old) = old {
        retire(class, old, runtime);
    }
    if !class.state().contains(State::CACHING) {
        class.set_state(State::CACHING, true, runtime);
        runtime.caches.in_use.push(class);
    }
}

/// Returns how many bytes it had to keep.
fn retire(class: Class, table: &'static [Bucket], runtime: &mut Runtime) -> usize {
    if sync::is_alone() {
        // SAFETY: the table is no longer the class's, and the only thread is here.
        unsafe { free_table(table) };
        return 0;
    }
    runtime.caches.retired.push((class, table));
    size_of_val(table)
}

/// # Safety
/// `replace_table` made it, and nobody is in it or will find it.
unsafe fn free_table(table: &[Bucket]) {
    // SAFETY: the caller's promise.
    unsafe { libc::free(table.as_ptr().cast_mut().cast()) };
}

fn free_retired_if_alone(Runtime { caches, .. }: &mut Runtime) {
    if sync::is_alone() {
        // SAFETY: no class has them, and the only thread is here.
        std::mem::take(&mut caches.retired)
            .into_iter()
            .for_each(|(_, table)| unsafe { free_table(table) });
        caches.flushed_bytes = 0;
    }
}

/// Makes the class look up again `selector`, or else every selector. It may forget others too.
fn flush(class: Class, selector: Option<Sel>, runtime: &mut Runtime) {
    free_retired_if_alone(runtime);
    let Some(table) = table(class, runtime) else { return };
    if table.len() <= EMPTY.len() && runtime.caches.flushed_bytes < FLUSH_ALLOWANCE {
        trace!(CacheFlush; class: class, second: occupied(class));
        head(class).buckets.store(EMPTY.as_ptr().cast_mut(), Release);
        class.0.cache.occupied.store(0, Relaxed);
        runtime.caches.flushed_bytes += retire(class, table, runtime);
        return class.note_changed_cache(runtime);
    }
    let spoil = |bucket: &Bucket| bucket.value.store(Entry::Stale.encode(class), Release);
    match selector {
        Some(selector) => head(class).probe(selector.address()).into_iter().for_each(spoil),
        None => table.iter().filter(|bucket| bucket.is_entry()).for_each(spoil),
    }
}

pub fn clear(class: Class, runtime: &mut Runtime) {
    flush(class, None, runtime);
}

fn for_each_in_use(runtime: &mut Runtime, mut visit: impl FnMut(Class, &mut Runtime)) {
    let mut classes = std::mem::take(&mut runtime.caches.in_use);
    classes.retain(|&class| {
        visit(class, runtime);
        if occupied(class) == 0 {
            class.set_state(State::CACHING, false, runtime);
        }
        occupied(class) > 0
    });
    runtime.caches.in_use = classes;
}

pub fn clear_all(runtime: &mut Runtime) {
    for_each_in_use(runtime, clear);
    runtime.caches.in_use.shrink_to_fit();
}

/// Makes the class and those below it look `selector` up again.
pub fn forget(class: Class, selector: Sel, runtime: &mut Runtime) {
    class.for_each_in_subtree(runtime, |class, runtime| {
        if find(class, selector).is_some() {
            flush(class, Some(selector), runtime);
        }
    });
}

/// Flushes each cache that has `old` for `method`, which does not know its class.
pub fn forget_everywhere(method: Method, old: Entry, runtime: &mut Runtime) {
    let selector = method.selector();
    for_each_in_use(runtime, |class, runtime| {
        let has_old = match find(class, selector) {
            Some(Entry::Stale) if trace::is_on() => {
                class.find_method(selector, runtime).is_some_and(|found| ptr::eq(found.0, method.0))
            }
            entry => entry == Some(old),
        };
        if has_old {
            flush(class, Some(selector), runtime);
        }
    });
}

/// In the order of their buckets.
pub fn entries(class: Class, runtime: &Runtime) -> Vec<(Sel, Entry)> {
    let buckets = table(class, runtime).unwrap_or_default().iter().filter(|it| it.is_entry());
    // SAFETY: an entry's first word is a selector.
    let selector = |bucket: &Bucket| unsafe { bucket.selector.as_ptr().cast::<Sel>().read() };
    buckets.map(|bucket| (selector(bucket), Entry::decode(bucket, class))).collect()
}

/// For a class that is being disposed of.
pub fn free(class: Class, runtime: &mut Runtime) {
    let current = table(class, runtime);
    let Caches { in_use, retired, .. } = &mut runtime.caches;
    if let Some(index) = in_use.iter().rposition(|&other| other == class) {
        in_use.swap_remove(index);
    }
    let retired = retired.extract_if(.., |(owner, _)| *owner == class).map(|(_, table)| table);
    // SAFETY: `replace_table` made each, and nobody sends messages to the class any more.
    retired.chain(current).for_each(|table| unsafe { free_table(table) });
}

/// Empties the caches of a class, its metaclass and all below them; for Nil, every cache.
#[unsafe(no_mangle)]
extern "C" fn _objc_flush_caches(class: Option<Class>) {
    let runtime = &mut runtime::lock();
    let Some(class) = class else { return clear_all(runtime) };
    for top in [class, class.meta()].into_iter().filter(|top| top.is_realized()) {
        top.for_each_in_subtree(runtime, clear);
    }
}
