//! `NSOrderedSet` and `NSMutableOrderedSet`, given their primitives.
//!
//! What concerns order is left to a view of the ordered set as an array, and what concerns
//! membership to a view of it as a set.

use super::array::{Test, Visitor};
use super::concrete_ordered_set::{self, ArrayView, SetView};
use super::creation::creation;
use super::elements::{Call, copy_of};
use super::enumerator::{Batch, FastEnumeration, NSFastEnumeration};
use super::members::membership;
use super::mutable_array::{FEW, paired, passing, without};
use super::sorting::{self, Comparator};
use crate::prelude::*;

impl NSOrderedSet {
    pub fn from_objects(objects: Objects) -> Retained<NSOrderedSet> {
        concrete_ordered_set::immutable(objects)
    }

    /// The members as they are now.
    pub fn objects(&self) -> Objects {
        match self.storage() {
            Some(storage) => storage.order.get(),
            None => self.array().objects(),
        }
    }
}

fn as_set(set: Option<&NSOrderedSet>) -> Option<Retained<NSSet>> {
    set.map(|set| set.set())
}

creation! {
    NSOrderedSet: "+orderedSetWithObject:", "+orderedSetWithObjects:",
        "+orderedSetWithObjects:count:", "+orderedSetWithArray:";
    NSMutableOrderedSet: "+orderedSetWithCapacity:"
}

#[objc::class(NSObject, adopts(NSCopying, NSMutableCopying, NSSecureCoding, NSFastEnumeration))]
impl NSOrderedSet {
    #[sel("count")]
    pub fn count(&self) -> usize {
        abstract_method(self, sel!("count"))
    }

    #[sel("objectAtIndex:")]
    pub fn object_at(&self, _index: usize) -> Retained<Object> {
        abstract_method(self, sel!("objectAtIndex:"))
    }

    #[sel("indexOfObject:")]
    pub fn index_of(&self, _object: Option<&Object>) -> usize {
        abstract_method(self, sel!("indexOfObject:"))
    }

    #[sel("initWithObject:")]
    fn init_with_object(this: Retained<Self>, object: Unretained) -> Option<Retained<Self>> {
        // SAFETY: the count is the slice's own.
        unsafe { Self::init_with_objects(this, [object].as_slice().into(), 1) }
    }

    #[sel("initWithSet:")]
    fn init_with_set(this: Retained<Self>, set: Option<&NSSet>) -> Option<Retained<Self>> {
        let objects = Call(&this, "initWithSet:").set(set).objects();
        Self::init_with(this, objects)
    }

    #[sel("initWithOrderedSet:")]
    fn init_with_ordered_set(
        this: Retained<Self>,
        set: Option<&NSOrderedSet>,
    ) -> Option<Retained<Self>> {
        Self::init_with(this, set.map(NSOrderedSet::objects).unwrap_or_default())
    }

    #[sel("initWithArray:range:copyItems:")]
    pub(super) fn init_with_part(
        this: Retained<Self>,
        array: Option<&NSArray>,
        range: NSRange,
        copies: bool,
    ) -> Option<Retained<Self>> {
        let call = Call(&this, "initWithArray:range:copyItems:");
        let all = call.array(array);
        let part = all[call.range(range, all.len())].iter();
        Self::init_with(
            this,
            part.map(|it| if copies { copy_of(it) } else { it.clone() }).collect(),
        )
    }

    #[sel("initWithOrderedSet:range:copyItems:")]
    fn init_with_ordered_part(
        this: Retained<Self>,
        set: Option<&NSOrderedSet>,
        range: NSRange,
        copies: bool,
    ) -> Option<Retained<Self>> {
        Self::init_with_part(this, set.map(Self::array).as_deref(), range, copies)
    }

    #[sel("initWithOrderedSet:copyItems:")]
    fn init_with_copies(
        this: Retained<Self>,
        set: Option<&NSOrderedSet>,
        copies: bool,
    ) -> Option<Retained<Self>> {
        Self::init_with_ordered_part(this, set, NSRange::new(0, set.map_or(0, Self::count)), copies)
    }

    #[sel("+orderedSetWithArray:range:copyItems:")]
    fn with_part(
        class: Class,
        array: Option<&NSArray>,
        range: NSRange,
        copies: bool,
    ) -> Option<Retained<Self>> {
        Self::init_with_part(class.alloc(), array, range, copies)
    }

    #[sel("+orderedSetWithOrderedSet:range:copyItems:")]
    fn with_ordered_part(
        class: Class,
        set: Option<&NSOrderedSet>,
        range: NSRange,
        copies: bool,
    ) -> Option<Retained<Self>> {
        Self::init_with_ordered_part(class.alloc(), set, range, copies)
    }

    #[sel("+orderedSet")]
    fn empty(class: Class) -> Retained<Self> {
        class.alloc_init()
    }

    #[sel("+orderedSetWithSet:")]
    fn with_set(class: Class, set: Option<&NSSet>) -> Option<Retained<Self>> {
        Self::init_with_set(class.alloc(), set)
    }

    #[sel("+orderedSetWithOrderedSet:")]
    fn with_ordered_set(class: Class, set: Option<&NSOrderedSet>) -> Option<Retained<Self>> {
        Self::init_with_ordered_set(class.alloc(), set)
    }

    #[sel("copyWithZone:")]
    fn immutable_copy(&self, _zone: Zone) -> Retained<NSOrderedSet> {
        NSOrderedSet::from_objects(self.objects())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy(&self, _zone: Zone) -> Retained<NSMutableOrderedSet> {
        NSMutableOrderedSet::from_objects(self.objects())
    }

    #[sel("array")]
    fn array(&self) -> Retained<NSArray> {
        ArrayView::create(Some(self.retain())).upcast()
    }

    #[sel("set")]
    pub fn set(&self) -> Retained<NSSet> {
        SetView::create(Some(self.retain())).upcast()
    }

    #[sel("reversedOrderedSet")]
    fn reversed(&self) -> Retained<NSOrderedSet> {
        NSOrderedSet::from_objects(self.objects().iter().rev().cloned().collect())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.count()
    }

    #[sel("isEqual:")]
    #[sel("isEqualToOrderedSet:")]
    fn equals(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::as_kind::<NSOrderedSet>)
            .is_some_and(|other| *self.objects() == *other.objects())
    }

    #[sel("containsObject:")]
    fn contains(&self, object: Option<&Object>) -> bool {
        self.index_of(object) != NSNotFound
    }

    #[sel("objectAtIndexedSubscript:")]
    fn subscript(&self, index: usize) -> Unretained<'_> {
        self.send_object_at(index)
    }

    #[sel("intersectsOrderedSet:")]
    fn intersects_ordered(&self, other: Option<&NSOrderedSet>) -> bool {
        self.intersects(as_set(other).as_deref())
    }

    #[sel("isSubsetOfOrderedSet:")]
    fn is_subset_of_ordered(&self, other: Option<&NSOrderedSet>) -> bool {
        self.is_subset(as_set(other).as_deref())
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    unsafe fn enumerate(&self, state: &mut FastEnumeration, buffer: Batch, room: usize) -> usize {
        match self.storage() {
            Some(storage) => state.lend(&storage.order.read(), Some(&storage.members.mutations)),
            // SAFETY: the caller's buffer has that many elements.
            None => state.draw(unsafe { buffer.slice(room) }, || self.send_object_enumerator()),
        }
    }
}

macro_rules! through_views {
    ($($view:ident $selector:literal: fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)+) => {
        #[objc::category(NSExtendedOrderedSet)]
        impl NSOrderedSet {$(
            #[sel($selector)]
            fn $name(&self, $($argument: $type),*) -> $result {
                // SAFETY: the view has the method with the ordered set's own signature.
                unsafe { send!(self.$view(), $selector $(, $argument)*) }
            }
        )+}
    };
}

through_views! {
    array "firstObject": fn first() -> Unretained<'_>;
    array "lastObject": fn last() -> Unretained<'_>;
    array "objectsAtIndexes:": fn objects_at(indexes: Option<&NSIndexSet>) -> Retained<NSArray>;
    array "objectEnumerator": fn enumerator() -> Retained<NSEnumerator>;
    array "reverseObjectEnumerator": fn reverse_enumerator() -> Retained<NSEnumerator>;
    array "enumerateObjectsUsingBlock:": fn each(block: Option<&Visitor>) -> ();
    array "enumerateObjectsWithOptions:usingBlock:": fn each_with(options: usize, block: Option<&Visitor>) -> ();
    array "indexOfObjectPassingTest:": fn first_passing(test: Option<&Test>) -> usize;
    array "indexesOfObjectsPassingTest:": fn all_passing(test: Option<&Test>) -> Retained<NSIndexSet>;
    array "sortedArrayUsingComparator:": fn sorted(comparator: Option<&Comparator>) -> Retained<NSArray>;
    array "sortedArrayWithOptions:usingComparator:":
        fn sorted_with(options: usize, comparator: Option<&Comparator>) -> Retained<NSArray>;
    array "enumerateObjectsAtIndexes:options:usingBlock:":
        fn each_at(indexes: Option<&NSIndexSet>, options: usize, block: Option<&Visitor>) -> ();
    array "indexOfObjectWithOptions:passingTest:":
        fn first_passing_with(options: usize, test: Option<&Test>) -> usize;
    array "indexesOfObjectsWithOptions:passingTest:":
        fn all_passing_with(options: usize, test: Option<&Test>) -> Retained<NSIndexSet>;
    array "indexOfObject:inSortedRange:options:usingComparator:":
        fn search(wanted: Unretained, range: NSRange, options: usize, by: Option<&Comparator>) -> usize;
    array "indexOfObjectAtIndexes:options:passingTest:":
        fn first_passing_at(indexes: Option<&NSIndexSet>, options: usize, test: Option<&Test>) -> usize;
    array "indexesOfObjectsAtIndexes:options:passingTest:":
        fn all_passing_at(indexes: Option<&NSIndexSet>, options: usize, test: Option<&Test>) -> Retained<NSIndexSet>;
    set "intersectsSet:": fn intersects(other: Option<&NSSet>) -> bool;
    set "isSubsetOfSet:": fn is_subset(other: Option<&NSSet>) -> bool;
}

impl NSMutableOrderedSet {
    pub fn from_objects(objects: Objects) -> Retained<NSMutableOrderedSet> {
        concrete_ordered_set::mutable(objects)
    }

    /// Replaces the members with what `change` makes of them.
    pub fn rearrange(&self, change: impl FnOnce(&Objects) -> Objects) {
        let objects = change(&self.objects());
        self.remove_all();
        self.add_all(&objects);
    }

    fn add_all(&self, objects: &Objects) {
        objects.iter().for_each(|object| self.add(Some(object)));
    }

    /// Removes the members at `indexes`, which ascend.
    pub(super) fn remove_each(&self, indexes: &[usize]) {
        if indexes.len() <= FEW {
            return indexes.iter().rev().for_each(|&index| self.remove_at(index));
        }
        self.rearrange(|objects| without(objects, indexes));
    }

    fn remove_where(&self, test: impl Fn(&Object) -> bool) {
        let doomed = passing(&self.objects(), 0, test);
        self.remove_each(&doomed);
    }

    /// A few are looked up, which takes no pass over the members.
    fn remove_members(&self, objects: &Objects) {
        match objects.len() <= FEW {
            true => objects.iter().for_each(|object| self.remove_member(Some(object))),
            false => self.remove_where(membership(objects)),
        }
    }
}

#[objc::class(NSOrderedSet)]
impl NSMutableOrderedSet {
    #[sel("insertObject:atIndex:")]
    pub fn insert(&self, _object: Option<&Object>, _index: usize) {
        abstract_method(self, sel!("insertObject:atIndex:"))
    }

    #[sel("removeObjectAtIndex:")]
    pub fn remove_at(&self, _index: usize) {
        abstract_method(self, sel!("removeObjectAtIndex:"))
    }

    #[sel("replaceObjectAtIndex:withObject:")]
    pub fn replace_at(&self, _index: usize, _object: Option<&Object>) {
        abstract_method(self, sel!("replaceObjectAtIndex:withObject:"))
    }

    #[sel("addObject:")]
    pub fn add(&self, object: Option<&Object>) {
        self.insert(object, self.count());
    }

    #[sel("addObjectsFromArray:")]
    fn add_array(&self, array: Option<&NSArray>) {
        self.add_all(&Call(self, "addObjectsFromArray:").array(array));
    }

    #[sel("insertObjects:atIndexes:")]
    fn insert_each(&self, objects: Option<&NSArray>, indexes: Option<&NSIndexSet>) {
        let call = Call(self, "insertObjects:atIndexes:");
        let objects = call.array(objects);
        let indexes = paired(call, &objects, indexes, self.count() + objects.len());
        // An object that is a member already takes no place, so later indexes may lie beyond the
        // end.
        objects
            .iter()
            .zip(indexes)
            .for_each(|(object, index)| self.insert(Some(object), index.min(self.count())));
    }

    #[sel("setObject:atIndex:")]
    #[sel("setObject:atIndexedSubscript:")]
    fn set_subscript(&self, object: Option<&Object>, index: usize) {
        if index == self.count() {
            self.insert(object, index)
        } else {
            self.replace_at(index, object)
        }
    }

    #[sel("exchangeObjectAtIndex:withObjectAtIndex:")]
    fn exchange(&self, first: usize, second: usize) {
        let (low, high) = (first.min(second), first.max(second));
        let (was_low, was_high) = (self.object_at(low), self.object_at(high));
        if low != high {
            self.remove_at(high);
            self.replace_at(low, Some(&was_high));
            self.insert(Some(&was_low), high);
        }
    }

    #[sel("moveObjectsAtIndexes:toIndex:")]
    fn move_objects(&self, indexes: Option<&NSIndexSet>, place: usize) {
        let call = Call(self, "moveObjectsAtIndexes:toIndex:");
        let indexes = call.indexes(indexes, self.count());
        call.place(place, self.count() - indexes.len());
        let moved: Objects = indexes.iter().map(|&index| self.object_at(index)).collect();
        self.remove_each(&indexes);
        moved.iter().zip(place..).for_each(|(object, index)| self.insert(Some(object), index));
    }

    #[sel("removeAllObjects")]
    pub fn remove_all(&self) {
        (0..self.count()).rev().for_each(|index| self.remove_at(index));
    }

    #[sel("removeObject:")]
    fn remove_member(&self, object: Option<&Object>) {
        let index = self.index_of(object);
        if index != NSNotFound {
            self.remove_at(index);
        }
    }

    #[sel("removeObjectsAtIndexes:")]
    fn remove_indexes(&self, indexes: Option<&NSIndexSet>) {
        self.remove_each(&Call(self, "removeObjectsAtIndexes:").indexes(indexes, self.count()));
    }

    #[sel("removeObjectsInRange:")]
    fn remove_range(&self, range: NSRange) {
        let range = Call(self, "removeObjectsInRange:").range(range, self.count());
        self.remove_each(&Vec::from_iter(range));
    }

    #[sel("removeObjectsInArray:")]
    fn remove_array(&self, array: Option<&NSArray>) {
        self.remove_members(&Call(self, "removeObjectsInArray:").array(array));
    }

    #[sel("unionSet:")]
    fn union(&self, other: Option<&NSSet>) {
        self.add_all(&Call(self, "unionSet:").set(other).objects());
    }

    #[sel("intersectSet:")]
    fn intersect(&self, other: Option<&NSSet>) {
        let other = Call(self, "intersectSet:").set(other);
        self.remove_where(|object| !other.contains(object));
    }

    #[sel("minusSet:")]
    fn minus(&self, other: Option<&NSSet>) {
        let other = Call(self, "minusSet:").set(other);
        match self.count() < other.count() {
            true => self.remove_where(|object| other.contains(object)),
            false => self.remove_members(&other.objects()),
        }
    }

    #[sel("unionOrderedSet:")]
    fn union_ordered(&self, other: Option<&NSOrderedSet>) {
        self.union(as_set(other).as_deref());
    }

    #[sel("intersectOrderedSet:")]
    fn intersect_ordered(&self, other: Option<&NSOrderedSet>) {
        self.intersect(as_set(other).as_deref());
    }

    #[sel("minusOrderedSet:")]
    fn minus_ordered(&self, other: Option<&NSOrderedSet>) {
        self.minus(as_set(other).as_deref());
    }

    #[sel("sortWithOptions:usingComparator:")]
    fn sort_with(&self, _options: usize, comparator: &Comparator) {
        self.sort(comparator);
    }

    #[sel("sortUsingComparator:")]
    fn sort(&self, comparator: &Comparator) {
        self.rearrange(|objects| sorting::by_block(objects, comparator));
    }
}
