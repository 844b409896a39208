//! The arrays that programs get, under Apple's names.
//!
//! Each class has its own copy of the methods that programs swizzle, so that exchanging one
//! changes that class alone.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use objc::StaticInstance;
use objc::reflection::{Imp, generation};

use super::changing::Changing;
use super::creation::collection_placeholder;
use super::elements::Call;
use super::enumerator::{Batch, FastEnumeration};
use crate::prelude::*;

static EMPTY: StaticInstance<EmptyArray> = StaticInstance::new();

objc::export_const! {
    /// What clang compiles `@[]` to.
    pub __NSArray0__: &EmptyArray = EMPTY.get()
}

pub fn immutable(objects: Objects) -> Retained<NSArray> {
    match objects.len() {
        0 => EMPTY.retained().upcast(),
        1 => SingleArray::create(objects).upcast(),
        _ => ImmutableArray::create(objects).upcast(),
    }
}

pub fn mutable(objects: Objects) -> Retained<NSMutableArray> {
    MutableArray::create(objects.into()).upcast()
}

impl NSArray {
    #[inline(always)]
    pub(super) fn immutable_storage(&self) -> Option<&Objects> {
        ImmutableArray::state_if_exactly(self)
            .or_else(|| SingleArray::state_if_exactly(self))
            .or_else(|| self.is(EMPTY.get()).then(|| EMPTY.get().state()))
    }

    #[inline]
    pub(super) fn mutable_storage(&self) -> Option<&Storage> {
        MutableArray::state_if_exactly(self)
    }

    pub(super) fn mutation_count(&self) -> usize {
        let viewed = || Some(&self.viewed_storage()?.members.mutations);
        self.mutable_storage()
            .map(|storage| &storage.mutations)
            .or_else(viewed)
            .map_or(0, Cell::get)
    }
}

#[inline(always)]
fn element<'a>(call: Call, objects: &'a Objects, index: usize) -> Unretained<'a> {
    call.index(index, objects.len());
    (&objects[index]).into()
}

macro_rules! immutable_arrays {
    ($($class:ident = $name:literal $(in $state:ident)?),+) => {$(
        #[objc::class(NSArray, name = $name $(, state = $state)?)]
        impl $class {
            #[sel("count")]
            fn len(&self) -> usize {
                self.state().len()
            }

            #[sel("objectAtIndex:")]
            fn element(&self, index: usize) -> Unretained<'_> {
                element(Call(self, "objectAtIndex:"), self.state(), index)
            }

            #[sel("objectAtIndexedSubscript:")]
            fn subscript(&self, index: usize) -> Unretained<'_> {
                // Apple's two small classes inherit this method, so their subscripts send the
                // other.
                if self.state().len() < 2 {
                    return self.send_object_at(index);
                }
                element(Call(self, "objectAtIndexedSubscript:"), self.state(), index)
            }

            #[sel("countByEnumeratingWithState:objects:count:")]
            unsafe fn enumerate(&self, state: &mut FastEnumeration, _: Batch, _: usize) -> usize {
                state.lend(self.state(), None)
            }
        }
    )+};
}

immutable_arrays!(
    EmptyArray = "__NSArray0",
    SingleArray = "__NSSingleObjectArrayI" in Objects,
    ImmutableArray = "__NSArrayI" in Objects
);
immortal!(EmptyArray);

impl EmptyArray {
    fn state(&self) -> &Objects {
        // SAFETY: it never changes.
        static NONE: Shared<Objects> = unsafe { Shared::new(Objects::new()) };
        &NONE
    }
}

pub type Storage = Changing<Objects>;

impl Storage {
    pub fn splice(&self, range: Range<usize>, new: Objects) {
        self.change(|objects| match range.len() == objects.len() {
            true => std::mem::replace(objects, new),
            false => objects.splice(range, new),
        });
    }
}

static OWN_INSERT: OnceLock<Imp> = OnceLock::new();
/// The latest generation of methods in which `insertObject:atIndex:` was seen to be `OWN_INSERT`.
static UNSWIZZLED: AtomicUsize = AtomicUsize::new(usize::MAX);

#[objc::class(NSMutableArray, name = "__NSArrayM", state = Storage)]
impl MutableArray {
    #[sel("count")]
    fn len(&self) -> usize {
        // SAFETY: only the length is read.
        unsafe { self.state().glance() }.len()
    }

    #[sel("objectAtIndex:")]
    fn element(&self, index: usize) -> Unretained<'_> {
        self.glance_at(index, "objectAtIndex:")
    }

    #[inline(always)]
    fn glance_at(&self, index: usize, method: &'static str) -> Unretained<'_> {
        // SAFETY: the storage is not read after any message. It keeps its element until it next changes, as callers know.
        unsafe { element(Call(self, method), self.state().glance(), index).detach() }
    }

    #[sel("objectAtIndexedSubscript:")]
    fn subscript(&self, index: usize) -> Unretained<'_> {
        self.glance_at(index, "objectAtIndexedSubscript:")
    }

    #[sel("+load")]
    fn load() {
        OWN_INSERT.get_or_init(Self::current_insert);
    }

    fn current_insert() -> Imp {
        Self::class().implementation(sel!("insertObject:atIndex:"))
    }

    /// Programs swizzle `insertObject:atIndex:` to guard both methods, so this one sends that,
    /// unless it is known to be our own still.
    #[sel("addObject:")]
    fn append(&self, object: Option<&Object>) {
        match object.zip(Self::state_if_exactly(self)) {
            Some((object, storage)) if UNSWIZZLED.load(Relaxed) == generation() => {
                let object = object.retain();
                storage.change(|objects| objects.push(object));
            }
            _ => self.append_by_message(object),
        }
    }

    #[cold]
    fn append_by_message(&self, object: Option<&Object>) {
        let now = generation();
        if OWN_INSERT.get() == Some(&Self::current_insert()) {
            UNSWIZZLED.store(now, Relaxed);
        }
        self.send_insert(Unretained::from(object), self.len())
    }

    #[sel("insertObject:atIndex:")]
    fn insert_element(&self, object: Option<&Object>, index: usize) {
        let call = Call(self, "insertObject:atIndex:");
        let object = call.non_nil(object, "object").retain();
        if index == self.len() {
            return self.state().change(|objects| objects.push(object));
        }
        call.place(index, self.len());
        self.state().change(|objects| objects.insert(index, object));
    }

    #[sel("removeObjectAtIndex:")]
    fn remove_element(&self, index: usize) {
        if index >= self.len() {
            Call(self, "removeObjectsInRange:").range(NSRange::new(index, 1), self.len());
        }
        self.state().change(|objects| objects.remove(index));
    }

    #[sel("removeLastObject")]
    fn remove_last_element(&self) {
        let storage = self.state();
        // SAFETY: only the length is read.
        if let Some(last) = unsafe { storage.glance() }.len().checked_sub(1) {
            storage.change(|objects| objects.remove(last));
        }
    }

    #[sel("removeObjectsInRange:")]
    fn remove_range(&self, range: NSRange) {
        self.state()
            .splice(Call(self, "removeObjectsInRange:").range(range, self.len()), Objects::new());
    }

    #[inline(always)]
    fn replace(&self, call: Call, index: usize, object: Option<&Object>) {
        let object = call.non_nil(object, "object").retain();
        call.index(index, self.len());
        self.state().change(|objects| std::mem::replace(&mut objects.make_mut()[index], object));
    }

    #[sel("replaceObjectAtIndex:withObject:")]
    fn replace_element(&self, index: usize, object: Option<&Object>) {
        self.replace(Call(self, "replaceObjectAtIndex:withObject:"), index, object);
    }

    #[sel("setObject:atIndexedSubscript:")]
    fn set_subscript(&self, object: Option<&Object>, index: usize) {
        match object {
            Some(_) if index == self.len() => self.insert_element(object, index),
            _ => self.replace(Call(self, "setObject:atIndexedSubscript:"), index, object),
        }
    }

    #[sel("exchangeObjectAtIndex:withObjectAtIndex:")]
    fn exchange(&self, first: usize, second: usize) {
        Call(self, "exchangeObjectAtIndex:withObjectAtIndex:").index(first.max(second), self.len());
        self.state().change(|objects| objects.make_mut().swap(first, second));
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    unsafe fn enumerate(&self, state: &mut FastEnumeration, _: Batch, _: usize) -> usize {
        // SAFETY: lending sends no message.
        state.lend(unsafe { self.state().glance() }, Some(&self.state().mutations))
    }
}

collection_placeholder!(PlaceholderArray = "__NSPlaceholderArray" for NSArray, NSMutableArray of Objects);

#[objc::category(Creation)]
impl PlaceholderArray {
    #[sel("initWithObjects:count:")]
    unsafe fn init_with_elements(
        this: Retained<Self>,
        objects: Buffer<Unretained>,
        count: usize,
    ) -> Retained<NSArray> {
        let this = this.leak();
        // SAFETY: the caller's buffer has that many elements.
        this.finish(Call(this, "initWithObjects:count:").elements(unsafe { objects.slice(count) }))
    }
}
