//! Autorelease pools: one stack of objects for each thread, in pages laid out like Apple's.
//!
//! A pool begins at a boundary, an empty entry, whose address is the pool's token. An object that
//! is one of the last four on the stack is not pushed again: its entry counts the repeat.

use std::cell::Cell;
use std::iter;
use std::mem::offset_of;
use std::ptr::{self, NonNull};

use abi::branch::{likely, rarely, unlikely};

use super::isa::Isa;
use super::{Id, Object, return_value};
use crate::class::traits::Traits;
use crate::entry::objc_release;
use crate::message::send;
use crate::selector::Sel;
use crate::sync::thread;

const PAGE_SIZE: usize = 4096;
const CAPACITY: usize = 505;
const LOOK_BACK: usize = 4;
/// The token of a thread's first pool, which gets a page only when something is put in it.
const PLACEHOLDER: usize = 1;

#[repr(C, align(4096))]
struct Page {
    parent: Option<&'static Page>,
    /// The next page, or one that is kept for reuse.
    child: Cell<Option<NonNull<Page>>>,
    /// Boundaries, so that looking back needs no check for the start of the page.
    padding: [Cell<Entry>; 5],
    entries: [Cell<Entry>; CAPACITY],
}

const _: () = assert!(size_of::<Page>() == PAGE_SIZE);

/// An object's address, and above it how many more times than once to release it.
#[derive(Clone, Copy, PartialEq)]
struct Entry(usize);

impl Entry {
    const BOUNDARY: Entry = Entry(0);
    const REPEAT: usize = 1 << 48;

    #[inline(always)]
    fn address(self) -> usize {
        self.0 % Entry::REPEAT
    }

    #[inline(always)]
    fn releases(self) -> usize {
        self.0 / Entry::REPEAT + 1
    }
}

struct Stack {
    /// Where the next entry goes. At the end of a page it is a multiple of the page size, like null.
    next: Cell<*const Cell<Entry>>,
    has_placeholder: Cell<bool>,
}

malloc::initial_exec_tls!(POOLS: Stack);

impl Stack {
    #[inline(always)]
    fn hot_page(&self) -> Option<&'static Page> {
        let page = self.next.get().map_addr(|next| next.saturating_sub(1) / PAGE_SIZE * PAGE_SIZE);
        // SAFETY: `next` is null, or in or just past a page of this thread's.
        unsafe { page.cast::<Page>().as_ref() }
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.next.get().addr().is_multiple_of(PAGE_SIZE)
    }

    /// The page must not be full.
    #[inline(always)]
    fn append(&self, entry: Entry) -> usize {
        debug_assert!(!self.is_full());
        let next = self.next.get();
        // SAFETY: `next` is an entry of the hot page.
        unsafe { (*next).set(entry) };
        self.next.set(next.wrapping_add(1));
        next.addr()
    }

    /// The last few entries. There must be a page.
    #[inline(always)]
    fn recent(&self) -> &[Cell<Entry>; LOOK_BACK] {
        // SAFETY: padding precedes the first entry.
        unsafe { &*self.next.get().sub(LOOK_BACK).cast() }
    }

    #[inline(never)]
    fn push(&self, entry: Entry) -> usize {
        if self.is_full() {
            self.turn_page();
        }
        self.append(entry)
    }

    #[cold]
    fn turn_page(&self) {
        debug_assert!(self.is_full());
        let parent = self.hot_page();
        let page = parent.and_then(|parent| parent.child.get()).unwrap_or_else(|| {
            // SAFETY: a page of zeros is valid and empty.
            let mut page = unsafe { Box::<Page>::new_zeroed().assume_init() };
            page.parent = parent;
            NonNull::from(Box::leak(page))
        });
        match parent {
            Some(parent) => parent.child.set(Some(page)),
            None => thread::clean_up_at_exit(),
        }
        // SAFETY: the page is this thread's.
        self.next.set(unsafe { page.as_ref() }.entries.as_ptr());
        if self.has_placeholder.take() {
            self.append(Entry::BOUNDARY);
        }
    }

    #[inline(always)]
    fn add(&self, object: Object) -> Object {
        if unlikely(self.is_full()) {
            return add_slowly(object);
        }
        for entry in self.recent() {
            // Half of the address is nearly always enough to tell.
            if unlikely(entry.get().0 as u32 == object.address() as u32) {
                return add_slowly(object);
            }
        }
        self.append(Entry(object.address()));
        object
    }

    /// Counts a repeat of `object` if it is among the pool's last entries, and moves it to the top.
    fn coalesce(&self, object: Object) -> bool {
        if self.hot_page().is_none() {
            return false;
        }
        let recent = self.recent();
        let mut in_pool =
            (0..LOOK_BACK).rev().take_while(|&index| recent[index].get() != Entry::BOUNDARY);
        let repeated = |index: usize| {
            let entry = recent[index].get();
            let counted = entry
                .0
                .checked_add(Entry::REPEAT)
                .filter(|_| entry.address() == object.address())?;
            Some((index, Entry(counted)))
        };
        let Some((index, entry)) = in_pool.find_map(repeated) else { return false };
        (index..LOOK_BACK - 1).for_each(|index| recent[index].set(recent[index + 1].get()));
        recent[LOOK_BACK - 1].set(entry);
        true
    }

    /// Takes the top entry off a stack that has a page, with its address. The slot is wiped, since a stale
    /// pointer in it would hide a leak.
    #[inline(always)]
    fn pop(&self) -> Option<(Entry, usize)> {
        if unlikely(self.next.get().addr() % PAGE_SIZE == offset_of!(Page, entries)) {
            let page = self.hot_page()?;
            let parent = page.parent?;
            free_pages(page.child.take());
            self.next.set(parent.entries.as_ptr_range().end);
        }
        let top = self.next.get().wrapping_sub(1);
        self.next.set(top);
        // SAFETY: `top` is an entry in use.
        Some((unsafe { &*top }.replace(Entry::BOUNDARY), top.addr()))
    }

    /// Releases everything from the top down to the boundary at `token`, or to the bottom.
    /// Whatever those releases autorelease in turn goes too.
    fn release_until(&self, token: usize) {
        return_value::settle();
        while likely(!self.next.get().is_null()) {
            let Some((entry, _)) = self.pop().filter(|&(_, address)| address != token) else {
                return;
            };
            if let Some(object) = Object::from_address(entry.address()) {
                if unlikely(entry.releases() > 1) {
                    (1..entry.releases()).for_each(|_| objc_release(Some(object)));
                }
                object.release();
                return_value::settle();
            }
        }
    }

    /// The pages in use from the hot one down, each with its entries.
    #[inline]
    fn pages(&self) -> impl Iterator<Item = (&'static Page, &'static [Cell<Entry>])> {
        let next = self.next.get().addr();
        iter::successors(self.hot_page(), |page| page.parent).enumerate().map(
            move |(depth, page)| {
                let used = if depth == 0 {
                    (next - page.entries.as_ptr().addr()) / size_of::<Entry>()
                } else {
                    CAPACITY
                };
                (page, &page.entries[..used])
            },
        )
    }

    fn is_boundary(&self, token: usize) -> bool {
        self.pages().any(|(_, entries)| {
            let index = token.wrapping_sub(entries.as_ptr().addr()) / size_of::<Entry>();
            entries.get(index).is_some_and(|entry| {
                ptr::from_ref(entry).addr() == token && entry.get() == Entry::BOUNDARY
            })
        })
    }
}

#[cold]
#[inline(never)]
#[unsafe(export_name = "_russet_addToPoolSlowly")]
extern "C-unwind" fn add_slowly(object: Object) -> Object {
    let stack = POOLS::get();
    if !stack.coalesce(object) {
        stack.push(Entry(object.address()));
    }
    // Were the result known, callers would keep it in a frame instead of jumping here.
    std::hint::black_box(object)
}

fn free_pages(mut next: Option<NonNull<Page>>) {
    while let Some(page) = next {
        // SAFETY: `turn_page` made the page, and it has just been unlinked.
        next = unsafe { Box::from_raw(page.as_ptr()) }.child.get();
    }
}

/// For a thread that is exiting.
pub fn drain_all() {
    let stack = POOLS::get();
    stack.release_until(0);
    let first = stack.hot_page().map(NonNull::from);
    stack.next.set(ptr::null());
    free_pages(first);
}

impl Object {
    #[inline(always)]
    pub fn autorelease(self) -> Object {
        if unlikely(self.is_tagged()) {
            return self;
        }
        let isa = self.isa();
        if isa.class().has(Traits::PLAIN_COUNTING) {
            self.root_autorelease(isa)
        } else {
            rarely();
            send!(self, Sel::AUTORELEASE => Object)
        }
    }

    #[inline(always)]
    fn root_autorelease(self, isa: Isa) -> Object {
        #[cold]
        #[unsafe(export_name = "_russet_autoreleaseSlowly")]
        extern "C-unwind" fn slowly(object: Object) -> Object {
            return_value::settle();
            // A class is never released, and an object that is deallocating will not last.
            if object.as_class().is_some() || object.root_is_deallocating() {
                object
            } else {
                trace!(Autorelease, object; first: object.root_retain_count());
                add_slowly(object)
            }
        }
        if unlikely(isa.count() == 0) || return_value::is_pending() || crate::trace::is_on() {
            slowly(self)
        } else {
            POOLS::get().add(self)
        }
    }
}

/// A line of [`describe`].
pub enum Line {
    Page { address: usize, full: bool, hot: bool, cold: bool },
    Pool { address: usize },
    Object { address: usize, object: Object, releases: usize },
}

/// This thread's stack from the bottom up.
pub fn describe() -> Vec<Line> {
    return_value::settle();
    let stack = POOLS::get();
    let mut lines =
        Vec::from_iter(stack.has_placeholder.get().then_some(Line::Pool { address: PLACEHOLDER }));
    let pages = Vec::from_iter(stack.pages());
    for (depth, &(page, entries)) in pages.iter().enumerate().rev() {
        let address = ptr::from_ref(page).addr();
        lines.push(Line::Page {
            address,
            full: entries.len() == CAPACITY,
            hot: depth == 0,
            cold: page.parent.is_none(),
        });
        lines.extend(entries.iter().map(|entry| {
            let (address, entry) = (ptr::from_ref(entry).addr(), entry.get());
            let object = Object::from_address(entry.address());
            object.map_or(Line::Pool { address }, |object| Line::Object {
                address,
                object,
                releases: entry.releases(),
            })
        }));
    }
    lines
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autoreleasePoolPush() -> usize {
    return_value::settle();
    let stack = POOLS::get();
    let token = if !stack.is_full() {
        stack.append(Entry::BOUNDARY)
    } else if stack.hot_page().is_none() && !stack.has_placeholder.replace(true) {
        PLACEHOLDER
    } else {
        stack.push(Entry::BOUNDARY)
    };
    trace!(PoolPush; first: token);
    token
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autoreleasePoolPop(token: usize) {
    return_value::settle();
    let stack = POOLS::get();
    if token == PLACEHOLDER {
        stack.has_placeholder.set(false);
    } else if !stack.is_boundary(token) {
        inform!(
            "Invalid or prematurely-freed autorelease pool {token:#x}. \
             Set a breakpoint on objc_autoreleasePoolInvalid to debug."
        );
        objc_autoreleasePoolInvalid();
        fatal!("Invalid autorelease pools are a fatal error");
    }
    trace!(PoolPop; first: token);
    stack.release_until(token);
}

breakpoint!(objc_autoreleasePoolInvalid);

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retainAutorelease(object: Id) -> Id {
    object.map(|object| object.retain().autorelease())
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAutorelease(object: Object) -> Object {
    object.in_memory().map_or(object, |object| object.root_autorelease(object.isa()))
}

/// Runs `action` in a pool of its own.
pub fn in_pool(action: impl FnOnce()) {
    let token = objc_autoreleasePoolPush();
    action();
    objc_autoreleasePoolPop(token);
}
