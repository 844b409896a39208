//! Number formats that only round, group in threes and add signs, such as `$1,234.50` and `12%`. This
//! takes those at several times ICU's speed, and gives `None` for all others.
//!
//! ICU does not tell all that a format does. So a plain format is learnt from its settings, and is
//! trusted only if it writes and reads each of some samples as ICU does.

use foundation_core::decimal::arithmetic::{Decimal, Rounding};
use icu::number_format::{Attribute, Number, NumberFormat, Symbol};

/// They show the padding, grouping, digits, increment and rounding of a format.
const SAMPLES: [&str; 10] = [
    "0",
    "1",
    "-1",
    "0.5",
    "2.125",
    "-1234.56",
    "0.000123456789123",
    "98765.4321987654",
    "-999.9999",
    "987654321987",
];
/// As many whole digits as the longest sample has.
const MOST_DIGITS: i32 = 12;
const GROUP: usize = 3;

pub struct PlainFormat {
    /// What stands before and after a positive number, and a negative one.
    affixes: [(String, String); 2],
    point: String,
    /// Empty if there are no groups.
    separator: String,
    least_digits: usize,
    least_places: usize,
    most_places: i32,
    /// 2 for a percentage.
    shift: i32,
    rounding: Rounding,
}

impl PlainFormat {
    pub fn learn(format: &mut NumberFormat) -> Option<Self> {
        let has_plural_names = format.pattern()?.contains("¤¤¤");
        let is_on = |attribute| format.attribute(attribute) > 0;
        if has_plural_names || is_on(Attribute::UsesSignificantDigits) || is_on(Attribute::Width) {
            return None;
        }
        let marks =
            [(Symbol::Point, Symbol::Grouping), (Symbol::CurrencyPoint, Symbol::CurrencyGrouping)];
        marks.into_iter().find_map(|(point, separator)| {
            let plain = Self::from_settings(format, point, separator)?;
            SAMPLES.iter().all(|sample| plain.agrees(format, sample) == Some(true)).then_some(plain)
        })
    }

    fn from_settings(format: &mut NumberFormat, point: Symbol, separator: Symbol) -> Option<Self> {
        let mut affixes = |number| {
            let text = String::from_utf16(&format.write(Number::Integer(number))?).ok()?;
            let is_digit = |character: char| character.is_ascii_digit();
            Some((text[..text.find(is_digit)?].into(), text[text.rfind(is_digit)? + 1..].into()))
        };
        let affixes = [affixes(1)?, affixes(-1)?];
        let count = |attribute| usize::try_from(format.attribute(attribute)).ok();
        let has_groups =
            count(Attribute::UsesGrouping)? > 0 && count(Attribute::GroupingSize) > Some(0);
        Some(Self {
            affixes,
            point: format.symbol(point).filter(|point| !point.is_empty())?,
            separator: if has_groups { format.symbol(separator)? } else { String::new() },
            least_digits: count(Attribute::MinimumIntegerDigits)?,
            least_places: count(Attribute::MinimumFractionDigits)?,
            most_places: format.attribute(Attribute::MaximumFractionDigits),
            shift: count(Attribute::Multiplier)?.checked_ilog10()? as i32,
            rounding: *Rounding::ALL.get(count(Attribute::RoundingMode)?)?,
        })
    }

    fn agrees(&self, format: &mut NumberFormat, sample: &str) -> Option<bool> {
        let parse = |digits: &str| Some(Decimal::parse(digits.bytes(), b'.')?.0);
        let value = parse(sample)?.shifted(-self.shift);
        let (text, expected) = (
            self.write(value, value.is_negative())?,
            format.write(Number::Digits(&value.to_string()))?,
        );
        let reading = parse(&format.read(&expected)?)?;
        Some(text.encode_utf16().eq(expected) && self.read(&text)? == reading)
    }

    /// A zero keeps the sign of what was rounded to it.
    pub fn write(&self, value: Decimal, is_negative: bool) -> Option<String> {
        let value = value.shifted(self.shift).round(self.most_places, self.rounding);
        if value.magnitude() > MOST_DIGITS {
            return None;
        }
        let (prefix, suffix) = &self.affixes[usize::from(is_negative)];
        let mut digits = itoa::Buffer::new();
        let digits = value.digits_in(&mut digits).as_bytes();
        let digit = |index: i32| usize::try_from(index).ok().and_then(|it| digits.get(it));
        let digit = |index: i32| char::from(*digit(index).unwrap_or(&b'0'));
        let places = usize::try_from(digits.len() as i32 - value.magnitude()).unwrap_or(0);
        let places = places.max(self.least_places);
        let whole = usize::try_from(value.magnitude()).unwrap_or(0).max(self.least_digits);
        let whole = whole.max((places == 0).into());

        let mut text = String::with_capacity(32);
        text.push_str(prefix);
        for left in (0..whole).rev() {
            text.push(digit(value.magnitude() - 1 - left as i32));
            if left > 0 && left.is_multiple_of(GROUP) {
                text.push_str(&self.separator);
            }
        }
        if places > 0 {
            text.push_str(&self.point);
        }
        text.extend((value.magnitude()..).take(places).map(digit));
        text.push_str(suffix);
        Some(text)
    }

    /// Reads text that is just as `write` would give it.
    pub fn read(&self, text: &str) -> Option<Decimal> {
        [false, true].into_iter().find_map(|is_negative| {
            let (prefix, suffix) = &self.affixes[usize::from(is_negative)];
            let body = text.strip_prefix(prefix)?.strip_suffix(suffix)?;
            let (whole, fraction) = body.split_once(&self.point).unwrap_or((body, ""));
            let digits =
                whole.bytes().filter(u8::is_ascii_digit).chain([b'.']).chain(fraction.bytes());
            let size = Decimal::parse(digits, b'.')?.0.shifted(-self.shift);
            let value = if is_negative { size.negated() } else { size };
            (self.write(value, is_negative)? == text).then_some(value)
        })
    }
}
