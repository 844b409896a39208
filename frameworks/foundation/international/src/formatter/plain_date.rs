//! Date patterns of numbers and names, such as `yyyy-MM-dd HH:mm:ss` and `EEE, d MMM y`, which logs,
//! servers and lists use in bulk. This takes the plain cases at several times ICU's speed, and gives
//! `None` for all others.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use icu::date_format::Symbols;

use crate::calendar::System;
use crate::calendar::civil::{self, Instant, SECONDS_PER_DAY};
use crate::calendar::offset::{OffsetStyle, write_offset, write_padded};
use crate::calendar::zone::TimeZone;

/// In the order of `values` below. `Y` stands for the year's last two digits.
const LETTERS: &str = "yMdHmsSEahY";
const WIDTHS: [usize; 7] = [4, 2, 2, 2, 2, 2, 3];
const YEARS: RangeInclusive<i64> = 1583..=9999;

enum Token {
    Literal(String),
    /// An index in `LETTERS`, and the least number of digits.
    Number(usize, usize),
    /// An index in `LETTERS`, and the name of each value from 1 on.
    Name(usize, Vec<String>),
    /// The flag says whether Greenwich is written `Z`.
    Offset(OffsetStyle, bool),
}

pub struct PlainPattern {
    tokens: Vec<Token>,
    /// Whether each field comes once, at its full width and clear of the next, and any zone last.
    is_readable: bool,
}

/// The runs of a pattern: a letter and how often it is repeated, or a literal character and 0.
pub fn runs(pattern: &str) -> impl Iterator<Item = (char, usize)> {
    let (mut characters, mut is_quoted) = (pattern.chars().peekable(), false);
    std::iter::from_fn(move || {
        loop {
            let character = characters.next()?;
            if character == '\'' && characters.next_if_eq(&'\'').is_none() {
                is_quoted = !is_quoted;
            } else if character.is_ascii_alphabetic() && !is_quoted {
                let more = std::iter::from_fn(|| characters.next_if_eq(&character)).count();
                return Some((character, 1 + more));
            } else {
                return Some((character, 0));
            }
        }
    })
}

fn take_digits(text: &mut &str, count: usize) -> Option<i64> {
    let digits;
    (digits, *text) = text.split_at_checked(count)?;
    digits.chars().try_fold(0, |sum, digit| Some(10 * sum + i64::from(digit.to_digit(10)?)))
}

/// The number, from 1, of the longest of `names` that the text starts with.
fn take_name(text: &mut &str, names: &[String]) -> Option<i64> {
    let found = names.iter().zip(1..).filter(|(name, _)| text.starts_with(*name));
    let (name, number) = found.min_by_key(|(name, _)| Reverse(name.len()))?;
    *text = &text[name.len()..];
    Some(number)
}

fn take_offset(text: &mut &str, style: OffsetStyle) -> Option<i64> {
    let sign = if text.starts_with('-') { -1 } else { 1 };
    *text = text.strip_prefix(['+', '-'])?;
    let hours = take_digits(text, 2)?;
    *text = text.strip_prefix(if style == OffsetStyle::Extended { ":" } else { "" })?;
    let minutes = take_digits(text, 2)?;
    (hours < 24 && minutes < 60).then_some(sign * (3600 * hours + 60 * minutes))
}

impl PlainPattern {
    pub fn new(pattern: &str, names: impl Fn(Symbols) -> Option<Vec<String>>) -> Option<Self> {
        let (mut tokens, mut seen, mut is_readable) = (Vec::new(), String::new(), true);
        for (letter, width) in runs(pattern) {
            is_readable &= match tokens.last() {
                Some(Token::Offset(..)) => false,
                Some(Token::Name(..)) => width == 0 && matches!(letter, ' ' | ',' | '-' | '/'),
                _ => true,
            };
            if width > 0 {
                is_readable &= !seen.contains(letter) && letter != 'a';
                seen.push(letter);
            }
            let named = |kind| Some(Token::Name(LETTERS.find(letter)?, names(kind)?));
            let token = match (letter, width) {
                (_, 0) => {
                    is_readable &= !letter.is_numeric();
                    if let Some(Token::Literal(text)) = tokens.last_mut() {
                        text.push(letter);
                        continue;
                    }
                    Token::Literal(letter.into())
                }
                ('y', 1 | 2 | 4) | ('M' | 'd' | 'H' | 'h' | 'm' | 's', 1 | 2) | ('S', 3) => {
                    let index =
                        LETTERS.find(if (letter, width) == ('y', 2) { 'Y' } else { letter })?;
                    is_readable &= WIDTHS.get(index) == Some(&width);
                    Token::Number(index, width)
                }
                ('M', 3) => named(Symbols::ShortMonths)?,
                ('M', 4) => named(Symbols::Months)?,
                ('E', 1..=3) => named(Symbols::ShortWeekdays)?,
                ('E', 4) => named(Symbols::Weekdays)?,
                ('a', 1..=3) => named(Symbols::DayPeriods)?,
                ('Z', 1..=3) => Token::Offset(OffsetStyle::Basic, false),
                ('X', 2 | 4) => Token::Offset(OffsetStyle::Basic, true),
                ('Z', 5) | ('X', 3 | 5) => Token::Offset(OffsetStyle::Extended, true),
                _ => return None,
            };
            tokens.push(token);
        }
        // A weekday with no date to check it against would choose the day.
        let has_all = |letters: &str| letters.chars().all(|letter| seen.contains(letter));
        is_readable &= seen.contains(|letter| "yMdHmsS".contains(letter));
        Some(Self { tokens, is_readable: is_readable && (has_all("yMd") || !has_all("E")) })
    }

    pub fn write(&self, instant: Instant, zone: &TimeZone) -> Option<String> {
        let offset = zone.offset(instant.seconds);
        let time = System::GREGORIAN.wall_time(instant.seconds + offset);
        if !YEARS.contains(&time.full_year) || offset % 60 != 0 {
            return None;
        }
        let (hour, minute, second) = (time.hour(), time.minute(), time.second());
        let millisecond = instant.nanosecond / 1_000_000;
        #[rustfmt::skip]
        let values = [
            time.year, time.month, time.day, hour, minute, second, millisecond,
            civil::weekday(time.days), 1 + hour / 12, 1 + (hour + 11) % 12, time.year % 100,
        ];
        let mut out = String::with_capacity(32);
        for token in &self.tokens {
            match *token {
                Token::Literal(ref text) => out.push_str(text),
                Token::Number(index, width) => write_padded(&mut out, values[index], width),
                Token::Name(index, ref names) => {
                    out.push_str(names.get(values[index] as usize - 1)?)
                }
                Token::Offset(_, true) if offset == 0 => out.push('Z'),
                Token::Offset(style, _) => write_offset(&mut out, offset, style),
            }
        }
        Some(out)
    }

    /// Reads text that is just as `write` would give it.
    pub fn read(&self, mut text: &str, zone: &TimeZone) -> Option<Instant> {
        let (mut values, mut offset) = ([2000, 1, 1, 0, 0, 0, 0, 0], None);
        for token in self.is_readable.then_some(&self.tokens)? {
            match *token {
                Token::Literal(ref literal) => text = text.strip_prefix(literal)?,
                Token::Number(index, width) => values[index] = take_digits(&mut text, width)?,
                Token::Name(index, ref names) => values[index] = take_name(&mut text, names)?,
                Token::Offset(..) if text == "Z" => (offset, text) = (Some(0), ""),
                Token::Offset(style, _) => offset = Some(take_offset(&mut text, style)?),
            }
        }
        let [year, month, day, hour, minute, second, millisecond, weekday] = values;
        let days = civil::days(year, month, day);
        let is_valid = civil::date(days) == (year, month, day)
            && [0, civil::weekday(days)].contains(&weekday)
            && hour < 24
            && minute.max(second) < 60;
        if !(text.is_empty() && is_valid && YEARS.contains(&year)) {
            return None;
        }
        let local = days * SECONDS_PER_DAY + 3600 * hour + 60 * minute + second;
        let in_zone = || Some(zone.occurrences(local).ok()?[1]);
        let seconds = offset.map(|offset| local - offset).or_else(in_zone)?;
        Some(Instant::new(seconds, millisecond * 1_000_000))
    }
}
