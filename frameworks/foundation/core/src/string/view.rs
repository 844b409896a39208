//! Reading any string's characters, without a message where the class is ours.

use std::borrow::Cow;

use objc::Reading;

use super::concrete::{ConstantString, HeapString};
use super::tagged::{self, Unpacked};
use super::{Builder, Chars, NSString};
use crate::prelude::*;

/// Holds a string's characters still. Changing a mutable string while it is viewed raises.
pub enum View<'a> {
    Fixed(Chars<'a>),
    Tagged(Unpacked),
    Locked(Reading<'a, Builder>),
    Copied(Builder),
}

impl<'a> View<'a> {
    /// The view of `object`, if it is a string of one of our own classes.
    #[inline(always)]
    pub fn of_concrete(object: &'a Object) -> Option<Self> {
        if object.is_tagged() {
            tagged::unpack(object).map(View::Tagged)
        } else if let Some(string) = HeapString::state_if_exactly(object) {
            Some(string.view())
        } else {
            object.exactly::<ConstantString>().map(|string| View::Fixed(string.chars()))
        }
    }

    /// The view of an instance whose class was swapped for a subclass of ours, as hooking libraries do.
    #[cold]
    pub fn of_descendant(object: &'a Object) -> Option<Self> {
        match object.downcast::<ConstantString>() {
            Some(string) => Some(View::Fixed(string.chars())),
            None => object.downcast::<HeapString>().map(|string| string.state().view()),
        }
    }

    #[inline(always)]
    pub fn chars(&self) -> Chars<'_> {
        match self {
            View::Fixed(chars) => *chars,
            View::Tagged(unpacked) => Chars::Ascii(unpacked.bytes()),
            View::Locked(builder) => builder.chars(),
            View::Copied(builder) => builder.chars(),
        }
    }
}

impl<'a> Chars<'a> {
    /// The characters of a literal or an immutable string on the heap. Unlike a view, they stay in registers.
    #[inline(always)]
    pub fn of_fixed(object: &'a Object) -> Option<Self> {
        if object.is_tagged() {
            None
        } else if let Some(string) = HeapString::state_if_exactly(object) {
            string.fixed().ok()
        } else {
            object.exactly().map(ConstantString::chars)
        }
    }
}

impl NSString {
    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View::of_concrete(self).unwrap_or_else(|| self.view_through_messages())
    }

    #[cold]
    fn view_through_messages(&self) -> View<'_> {
        if let Some(view) = View::of_descendant(self) {
            return view;
        }
        let mut units = vec![0; self.length()];
        // SAFETY: the buffer has room for the range.
        unsafe { self.get_characters(units.as_mut_slice().into(), NSRange::new(0, self.length())) };
        View::Copied(Chars::Wide(&units).into())
    }

    /// The string as Rust text, with U+FFFD for each unpaired surrogate.
    #[inline]
    pub fn text(&self) -> Cow<'_, str> {
        match self.view() {
            View::Fixed(chars) => chars.text(),
            view => Cow::Owned(view.chars().text().into_owned()),
        }
    }

    /// The hash of `object`, if it is a string of one of our own classes.
    #[inline(always)]
    pub fn concrete_hash(object: &Object) -> Option<usize> {
        if object.is_tagged() {
            tagged::hash(object)
        } else if let Some(string) = HeapString::state_if_exactly(object) {
            Some(string.cached_hash())
        } else {
            object.exactly::<ConstantString>().map(ConstantString::cached_hash)
        }
    }

    #[inline]
    pub fn is_literal(&self) -> bool {
        self.exactly::<ConstantString>().is_some()
    }

    /// A copy of `object`, if it is a literal, which is its own and needs no retain.
    #[inline(always)]
    pub fn copy_of_literal(object: &Object) -> Option<Retained<Object>> {
        let is_literal = !object.is_tagged() && object.exactly::<ConstantString>().is_some();
        // SAFETY: a literal ignores the release.
        is_literal.then(|| unsafe { Retained::from_owned(object) })
    }

    /// Whether two objects are equal, if both are strings of our own classes.
    #[inline(always)]
    pub fn concrete_equal(left: &Object, right: &Object) -> Option<bool> {
        match (Chars::of_fixed(left), Chars::of_fixed(right)) {
            (Some(left), Some(right)) => Some(left == right),
            (None, _) if !left.is_tagged() && left.exactly::<HeapString>().is_none() => None,
            _ => equal_through_views(left, right),
        }
    }
}

#[inline(never)]
fn equal_through_views(left: &Object, right: &Object) -> Option<bool> {
    let (packed, other) = if left.is_tagged() { (left, right) } else { (right, left) };
    if let Some(length) = tagged::length(packed) {
        // A text has one tagged form.
        if other.is_tagged() {
            return tagged::length(other).map(|_| left.is(right));
        } else if let Some(Chars::Ascii(ascii)) = Chars::of_fixed(other) {
            return Some(
                ascii.len() == length && tagged::pack(ascii).is_some_and(|it| it.is(packed)),
            );
        }
    }
    Some(View::of_concrete(left)?.chars() == View::of_concrete(right)?.chars())
}
