//! The `NSString` class cluster.
//!
//! A method is written once, on the abstract class, against a [`View`] of the characters. Our own
//! classes lend theirs; a user's subclass is read through its primitive methods.

mod builder;
mod bytes;
mod case;
mod chars;
mod compare;
mod components;
mod concrete;
pub mod core_foundation;
mod create;
mod default_encoding;
mod derive;
pub mod encoding;
mod fold;
mod format;
mod hash;
mod mutable;
mod notes;
mod numbers;
mod paths;
mod replace;
mod search;
mod segments;
mod spelling;
mod tagged;
pub mod units;
mod view;

pub use builder::Builder;
pub use chars::Chars;
pub(crate) use chars::either;
pub use create::Maker;
pub use fold::{Options, folded_text};
pub(crate) use format::float::significant;
pub use format::{PluralFormat, format, format_for_locale};
pub use mutable::NSMutableString;
pub use paths::home_folder;
pub use search::Search;
pub use units::Unit;
pub use view::View;

use crate::prelude::*;

// SAFETY: it is the class of strings.
unsafe impl objc::StringType for NSString {}

#[objc::class(NSObject, adopts(NSCopying, NSMutableCopying, NSSecureCoding))]
impl NSString {
    #[allow(
        clippy::should_implement_trait,
        reason = "it cannot fail, and its result is not `Self`"
    )]
    #[inline]
    pub fn from_str(text: &str) -> Retained<Self> {
        if text.is_ascii() {
            Self::from_chars(Chars::Ascii(text.as_bytes()))
        } else {
            Builder::from(text).finish()
        }
    }

    #[inline]
    pub fn from_chars(chars: Chars) -> Retained<Self> {
        concrete::from_chars(chars)
    }

    #[inline]
    pub fn whole(&self) -> NSRange {
        NSRange::new(0, Chars::of_fixed(self).map_or_else(|| self.length(), Chars::len))
    }

    /// The indices of `range`, or an exception in the name of `selector`.
    #[inline]
    pub fn checked(&self, range: NSRange, length: usize, selector: Sel) -> std::ops::Range<usize> {
        range.within(length).unwrap_or_else(|| {
            raise!(
                NSRangeException,
                "*** -[{} {selector}]: Range {range} out of bounds; string length {length}",
                self.isa()
            )
        })
    }

    #[sel("length")]
    pub fn length(&self) -> usize {
        abstract_method(self, sel!("length"))
    }

    #[sel("characterAtIndex:")]
    pub fn character_at(&self, index: usize) -> u16 {
        let quick = match concrete::HeapString::state_if_exactly(self) {
            // SAFETY: only one unit is read.
            Some(string) => unsafe { string.glance() }.get(index),
            None if self.is_tagged() => tagged::character(self, index).map(u16::from),
            None => Chars::of_fixed(self).and_then(|chars| chars.get(index)),
        };
        quick.unwrap_or_else(|| self.character_through_view(index))
    }

    #[inline(never)]
    fn character_through_view(&self, index: usize) -> u16 {
        let selector = sel!("characterAtIndex:");
        let view = View::of_concrete(self).or_else(|| View::of_descendant(self));
        let view = view.unwrap_or_else(|| abstract_method(self, selector));
        view.chars().get(index).unwrap_or_else(|| {
            raise!(NSRangeException, "-[{} {selector}]: Range or index out of bounds", self.isa())
        })
    }

    #[sel("getCharacters:range:")]
    pub unsafe fn get_characters(&self, buffer: BufferMut<u16>, range: NSRange) {
        let indices = self.checked(range, self.length(), sel!("getCharacters:range:"));
        // SAFETY: the caller's buffer has that many elements.
        let buffer = unsafe { buffer.slice(range.length) };
        match View::of_concrete(self) {
            Some(view) => view.chars().slice(indices).copy_to(buffer),
            None => buffer.iter_mut().zip(indices).for_each(|(to, at)| *to = self.character_at(at)),
        }
    }

    #[sel("getCharacters:")]
    unsafe fn get_all_characters(&self, buffer: BufferMut<u16>) {
        // SAFETY: the caller's promise is the same.
        unsafe { self.get_characters(buffer, self.whole()) };
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.view().chars().hash()
    }

    #[sel("isEqual:")]
    fn is_equal_to_object(&self, other: Option<&Object>) -> bool {
        other.is_some_and(|other| {
            self.is(other)
                || Self::concrete_equal(self, other).unwrap_or_else(|| {
                    other.is_kind_of(Self::class())
                        && self.view().chars() == other.cast::<Self>().view().chars()
                })
        })
    }

    #[sel("isEqualToString:")]
    fn is_equal_to_string(&self, other: Option<&Object>) -> bool {
        self.is_equal_to_object(other)
    }

    #[sel("description")]
    fn description(&self) -> &Self {
        self
    }

    /// Whether the characters can never change.
    #[inline]
    pub fn is_immutable(&self) -> bool {
        self.is_tagged() || Chars::of_fixed(self).is_some()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Retained<Self> {
        if self.is_immutable() { self.retain() } else { Self::from_chars(self.view().chars()) }
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Retained<NSMutableString> {
        NSMutableString::from_builder(self.view().chars().into())
    }
}
