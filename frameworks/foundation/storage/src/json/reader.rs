//! From JSON text to objects.

use foundation_core::decimal::{Decimal, NSDecimalNumber};
use foundation_core::error::{NSDebugDescriptionErrorKey, code};
use foundation_core::prelude::*;
use foundation_core::string::encoding::{
    self, UTF8, UTF16_BIG, UTF16_LITTLE, UTF32_BIG, UTF32_LITTLE,
};
use foundation_core::string::units::are_same;
use foundation_core::string::{Builder, Chars, NSMutableString};

use super::{DEPTH_LIMIT, FRAGMENTS_ALLOWED, plain_prefix};

const MUTABLE_CONTAINERS: usize = 1 << 0;
const MUTABLE_LEAVES: usize = 1 << 1;

const NOT_TEXT: &str = "Unable to convert data to string";
const END_OF_FILE: &str = "Unexpected end of file";
/// Shorter keys are tagged pointers, which cost nothing to make again.
const SHARED_KEY_LENGTHS: std::ops::Range<usize> = 8..64;

/// An error is a message about the reader's position.
type Parsed<T> = Result<T, &'static str>;

struct Reader<'a> {
    text: &'a [u8],
    at: usize,
    options: usize,
    /// The members of every open container.
    stack: Vec<Retained<Object>>,
    /// Where a string that is not plain is put together.
    scratch: Builder,
    /// Recent keys, so that records share theirs.
    keys: [Option<(&'a [u8], Retained<NSString>)>; 32],
}

pub fn read(bytes: &[u8], options: usize) -> Result<Retained<Object>, Retained<NSError>> {
    let converted = from_wide_encoding(bytes);
    let text = converted.as_ref().map_or(bytes, String::as_bytes);
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let mut reader = Reader {
        text,
        at: 0,
        options,
        stack: Vec::with_capacity(32),
        scratch: Builder::Wide(Vec::new()),
        keys: Default::default(),
    };
    reader.document().map_err(|message| reader.error(message))
}

/// JSON starts with an ASCII character or a byte-order mark, so its first bytes show UTF-16 and UTF-32.
fn from_wide_encoding(bytes: &[u8]) -> Option<String> {
    let encoding = match (encoding::sniff(bytes), bytes) {
        (UTF8, [0, 0, ..]) => UTF32_BIG,
        (UTF8, [_, 0, 0, 0, ..]) => UTF32_LITTLE,
        (UTF8, [0, _, ..]) => UTF16_BIG,
        (UTF8, [_, 0, ..]) => UTF16_LITTLE,
        (UTF8, _) => return None,
        (marked, _) => marked,
    };
    Some(encoding::decode(bytes, encoding)?.chars().text().into())
}

impl<'a> Reader<'a> {
    #[cold]
    fn error(&self, message: &str) -> Retained<NSError> {
        let before = &self.text[..self.at.min(self.text.len())];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
        let description = NSString::from_str(&match self.text {
            [] => "Unable to parse empty data.".into(),
            _ => format!("{message} around line {line}, column {column}."),
        });
        let index = NSNumber::of(before.len());
        let info: [(_, &Object); _] = [
            (NSDebugDescriptionErrorKey, &description),
            (ns!("NSJSONSerializationErrorIndex"), &index),
        ];
        NSError::cocoa(code::DATA_READ_CORRUPT, &info)
    }

    fn document(&mut self) -> Parsed<Retained<Object>> {
        let first = self.peek().map_err(|_| "JSON text did not have any content")?;
        if !matches!(first, b'[' | b'{') && self.options & FRAGMENTS_ALLOWED == 0 {
            return Err(
                "JSON text did not start with array or object and option to allow fragments not set.",
            );
        }
        let value = self.value(0)?;
        if self.peek().is_ok() { Err("Garbage at end") } else { Ok(value) }
    }

    /// The next byte that is not white space.
    #[inline(always)]
    fn peek(&mut self) -> Parsed<u8> {
        loop {
            match *self.text.get(self.at).ok_or(END_OF_FILE)? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Ok(byte),
            }
        }
    }

    #[inline(always)]
    fn eat(&mut self, expected: &[u8]) -> bool {
        let found = self.text[self.at..].starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    fn value(&mut self, depth: usize) -> Parsed<Retained<Object>> {
        Ok(match self.peek()? {
            b'"' if self.options & MUTABLE_LEAVES != 0 => {
                NSMutableString::from_builder(self.string()?.view().chars().into()).into_object()
            }
            b'"' => self.string()?.into_object(),
            b'-' | b'0'..=b'9' => self.number()?.into_object(),
            b'[' | b'{' if depth == DEPTH_LIMIT => {
                return Err("Too many nested arrays or dictionaries");
            }
            b'[' => self.array(depth + 1)?,
            b'{' => self.dictionary(depth + 1)?,
            b't' if self.eat(b"true") => NSNumber::of(true).into_object(),
            b'f' if self.eat(b"false") => NSNumber::of(false).into_object(),
            b'n' if self.eat(b"null") => NSNull::null().as_object().retain(),
            _ => return Err("Invalid value"),
        })
    }

    /// Reads members up to `close`, and returns where they start on the stack.
    /// Like Apple's, this allows a comma after the last.
    #[inline(always)]
    fn members(
        &mut self,
        close: u8,
        malformed: &'static str,
        member: impl Fn(&mut Self) -> Parsed<()>,
    ) -> Parsed<usize> {
        let start = self.stack.len();
        self.at += 1;
        while self.peek()? != close {
            member(self)?;
            if self.peek()? != close && !self.eat(b",") {
                return Err(malformed);
            }
        }
        self.at += 1;
        Ok(start)
    }

    fn array(&mut self, depth: usize) -> Parsed<Retained<Object>> {
        let start = self.members(b']', "Badly formed array", |reader| {
            reader.value(depth).map(|value| reader.stack.push(value))
        })?;
        let objects = self.stack.drain(start..).collect();
        Ok(match self.options & MUTABLE_CONTAINERS {
            0 => NSArray::from_objects(objects).into_object(),
            _ => NSMutableArray::from_objects(objects).into_object(),
        })
    }

    fn dictionary(&mut self, depth: usize) -> Parsed<Retained<Object>> {
        let start = self.members(b'}', "Badly formed object", |reader| {
            let key = reader.key()?;
            if reader.peek()? != b':' {
                return Err("No value for key in object");
            }
            reader.at += 1;
            reader.value(depth).map(|value| reader.stack.extend([value, key.into_object()]))
        })?;
        // Of equal keys the first counts, as on Apple's systems, so it goes in last.
        let mut members = self.stack.drain(start..).rev();
        let pairs = (0..members.len() / 2)
            .map(|_| members.next().zip(members.next()).expect("members are in pairs"));
        Ok(match self.options & MUTABLE_CONTAINERS {
            0 => NSDictionary::from_pairs(pairs).into_object(),
            _ => NSMutableDictionary::from_pairs(pairs).into_object(),
        })
    }

    #[inline]
    fn key(&mut self) -> Parsed<Retained<NSString>> {
        if self.text[self.at] != b'"' {
            return Err("No string key for value in object");
        }
        let Some(ascii) = self.plain_string() else { return self.escaped_string() };
        if !SHARED_KEY_LENGTHS.contains(&ascii.len()) {
            return Ok(NSString::from_chars(Chars::Ascii(ascii)));
        }
        let hash =
            ascii.len() * 7 + usize::from(ascii[0]) * 3 + usize::from(ascii[ascii.len() - 1]);
        Ok(match &mut self.keys[hash % self.keys.len()] {
            Some((known, key)) if are_same(known, ascii) => key.clone(),
            slot => slot.insert((ascii, NSString::from_chars(Chars::Ascii(ascii)))).1.clone(),
        })
    }

    #[inline]
    fn string(&mut self) -> Parsed<Retained<NSString>> {
        match self.plain_string() {
            Some(ascii) => Ok(NSString::from_chars(Chars::Ascii(ascii))),
            None => self.escaped_string(),
        }
    }

    /// Takes the string that starts here, if it is ASCII with no escapes.
    #[inline(always)]
    fn plain_string(&mut self) -> Option<&'a [u8]> {
        let rest = &self.text[self.at + 1..];
        let length = plain_prefix(rest, b'"');
        (rest.get(length) == Some(&b'"')).then(|| {
            self.at += length + 2;
            &rest[..length]
        })
    }

    fn escaped_string(&mut self) -> Parsed<Retained<NSString>> {
        let start = self.at;
        self.at += 1;
        self.scratch.truncate(0);
        let message = loop {
            let rest = &self.text[self.at..];
            let (plain, rest) = rest.split_at(plain_prefix(rest, b'"'));
            self.scratch.push(Chars::Ascii(plain));
            self.at += plain.len();
            match rest.first() {
                None => break "Unterminated string",
                Some(b'"') => {
                    self.at += 1;
                    return Ok(NSString::from_chars(self.scratch.chars()));
                }
                Some(b'\\') => {
                    let character = self.escape()?;
                    self.scratch.push_char(character);
                }
                Some(..0x20) => return Err("Unescaped control character"),
                Some(_) => {
                    let length = unescaped_prefix(rest);
                    if self.scratch.push_utf8(&rest[..length]).is_none() {
                        break NOT_TEXT;
                    }
                    self.at += length;
                }
            }
        };
        self.at = start;
        Err(message)
    }

    fn escape(&mut self) -> Parsed<char> {
        let character = match *self.text.get(self.at + 1).ok_or(END_OF_FILE)? {
            byte @ (b'"' | b'\\' | b'/') => byte.into(),
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'u' => {
                let first = self.unit().ok_or("Invalid hex digit in unicode escape sequence")?;
                let units = std::iter::once(first).chain(std::iter::from_fn(|| self.unit()));
                let character = char::decode_utf16(units).next().and_then(Result::ok);
                return character.ok_or("Missing code point in surrogate pair");
            }
            _ => return Err("Invalid escape sequence"),
        };
        self.at += 2;
        Ok(character)
    }

    /// Takes a `\u` escape.
    fn unit(&mut self) -> Option<u16> {
        let digits = self.text[self.at..].strip_prefix(b"\\u")?.get(..4)?;
        let unit = digits
            .iter()
            .try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)?))?;
        self.at += 6;
        Some(unit as u16)
    }

    /// Takes digits, and returns their count and their value, which may have wrapped.
    #[inline(always)]
    fn digits(&mut self) -> (usize, i64) {
        let (start, mut value) = (self.at, 0_i64);
        while let Some(digit @ b'0'..=b'9') = self.text.get(self.at) {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            self.at += 1;
        }
        (self.at - start, value)
    }

    fn number(&mut self) -> Parsed<Retained<NSNumber>> {
        let start = self.at;
        let negative = self.eat(b"-");
        let (count, whole) = self.digits();
        match count {
            0 => return Err("Number with minus sign but no digits"),
            2.. if self.text[self.at - count] == b'0' => return Err("Number with leading zero"),
            _ => {}
        }
        let integer_end = self.at;
        if self.eat(b".") && self.digits().0 == 0 {
            return Err("Number with decimal point but no additional digits");
        }
        if self.eat(b"e") || self.eat(b"E") {
            _ = self.eat(b"+") || self.eat(b"-");
            if self.digits().0 == 0 {
                return Err("Number with 'E' but no additional digits");
            }
        }
        let is_integer = self.at == integer_end;
        if is_integer && count <= i64::MAX.ilog10() as usize {
            return Ok(NSNumber::of(if negative { -whole } else { whole }));
        }
        let text = &*Chars::Ascii(&self.text[start..self.at]).text();
        let exact = if is_integer { long_integer(text) } else { long_fraction(text) };
        let nearest =
            || text.parse().ok().filter(|value: &f64| value.is_finite()).map(NSNumber::of);
        exact.or_else(nearest).ok_or("Number wound up as NaN")
    }
}

/// How many bytes come before the first quote, backslash or control character.
fn unescaped_prefix(text: &[u8]) -> usize {
    let text = &text[..memchr::memchr2(b'"', b'\\', text).unwrap_or(text.len())];
    // The least is found in parallel, and is seldom a control character.
    match text.iter().fold(u8::MAX, |least, &byte| least.min(byte)) {
        0x20.. => text.len(),
        _ => text.iter().take_while(|&&byte| byte >= 0x20).count(),
    }
}

/// A fraction with more digits than tell doubles apart is a decimal number, if that has the exponent.
fn long_fraction(text: &str) -> Option<Retained<NSNumber>> {
    const DOUBLE_DIGITS: usize = 17;
    if text.len() <= DOUBLE_DIGITS + 1 {
        return None;
    }
    let digits =
        text.bytes().take_while(|byte| !matches!(byte, b'e' | b'E')).filter(u8::is_ascii_digit);
    digits.skip_while(|&digit| digit == b'0').nth(DOUBLE_DIGITS)?;
    let (value, _) = Decimal::parse(text.bytes(), b'.')?;
    value.stored_parts().map(|_| NSDecimalNumber::of(Some(value)).upcast())
}

/// An integer beyond 64 bits is a decimal number, so that its digits are kept.
fn long_integer(text: &str) -> Option<Retained<NSNumber>> {
    let decimal = || {
        Decimal::parse(text.bytes(), b'.')?
            .0
            .storable()
            .ok()
            .map(|value| NSDecimalNumber::of(Some(value)).upcast())
    };
    text.parse::<i64>()
        .map(NSNumber::of)
        .or_else(|_| text.parse::<u64>().map(NSNumber::of))
        .ok()
        .or_else(decimal)
}
