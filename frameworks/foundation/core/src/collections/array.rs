//! `NSArray`: what every array can do, given `count` and `objectAtIndex:`.

use std::ffi::c_void;

use super::concrete_array;
use super::concurrent::{CONCURRENT, visit_all};
use super::creation::creation;
use super::elements::{Call, are_equal, copy_of, position_of};
use super::enumerator::{Batch, FastEnumeration, NSFastEnumeration, directed, until_stopped};
use super::sorting::{self, Comparator, CompareFunction};
use crate::prelude::*;
use crate::string::Builder;

pub type Visitor = Block<fn(Unretained, usize, &mut bool)>;
pub type Test = Block<fn(Unretained, usize, &mut bool) -> bool>;

const FIRST_EQUAL: usize = 1 << 8;
const LAST_EQUAL: usize = 1 << 9;
const INSERTION_INDEX: usize = 1 << 10;

impl NSArray {
    pub fn from_objects(objects: Objects) -> Retained<NSArray> {
        concrete_array::immutable(objects)
    }

    pub fn from_iter<T: ObjectType>(
        objects: impl IntoIterator<Item = Retained<T>>,
    ) -> Retained<NSArray> {
        NSArray::from_objects(objects.into_iter().map(Retained::into_object).collect())
    }

    /// The elements as they are now.
    pub fn objects(&self) -> Objects {
        self.reading(Objects::clone)
    }

    /// Lends the elements to `read`. Changing a mutable array meanwhile raises.
    #[inline]
    pub fn reading<R>(&self, read: impl FnOnce(&Objects) -> R) -> R {
        if let Some(storage) = self.mutable_storage() {
            return read(&storage.read());
        }
        match self.immutable_storage() {
            Some(objects) => read(objects),
            None => read(&self.objects_from_primitives()),
        }
    }

    #[cold]
    fn objects_from_primitives(&self) -> Objects {
        match self.viewed_storage() {
            Some(storage) => storage.order.get(),
            None => (0..self.count()).map(|index| self.object_at(index)).collect(),
        }
    }

    /// Lends the elements in `range` to `read`. A subclass is asked for no others.
    #[inline]
    pub(super) fn reading_part<R>(
        &self,
        method: &'static str,
        range: NSRange,
        read: impl FnOnce(&[Retained<Object>]) -> R,
    ) -> R {
        let checked = |count| Call(self, method).range(range, count);
        if self.mutable_storage().is_some() || self.immutable_storage().is_some() {
            return self.reading(|objects| read(&objects[checked(objects.len())]));
        }
        read(&checked(self.count()).map(|index| self.object_at(index)).collect::<Objects>())
    }

    /// The elements, if the array is of one of our own classes.
    ///
    /// # Safety
    /// As for [`Mutable::glance`].
    #[inline(always)]
    unsafe fn glance(&self) -> Option<&Objects> {
        // SAFETY: the caller's promise is the same.
        self.mutable_storage().map(|it| unsafe { it.glance() }).or_else(|| self.immutable_storage())
    }

    #[inline(always)]
    pub(super) fn whole(&self) -> NSRange {
        // SAFETY: only the length is read.
        let own = unsafe { self.glance() }.map(|objects| objects.len());
        NSRange::new(0, own.unwrap_or_else(|| self.count()))
    }

    /// The element at `index`, if there is one.
    #[inline(always)]
    fn peek(&self, index: usize) -> Unretained<'_> {
        // SAFETY: the collection keeps its element until it next changes, as callers know.
        match unsafe { self.glance() } {
            Some(objects) => objects.get(index).into(),
            None => self.peek_by_messages(index),
        }
    }

    #[inline(never)]
    fn peek_by_messages(&self, index: usize) -> Unretained<'_> {
        if index < self.count() { self.send_object_at(index) } else { Unretained::NIL }
    }

    /// Visits each of `indexes` that still has an element when its turn comes: a block may change
    /// the array.
    #[inline(always)]
    fn visit(
        &self,
        indexes: impl Iterator<Item = usize>,
        mut visit: impl FnMut(Unretained, usize, &mut bool),
    ) {
        if let Some(objects) = self.immutable_storage() {
            let present = indexes.filter_map(|index| Some((objects.get(index)?, index)));
            return until_stopped(present, |(object, index), stop| {
                visit(object.into(), index, stop)
            });
        }
        until_stopped(indexes, |index, stop| {
            if let Some(object) = self.peek(index).get() {
                let _kept = object.retain();
                visit(object.into(), index, stop);
            }
        });
    }

    /// The block's visit to each of `indexes`, in the way that `options` asks.
    #[inline]
    fn visit_with(
        &self,
        indexes: impl DoubleEndedIterator<Item = usize>,
        options: usize,
        block: &Visitor,
    ) {
        if options & CONCURRENT == 0 {
            return self.visit(directed(indexes, options), |object, index, stop| {
                block.call((object, index, stop))
            });
        }
        let objects = self.objects();
        visit_all(indexes, options, |index, stop| {
            objects
                .get(index)
                .inspect(|&object| block.call((Unretained::from(object), index, stop)));
        });
    }

    fn passing(
        &self,
        indexes: impl Iterator<Item = usize>,
        test: &Test,
        only_first: bool,
    ) -> Vec<usize> {
        let mut passed = Vec::new();
        self.visit(indexes, |object, index, stop| {
            if test.call((object, index, &mut *stop)) {
                passed.push(index);
                *stop |= only_first;
            }
        });
        passed
    }

    fn position(
        &self,
        method: &'static str,
        range: NSRange,
        test: impl Fn(&Object) -> bool,
    ) -> usize {
        let found = self.reading_part(method, range, |part| part.iter().position(|it| test(it)));
        found.map_or(NSNotFound, |offset| range.location + offset)
    }
}

creation! {
    NSArray: "+arrayWithObject:", "+arrayWithObjects:",
        "+arrayWithObjects:count:", "+arrayWithArray:";
    NSMutableArray: "+arrayWithCapacity:"
}

#[objc::class(NSObject, adopts(NSCopying, NSMutableCopying, NSSecureCoding, NSFastEnumeration))]
impl NSArray {
    #[sel("count")]
    pub fn count(&self) -> usize {
        abstract_method(self, sel!("count"))
    }

    #[sel("objectAtIndex:")]
    pub fn object_at(&self, _index: usize) -> Retained<Object> {
        abstract_method(self, sel!("objectAtIndex:"))
    }

    #[sel("initWithArray:copyItems:")]
    fn init_with_copies(
        this: Retained<Self>,
        array: Option<&NSArray>,
        copies: bool,
    ) -> Option<Retained<Self>> {
        let objects = Call(&this, "initWithArray:copyItems:").array(array);
        Self::init_with(
            this,
            if copies { objects.iter().map(|object| copy_of(object)).collect() } else { objects },
        )
    }

    #[sel("+array")]
    fn empty(class: Class) -> Retained<Self> {
        if class == NSMutableArray::class() {
            return NSMutableArray::from_objects(Objects::new()).upcast();
        }
        class.alloc_init()
    }

    #[sel("copyWithZone:")]
    fn immutable_copy(&self, _zone: Zone) -> Retained<NSArray> {
        if self.immutable_storage().is_some() {
            self.retain()
        } else {
            NSArray::from_objects(self.objects())
        }
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy(&self, _zone: Zone) -> Retained<NSMutableArray> {
        NSMutableArray::from_objects(self.objects())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.count()
    }

    #[sel("isEqual:")]
    #[sel("isEqualToArray:")]
    fn equals(&self, other: Option<&Object>) -> bool {
        let Some(other) = other.and_then(Object::as_kind::<NSArray>) else { return false };
        let all_equal = |own: &Objects, others: &Objects| {
            own.len() == others.len() && own.iter().zip(others).all(|(a, b)| are_equal(a, b))
        };
        self.is(other) || self.reading(|own| other.reading(|others| all_equal(own, others)))
    }

    #[sel("objectAtIndexedSubscript:")]
    fn subscript(&self, index: usize) -> Unretained<'_> {
        self.send_object_at(index)
    }

    #[sel("firstObject")]
    fn first_object(&self) -> Unretained<'_> {
        self.peek(0)
    }

    #[sel("lastObject")]
    fn last_object(&self) -> Unretained<'_> {
        // SAFETY: the collection keeps its element until it next changes, as callers know.
        match unsafe { self.glance() } {
            Some(objects) => objects.last().into(),
            None => self.peek_by_messages(self.count().wrapping_sub(1)),
        }
    }

    #[sel("objectsAtIndexes:")]
    fn objects_at(&self, indexes: Option<&NSIndexSet>) -> Retained<NSArray> {
        let indexes = Call(self, "objectsAtIndexes:").indexes(indexes, self.count());
        NSArray::from_iter(indexes.into_iter().map(|index| self.object_at(index)))
    }

    #[sel("getObjects:range:")]
    pub unsafe fn get_objects(&self, buffer: Batch, range: NSRange) {
        let indexes = Call(self, "getObjects:range:").range(range, self.count());
        // SAFETY: the caller's buffer has that many elements.
        unsafe { buffer.slice(range.length) }
            .iter_mut()
            .zip(indexes)
            .for_each(|(place, index)| place.set(self.peek(index)));
    }

    #[sel("arrayByAddingObject:")]
    fn adding(&self, object: Option<&Object>) -> Retained<NSArray> {
        let object = Call(self, "arrayByAddingObject:").non_nil(object, "object").retain();
        self.reading(|objects| NSArray::from_iter(objects.iter().cloned().chain([object])))
    }

    #[sel("arrayByAddingObjectsFromArray:")]
    fn adding_array(&self, other: Option<&NSArray>) -> Retained<NSArray> {
        let others = Call(self, "arrayByAddingObjectsFromArray:").array(other);
        self.reading(|objects| NSArray::from_iter(objects.iter().chain(&others).cloned()))
    }

    #[sel("subarrayWithRange:")]
    pub fn subarray(&self, range: NSRange) -> Retained<NSArray> {
        let copy = |part: &[Retained<Object>]| NSArray::from_iter(part.iter().cloned());
        self.reading_part("subarrayWithRange:", range, copy)
    }

    #[sel("componentsJoinedByString:")]
    fn joined(&self, separator: Option<&NSString>) -> Retained<NSString> {
        let (objects, separator) = (self.objects(), separator.unwrap_or(ns!("")).view());
        let mut text = Builder::with_capacity(objects.len() * (separator.chars().len() + 8));
        for (index, object) in objects.iter().enumerate() {
            if index > 0 {
                text.push(separator.chars());
            }
            match crate::string::View::of_concrete(object) {
                Some(string) => text.push(string.chars()),
                None => text.push_string(&super::description::of(object)),
            }
        }
        text.finish()
    }

    #[sel("pathsMatchingExtensions:")]
    fn matching_extensions(&self, extensions: &NSArray) -> Retained<NSArray> {
        let matches = |path: &&Retained<Object>| {
            // SAFETY: this is the signature in the header.
            let extension: Retained<Object> = unsafe { send!(&***path, "pathExtension") };
            extensions.send_contains(&extension)
        };
        NSArray::from_iter(self.objects().iter().filter(matches).cloned())
    }

    #[sel("containsObject:")]
    fn contains(&self, wanted: Option<&Object>) -> bool {
        self.index_of(wanted) != NSNotFound
    }

    #[sel("indexOfObject:")]
    fn index_of(&self, wanted: Option<&Object>) -> usize {
        self.index_in_range(wanted, self.whole())
    }

    #[sel("indexOfObject:inRange:")]
    pub fn index_in_range(&self, wanted: Option<&Object>, range: NSRange) -> usize {
        let found =
            self.reading_part("indexOfObject:inRange:", range, |part| position_of(wanted?, part));
        found.map_or(NSNotFound, |offset| range.location + offset)
    }

    #[sel("indexOfObjectIdenticalTo:")]
    fn index_of_identical(&self, wanted: Unretained) -> usize {
        self.index_of_identical_in_range(wanted, self.whole())
    }

    #[sel("indexOfObjectIdenticalTo:inRange:")]
    fn index_of_identical_in_range(&self, wanted: Unretained, range: NSRange) -> usize {
        self.position("indexOfObjectIdenticalTo:inRange:", range, |object| wanted == object.into())
    }

    #[sel("firstObjectCommonWithArray:")]
    fn first_in_common(&self, other: Option<&NSArray>) -> Unretained<'_> {
        let others = Call(self, "firstObjectCommonWithArray:").array(other);
        let is_shared = super::members::membership(&others);
        self.peek(self.position("firstObjectCommonWithArray:", self.whole(), is_shared))
    }

    #[sel("indexOfObject:inSortedRange:options:usingComparator:")]
    fn search(
        &self,
        wanted: &Object,
        range: NSRange,
        options: usize,
        comparator: &Comparator,
    ) -> usize {
        let call = Call(self, "indexOfObject:inSortedRange:options:usingComparator:");
        let range = call.range(range, self.count());
        let (wants_last, wants_place) = (options & LAST_EQUAL != 0, options & INSERTION_INDEX != 0);
        if wants_last && options & FIRST_EQUAL != 0 {
            call.refuse("both NSBinarySearchingFirstEqual and NSBinarySearchingLastEqual options cannot be specified");
        }
        let (mut low, mut high, mut found) = (range.start, range.end, NSNotFound);
        while low < high {
            let middle = low.midpoint(high);
            let order = comparator.call((Unretained::from(&self.object_at(middle)), wanted.into()));
            if order == 0 {
                found = middle;
            }
            (low, high) = if order < 0 || order == 0 && wants_last {
                (middle + 1, high)
            } else {
                (low, middle)
            };
        }
        if wants_place { low } else { found }
    }

    #[sel("indexOfObjectPassingTest:")]
    fn first_passing(&self, test: &Test) -> usize {
        self.first_passing_with(0, test)
    }

    #[sel("indexOfObjectWithOptions:passingTest:")]
    fn first_passing_with(&self, options: usize, test: &Test) -> usize {
        self.passing(directed(0..self.count(), options), test, true).pop().unwrap_or(NSNotFound)
    }

    #[sel("indexesOfObjectsPassingTest:")]
    fn all_passing(&self, test: &Test) -> Retained<NSIndexSet> {
        self.all_passing_with(0, test)
    }

    #[sel("indexesOfObjectsWithOptions:passingTest:")]
    fn all_passing_with(&self, options: usize, test: &Test) -> Retained<NSIndexSet> {
        NSIndexSet::from_indexes(self.passing(directed(0..self.count(), options), test, false))
    }

    #[sel("indexOfObjectAtIndexes:options:passingTest:")]
    fn first_passing_at(&self, indexes: Option<&NSIndexSet>, options: usize, test: &Test) -> usize {
        let indexes = Call(self, "indexOfObjectAtIndexes:options:passingTest:")
            .indexes(indexes, self.count());
        self.passing(directed(indexes.into_iter(), options), test, true).pop().unwrap_or(NSNotFound)
    }

    #[sel("indexesOfObjectsAtIndexes:options:passingTest:")]
    fn all_passing_at(
        &self,
        indexes: Option<&NSIndexSet>,
        options: usize,
        test: &Test,
    ) -> Retained<NSIndexSet> {
        let indexes = Call(self, "indexesOfObjectsAtIndexes:options:passingTest:")
            .indexes(indexes, self.count());
        NSIndexSet::from_indexes(self.passing(directed(indexes.into_iter(), options), test, false))
    }

    #[sel("enumerateObjectsUsingBlock:")]
    fn each(&self, block: &Visitor) {
        self.each_with(0, block);
    }

    #[sel("enumerateObjectsWithOptions:usingBlock:")]
    fn each_with(&self, options: usize, block: &Visitor) {
        self.visit_with(0..self.count(), options, block);
    }

    #[sel("enumerateObjectsAtIndexes:options:usingBlock:")]
    fn each_at(&self, indexes: Option<&NSIndexSet>, options: usize, block: &Visitor) {
        let indexes = Call(self, "enumerateObjectsAtIndexes:options:usingBlock:")
            .indexes(indexes, self.count());
        self.visit_with(indexes.into_iter(), options, block);
    }

    #[sel("makeObjectsPerformSelector:")]
    fn perform_each(&self, selector: Sel) {
        self.perform_each_with(selector, None);
    }

    #[sel("makeObjectsPerformSelector:withObject:")]
    fn perform_each_with(&self, selector: Sel, argument: Option<&Object>) {
        // SAFETY: the program names a method of this form, as the header asks.
        self.objects().iter().for_each(|object| unsafe { object.perform(selector, (argument,)) });
    }

    #[sel("objectEnumerator")]
    fn object_enumerator(&self) -> Retained<NSEnumerator> {
        NSEnumerator::over(self, NSArray::mutation_count, |array, cursor| {
            *cursor += 1;
            array.peek(*cursor - 1)
        })
    }

    /// It checks for no changes, because removing elements on the way back is an idiom.
    #[sel("reverseObjectEnumerator")]
    fn reverse_enumerator(&self) -> Retained<NSEnumerator> {
        let count = self.count();
        NSEnumerator::over(
            self,
            |_| 0,
            move |array, taken| {
                let Some(index) = (count - *taken).min(array.whole().length).checked_sub(1) else {
                    return Unretained::NIL;
                };
                *taken = count - index;
                array.peek(index)
            },
        )
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    unsafe fn enumerate(&self, state: &mut FastEnumeration, buffer: Batch, room: usize) -> usize {
        let next = self.peek(state.cursor).get().map(Unretained::from);
        state.cursor += 1;
        // SAFETY: the caller's buffer has that many elements.
        state.fill(unsafe { buffer.slice(room) }, next.into_iter(), None)
    }

    #[sel("sortedArrayUsingSelector:")]
    fn sorted_by_selector(&self, selector: Sel) -> Retained<NSArray> {
        NSArray::from_objects(sorting::by_selector(&self.objects(), selector))
    }

    #[sel("sortedArrayUsingComparator:")]
    fn sorted_by_block(&self, comparator: &Comparator) -> Retained<NSArray> {
        NSArray::from_objects(sorting::by_block(&self.objects(), comparator))
    }

    #[sel("sortedArrayWithOptions:usingComparator:")]
    fn sorted_with(&self, _options: usize, comparator: &Comparator) -> Retained<NSArray> {
        self.sorted_by_block(comparator)
    }

    #[sel("sortedArrayUsingFunction:context:")]
    fn sorted_by_function(
        &self,
        compare: Option<CompareFunction>,
        context: *mut c_void,
    ) -> Retained<NSArray> {
        NSArray::from_objects(sorting::by_function(&self.objects(), compare, context))
    }
}
