//! `NSSet` and `NSMutableSet`: what every set can do, given the primitives.

use super::concrete_set::{self, NSCountedSet, PlaceholderSet};
use super::concurrent::visit_all;
use super::creation::creation;
use super::elements::{Call, copy_of};
use super::enumerator::{Batch, FastEnumeration, NSFastEnumeration, until_stopped};
use super::members::Members;
use crate::prelude::*;

impl NSSet {
    pub fn of_one(object: &Object) -> Retained<NSSet> {
        NSSet::from_objects([object.retain()].into_iter().collect())
    }

    pub fn from_objects(objects: Objects) -> Retained<NSSet> {
        concrete_set::immutable(Members::of_list(&objects))
    }

    /// The members as they are now.
    pub fn objects(&self) -> Objects {
        self.reading(Members::keys).unwrap_or_else(|| self.object_enumerator().rest().collect())
    }

    /// The members as a table, which one of our own sets shares.
    fn members(&self) -> Members<()> {
        self.reading(Members::clone).unwrap_or_else(|| Members::of_list(&self.objects()))
    }

    pub fn contains(&self, object: &Object) -> bool {
        let member = self.send_member(Unretained::from(object)).get();
        member.is_some()
    }

    fn adding(&self, objects: &[Retained<Object>]) -> Retained<NSSet> {
        let mut members = self.members();
        for object in objects {
            members.add(object, || (object.clone(), ()));
        }
        concrete_set::immutable(members)
    }
}

impl Call<'_> {
    /// An argument that should be a set, with the empty set for nil.
    pub(super) fn set(self, set: Option<&NSSet>) -> Retained<NSSet> {
        self.of_kind(set, "set argument is not an NSSet").map_or_else(NSSet::new, NSSet::retain)
    }
}

creation! {
    NSSet: "+setWithObject:", "+setWithObjects:", "+setWithObjects:count:", "+setWithArray:";
    NSMutableSet: "+setWithCapacity:"
}

#[objc::class(NSObject, adopts(NSCopying, NSMutableCopying, NSSecureCoding, NSFastEnumeration))]
impl NSSet {
    #[sel("count")]
    pub fn count(&self) -> usize {
        abstract_method(self, sel!("count"))
    }

    #[sel("member:")]
    fn abstract_member(&self, _object: Unretained) -> Unretained<'_> {
        abstract_method(self, sel!("member:"))
    }

    #[sel("objectEnumerator")]
    pub fn object_enumerator(&self) -> Retained<NSEnumerator> {
        abstract_method(self, sel!("objectEnumerator"))
    }

    #[sel("initWithSet:")]
    pub fn init_with_set(this: Retained<Self>, set: Option<&NSSet>) -> Option<Retained<Self>> {
        Self::init_with_copies(this, set, false)
    }

    #[sel("initWithSet:copyItems:")]
    fn init_with_copies(
        this: Retained<Self>,
        set: Option<&NSSet>,
        copies: bool,
    ) -> Option<Retained<Self>> {
        let set = Call(&this, "initWithSet:copyItems:").set(set);
        match this.exactly::<PlaceholderSet>() {
            _ if copies => {
                Self::init_with(this, set.objects().iter().map(|object| copy_of(object)).collect())
            }
            Some(placeholder) => Some(placeholder.finish(set.members())),
            None => Self::init_with(this, set.objects()),
        }
    }

    #[sel("+set")]
    fn empty(class: Class) -> Retained<Self> {
        if class == NSMutableSet::class() {
            return concrete_set::mutable(Members::default()).upcast();
        }
        class.alloc_init()
    }

    #[sel("+setWithSet:")]
    fn with_set(class: Class, set: Option<&NSSet>) -> Option<Retained<Self>> {
        NSSet::init_with_set(class.alloc::<Self>(), set)
    }

    #[sel("copyWithZone:")]
    fn immutable_copy(&self, _zone: Zone) -> Retained<NSSet> {
        concrete_set::immutable(self.members())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy(&self, _zone: Zone) -> Retained<NSMutableSet> {
        concrete_set::mutable(self.members())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.count()
    }

    #[sel("isEqual:")]
    #[sel("isEqualToSet:")]
    fn equals(&self, other: Option<&Object>) -> bool {
        let Some(other) = other.and_then(Object::as_kind::<NSSet>) else { return false };
        let has_no_repeats = |set: &NSSet| {
            let is_single = |counted: &NSCountedSet, it: &Object| counted.count_for(Some(it)) == 1;
            set.downcast()
                .is_none_or(|counted| set.objects().iter().all(|it| is_single(counted, it)))
        };
        self.is(other)
            || self.count() == other.count()
                && self.is_subset(Some(other))
                && has_no_repeats(self)
                && has_no_repeats(other)
    }

    #[sel("isSubsetOfSet:")]
    fn is_subset(&self, other: Option<&NSSet>) -> bool {
        let other = Call(self, "isSubsetOfSet:").set(other);
        self.members().pairs().all(|(member, ())| other.contains(member))
    }

    #[sel("intersectsSet:")]
    fn intersects(&self, other: Option<&NSSet>) -> bool {
        let other = Call(self, "intersectsSet:").set(other);
        let (smaller, larger) =
            if self.count() <= other.count() { (self, &*other) } else { (&*other, self) };
        smaller.members().pairs().any(|(member, ())| larger.contains(member))
    }

    #[sel("containsObject:")]
    fn has(&self, object: Option<&Object>) -> bool {
        object.is_some_and(|object| {
            let own = self.reading(|members| members.get(object).is_some());
            own.unwrap_or_else(|| self.contains(object))
        })
    }

    #[sel("allObjects")]
    fn all_objects(&self) -> Retained<NSArray> {
        NSArray::from_objects(self.objects())
    }

    #[sel("anyObject")]
    fn any_object(&self) -> Option<Retained<Object>> {
        self.object_enumerator().next_object()
    }

    #[sel("setByAddingObject:")]
    fn adding_object(&self, object: Option<&Object>) -> Retained<NSSet> {
        self.adding(&[Call(self, "setByAddingObject:").non_nil(object, "object").retain()])
    }

    #[sel("setByAddingObjectsFromArray:")]
    fn adding_array(&self, array: Option<&NSArray>) -> Retained<NSSet> {
        self.adding(&Call(self, "setByAddingObjectsFromArray:").array(array))
    }

    #[sel("setByAddingObjectsFromSet:")]
    fn adding_set(&self, set: Option<&NSSet>) -> Retained<NSSet> {
        self.adding(&Call(self, "setByAddingObjectsFromSet:").set(set).objects())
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

    #[sel("enumerateObjectsUsingBlock:")]
    fn each(&self, block: &Block<fn(Unretained, &mut bool)>) {
        self.each_with(0, block);
    }

    #[sel("enumerateObjectsWithOptions:usingBlock:")]
    fn each_with(&self, options: usize, block: &Block<fn(Unretained, &mut bool)>) {
        visit_all(self.objects().iter(), options, |object, stop| {
            block.call((Unretained::from(object), stop))
        });
    }

    #[sel("objectsPassingTest:")]
    fn passing(&self, test: &Block<fn(Unretained, &mut bool) -> bool>) -> Retained<NSSet> {
        let mut passed = Objects::new();
        until_stopped(&self.objects(), |object, stop| {
            passed.extend(test.call((Unretained::from(object), stop)).then(|| object.clone()));
        });
        NSSet::from_objects(passed)
    }

    #[sel("objectsWithOptions:passingTest:")]
    fn passing_with(
        &self,
        _options: usize,
        test: &Block<fn(Unretained, &mut bool) -> bool>,
    ) -> Retained<NSSet> {
        self.passing(test)
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    unsafe fn enumerate(&self, state: &mut FastEnumeration, buffer: Batch, room: usize) -> usize {
        // SAFETY: the caller's buffer has that many elements.
        state.draw(unsafe { buffer.slice(room) }, || self.send_object_enumerator())
    }
}

// SAFETY: these are the signatures in the header.
#[objc::messages(unsafe)]
impl NSMutableSet {
    #[sel("addObject:")]
    pub fn add(&self, object: &Object);

    #[sel("removeObject:")]
    pub fn remove(&self, object: &Object);
}

#[objc::class(NSSet)]
impl NSMutableSet {
    #[sel("addObject:")]
    fn abstract_add(&self, _object: Unretained) {
        abstract_method(self, sel!("addObject:"))
    }

    #[sel("removeObject:")]
    fn abstract_remove(&self, _object: Unretained) {
        abstract_method(self, sel!("removeObject:"))
    }

    #[sel("addObjectsFromArray:")]
    fn add_array(&self, array: Option<&NSArray>) {
        Call(self, "addObjectsFromArray:").array(array).iter().for_each(|object| self.add(object));
    }

    #[sel("unionSet:")]
    fn union(&self, other: Option<&NSSet>) {
        Call(self, "unionSet:").set(other).objects().iter().for_each(|object| self.add(object));
    }

    #[sel("minusSet:")]
    fn minus(&self, other: Option<&NSSet>) {
        let other = Call(self, "minusSet:").set(other);
        if self.count() < other.count() {
            return self.remove_those(|object| other.contains(object));
        }
        other.objects().iter().for_each(|object| self.remove(object));
    }

    #[sel("intersectSet:")]
    pub fn intersect(&self, other: Option<&NSSet>) {
        let other = Call(self, "intersectSet:").set(other);
        self.remove_those(|object| !other.contains(object));
    }

    fn remove_those(&self, test: impl Fn(&Object) -> bool) {
        self.objects().iter().filter(|object| test(object)).for_each(|object| self.remove(object));
    }

    #[sel("setSet:")]
    fn assign(&self, other: Option<&NSSet>) {
        let objects = Call(self, "setSet:").set(other).objects();
        self.remove_all();
        objects.iter().for_each(|object| self.add(object));
    }

    #[sel("removeAllObjects")]
    pub fn remove_all(&self) {
        self.objects().iter().for_each(|object| self.remove(object));
    }
}

#[objc::category(Creation)]
impl NSCountedSet {
    /// Another counted set brings its counts.
    #[sel("initWithSet:")]
    fn init_with_counts(this: Retained<Self>, set: Option<&NSSet>) -> Retained<Self> {
        let set = Call(&this, "initWithSet:").set(set);
        for member in set.objects().iter() {
            let count = set.downcast::<Self>().map_or(1, |counted| counted.count_for(Some(member)));
            (0..count).for_each(|_| this.add(member));
        }
        this
    }
}
