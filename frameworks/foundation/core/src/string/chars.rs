//! A string's UTF-16 code units, borrowed. ASCII text keeps one byte for each.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;

use super::units::{are_same, common_prefix, convert_all};
use super::{Builder, Unit};

#[derive(Clone, Copy)]
pub enum Chars<'a> {
    /// Every byte is below 128.
    Ascii(&'a [u8]),
    /// Any units, which may all be ASCII too.
    Wide(&'a [u16]),
}

/// Evaluates one expression for a slice of either width.
macro_rules! either {
    ($chars:expr, $units:ident => $body:expr) => {
        match $chars {
            $crate::string::Chars::Ascii($units) => $body,
            $crate::string::Chars::Wide($units) => $body,
        }
    };
}
pub(crate) use either;

impl<'a> Chars<'a> {
    pub const EMPTY: Self = Chars::Ascii(&[]);

    #[inline]
    pub fn len(self) -> usize {
        either!(self, units => units.len())
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn is_ascii(self) -> bool {
        match self {
            Chars::Ascii(_) => true,
            Chars::Wide([128..=u16::MAX, ..]) => false,
            Chars::Wide(units) if units.len() < 8 => units.iter().all(|&unit| unit < 128),
            // A chunk that is tested whole is tested in parallel.
            Chars::Wide(units) => {
                units.chunks(64).all(|chunk| chunk.iter().fold(0, |bits, unit| bits | unit) < 128)
            }
        }
    }

    /// Whether every surrogate is half of a pair.
    #[inline]
    pub fn is_well_formed(self) -> bool {
        match self {
            Chars::Ascii(_) => true,
            Chars::Wide(units) => encoding_rs::mem::utf16_valid_up_to(units) == units.len(),
        }
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<u16> {
        either!(self, units => units.get(index).map(|unit| unit.wide()))
    }

    /// The character that starts at `index`, unless that is half of one.
    #[inline]
    pub fn char_at(self, index: usize) -> Option<char> {
        char::decode_utf16(self.get(index).into_iter().chain(self.get(index + 1))).next()?.ok()
    }

    /// Whether `index` lies between the two halves of a surrogate pair.
    #[inline]
    pub fn splits_pair(self, index: usize) -> bool {
        matches!(self.get(index), Some(0xdc00..0xe000))
            && index > 0
            && matches!(self.get(index - 1), Some(0xd800..0xdc00))
    }

    /// How many units the two start with in common.
    #[inline(always)]
    pub fn common_prefix(self, other: Chars) -> usize {
        match (self, other) {
            (Chars::Ascii(left), Chars::Ascii(right)) => common_prefix(left, right),
            (Chars::Wide(left), Chars::Wide(right)) => common_prefix(left, right),
            (Chars::Ascii(bytes), Chars::Wide(units))
            | (Chars::Wide(units), Chars::Ascii(bytes)) => {
                bytes.iter().zip(units).take_while(|(byte, unit)| byte.wide() == **unit).count()
            }
        }
    }

    #[inline(always)]
    pub fn starts_with(self, prefix: Chars) -> bool {
        prefix.len() <= self.len() && self.slice(0..prefix.len()) == prefix
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Chars::Ascii(bytes) => Chars::Ascii(&bytes[range]),
            Chars::Wide(units) => Chars::Wide(&units[range]),
        }
    }

    #[inline]
    pub fn units(self) -> impl DoubleEndedIterator<Item = u16> + Clone + 'a {
        let (bytes, units): (&[u8], &[u16]) = match self {
            Chars::Ascii(bytes) => (bytes, &[]),
            Chars::Wide(units) => (&[], units),
        };
        bytes.iter().map(|&byte| byte.wide()).chain(units.iter().copied())
    }

    #[inline]
    pub fn wide(self) -> Cow<'a, [u16]> {
        match self {
            Chars::Ascii(bytes) => bytes.iter().map(|byte| byte.wide()).collect(),
            Chars::Wide(units) => units.into(),
        }
    }

    /// Writes the units to `target`, which has room for them.
    #[inline]
    pub fn copy_to(self, target: &mut [u16]) {
        either!(self, units => convert_all(units, target, Unit::wide));
    }

    /// The text, with U+FFFD for each unpaired surrogate.
    #[inline]
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Chars::Ascii(bytes) => {
                assert!(bytes.is_ascii());
                // SAFETY: ASCII is UTF-8.
                Cow::Borrowed(unsafe { str::from_utf8_unchecked(bytes) })
            }
            Chars::Wide(units) => {
                let mut text = "\0".repeat(3 * units.len());
                let length = encoding_rs::mem::convert_utf16_to_str(units, &mut text);
                text.truncate(length);
                Cow::Owned(text)
            }
        }
    }

    /// Applies `change` to each stretch of well-formed text, and keeps any unpaired surrogates between them.
    pub fn map_text(self, change: impl Fn(&str) -> String) -> Builder {
        if self.is_well_formed() {
            return change(&self.text()).into();
        }
        let (mut out, mut stretch) = (Builder::default(), String::with_capacity(self.len()));
        for decoded in char::decode_utf16(self.units()) {
            match decoded {
                Ok(character) => stretch.push(character),
                Err(half) => {
                    out.push_str(&change(&std::mem::take(&mut stretch)));
                    out.push_unit(half.unpaired_surrogate());
                }
            }
        }
        out.push_str(&change(&stretch));
        out
    }

    /// The order of the units, as numbers.
    #[inline(always)]
    pub fn literal_order(self, other: Chars) -> Ordering {
        let start = self.common_prefix(other);
        self.get(start).cmp(&other.get(start))
    }
}

impl PartialEq for Chars<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Chars::Ascii(left), Chars::Ascii(right)) => are_same(left, right),
            (Chars::Wide(left), Chars::Wide(right)) => are_same(left, right),
            (Chars::Ascii(bytes), Chars::Wide(units))
            | (Chars::Wide(units), Chars::Ascii(bytes)) => {
                bytes.len() == units.len() && bytes.iter().zip(units).all(|(b, u)| b.wide() == *u)
            }
        }
    }
}
