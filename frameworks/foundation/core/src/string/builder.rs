//! Text that grows: a mutable string's contents, and the makings of an immutable one.

use std::fmt;
use std::ops::Range;

use super::units::{append, append_widened};
use super::{Chars, NSString, Unit, concrete};
use crate::prelude::*;

/// Stays ASCII for as long as it can.
#[derive(Clone, Owner)]
pub enum Builder {
    Ascii(Vec<u8>),
    Wide(Vec<u16>),
}

impl Default for Builder {
    fn default() -> Self {
        Builder::Ascii(Vec::new())
    }
}

impl Builder {
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        Builder::Ascii(Vec::with_capacity(capacity))
    }

    /// An empty builder that will not need widening for these parts.
    #[inline]
    pub fn to_hold(parts: &[Chars], capacity: usize) -> Self {
        if parts.iter().all(|part| part.is_ascii()) {
            Builder::with_capacity(capacity)
        } else {
            Builder::Wide(Vec::with_capacity(capacity))
        }
    }

    /// The parts, one after another.
    #[inline]
    pub fn concat(parts: &[Chars]) -> Self {
        // One more, for the NUL that an immutable string adds.
        let capacity = parts.iter().map(|part| part.len()).sum::<usize>() + 1;
        let mut builder = Builder::to_hold(parts, capacity);
        parts.iter().for_each(|&part| builder.push(part));
        builder
    }

    #[inline]
    pub fn chars(&self) -> Chars<'_> {
        match self {
            Builder::Ascii(bytes) => Chars::Ascii(bytes),
            Builder::Wide(units) => Chars::Wide(units),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.chars().len()
    }

    pub fn truncate(&mut self, length: usize) {
        match self {
            Builder::Ascii(bytes) => bytes.truncate(length),
            Builder::Wide(units) => units.truncate(length),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, chars: Chars) {
        match (&mut *self, chars) {
            (Builder::Ascii(bytes), Chars::Ascii(more)) => append(bytes, more),
            (Builder::Wide(units), Chars::Wide(more)) => append(units, more),
            _ if chars.is_empty() => {}
            _ => self.push_mixed(chars),
        }
    }

    fn push_mixed(&mut self, chars: Chars) {
        match (&mut *self, chars) {
            (Builder::Ascii(bytes), Chars::Wide(units)) if chars.is_ascii() => {
                bytes.extend(units.iter().map(|&unit| unit as u8));
            }
            (_, Chars::Wide(units)) => append(self.widen(), units),
            (_, Chars::Ascii(bytes)) => append_widened(self.widen(), bytes),
        }
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        if text.is_ascii() {
            self.push(Chars::Ascii(text.as_bytes()));
        } else {
            let units = self.widen();
            let start = units.len();
            units.resize(start + text.len(), 0);
            let count = encoding_rs::mem::convert_str_to_utf16(text, &mut units[start..]);
            units.truncate(start + count);
        }
    }

    /// Adds the text, unless it is not UTF-8.
    pub fn push_utf8(&mut self, bytes: &[u8]) -> Option<()> {
        let units = self.widen();
        let start = units.len();
        units.resize(start + bytes.len(), 0);
        let count =
            encoding_rs::mem::convert_utf8_to_utf16_without_replacement(bytes, &mut units[start..]);
        units.truncate(start + count.unwrap_or(0));
        count.map(drop)
    }

    #[inline]
    pub fn push_string(&mut self, string: &NSString) {
        self.push(string.view().chars());
    }

    #[inline]
    pub fn push_unit(&mut self, unit: u16) {
        match self {
            Builder::Ascii(bytes) if unit < 128 => bytes.push(unit as u8),
            _ => self.widen().push(unit),
        }
    }

    #[inline]
    pub fn push_copies(&mut self, ascii: u8, count: usize) {
        match self {
            _ if count == 0 => {}
            Builder::Ascii(bytes) if count == 1 => bytes.push(ascii),
            Builder::Ascii(bytes) => bytes.resize(bytes.len() + count, ascii),
            Builder::Wide(units) => units.resize(units.len() + count, ascii.into()),
        }
    }

    pub fn push_char(&mut self, character: char) {
        character.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| self.push_unit(unit));
    }

    /// Puts `chars` in place of `range`.
    pub fn replace(&mut self, range: Range<usize>, chars: Chars) {
        match (&mut *self, chars) {
            (builder, _) if range.end == builder.len() => {
                builder.truncate(range.start);
                builder.push(chars);
            }
            (Builder::Ascii(bytes), Chars::Ascii(new)) => {
                drop(bytes.splice(range, new.iter().copied()))
            }
            (_, Chars::Ascii(new)) => {
                drop(self.widen().splice(range, new.iter().map(|b| b.wide())))
            }
            (_, Chars::Wide(new)) => drop(self.widen().splice(range, new.iter().copied())),
        }
    }

    #[inline(always)]
    fn widen(&mut self) -> &mut Vec<u16> {
        #[cold]
        fn widened(bytes: &[u8], capacity: usize) -> Builder {
            let mut units = Vec::with_capacity(capacity);
            append_widened(&mut units, bytes);
            Builder::Wide(units)
        }
        if let Builder::Ascii(bytes) = self {
            *self = widened(bytes, bytes.capacity());
        }
        let Builder::Wide(units) = self else { unreachable!("it was just widened") };
        units
    }

    /// The immutable string.
    #[inline]
    pub fn finish(self) -> Retained<NSString> {
        concrete::from_builder(self)
    }
}

impl From<Chars<'_>> for Builder {
    #[inline]
    fn from(chars: Chars) -> Self {
        Builder::concat(&[chars])
    }
}

impl From<&str> for Builder {
    fn from(text: &str) -> Self {
        if text.is_ascii() {
            return Chars::Ascii(text.as_bytes()).into();
        }
        let mut builder = Builder::Wide(Vec::with_capacity(text.len()));
        builder.push_str(text);
        builder
    }
}

impl From<String> for Builder {
    fn from(text: String) -> Self {
        if text.is_ascii() { Builder::Ascii(text.into_bytes()) } else { text.as_str().into() }
    }
}

impl FromIterator<char> for Builder {
    fn from_iter<I: IntoIterator<Item = char>>(characters: I) -> Self {
        let mut builder = Builder::default();
        characters.into_iter().for_each(|character| builder.push_char(character));
        builder
    }
}

impl fmt::Write for Builder {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}
