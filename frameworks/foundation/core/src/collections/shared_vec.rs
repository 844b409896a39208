//! The storage behind Foundation's collections.

use std::alloc::{self, Layout};
use std::ops::{Deref, Range};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicUsize, Ordering};

use objc::abi::branch::{unlikely, usually};
use objc::owner::{Owner, Visitor};

/// A vector with three properties that `Vec` lacks.
///
/// - Clones share one block until one of them changes. A method that calls out to user code works
///   on a clone, so nothing that the code does can move or free what the method is reading.
/// - It inserts and removes at either end in amortized constant time.
/// - Its spare capacity is all zeros, so a conservative heap scan finds no stale pointer there.
pub struct SharedVec<T> {
    /// `len` initialized items inside the block's slots; dangling while there is no block.
    items: NonNull<T>,
    len: usize,
    block: Option<NonNull<Header>>,
}

/// Precedes `capacity` slots. While a block has several owners, nothing writes to its slots.
#[repr(C)]
struct Header {
    owners: AtomicUsize,
    capacity: usize,
}

// SAFETY: as for `Arc<[T]>`: items are shared between threads, and dropped on any of them.
unsafe impl<T: Send + Sync> Send for SharedVec<T> {}
// SAFETY: as above.
unsafe impl<T: Send + Sync> Sync for SharedVec<T> {}

const MIN_CAPACITY: usize = 4;
/// What a block of 64 bytes holds, of objects.
const FIRST_CAPACITY: usize = 6;
/// A block of this many bytes or more grows by whole multiples of it, and in place if it can.
const LARGE: usize = 1 << 18;

impl<T> SharedVec<T> {
    /// An empty vector, which has no block yet.
    pub const fn new() -> Self {
        Self { items: NonNull::dangling(), len: 0, block: None }
    }

    /// An empty vector with room for `capacity` pushes.
    pub fn with_capacity(capacity: usize) -> Self {
        if capacity == 0 {
            return Self::new();
        }
        let layout = Self::layout(capacity);
        // SAFETY: the layout includes the header, so its size is not zero.
        let block = NonNull::new(unsafe { alloc::alloc_zeroed(layout) }.cast::<Header>())
            .unwrap_or_else(|| alloc::handle_alloc_error(layout));
        // SAFETY: the block starts with room for a header, and the slots follow it directly.
        unsafe {
            block.write(Header { owners: AtomicUsize::new(1), capacity });
            Self { items: block.add(1).cast(), len: 0, block: Some(block) }
        }
    }

    fn layout(capacity: usize) -> Layout {
        const { assert!(size_of::<T>() > 0 && align_of::<T>() <= align_of::<Header>()) };
        let slots = Layout::array::<T>(capacity);
        slots.and_then(|slots| Layout::new::<Header>().extend(slots)).expect("capacity overflow").0
    }

    fn header(&self) -> Option<&Header> {
        // SAFETY: the block lives as long as any of its owners.
        self.block.map(|block| unsafe { block.as_ref() })
    }

    fn is_shared(&self) -> bool {
        usually(self.header()).is_some_and(|it| unlikely(it.owners.load(Ordering::Acquire) > 1))
    }

    /// The number of free slots before and after the items.
    fn room(&self) -> (usize, usize) {
        let (Some(block), Some(header)) = (self.block, self.header()) else { return (0, 0) };
        // SAFETY: `items` points into the slots that follow the header.
        let before = unsafe { self.items.offset_from_unsigned(block.add(1).cast()) };
        (before, header.capacity - before - self.len)
    }
}

impl<T: Clone> SharedVec<T> {
    /// The items, which are first cloned if they are shared.
    #[inline]
    pub fn make_mut(&mut self) -> &mut [T] {
        if self.is_shared() {
            self.unshare();
        }
        // SAFETY: the items are initialized, and this is their only owner.
        unsafe { std::slice::from_raw_parts_mut(self.items.as_ptr(), self.len) }
    }

    #[cold]
    fn unshare(&mut self) {
        *self = self.iter().cloned().collect();
    }

    /// Adds an item at the end.
    #[inline]
    pub fn push(&mut self, item: T) {
        if unlikely(self.is_shared() || self.room().1 == 0) {
            self.make_room_at_end();
        }
        // SAFETY: there is a free slot after the items, and nobody else sees the block.
        unsafe { self.items.add(self.len).write(item) };
        self.len += 1;
    }

    #[inline(never)]
    fn make_room_at_end(&mut self) {
        if self.block.is_none() {
            *self = Self::with_capacity(FIRST_CAPACITY);
        } else {
            self.make_mut();
            self.reallocate(1, false);
        }
    }

    /// Gives up each item in turn. If `take` unwinds, the rest leak.
    #[inline]
    pub fn into_each(mut self, mut take: impl FnMut(T)) {
        self.make_mut();
        for index in 0..std::mem::take(&mut self.len) {
            // SAFETY: the block is unshared, and the length no longer covers the item, which is read once.
            take(unsafe { self.items.add(index).read() });
        }
    }

    /// Adds an item at `index`.
    pub fn insert(&mut self, index: usize, item: T) {
        // SAFETY: the gap is filled at once.
        unsafe { self.open_gap(index, 1).write(item) };
    }

    /// Takes out the item at `index`.
    #[inline(always)]
    pub fn remove(&mut self, index: usize) -> T {
        let item = ptr::from_ref(&self.make_mut()[index]);
        // SAFETY: the item is moved out of an unshared block, and its slot is then forgotten.
        unsafe {
            let item = item.read();
            self.close_gap(index..index + 1);
            item
        }
    }

    /// Puts `items` in the place of those in `range`, which it returns.
    pub fn splice(&mut self, range: Range<usize>, mut items: Self) -> Self {
        let incoming = ptr::from_mut(items.make_mut());
        let outgoing = ptr::from_mut(&mut self.make_mut()[range.clone()]);
        let mut removed = Self::with_capacity(range.len());
        // SAFETY: the three blocks are distinct and unshared. Each item is moved once, and the
        // length of the vector that it leaves stops covering it.
        unsafe {
            removed.items.as_ptr().copy_from_nonoverlapping(outgoing.cast(), range.len());
            removed.len = range.len();
            self.close_gap(range.clone());
            let gap = self.open_gap(range.start, items.len);
            gap.as_ptr().copy_from_nonoverlapping(incoming.cast(), items.len);
            items.len = 0;
        }
        removed
    }

    /// Makes room at `index` by moving the shorter side.
    ///
    /// # Safety
    /// The caller must initialize `count` slots at the result before the vector is used again.
    unsafe fn open_gap(&mut self, index: usize, count: usize) -> NonNull<T> {
        let tail = self.make_mut()[index..].len();
        let (before, after) = self.room();
        let at_front = index < tail;
        if count > if at_front { before } else { after } {
            self.reallocate(count, at_front);
        }
        // SAFETY: the block is unshared, and has `count` free slots on the side that moves.
        unsafe {
            if at_front {
                self.items = self.items.sub(count);
                self.items.copy_from(self.items.add(count), index);
            } else {
                self.items.add(index + count).copy_from(self.items.add(index), tail);
            }
            self.len += count;
            self.items.add(index)
        }
    }

    /// Moves the items of an unshared vector to a block with room for at least `count` more.
    #[cold]
    fn reallocate(&mut self, count: usize, at_front: bool) {
        if !at_front && self.room().0 == 0 && self.len * size_of::<T>() >= LARGE {
            return self.extend_block(self.len + count + self.len / 2);
        }
        let spare = self.len.max(MIN_CAPACITY);
        let before = if at_front { count + spare / 2 } else { 0 };
        let mut larger = Self::with_capacity(self.len + count + spare);
        // SAFETY: `before + len` is within the new capacity. The old vector forgets the items.
        unsafe {
            larger.items = larger.items.add(before);
            larger.items.copy_from_nonoverlapping(self.items, self.len);
        }
        larger.len = std::mem::take(&mut self.len);
        *self = larger;
    }

    /// Lengthens an unshared block whose items start at its first slot. The allocator remaps a large
    /// block's pages, which saves copying them and faulting new ones in.
    fn extend_block(&mut self, capacity: usize) {
        let (Some(block), Some(header)) = (self.block, self.header()) else { return };
        let size = Self::layout(capacity).size().next_multiple_of(LARGE);
        let capacity = (size - size_of::<Header>()) / size_of::<T>();
        let (old, new) = (Self::layout(header.capacity), Self::layout(capacity));
        // SAFETY: the block was allocated with `old`, has no other owner, and `new` is larger.
        unsafe {
            let moved = NonNull::new(alloc::realloc(block.as_ptr().cast(), old, new.size()))
                .unwrap_or_else(|| alloc::handle_alloc_error(new));
            moved.add(old.size()).write_bytes(0, new.size() - old.size());
            let block = moved.cast::<Header>();
            block.write(Header { owners: AtomicUsize::new(1), capacity });
            (self.block, self.items) = (Some(block), block.add(1).cast());
        }
    }

    /// Forgets the items in `gap` by moving the shorter side over them.
    ///
    /// # Safety
    /// The block must be unshared, and `gap` within the items.
    #[inline(always)]
    unsafe fn close_gap(&mut self, gap: Range<usize>) {
        let (count, tail) = (gap.len(), self.len - gap.end);
        self.len -= count;
        // SAFETY: every slot touched held an item; those zeroed no longer count as items.
        unsafe {
            if gap.start < tail {
                if gap.start > 0 {
                    self.items.add(count).copy_from(self.items, gap.start);
                }
                self.items.write_bytes(0, count);
                self.items = self.items.add(count);
            } else {
                if tail > 0 {
                    self.items.add(gap.start).copy_from(self.items.add(gap.end), tail);
                }
                self.items.add(self.len).write_bytes(0, count);
            }
        }
    }
}

impl<T: Clone> SharedVec<Option<T>> {
    /// A vector of `len` times `None`.
    pub fn vacant(len: usize) -> Self {
        let mut vector = Self::with_capacity(len);
        // SAFETY: the new block has `len` slots, and each is initialized before it counts.
        (0..len).for_each(|index| unsafe { vector.items.add(index).write(None) });
        vector.len = len;
        vector
    }

    /// Takes an item out. Unlike `Option::take`, it clears all of the slot.
    pub fn take(&mut self, index: usize) -> Option<T> {
        let slot = ptr::from_mut(&mut self.make_mut()[index]);
        // SAFETY: the item is moved out, and the slot is initialized again before anything can unwind.
        unsafe {
            let item = slot.read();
            slot.write_bytes(0, 1);
            slot.write(None);
            item
        }
    }
}

impl<T> Clone for SharedVec<T> {
    fn clone(&self) -> Self {
        if let Some(header) = self.header() {
            header.owners.fetch_add(1, Ordering::Relaxed);
        }
        Self { ..*self }
    }
}

impl<T> Drop for SharedVec<T> {
    fn drop(&mut self) {
        /// Frees the block even if dropping an item unwinds.
        struct Free(NonNull<Header>, Layout);
        impl Drop for Free {
            fn drop(&mut self) {
                // SAFETY: the block was allocated with this layout, and its last owner is gone.
                unsafe { alloc::dealloc(self.0.as_ptr().cast(), self.1) };
            }
        }

        let (Some(block), Some(header)) = (self.block, self.header()) else { return };
        if self.is_shared() && header.owners.fetch_sub(1, Ordering::AcqRel) > 1 {
            return;
        }
        let _free = Free(block, Self::layout(header.capacity));
        // SAFETY: the items are initialized, and this was their last owner.
        unsafe { ptr::slice_from_raw_parts_mut(self.items.as_ptr(), self.len).drop_in_place() };
    }
}

impl<T: Owner> Owner for SharedVec<T> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.elements(self);
    }
}

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for SharedVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the items are initialized, and no other owner changes them.
        unsafe { std::slice::from_raw_parts(self.items.as_ptr(), self.len) }
    }
}

impl<T: Clone> Extend<T> for SharedVec<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let mut items = items.into_iter();
        let room = if self.is_shared() { 0 } else { self.room().1 };
        for _ in 0..room {
            let Some(item) = items.next() else { return };
            // SAFETY: there is a free slot after the items, and nobody else sees the block.
            unsafe { self.items.add(self.len).write(item) };
            self.len += 1;
        }
        items.for_each(|item| self.push(item));
    }
}

impl<T: Clone> FromIterator<T> for SharedVec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut vector = Self::with_capacity(items.size_hint().0);
        vector.extend(items);
        vector
    }
}

impl<'a, T> IntoIterator for &'a SharedVec<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
