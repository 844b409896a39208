//! `NSCharacterSet` and `NSMutableCharacterSet`.

mod bitmap;
mod members;

use std::sync::OnceLock;

use objc::Reading;

pub use members::Members;

use crate::prelude::*;
use crate::string::Chars;

#[derive(Default, Owner)]
pub struct Contents {
    members: Mutable<Members>,
    /// An immutable set's complement, which programs ask for in loops.
    inverted: OnceLock<Retained<NSCharacterSet>>,
}

fn of_range(range: NSRange) -> Members {
    let Some(codes) = range.within(members::END as usize) else {
        raise!(NSInvalidArgumentException, "*** NSCharacterSet: range {range} is outside Unicode")
    };
    Members::from_ranges(std::iter::once(codes.start as u32..codes.end as u32))
}

/// The members that text is made of: its characters, and any unpaired surrogates.
pub fn code_points(chars: Chars) -> impl Iterator<Item = u32> {
    let decoded = char::decode_utf16(chars.units());
    decoded.map(|code| code.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from))
}

fn of_string(string: Option<&NSString>) -> Members {
    Members::from_codes(code_points(string.unwrap_or(ns!("")).view().chars()))
}

fn decomposes(&character: &char) -> bool {
    let mut changes = false;
    unicode_normalization::char::decompose_canonical(character, |part| {
        changes |= part != character
    });
    changes
}

/// Declares a class method for each standard set. A set is built when first asked for.
#[macro_export]
macro_rules! standard_sets {
    ($category:tt $($selector:literal $visibility:vis $name:ident = $members:expr;)+) => {
        #[objc::category $category]
        impl NSCharacterSet {$(
            #[sel($selector)]
            $visibility fn $name(class: Class) -> Retained<Self> {
                static SET: Shared<std::sync::OnceLock<Retained<NSCharacterSet>>> =
                    // SAFETY: the set is immutable.
                    unsafe { Shared::new(std::sync::OnceLock::new()) };
                SET.get_or_init(|| Self::holding(Self::class(), $members)).as_instance_of(class)
            }
        )+}
    };
}

standard_sets! {
    (StandardSets)
    "+controlCharacterSet" pub controls = Members::from_class(r"[\p{Cc}\p{Cf}]");
    "+whitespaceCharacterSet" pub whitespace = Members::from_class(r"[\t\p{Zs}\u200B]");
    "+whitespaceAndNewlineCharacterSet" pub whitespace_and_newlines = Members::from_class(r"[\s\u200B]");
    "+newlineCharacterSet" pub newlines = Members::from_class(r"[\n-\r\u0085\u2028\u2029]");
    "+decimalDigitCharacterSet" pub digits = Members::from_class(r"\d");
    "+letterCharacterSet" pub letters = Members::from_class(r"[\pL\pM]");
    "+lowercaseLetterCharacterSet" pub lowercase = Members::from_class(r"\p{Ll}");
    "+uppercaseLetterCharacterSet" pub uppercase = Members::from_class(r"[\p{Lu}\p{Lt}]");
    "+capitalizedLetterCharacterSet" pub titlecase = Members::from_class(r"\p{Lt}");
    "+nonBaseCharacterSet" pub marks = Members::from_class(r"\pM");
    "+alphanumericCharacterSet" pub alphanumerics = Members::from_class(r"[\pL\pM\pN]");
    "+punctuationCharacterSet" pub punctuation = Members::from_class(r"\pP");
    "+symbolCharacterSet" pub symbols = Members::from_class(r"\pS");
    "+decomposableCharacterSet" pub decomposables = Members::from_codes(('\0'..=char::MAX).filter(decomposes).map(u32::from));
    "+illegalCharacterSet" pub unassigned = Members::from_class(r"\p{Cn}");
}

#[objc::class(NSObject, state = Contents, adopts(NSCopying, NSMutableCopying))]
impl NSCharacterSet {
    /// For testing many characters: `set.members().contains(code)`.
    #[inline]
    pub fn members(&self) -> Reading<'_, Members> {
        self.state().members.read()
    }

    pub fn holding(class: Class, members: Members) -> Retained<Self> {
        let set: Retained<Self> = class.alloc();
        set.state().members.set(members);
        set
    }

    /// This set if it and `class` are immutable, or else a copy.
    pub fn as_instance_of(&self, class: Class) -> Retained<Self> {
        let is_shared = class == Self::class() && self.isa() == class;
        if is_shared { self.retain() } else { Self::holding(class, self.members().clone()) }
    }

    #[sel("+characterSetWithRange:")]
    pub fn with_range(class: Class, range: NSRange) -> Retained<Self> {
        Self::holding(class, of_range(range))
    }

    #[sel("+characterSetWithCharactersInString:")]
    pub fn with_string(class: Class, string: Option<&NSString>) -> Retained<Self> {
        Self::holding(class, of_string(string))
    }

    #[sel("invertedSet")]
    pub fn inverted(&self) -> Retained<Self> {
        let invert = || Self::holding(Self::class(), self.members().inverted());
        if self.isa() == Self::class() {
            self.state().inverted.get_or_init(invert).clone()
        } else {
            invert()
        }
    }

    #[sel("characterIsMember:")]
    fn has_unit(&self, unit: u16) -> bool {
        self.has_code(unit.into())
    }

    #[sel("longCharacterIsMember:")]
    fn has_code(&self, code: u32) -> bool {
        // SAFETY: the test sends no message.
        unsafe { self.state().members.glance() }.contains(code)
    }

    #[sel("isSupersetOfSet:")]
    fn is_superset(&self, other: &NSCharacterSet) -> bool {
        let mut rest = other.members().clone();
        rest.set(&self.members(), false);
        rest == Members::default()
    }

    #[sel("hasMemberInPlane:")]
    fn has_member_in_plane(&self, plane: u8) -> bool {
        self.members()
            .ranges()
            .any(|range| (range.start >> 16..=(range.end - 1) >> 16).contains(&plane.into()))
    }

    #[sel("isEqual:")]
    fn equals(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::downcast::<Self>)
            .is_some_and(|other| *self.members() == *other.members())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.members().ranges().map(|range| range.start as usize * 31 + range.len()).sum()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Retained<Self> {
        self.as_instance_of(Self::class())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Retained<Self> {
        self.as_instance_of(NSMutableCharacterSet::class())
    }
}

#[objc::class(NSCharacterSet)]
impl NSMutableCharacterSet {
    fn set(&self, members: &Members, is_member: bool) {
        self.state().members.write().set(members, is_member);
    }

    #[sel("addCharactersInRange:")]
    fn add_range(&self, range: NSRange) {
        self.set(&of_range(range), true);
    }

    #[sel("removeCharactersInRange:")]
    fn remove_range(&self, range: NSRange) {
        self.set(&of_range(range), false);
    }

    #[sel("addCharactersInString:")]
    fn add_string(&self, string: Option<&NSString>) {
        self.set(&of_string(string), true);
    }

    #[sel("removeCharactersInString:")]
    fn remove_string(&self, string: Option<&NSString>) {
        self.set(&of_string(string), false);
    }

    #[sel("formUnionWithCharacterSet:")]
    fn form_union(&self, other: &NSCharacterSet) {
        if !self.is(other) {
            self.set(&other.members(), true);
        }
    }

    #[sel("formIntersectionWithCharacterSet:")]
    fn form_intersection(&self, other: &NSCharacterSet) {
        let outside = other.members().inverted();
        self.set(&outside, false);
    }

    #[sel("invert")]
    fn invert(&self) {
        let inverted = self.members().inverted();
        self.state().members.set(inverted);
    }
}
