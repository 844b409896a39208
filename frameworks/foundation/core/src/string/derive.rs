//! New strings from old: substrings, concatenation, case and normalization.

use std::ops::Range;

use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::case::Case;
use super::format::format;
use super::{Builder, Chars};
use crate::prelude::*;

impl NSString {
    /// The part of `chars`, which are this string's, at `indices`.
    #[inline]
    pub fn part(&self, chars: Chars, indices: Range<usize>) -> Retained<NSString> {
        if indices.len() == chars.len() && self.is_immutable() {
            return self.retain();
        }
        NSString::from_chars(chars.slice(indices))
    }

    #[inline]
    fn checked_index(&self, index: usize, length: usize, selector: Sel) -> usize {
        if index > length {
            raise!(
                NSRangeException,
                "*** -[{} {selector}]: Index {index} out of bounds; string length {length}",
                self.isa()
            );
        }
        index
    }

    #[inline(always)]
    fn in_case(&self, case: Case) -> Retained<NSString> {
        let view = self.view();
        match view.chars() {
            Chars::Ascii(bytes) => {
                let mut changed = SmallVec::<[u8; 64]>::from_slice(bytes);
                changed.iter_mut().for_each(|byte| *byte = case.of_ascii(*byte));
                NSString::from_chars(Chars::Ascii(&changed))
            }
            Chars::Wide(units) => {
                let mut changed = SmallVec::<[u16; 64]>::from_slice(units);
                match changed
                    .iter_mut()
                    .try_for_each(|unit| case.of_unit(*unit).map(|new| *unit = new))
                {
                    Some(()) => NSString::from_chars(Chars::Wide(&changed)),
                    None => Chars::Wide(units).map_text(|text| case.of_text(text)).finish(),
                }
            }
        }
    }

    fn normalized(&self, normalize: impl Fn(&str) -> String) -> Retained<NSString> {
        match self.view().chars() {
            ascii @ Chars::Ascii(_) => NSString::from_chars(ascii),
            wide => wide.map_text(normalize).finish(),
        }
    }
}

#[objc::category(NSStringDerivation)]
impl NSString {
    #[sel("substringFromIndex:")]
    fn substring_from(&self, index: usize) -> Retained<NSString> {
        let view = self.view();
        let length = view.chars().len();
        self.part(
            view.chars(),
            self.checked_index(index, length, sel!("substringFromIndex:"))..length,
        )
    }

    #[sel("substringToIndex:")]
    fn substring_to(&self, index: usize) -> Retained<NSString> {
        let view = self.view();
        self.part(
            view.chars(),
            0..self.checked_index(index, view.chars().len(), sel!("substringToIndex:")),
        )
    }

    #[sel("substringWithRange:")]
    pub fn substring(&self, range: NSRange) -> Retained<NSString> {
        let view = self.view();
        self.part(
            view.chars(),
            self.checked(range, view.chars().len(), sel!("substringWithRange:")),
        )
    }

    #[sel("stringByAppendingString:")]
    fn by_appending(&self, more: &NSString) -> Retained<NSString> {
        super::concrete::joined(self.view().chars(), more.view().chars())
    }

    #[sel("stringByAppendingFormat:", variadic)]
    unsafe fn by_appending_format(&self, text: &NSString, arguments: VaList) -> Retained<NSString> {
        let more = format(text, arguments);
        super::concrete::joined(self.view().chars(), more.chars())
    }

    #[sel("stringByReplacingCharactersInRange:withString:")]
    fn by_replacing_range(&self, range: NSRange, replacement: &NSString) -> Retained<NSString> {
        let view = self.view();
        let text = view.chars();
        let indices =
            self.checked(range, text.len(), sel!("stringByReplacingCharactersInRange:withString:"));
        let (before, after) = (text.slice(0..indices.start), text.slice(indices.end..text.len()));
        Builder::concat(&[before, replacement.view().chars(), after]).finish()
    }

    #[sel("stringByPaddingToLength:withString:startingAtIndex:")]
    fn by_padding(&self, length: usize, padding: &NSString, start: usize) -> Retained<NSString> {
        let (view, padding) = (self.view(), padding.view());
        let Some(missing @ 1..) = length.checked_sub(view.chars().len()) else {
            return self.part(view.chars(), 0..length);
        };
        let selector = sel!("stringByPaddingToLength:withString:startingAtIndex:");
        if start >= padding.chars().len() {
            raise!(
                NSInvalidArgumentException,
                "*** -[{} {selector}]: out of range padIndex",
                self.isa()
            );
        }
        // A negative number that was passed as a length is the usual way to get here.
        if length > i32::MAX as usize {
            raise!(
                NSInvalidArgumentException,
                "*** -[{} {selector}]: length {length} is too great",
                self.isa()
            );
        }
        let mut out = Builder::from(view.chars());
        padding
            .chars()
            .units()
            .cycle()
            .skip(start)
            .take(missing)
            .for_each(|unit| out.push_unit(unit));
        out.finish()
    }

    #[sel("uppercaseString")]
    pub fn uppercase(&self) -> Retained<NSString> {
        self.in_case(Case::Upper)
    }

    #[sel("lowercaseString")]
    pub fn lowercase(&self) -> Retained<NSString> {
        self.in_case(Case::Lower)
    }

    #[sel("capitalizedString")]
    pub fn capitalized(&self) -> Retained<NSString> {
        match self.view().chars() {
            Chars::Ascii(bytes) => NSString::from_chars(Chars::Ascii(&capitalize_ascii(bytes))),
            wide => wide.map_text(capitalize).finish(),
        }
    }

    #[sel("decomposedStringWithCanonicalMapping")]
    fn form_d(&self) -> Retained<NSString> {
        self.normalized(|text| text.nfd().collect())
    }

    #[sel("precomposedStringWithCanonicalMapping")]
    fn form_c(&self) -> Retained<NSString> {
        self.normalized(|text| text.nfc().collect())
    }

    #[sel("decomposedStringWithCompatibilityMapping")]
    fn form_kd(&self) -> Retained<NSString> {
        self.normalized(|text| text.nfkd().collect())
    }

    #[sel("precomposedStringWithCompatibilityMapping")]
    fn form_kc(&self) -> Retained<NSString> {
        self.normalized(|text| text.nfkc().collect())
    }
}

/// A word starts at each letter that follows anything but a cased letter, an apostrophe or a mark.
fn capitalize(text: &str) -> String {
    let has_case = |character: char| character.is_lowercase() || character.is_uppercase();
    let in_word = |character: char| {
        has_case(character) || matches!(character, '\'' | '’') || is_combining_mark(character)
    };
    let mut out = String::with_capacity(text.len());
    for word in text.split_inclusive(|character| !in_word(character)) {
        let (lead, letters) = word.split_at(word.find(has_case).unwrap_or(word.len()));
        out.push_str(lead);
        if let Some(first) = letters.chars().next() {
            let mut upper = first.to_uppercase();
            out.extend(upper.next());
            out.extend(upper.flat_map(char::to_lowercase));
            // Lowering the whole word lets a final sigma see the letter before it.
            out.extend(letters.to_lowercase().chars().skip(first.to_lowercase().len()));
        }
    }
    out
}

/// The same for ASCII, in which each letter changes alone.
fn capitalize_ascii(bytes: &[u8]) -> SmallVec<[u8; 64]> {
    let (mut changed, mut in_word) = (SmallVec::<[u8; 64]>::from_slice(bytes), false);
    for byte in &mut changed {
        *byte = if in_word { byte.to_ascii_lowercase() } else { byte.to_ascii_uppercase() };
        in_word = byte.is_ascii_alphabetic() || in_word && *byte == b'\'';
    }
    changed
}
