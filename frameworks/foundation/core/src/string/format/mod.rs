//! Format strings: `printf`'s conversions, with `%@`, `%C`, `%S` and positional arguments.

mod arguments;
mod field;
pub mod float;
mod plural;
mod spec;

use objc::Word;

use self::arguments::{Arguments, Value};
use self::field::{Field, push_integer};
pub use self::plural::PluralFormat;
use self::spec::{Count, Slot, Spec};
use super::{Builder, Chars, Unit, View, either, encoding};
use crate::prelude::*;

/// What the format makes of the arguments.
#[inline]
pub fn format(format: &NSString, arguments: VaList) -> Builder {
    format_for_locale(format, None, arguments)
}

/// With a locale, numbers have its digits and separators.
#[inline]
pub fn format_for_locale(format: &NSString, locale: Option<&Object>, arguments: VaList) -> Builder {
    if let Some(plural) = format.exactly::<PluralFormat>() {
        return plural.format(locale, arguments);
    }
    let view = format.view();
    let mut out = Builder::to_hold(&[view.chars()], view.chars().len() + 32);
    append_formatted(&mut out, view.chars(), locale, arguments);
    out
}

#[inline(never)]
pub fn append_formatted(
    out: &mut Builder,
    format: Chars,
    locale: Option<&Object>,
    arguments: VaList,
) {
    either!(format, units => write(out, units, locale, Arguments::new(units, arguments)));
}

fn write<U: Unit>(
    out: &mut Builder,
    mut rest: &[U],
    locale: Option<&Object>,
    mut arguments: Arguments<U>,
) {
    while !rest.is_empty() {
        let Some(percent) = U::find(rest, b'%'.into()) else { return out.push(U::chars(rest)) };
        if percent > 0 {
            out.push(U::chars(&rest[..percent]));
        }
        rest = &rest[percent + 1..];
        // The commonest conversions need no parsing.
        let letter = |index: usize| rest.get(index).and_then(|unit| unit.wide().try_into().ok());
        let is_long = letter(0) == Some(b'l');
        if let Some(bare @ (b'@' | b'C' | b'd' | b'u')) = letter(is_long.into())
            && (locale.is_none() || bare == b'@')
        {
            rest = &rest[1 + usize::from(is_long)..];
            let Value::Word(word) = arguments.get(None, Slot::Word) else { continue };
            match (bare, is_long) {
                // SAFETY: the format says what the argument is.
                (b'@', _) => describe(out, unsafe { word.pointer() }, locale),
                (b'C', _) => out.push_unit(word.bits() as u16),
                (b'd', false) => push_integer(out, word.bits() as i32),
                (b'd', true) => push_integer(out, word.bits().cast_signed()),
                (_, false) => push_integer(out, word.bits() as u32),
                (_, true) => push_integer(out, word.bits()),
            }
            continue;
        }
        // As on Apple's systems, a `%` that starts no conversion vanishes.
        let Some(spec) = Spec::parse(&mut rest) else { continue };
        let field = resolve(spec, locale, &mut arguments);
        match spec.slot().map(|slot| arguments.get(spec.position, slot)) {
            None => out.push_unit(b'%'.into()),
            Some(Value::Float(bits)) => field.float(out, bits),
            // SAFETY: the format says what the argument is, and the program that wrote it vouches for that.
            Some(Value::Word(word)) => unsafe { write_word(out, &field, word) },
        }
    }
}

/// Takes any `*` from the arguments. A negative width means `-`, and a negative precision none.
#[inline(always)]
fn resolve<'a, U: Unit>(
    mut spec: Spec,
    locale: Option<&'a Object>,
    arguments: &mut Arguments<U>,
) -> Field<'a> {
    let mut value = |count| match count {
        Count::Absent => None,
        Count::Written(number) => Some(number.cast_signed()),
        Count::Argument(position) => match arguments.get(position, Slot::Word) {
            Value::Word(word) => Some(word.bits() as i32),
            Value::Float(_) => None,
        },
    };
    let (width, precision) = (value(spec.width).unwrap_or(0), value(spec.precision));
    spec.left |= width < 0;
    let precision = precision.and_then(|precision| precision.try_into().ok());
    Field { spec, width: width.unsigned_abs() as usize, precision, locale }
}

const NULL: Chars = Chars::Ascii(b"(null)");

#[inline(always)]
unsafe fn write_word(out: &mut Builder, field: &Field, word: Word) {
    let limit = field.precision.unwrap_or(usize::MAX);
    match field.spec.letter {
        // SAFETY: the format says what the argument is.
        b'@' => describe(out, unsafe { word.pointer() }, field.locale),
        b'd' | b'D' | b'i' => field.signed(out, word.bits()),
        b'p' => field.pointer(out, word.bits()),
        b'c' => field.text(out, Chars::Wide(&[(word.bits() as u8).into()])),
        b'C' if field.width == 0 => out.push_unit(word.bits() as u16),
        b'C' => field.text(out, Chars::Wide(&[word.bits() as u16])),
        b's' | b'S' if word.bits() == 0 => field.text(out, NULL.slice(0..limit.min(NULL.len()))),
        b'S' => {
            // SAFETY: the format says that the argument is such a string.
            field.text(out, Chars::Wide(unsafe { word.pointer::<Buffer<u16>>().until_zero(limit) }))
        }
        // SAFETY: the format says that the argument is such a string.
        b's' => match unsafe { word.pointer::<Bytes>().until_zero(limit) } {
            bytes if bytes.is_ascii() => field.text(out, Chars::Ascii(bytes)),
            bytes => field.text(out, encoding::decode_c_text(bytes).chars()),
        },
        b'n' => {}
        _ => field.unsigned(out, word.bits()),
    }
}

/// `%@`, which takes no notice of width or precision.
#[inline]
pub fn describe(out: &mut Builder, object: Option<&Object>, locale: Option<&Object>) {
    let Some(object) = object else { return out.push(NULL) };
    if let Some(chars) = Chars::of_fixed(object) {
        return out.push(chars);
    }
    if let Some(view) = View::of_concrete(object) {
        return out.push(view.chars());
    }
    let description: Option<Retained<NSString>> =
        if object.isa().instances_respond_to(sel!("descriptionWithLocale:")) {
            object.send_description_in(locale)
        } else {
            object.send_description()
        };
    match description {
        Some(description) => out.push_string(&description),
        None => out.push(NULL),
    }
}
