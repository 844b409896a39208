//! Writes one converted value, padded to its width.

use std::ffi::CString;

use super::float::{fixed_point, print_float, significant};
use super::spec::Spec;
use crate::prelude::*;
use crate::string::{Builder, Chars};

/// A conversion whose width and precision are known.
pub struct Field<'a> {
    pub spec: Spec,
    pub width: usize,
    pub precision: Option<usize>,
    pub locale: Option<&'a Object>,
}

impl Field<'_> {
    #[inline]
    pub fn text(&self, out: &mut Builder, text: Chars) {
        self.pad(out, &[], 0, text, self.spec.zero);
    }

    #[inline(always)]
    pub fn signed(&self, out: &mut Builder, word: u64) {
        let value = sign_extended(word, self.spec.integer_bits());
        if self.width == 0
            && self.precision.is_none()
            && self.spec.sign.is_none()
            && self.locale.is_none()
        {
            return push_integer(out, value);
        }
        let sign = self.sign(value < 0);
        self.integer(
            out,
            sign.as_slice(),
            itoa::Buffer::new().format(value.unsigned_abs()).as_bytes(),
        );
    }

    pub fn unsigned(&self, out: &mut Builder, word: u64) {
        let value = word & u64::MAX >> (64 - self.spec.integer_bits());
        let marked = self.spec.alternate && value != 0;
        let mut room = [0; 22];
        match self.spec.letter {
            b'x' => self.integer(
                out,
                if marked { b"0x" } else { b"" },
                digits(value, 4, LOWER, &mut room),
            ),
            b'X' => self.integer(
                out,
                if marked { b"0X" } else { b"" },
                digits(value, 4, UPPER, &mut room),
            ),
            b'o' | b'O' => {
                let digits = digits(value, 3, LOWER, &mut room);
                let has_zero = self
                    .precision
                    .map_or(value == 0, |least| least > digits.len() - usize::from(value == 0));
                self.integer(
                    out,
                    if self.spec.alternate && !has_zero { b"0" } else { b"" },
                    digits,
                );
            }
            _ => self.integer(out, b"", itoa::Buffer::new().format(value).as_bytes()),
        }
    }

    pub fn pointer(&self, out: &mut Builder, word: u64) {
        self.integer(out, b"0x", digits(word, 4, LOWER, &mut [0; 22]));
    }

    #[inline]
    fn integer(&self, out: &mut Builder, prefix: &[u8], digits: &[u8]) {
        match self.precision {
            None => self.number(out, prefix, digits),
            Some(0) if digits == b"0" => self.pad(out, prefix, 0, Chars::EMPTY, false),
            Some(least) => {
                self.pad(
                    out,
                    prefix,
                    least.saturating_sub(digits.len()),
                    Chars::Ascii(digits),
                    false,
                );
            }
        }
    }

    pub fn float(&self, out: &mut Builder, bits: u128) {
        let (Spec { letter, size, alternate, .. }, value) =
            (self.spec, f64::from_bits(bits as u64));
        let (precision, mut room) = (self.precision.unwrap_or(6), [0; 40]);
        let quick = match letter {
            _ if size == b'L' || alternate => None,
            b'f' | b'F' => fixed_point(value.abs(), precision, &mut room),
            b'g' | b'G' => significant(value.abs(), precision.max(1), &mut room),
            _ => None,
        };
        if let Some(digits) = quick {
            return self.number(out, self.sign(value.is_sign_negative()).as_slice(), digits);
        }
        let mut format = Vec::from(if alternate { "%#" } else { "%" });
        if let Some(precision) = self.precision {
            format.push(b'.');
            format.extend(itoa::Buffer::new().format(precision).bytes());
        }
        format.extend((size == b'L').then_some(b'L').into_iter().chain([letter]));
        let text = print_float(&CString::new(format).unwrap_or_default(), bits);
        let body = text.strip_prefix(b"-").unwrap_or(&text);
        let sign = self.sign(body.len() < text.len());
        match body {
            // Darwin gives NaN no sign.
            [b'n' | b'N', ..] => self.pad(out, &[], 0, Chars::Ascii(body), false),
            [b'i' | b'I', ..] => self.pad(out, sign.as_slice(), 0, Chars::Ascii(body), false),
            [b'0', b'x' | b'X', digits @ ..] => {
                self.number(out, &[sign.as_slice(), &body[..2]].concat(), digits);
            }
            _ => self.number(out, sign.as_slice(), body),
        }
    }

    #[inline]
    fn sign(&self, is_negative: bool) -> Option<u8> {
        if is_negative { Some(b'-') } else { self.spec.sign }
    }

    #[inline]
    fn number(&self, out: &mut Builder, prefix: &[u8], digits: &[u8]) {
        if let Some(locale) = self.locale
            && b"diuefg".contains(&self.spec.letter.to_ascii_lowercase())
        {
            let number = NSString::from_chars(Chars::Ascii(digits)).number_in_locale(locale);
            return self.pad(out, prefix, 0, number.view().chars(), self.spec.zero);
        }
        self.pad(out, prefix, 0, Chars::Ascii(digits), self.spec.zero);
    }

    #[inline]
    fn pad(
        &self,
        out: &mut Builder,
        prefix: &[u8],
        zeros: usize,
        body: Chars,
        fill_with_zeros: bool,
    ) {
        if self.width <= body.len() && zeros == 0 && prefix.is_empty() {
            return out.push(body);
        }
        let slack = self.width.saturating_sub(prefix.len() + zeros + body.len());
        let (before, zeros, after) = match (self.spec.left, fill_with_zeros) {
            (true, _) => (0, zeros, slack),
            (false, true) => (0, zeros + slack, 0),
            (false, false) => (slack, zeros, 0),
        };
        out.push_copies(b' ', before);
        prefix.iter().for_each(|&byte| out.push_unit(byte.into()));
        out.push_copies(b'0', zeros);
        out.push(body);
        out.push_copies(b' ', after);
    }
}

#[inline(always)]
fn sign_extended(word: u64, bits: u32) -> i64 {
    (word << (64 - bits)).cast_signed() >> (64 - bits)
}

pub fn push_integer(out: &mut Builder, value: impl itoa::Integer) {
    out.push(Chars::Ascii(itoa::Buffer::new().format(value).as_bytes()));
}

const LOWER: &[u8; 16] = b"0123456789abcdef";
const UPPER: &[u8; 16] = b"0123456789ABCDEF";

/// `value` in the base whose digits have `bits` bits.
fn digits<'a>(value: u64, bits: u32, alphabet: &[u8; 16], room: &'a mut [u8; 22]) -> &'a [u8] {
    let count = ((value | 1).ilog2() / bits + 1) as usize;
    for (place, digit) in (0..).zip(room[..count].iter_mut().rev()) {
        *digit = alphabet[(value >> (place * bits)) as usize % (1 << bits)];
    }
    &room[..count]
}

// SAFETY: the international layer, which has the locales, adds this method.
#[objc::messages(unsafe)]
impl NSString {
    /// The receiver is a number as C writes it.
    #[sel("_numberInLocale:")]
    pub(crate) fn number_in_locale(&self, locale: &Object) -> Retained<NSString>;
}
