//! `__NSCFString`, which is every string on the heap, and `__NSCFConstantString`, which is every literal.
//!
//! As on Apple's systems both descend from `NSMutableString`, whether or not they can change.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use objc::Literal;

use super::format::append_formatted;
use super::units::{convert_all, copy};
use super::{Builder, Chars, NSMutableString, NSString, View, hash, tagged};
use crate::prelude::*;

/// What fits in an object of 48 bytes: ASCII with a NUL, and other text.
const INLINE_CAPACITY: usize = 29;
const INLINE_WIDE_CAPACITY: usize = 15;

/// Immutable ASCII is followed by a NUL, so that it is its own C string.
#[derive(Owner)]
enum Storage {
    Inline { length: u8, bytes: [u8; INLINE_CAPACITY + 1] },
    InlineWide { length: u8, units: [u16; INLINE_WIDE_CAPACITY] },
    Ascii(Vec<u8>),
    Wide(Vec<u16>),
    Mutable(Box<Editable>),
}

#[derive(Owner)]
struct Editable {
    builder: Mutable<Builder>,
    /// How many units at the start are as they were when [`Contents::take_intact`] last asked.
    intact: AtomicUsize,
}

#[derive(Owner)]
pub struct Contents {
    storage: Storage,
    /// The hash, if it is known; otherwise 0.
    hash: AtomicUsize,
}

impl Default for Contents {
    #[inline]
    fn default() -> Self {
        Storage::Wide(Vec::new()).into()
    }
}

impl From<Storage> for Contents {
    #[inline]
    fn from(storage: Storage) -> Self {
        Contents { storage, hash: AtomicUsize::new(0) }
    }
}

#[inline(always)]
fn create(storage: Storage, fill: impl FnOnce(&mut Storage)) -> Retained<NSString> {
    HeapString::create_and_fill(storage.into(), |it| fill(&mut it.storage)).upcast().upcast()
}

#[inline]
pub fn from_chars(chars: Chars) -> Retained<NSString> {
    match chars {
        Chars::Ascii(ascii) if ascii.len() <= INLINE_CAPACITY => short(ascii),
        Chars::Ascii(_) => from_builder(chars.into()),
        Chars::Wide(units) => from_units(units),
    }
}

fn from_units(units: &[u16]) -> Retained<NSString> {
    if !Chars::Wide(units).is_ascii() {
        return match units.len() {
            ..=INLINE_WIDE_CAPACITY => short_wide(units),
            _ => create(Storage::Wide(units.into()), |_| ()),
        };
    }
    match [0; INLINE_CAPACITY].get_mut(..units.len()) {
        Some(ascii) => {
            convert_all(units, ascii, |unit| unit as u8);
            short(ascii)
        }
        None => {
            let terminated = units.iter().map(|&unit| unit as u8).chain([0]);
            create(Storage::Ascii(terminated.collect()), |_| ())
        }
    }
}

/// One text after another.
#[inline]
pub fn joined(first: Chars, second: Chars) -> Retained<NSString> {
    let length = first.len() + second.len();
    match (first, second) {
        (Chars::Ascii(first), Chars::Ascii(second)) if length <= INLINE_CAPACITY => {
            let mut both = [0; INLINE_CAPACITY];
            copy(first, &mut both);
            copy(second, &mut both[first.len()..]);
            short(&both[..length])
        }
        _ if length <= INLINE_WIDE_CAPACITY => {
            let mut both = [0; INLINE_WIDE_CAPACITY];
            first.copy_to(&mut both);
            second.copy_to(&mut both[first.len()..]);
            from_units(&both[..length])
        }
        _ => from_builder(Builder::concat(&[first, second])),
    }
}

pub fn from_builder(builder: Builder) -> Retained<NSString> {
    match builder {
        Builder::Ascii(ascii) if ascii.len() <= INLINE_CAPACITY => short(&ascii),
        Builder::Ascii(mut ascii) => {
            ascii.reserve_exact(1);
            ascii.push(0);
            create(Storage::Ascii(trimmed(ascii)), |_| ())
        }
        Builder::Wide(units) if units.len() <= INLINE_WIDE_CAPACITY => short_wide(&units),
        Builder::Wide(units) => create(Storage::Wide(trimmed(units)), |_| ()),
    }
}

/// Gives back spare room, where there is enough to be worth a copy.
fn trimmed<T>(mut units: Vec<T>) -> Vec<T> {
    if units.capacity() > units.len() + units.len() / 4 + 32 {
        units.shrink_to_fit();
    }
    units
}

fn short(ascii: &[u8]) -> Retained<NSString> {
    if ascii.is_empty() {
        return ns!("").retain();
    }
    tagged::pack(ascii).unwrap_or_else(|| {
        create(Storage::Inline { length: ascii.len() as u8, bytes: [0; _] }, |storage| {
            if let Storage::Inline { bytes, .. } = storage {
                copy(ascii, bytes);
            }
        })
    })
}

fn short_wide(wide: &[u16]) -> Retained<NSString> {
    create(Storage::InlineWide { length: wide.len() as u8, units: [0; _] }, |storage| {
        if let Storage::InlineWide { units, .. } = storage {
            copy(wide, units);
        }
    })
}

pub fn mutable(builder: Builder) -> Retained<NSMutableString> {
    let editable = Editable { builder: Mutable::new(builder), intact: AtomicUsize::new(0) };
    HeapString::create(Storage::Mutable(Box::new(editable)).into()).upcast()
}

pub struct Editor<'a> {
    editable: &'a Editable,
    hash: &'a AtomicUsize,
}

impl Editor<'_> {
    #[inline(always)]
    pub fn push(&self, more: Chars) {
        self.hash.store(0, Relaxed);
        self.editable.builder.write().push(more);
    }

    #[inline]
    pub fn push_formatted(&self, format: Chars, arguments: VaList) {
        self.hash.store(0, Relaxed);
        append_formatted(&mut self.editable.builder.write(), format, None, arguments);
    }

    pub fn replace(&self, range: Range<usize>, replacement: Chars) {
        let Editable { builder, intact } = self.editable;
        self.hash.store(0, Relaxed);
        intact.store(intact.load(Relaxed).min(range.start), Relaxed);
        builder.write().replace(range, replacement);
    }
}

impl Contents {
    /// The characters or, if they may change, the cell that holds them.
    #[inline(always)]
    pub fn fixed(&self) -> Result<Chars<'_>, &Mutable<Builder>> {
        match &self.storage {
            Storage::Inline { length, bytes } => Ok(Chars::Ascii(&bytes[..usize::from(*length)])),
            Storage::InlineWide { length, units } => {
                Ok(Chars::Wide(&units[..usize::from(*length)]))
            }
            Storage::Ascii(bytes) => Ok(Chars::Ascii(&bytes[..bytes.len() - 1])),
            Storage::Wide(units) => Ok(Chars::Wide(units)),
            Storage::Mutable(editable) => Err(&editable.builder),
        }
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        self.fixed().map_or_else(|builder| View::Locked(builder.read()), View::Fixed)
    }

    /// The way to change the contents, if they may change.
    #[inline]
    pub fn editor(&self) -> Option<Editor<'_>> {
        let Contents { storage: Storage::Mutable(editable), hash } = self else {
            return None;
        };
        Some(Editor { editable, hash })
    }

    /// How many units at the start have not changed since the last call. Only the string's notes may ask.
    pub fn take_intact(&self) -> usize {
        self.editor().map_or(usize::MAX, |it| it.editable.intact.swap(usize::MAX, Relaxed))
    }

    /// The characters, for a read so brief that a mutable string need not be marked.
    ///
    /// # Safety
    /// As for [`Mutable::glance`].
    #[inline(always)]
    pub unsafe fn glance(&self) -> Chars<'_> {
        // SAFETY: the caller's promise is the same.
        self.fixed().unwrap_or_else(|builder| unsafe { builder.glance() }.chars())
    }

    #[inline(always)]
    pub fn cached_hash(&self) -> usize {
        match self.hash.load(Relaxed) {
            0 => self.compute_hash(),
            hash => hash,
        }
    }

    #[inline(never)]
    fn compute_hash(&self) -> usize {
        let hash = self.view().chars().hash();
        self.hash.store(hash, Relaxed);
        hash
    }
}

#[objc::class(NSMutableString, name = "__NSCFString", state = Contents)]
impl HeapString {
    #[sel("length")]
    fn unit_count(&self) -> usize {
        // SAFETY: only the length is read.
        unsafe { self.state().glance() }.len()
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.state().cached_hash()
    }
}

#[objc::class(
    HeapString,
    name = "__NSCFConstantString",
    symbol = "__CFConstantStringClassReference"
)]
impl ConstantString {
    #[inline]
    pub fn chars(&self) -> Chars<'static> {
        // SAFETY: only compilers make instances of this class.
        unsafe { Literal::of(self) }.characters().map_or_else(Chars::Wide, Chars::Ascii)
    }

    #[sel("length")]
    fn unit_count(&self) -> usize {
        self.chars().len()
    }

    #[inline(always)]
    pub fn cached_hash(&self) -> usize {
        hash::of_literal(self.address(), || self.chars())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.cached_hash()
    }

    #[sel("copy")]
    fn itself(&self) -> &Self {
        self
    }
}
immortal!(ConstantString);
