//! Case, order, boundaries and transliteration.

use std::cmp::Ordering;
use std::ops::Range;
use std::ptr::{self, null_mut};

use crate::call::{Handle, checked, filled, length, start};
use crate::library::*;
use crate::{Locale, wide};

#[derive(Clone, Copy)]
pub enum Case {
    Upper,
    Lower,
    Title,
}

pub fn in_case(text: &[u16], case: Case, locale: &Locale) -> Option<Vec<u16>> {
    let (text, length, locale) = (start(text), length(text), locale.name());
    // SAFETY: the length is the text's, and `filled` gives the buffer's size.
    filled(|out, room, error| unsafe {
        match case {
            Case::Upper => u_strToUpper(out, room, text, length, locale, error),
            Case::Lower => u_strToLower(out, room, text, length, locale, error),
            Case::Title => u_strToTitle(out, room, text, length, null_mut(), locale, error),
        }
    })
}

/// Which differences a collator heeds, beyond those between letters.
#[derive(Clone, Copy)]
pub struct Heeded {
    pub accents: bool,
    pub case: bool,
    /// Such as full width. They count only together with accents and case.
    pub forms: bool,
    /// Whether runs of digits are compared by their values.
    pub numbers: bool,
}

pub struct Collator(Handle);

// SAFETY: ICU lets threads share a collator whose attributes no longer change.
unsafe impl Sync for Collator {}

impl Collator {
    pub fn open(locale: &Locale, heeded: Heeded) -> Option<Self> {
        const CASE_LEVEL: i32 = 3;
        const NORMALIZATION: i32 = 4;
        const STRENGTH: i32 = 5;
        const NUMERIC: i32 = 7;
        let switch = |is_on: bool| if is_on { 17 } else { 16 };
        let heeds_all = heeded.accents && heeded.case && heeded.forms;
        let attributes = [
            (STRENGTH, if heeds_all { 2 } else { heeded.accents.into() }),
            (CASE_LEVEL, switch(heeded.case && !heeds_all)),
            (NORMALIZATION, switch(true)),
            (NUMERIC, switch(heeded.numbers)),
        ];
        // SAFETY: the functions are a pair.
        let handle = unsafe { Handle::open(ucol_close, |error| ucol_open(locale.name(), error)) }?;
        for (attribute, value) in attributes {
            // SAFETY: the collator is open.
            checked(|error| unsafe { ucol_setAttribute(handle.raw(), attribute, value, error) })?;
        }
        Some(Self(handle))
    }

    #[inline]
    pub fn order(&self, left: &[u16], right: &[u16]) -> Ordering {
        // SAFETY: the collator is open, and each length is its text's.
        unsafe {
            ucol_strcoll(self.0.raw(), start(left), length(left), start(right), length(right))
        }
        .cmp(&0)
    }

    #[inline]
    pub fn order_utf8(&self, left: &[u8], right: &[u8]) -> Ordering {
        // SAFETY: the collator is open, and each length is its text's.
        let order = checked(|error| unsafe {
            let (first, second) = (left.as_ptr(), right.as_ptr());
            ucol_strcollUTF8(self.0.raw(), first, length(left), second, length(right), error)
        });
        order.map_or_else(|| left.cmp(right), |order| order.cmp(&0))
    }
}

/// `UBreakIteratorType`.
#[derive(Clone, Copy)]
pub enum Boundary {
    Word = 1,
    Line,
    Sentence,
}

/// The text from one boundary to the next.
pub struct Piece {
    pub range: Range<usize>,
    rule: i32,
}

/// These describe what lies between the boundaries of words.
impl Piece {
    /// False for space and punctuation.
    pub fn is_word(&self) -> bool {
        self.rule >= 100
    }

    pub fn is_kana_or_ideographs(&self) -> bool {
        self.rule >= 300
    }
}

pub fn pieces<'a>(
    text: &'a [u16],
    boundary: Boundary,
    locale: &Locale,
) -> impl Iterator<Item = Piece> + use<'a> {
    // SAFETY: the functions are a pair, and the text outlives the iterator.
    let breaks = unsafe {
        Handle::open(ubrk_close, |error| {
            ubrk_open(boundary as i32, locale.name(), start(text), length(text), error)
        })
    };
    let mut from = 0;
    std::iter::from_fn(move || {
        let breaks = breaks.as_ref()?.raw();
        // SAFETY: the iterator is open.
        let (end, rule) = unsafe { (ubrk_next(breaks), ubrk_getRuleStatus(breaks)) };
        let range = from..usize::try_from(end).ok()?;
        from = range.end;
        Some(Piece { range, rule })
    })
}

pub struct Transform(Handle);

impl Transform {
    /// `name` is an identifier such as `Han-Latin; Upper`.
    pub fn open(name: &str, is_reversed: bool) -> Option<Self> {
        let (name, direction) = (wide(name), is_reversed.into());
        // SAFETY: the functions are a pair, the length is the text's, and a name needs no rules.
        let handle = unsafe {
            Handle::open(utrans_close, |error| {
                utrans_openU(
                    start(&name),
                    length(&name),
                    direction,
                    ptr::null(),
                    0,
                    null_mut(),
                    error,
                )
            })
        };
        handle.map(Self)
    }

    pub fn apply(&mut self, text: &[u16]) -> Option<Vec<u16>> {
        filled(|out: *mut u16, room, error| {
            let (mut count, mut limit) = (length(text), length(text));
            if count >= room {
                *error = crate::call::Status::BUFFER_OVERFLOW;
                return count.saturating_mul(5).min(i32::MAX - 1);
            }
            // SAFETY: the transform is open, and the buffer has room for the text.
            unsafe {
                out.copy_from(text.as_ptr(), text.len());
                utrans_transUChars(self.0.raw(), out, &mut count, room, 0, &mut limit, error);
            }
            count
        })
    }
}
