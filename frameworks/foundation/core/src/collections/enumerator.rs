//! `NSEnumerator`, and the collection's side of a `for…in` loop.

use std::ffi::c_void;
use std::ptr;

use super::changing::Mutations;
use crate::prelude::*;

pub const REVERSE: usize = 1 << 1;

/// A place in a program's C array of objects, which we fill and never read.
#[repr(transparent)]
pub struct Slot(*const c_void);

objc::encode!(Slot = "@");

impl Slot {
    #[inline]
    pub fn set<'a>(&mut self, object: impl Into<Unretained<'a>>) {
        self.0 = object.into().as_ptr();
    }
}

/// Where a program has room for objects, such as a `for…in` loop's next ones.
pub type Batch<'a> = BufferMut<'a, Slot>;

pub extern "C-unwind" fn raise_mutated(collection: &Object) {
    let class = collection.class();
    raise!(
        NSGenericException,
        "*** Collection <{class}: {collection:p}> was mutated while being enumerated."
    )
}

/// `NSFastEnumerationState`. Only `cursor` is sure to start at zero.
#[repr(C)]
pub struct FastEnumeration {
    pub cursor: usize,
    items: *const Slot,
    mutations: *const usize,
    enumerator: *const Object,
    _spare: [usize; 4],
}

objc::encode!(FastEnumeration = "{?=Q^@^Q[5Q]}");

impl FastEnumeration {
    fn watch(&mut self, mutations: Option<&Mutations>) {
        static NEVER: usize = 0;
        self.mutations = mutations.map_or(&raw const NEVER, |counter| counter.as_ptr());
    }

    /// Gives the loop all of `objects` at once, where they lie.
    #[inline]
    pub fn lend(&mut self, objects: &[Retained<Object>], mutations: Option<&Mutations>) -> usize {
        self.watch(mutations);
        self.items = objects.as_ptr().cast();
        if std::mem::replace(&mut self.cursor, 1) == 0 { objects.len() } else { 0 }
    }

    /// Has the loop read its next objects from `buffer`.
    #[inline]
    pub fn show(&mut self, buffer: &mut [Slot], mutations: Option<&Mutations>) {
        self.watch(mutations);
        self.items = ptr::from_mut(buffer).cast();
    }

    /// Gives the loop as many of `objects` as fit in its buffer, and takes no more than that.
    #[inline]
    pub fn fill<'a>(
        &mut self,
        buffer: &mut [Slot],
        objects: impl Iterator<Item = Unretained<'a>>,
        mutations: Option<&Mutations>,
    ) -> usize {
        self.show(buffer, mutations);
        buffer.iter_mut().zip(objects).fold(0, |count, (place, object)| {
            place.set(object);
            count + 1
        })
    }

    /// Gives the loop one object of the enumerator that `start` makes at its first turn.
    pub fn draw(
        &mut self,
        buffer: &mut [Slot],
        start: impl FnOnce() -> Retained<NSEnumerator>,
    ) -> usize {
        if std::mem::replace(&mut self.cursor, 1) == 0 {
            // SAFETY: only the pointer is kept.
            self.enumerator = unsafe { start().into_pool() }.as_object();
        }
        // SAFETY: the pool around the loop keeps the enumerator, and that or the pool its next object.
        let next: Option<&Object> = unsafe { send!(self.enumerator.as_ref(), "nextObject") };
        self.fill(buffer, next.map(Unretained::from).into_iter(), None)
    }
}

#[objc::protocol]
pub trait NSFastEnumeration {
    #[sel("countByEnumeratingWithState:objects:count:")]
    unsafe fn next_batch(&self, state: &mut FastEnumeration, buffer: Batch, room: usize) -> usize;
}

/// Calls `visit` with each item and a flag, until it sets the flag.
#[inline]
pub fn until_stopped<T>(items: impl IntoIterator<Item = T>, mut visit: impl FnMut(T, &mut bool)) {
    let mut stop = false;
    for item in items {
        visit(item, &mut stop);
        if stop {
            break;
        }
    }
}

/// The items, backwards if `options` asks for that.
pub fn directed<T>(
    mut items: impl DoubleEndedIterator<Item = T>,
    options: usize,
) -> impl Iterator<Item = T> {
    std::iter::from_fn(
        move || if options & REVERSE == 0 { items.next() } else { items.next_back() },
    )
}

#[objc::class(NSObject, adopts(NSFastEnumeration))]
impl NSEnumerator {
    /// An enumerator that keeps `collection` and asks `next` for each object, with a cursor that
    /// starts at zero. It raises if `mutations` gives another count than it did at first.
    pub fn over<T: ObjectType>(
        collection: &T,
        mutations: impl Fn(&T) -> usize + 'static,
        next: impl for<'a> Fn(&'a T, &mut usize) -> Unretained<'a> + 'static,
    ) -> Retained<NSEnumerator> {
        let (expected, cursor) = (mutations(collection), Cell::new(Some(0)));
        let step: Step = Box::new(move |collection| {
            // SAFETY: a step is given the collection that it was made with.
            let collection = unsafe { collection.cast_unchecked::<T>() };
            let Some(mut position) = cursor.get() else { return Unretained::NIL };
            if mutations(collection) != expected {
                raise_mutated(collection.as_object());
            }
            let object = next(collection, &mut position);
            cursor.set(object.get().and(Some(position)));
            object
        });
        CollectionEnumerator::create(Some(Walk {
            collection: collection.retain().into_object(),
            step,
        }))
        .upcast()
    }

    /// The objects that are left.
    pub fn rest(&self) -> impl Iterator<Item = Retained<Object>> {
        std::iter::from_fn(move || self.next_object())
    }

    #[sel("+load")]
    fn load() {
        objc::set_enumeration_mutation_handler(raise_mutated);
    }

    #[sel("nextObject")]
    pub fn next_object(&self) -> Option<Retained<Object>> {
        abstract_method(self, sel!("nextObject"))
    }

    #[sel("allObjects")]
    pub fn all_objects(&self) -> Retained<NSArray> {
        NSArray::from_iter(self.rest())
    }

    /// One at a time, so that a loop that breaks leaves the rest.
    #[sel("countByEnumeratingWithState:objects:count:")]
    unsafe fn enumerate(&self, state: &mut FastEnumeration, buffer: Batch, room: usize) -> usize {
        // SAFETY: the caller's buffer has that many elements.
        state.draw(unsafe { buffer.slice(room) }, || self.retain())
    }
}

type Step = Box<dyn Fn(&Object) -> Unretained<'_>>;

#[derive(Owner)]
pub struct Walk {
    collection: Retained<Object>,
    #[owner(loose)]
    step: Step,
}

#[objc::class(NSEnumerator, name = "__NSFastEnumerationEnumerator", state = Option<Walk>)]
impl CollectionEnumerator {
    #[sel("nextObject")]
    fn step(&self) -> Unretained<'_> {
        self.state().as_ref().map_or(Unretained::NIL, |walk| (walk.step)(&walk.collection))
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    unsafe fn enumerate_one(
        &self,
        state: &mut FastEnumeration,
        buffer: Batch,
        room: usize,
    ) -> usize {
        // SAFETY: the caller's buffer has that many elements.
        state.fill(
            unsafe { buffer.slice(room) },
            self.step().get().map(Unretained::from).into_iter(),
            None,
        )
    }
}
