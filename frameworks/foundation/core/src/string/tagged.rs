//! `NSTaggedPointerString`: short ASCII strings that live in their pointers.
//!
//! The payload's low four bits are the length. Up to 7 characters take a byte each, first one lowest.
//! Up to 9 take 6 bits each and up to 11 take 5, first one highest, as indices into [`FREQUENT`].
//! The format is Apple's, as Mike Ash described it in 2015.

use objc::tagged::{self, STRING};

use super::units::word_of;
use super::{Chars, NSString};
use crate::prelude::*;

const FREQUENT: &[u8; 64] = b"eilotrm.apdnsIc ufkMShjTRxgC4013bDNvwyUL2O856P-B79AFKEWV_zGJ/HYX";

/// Each ASCII character's index in [`FREQUENT`], or 255.
const RANKS: [u8; 128] = {
    let (mut ranks, mut rank) = ([u8::MAX; 128], 0);
    while rank < FREQUENT.len() {
        ranks[FREQUENT[rank] as usize] = rank as u8;
        rank += 1;
    }
    ranks
};

const LENGTH_BITS: u32 = 4;

/// A tagged string's characters. They are stored a word at a time, so that they can be read so at once.
#[derive(Clone, Copy)]
pub struct Unpacked {
    words: [u64; 2],
    length: usize,
}

impl Unpacked {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::bytes_of(&self.words)[..self.length % 16]
    }

    /// Orders strings as their characters do.
    #[inline]
    pub fn sort_key(&self) -> (u64, u64, usize) {
        (self.words[0].swap_bytes(), self.words[1].swap_bytes(), self.length)
    }
}

#[inline]
pub fn pack(ascii: &[u8]) -> Option<Retained<NSString>> {
    let length = ascii.len();
    let bits = match length {
        ..8 => word_of(ascii),
        8..12 => ascii.iter().try_fold(0, |bits, &byte| {
            let rank = u64::from(RANKS[usize::from(byte % 128)]);
            (rank >> width(length) == 0).then_some(bits << width(length) | rank)
        })?,
        _ => return None,
    };
    // SAFETY: `+load` has registered the tag for this class.
    unsafe { tagged::make(STRING, bits << LENGTH_BITS | length as u64) }
}

/// The length of `object`, if it is a tagged string.
#[inline]
pub fn length(object: &Object) -> Option<usize> {
    tagged::payload(object, STRING).map(|payload| payload as usize % (1 << LENGTH_BITS))
}

#[inline(always)]
pub fn unpack(object: &Object) -> Option<Unpacked> {
    let (bits, length) = (tagged::payload(object, STRING)? >> LENGTH_BITS, length(object)?);
    let bytes = match length {
        ..8 => bits.into(),
        8 => look_up::<8>(bits),
        9 => look_up::<9>(bits),
        10 => look_up::<10>(bits),
        _ => look_up::<11>(bits),
    };
    Some(Unpacked { words: [bytes as u64, (bytes >> 64) as u64], length })
}

/// The character at `index`, if `object` is a tagged string that has one.
#[inline(always)]
pub fn character(object: &Object, index: usize) -> Option<u8> {
    let (bits, length) = (tagged::payload(object, STRING)? >> LENGTH_BITS, length(object)?);
    (index < length).then(|| match length {
        ..8 => (bits >> (8 * index)) as u8,
        _ => frequent_character(bits, length, index),
    })
}

/// Each length has its own straight code, which keeps the characters in registers.
#[inline]
pub fn hash(object: &Object) -> Option<usize> {
    let (bits, length) = (tagged::payload(object, STRING)? >> LENGTH_BITS, length(object)?);
    Some(match length {
        ..8 => super::hash::of_word(bits, length),
        8 => Chars::Ascii(&characters::<8>(bits)).hash(),
        9 => Chars::Ascii(&characters::<9>(bits)).hash(),
        10 => Chars::Ascii(&characters::<10>(bits)).hash(),
        _ => Chars::Ascii(&characters::<11>(bits)).hash(),
    })
}

#[inline(always)]
fn characters<const LENGTH: usize>(bits: u64) -> [u8; LENGTH] {
    std::array::from_fn(|index| frequent_character(bits, LENGTH, index))
}

#[inline(always)]
fn frequent_character(bits: u64, length: usize, index: usize) -> u8 {
    let rank = (bits >> (width(length) * (length - 1 - index) as u32)) % (1 << width(length));
    FREQUENT[rank as usize]
}

fn look_up<const LENGTH: usize>(bits: u64) -> u128 {
    characters::<LENGTH>(bits).iter().rfold(0, |bytes, &byte| bytes << 8 | u128::from(byte))
}

const fn width(length: usize) -> u32 {
    if length < 10 { 6 } else { 5 }
}

#[objc::class(NSString)]
impl NSTaggedPointerString {
    #[sel("+load")]
    fn load() {
        // SAFETY: the class's methods expect tagged receivers.
        unsafe { tagged::register(STRING, Self::class()) };
    }

    #[sel("length")]
    fn unit_count(&self) -> usize {
        length(self).unwrap_or_default()
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        hash(self).unwrap_or_default()
    }

    #[sel("retainCount")]
    fn endless_count(&self) -> usize {
        usize::MAX
    }

    #[sel("copy")]
    fn itself(&self) -> &Self {
        self
    }
}
