//! A table from names to values that is read without a lock: selectors, and the classes of images.
//!
//! Entries are only ever added, under the runtime lock. A writer fills a slot's value and then
//! publishes its name, so a reader that sees the name sees the value. To grow, the writer
//! publishes a filled copy. A reader that is still in the old slots finds all that was there when
//! its call began, so they are kept unless the process has one thread; together they are smaller
//! than the current ones.

use std::cell::UnsafeCell;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};
use std::slice;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};

use abi::branch::usually;

use crate::runtime::Runtime;
use crate::text::Text;
use crate::{list, sync};

pub struct NameTable<V> {
    slots: AtomicPtr<Slots<V>>,
    count: AtomicUsize,
    /// The slot last found for a name at each address, as callers tend to pass the same literal.
    hints: [AtomicPtr<Slot<V>>; 1 << HINT_BITS],
}

const HINT_BITS: u32 = 10;
const GOLDEN_RATIO: usize = 0x9e37_79b9_7f4a_7c15;

#[repr(C)]
struct Slots<V> {
    /// A power of two, and at least twice the count.
    capacity: usize,
    first: [Slot<V>; 0],
}

struct Slot<V> {
    name: AtomicPtr<c_char>,
    value: UnsafeCell<MaybeUninit<V>>,
}

/// Names are short, so one pass that also finds their end beats a faster hash after `strlen`.
#[inline]
fn hash(name: Text) -> usize {
    let folded = name.iter().fold(0, |hash: usize, byte| hash.rotate_left(7) ^ usize::from(byte));
    folded.wrapping_mul(GOLDEN_RATIO).swap_bytes()
}

/// The slot that has `name`, or else the free one where it belongs.
#[inline]
fn probe<V: Copy>(slots: &[Slot<V>], name: Text) -> &Slot<V> {
    let mut index = hash(name);
    loop {
        // SAFETY: the length is a power of two.
        let slot = unsafe { slots.get_unchecked(index & (slots.len() - 1)) };
        if Text::in_field(&slot.name).is_none_or(|found| found == name) {
            return slot;
        }
        index = index.wrapping_add(1);
    }
}

impl<V: Copy> Slot<V> {
    #[inline]
    fn entry(&self) -> Option<(Text, V)> {
        // SAFETY: the value was written before the name, and never again.
        Text::in_field(&self.name).map(|name| (name, unsafe { (*self.value.get()).assume_init() }))
    }

    fn fill(&self, (name, value): (Text, V), _: &mut Runtime) {
        // SAFETY: the lock excludes writers, and readers skip the value until they see a name.
        unsafe { (*self.value.get()).write(value) };
        self.name.store(name.as_ptr(), Ordering::Release);
    }
}

impl<V: Copy> NameTable<V> {
    pub const fn new() -> Self {
        NameTable {
            slots: AtomicPtr::new(ptr::null_mut()),
            count: AtomicUsize::new(0),
            hints: [const { AtomicPtr::new(ptr::null_mut()) }; _],
        }
    }

    /// The table's own copy of `name`, and its value.
    #[inline(always)]
    pub fn get(&self, name: Text) -> Option<(Text, V)> {
        let hint = &self.hints
            [name.as_ptr().addr().wrapping_mul(GOLDEN_RATIO) >> (usize::BITS - HINT_BITS)];
        // SAFETY: hints are cleared when slots are freed.
        let hinted = unsafe { hint.load(Ordering::Acquire).as_ref() }.and_then(Slot::entry);
        usually(usually(hinted).filter(|entry| entry.0 == name)).or_else(|| self.search(name, hint))
    }

    #[cold]
    fn search(&self, name: Text, hint: &AtomicPtr<Slot<V>>) -> Option<(Text, V)> {
        let slot = probe(Self::view(NonNull::new(self.slots.load(Ordering::Acquire))?), name);
        // A free slot may have been filled with another name since the probe.
        let entry = slot.entry().filter(|entry| entry.0 == name)?;
        hint.store(ptr::from_ref(slot).cast_mut(), Ordering::Release);
        Some(entry)
    }

    /// The entry for `name`, made by `create` if there is none. Its name must last for ever.
    #[inline]
    pub fn get_or_insert(
        &self,
        name: Text,
        runtime: &mut Runtime,
        create: impl FnOnce(&mut Runtime) -> (Text, V),
    ) -> (Text, V) {
        let slot = probe(self.reserve(1, runtime), name);
        slot.entry().unwrap_or_else(|| {
            let entry = create(runtime);
            slot.fill(entry, runtime);
            self.count.store(self.count.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
            entry
        })
    }

    /// Makes room for `more` entries at once.
    pub fn expect(&self, more: usize, runtime: &mut Runtime) {
        self.reserve(more, runtime);
    }

    #[inline]
    fn reserve(&self, more: usize, runtime: &mut Runtime) -> &[Slot<V>] {
        let needed = (self.count.load(Ordering::Relaxed) + more) * 2;
        match NonNull::new(self.slots.load(Ordering::Relaxed)).map(Self::view) {
            Some(slots) if slots.len() >= needed => slots,
            old => self.grow(old.unwrap_or_default(), needed.next_power_of_two().max(256), runtime),
        }
    }

    #[cold]
    fn grow(&self, old: &[Slot<V>], capacity: usize, runtime: &mut Runtime) -> &[Slot<V>] {
        let block =
            list::calloc::<u8>(size_of::<Slots<V>>() + capacity * size_of::<Slot<V>>()).cast();
        // SAFETY: the block is new and large enough, and a zeroed slot is a free one.
        unsafe { block.write(Slots { capacity, first: [] }) };
        let slots = Self::view(block);
        for entry in old.iter().filter_map(Slot::entry) {
            probe(slots, entry.0).fill(entry, runtime);
        }
        let retired = self.slots.swap(block.as_ptr(), Ordering::Release);
        if sync::is_single_threaded() {
            self.hints.iter().for_each(|hint| hint.store(ptr::null_mut(), Ordering::Relaxed));
            // SAFETY: the only thread is here, not reading.
            unsafe { libc::free(retired.cast()) };
        }
        slots
    }

    #[inline]
    fn view<'a>(slots: NonNull<Slots<V>>) -> &'a [Slot<V>] {
        let slots = slots.as_ptr();
        // SAFETY: `capacity` slots follow the header, and are freed only when nobody can read them.
        unsafe { slice::from_raw_parts((&raw const (*slots).first).cast(), (*slots).capacity) }
    }
}
