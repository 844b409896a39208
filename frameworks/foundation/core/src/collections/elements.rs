//! What all collections do with an element: hash, compare, copy and refuse it.

use std::ffi::CString;
use std::fmt;
use std::ops::Range;

use super::SharedVec;

use crate::prelude::*;
use crate::string::{Chars, View};

/// Objects in order. A clone takes constant time, and keeps them whatever happens to their
/// collection.
pub type Objects = SharedVec<Retained<Object>>;

/// `[object hash]`, with no message for a plain string or number.
#[inline(always)]
pub fn hash_of(object: &Object) -> usize {
    match NSNumber::tagged_value(object) {
        Some(value) => Number::I64(value).hash_code(),
        None => NSString::concrete_hash(object).unwrap_or_else(|| object.hash_code()),
    }
}

/// `[wanted isEqual:element]`, with no message for identical objects or plain strings.
#[inline(always)]
pub fn are_equal(wanted: &Object, element: &Object) -> bool {
    #[inline(never)]
    fn have_one_value(wanted: &Object, element: &Object) -> bool {
        if let Some(whole) = NSNumber::tagged_value(wanted) {
            let other = NSNumber::tagged_value(element);
            return other.map_or_else(|| wanted.is_equal(element), |other| other == whole);
        }
        NSString::concrete_equal(wanted, element).unwrap_or_else(|| wanted.is_equal(element))
    }
    wanted.is(element) || have_one_value(wanted, element)
}

/// The index of the first of `elements` that equals `wanted`.
pub fn position_of(wanted: &Object, elements: &[Retained<Object>]) -> Option<usize> {
    let mut elements = elements.iter();
    if let Some(chars) = Chars::of_fixed(wanted) {
        elements.position(|it| {
            Chars::of_fixed(it).map_or_else(|| are_equal(wanted, it), |it| it == chars)
        })
    } else if let Some(whole) = NSNumber::tagged_value(wanted) {
        elements.position(|it| {
            NSNumber::tagged_value(it).map_or_else(|| wanted.is_equal(it), |it| it == whole)
        })
    } else if View::of_concrete(wanted).is_some() {
        elements.position(|it| are_equal(wanted, it))
    } else {
        elements.position(|it| *wanted == **it)
    }
}

/// `[object copyWithZone:NULL]`.
#[inline]
pub fn copy_of(object: &Object) -> Retained<Object> {
    if let Some(literal) = NSString::copy_of_literal(object) {
        literal
    } else if object.is_tagged() || Chars::of_fixed(object).is_some() {
        object.retain()
    } else {
        // SAFETY: this is `NSCopying`'s signature, and a nil copy raises.
        unsafe { send!(object, "copyWithZone:", Zone::default()) }
    }
}

/// A call of a method, which raises in that method's name and in Apple's words.
#[derive(Clone, Copy)]
pub struct Call<'a>(pub &'a Object, pub &'static str);

impl fmt::Display for Call<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // Apple's messages name the class that defines the method.
        let selector = Sel::register(&CString::new(self.1).unwrap_or_default());
        let (class, method) =
            (self.0.class(), |class: Class| class.method(selector).map(|it| it.implementation()));
        let sharers =
            class.lineage().take_while(|&it| method(it).is_some() && method(it) == method(class));
        write!(formatter, "*** -[{} {selector}]", sharers.last().unwrap_or(class))
    }
}

impl Call<'_> {
    #[cold]
    pub fn refuse(self, reason: impl fmt::Display) -> ! {
        raise!(NSInvalidArgumentException, "{self}: {reason}")
    }

    /// `object`, which `role` names, if it is not nil.
    #[inline]
    pub fn non_nil<'o>(self, object: Option<&'o Object>, role: &str) -> &'o Object {
        object.unwrap_or_else(|| self.refuse(format_args!("{role} cannot be nil")))
    }

    /// The element of a C array at `index`, if it is not nil.
    #[inline]
    pub fn element<'o>(self, objects: &[Unretained<'o>], index: usize) -> &'o Object {
        let refuse =
            || self.refuse(format_args!("attempt to insert nil object from objects[{index}]"));
        objects[index].get().unwrap_or_else(refuse)
    }

    #[inline]
    pub fn elements(self, objects: &[Unretained]) -> Objects {
        (0..objects.len()).map(|index| self.element(objects, index).retain()).collect()
    }

    /// Checks that `index` names one of `count` elements.
    #[inline]
    pub fn index(self, index: usize, count: usize) {
        // Its arguments fit in registers, so a caller needs no frame.
        #[cold]
        #[inline(never)]
        fn beyond(object: &Object, method: &'static str, index: usize, count: usize) -> ! {
            Call(object, method).beyond(index, count)
        }
        if index >= count {
            beyond(self.0, self.1, index, count);
        }
    }

    /// Checks that `index` is a place among `count` elements, or just after them.
    #[inline]
    pub fn place(self, index: usize, count: usize) {
        if index > count {
            self.beyond(index, count);
        }
    }

    #[cold]
    pub fn beyond(self, index: usize, count: usize) -> ! {
        raise!(NSRangeException, "{self}: index {index} beyond bounds {}", self.bounds(count))
    }

    pub fn range(self, range: NSRange, count: usize) -> Range<usize> {
        range.within(count).unwrap_or_else(|| {
            raise!(
                NSRangeException,
                "{self}: range {range} extends beyond bounds {}",
                self.bounds(count)
            )
        })
    }

    /// The indexes in `set`, if all are below `count`.
    pub fn indexes(self, set: Option<&NSIndexSet>, count: usize) -> Vec<usize> {
        let set = super::index_set::checked(set)
            .unwrap_or_else(|| self.refuse("index set cannot be nil"));
        if let Some(last) = set.indexes().next_back().filter(|&last| last >= count) {
            raise!(
                NSRangeException,
                "{self}: index {last} in index set beyond bounds {}",
                self.bounds(count)
            );
        }
        set.indexes().collect()
    }

    fn bounds(self, count: usize) -> String {
        match count {
            0 if self.0.isa().name() == "__NSArray0" => "for empty NSArray".into(),
            0 if self.0.downcast::<NSOrderedSet>().is_some() => "for empty ordered set".into(),
            0 => "for empty array".into(),
            _ => format!("[0 .. {}]", count - 1),
        }
    }

    /// The elements of an argument that should be an array or nil.
    pub fn array(self, array: Option<&NSArray>) -> Objects {
        self.of_kind(array, "array argument is not an NSArray")
            .map(NSArray::objects)
            .unwrap_or_default()
    }

    pub fn of_kind<'o, T: ClassType>(
        self,
        argument: Option<&'o T>,
        complaint: &str,
    ) -> Option<&'o T> {
        if argument.is_some_and(|argument| argument.as_object().as_kind::<T>().is_none()) {
            self.refuse(complaint);
        }
        argument
    }
}

/// Gives a cluster's abstract classes an `alloc` that returns a placeholder, whose initializers
/// choose the concrete class. As on Apple's, one class of placeholder serves both.
macro_rules! placeholder {
    ($placeholder:ident for $immutable:ident, $mutable:ident) => {
        static FOR_IMMUTABLE: objc::StaticInstance<$placeholder> = objc::StaticInstance::new();
        static FOR_MUTABLE: objc::StaticInstance<$placeholder> = objc::StaticInstance::new();

        immortal!($placeholder);

        #[objc::category(Placeholder)]
        impl $immutable {
            #[sel("+allocWithZone:")]
            fn allocate(class: Class, _zone: Zone) -> Retained<Object> {
                // A category's `[[self class] alloc]` names a class such as `__NSArrayI`, which has no initializer.
                let is_fixed =
                    || class.name().starts_with("__NS") && class.name().ends_with(['I', '0']);
                Self::placeholder(class)
                    .or_else(|| is_fixed().then(|| FOR_IMMUTABLE.retained()))
                    .map_or_else(|| class.create_instance(), Retained::into_object)
            }

            #[inline(always)]
            fn placeholder(class: Class) -> Option<Retained<$placeholder>> {
                match class {
                    _ if class == $immutable::class() => Some(FOR_IMMUTABLE.retained()),
                    _ if class == $mutable::class() => Some(FOR_MUTABLE.retained()),
                    _ => None,
                }
            }

            /// `[class alloc]`, with no message for the cluster's own classes.
            #[inline(always)]
            #[allow(dead_code, reason = "only the busiest clusters need it")]
            pub(crate) fn alloc_quickly(class: Class) -> Retained<$immutable> {
                Self::placeholder(class).map_or_else(|| class.alloc(), |it| it.upcast().upcast())
            }
        }

        impl $placeholder {
            fn is_for_mutable(&self) -> bool {
                self.is(FOR_MUTABLE.get())
            }
        }
    };
}
pub(crate) use placeholder;
