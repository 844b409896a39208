//! Writing and reading numbers with ICU, for all formatters that have the same settings.

use std::sync::{Arc, OnceLock};

use foundation_core::decimal::arithmetic::Decimal;
use foundation_core::prelude::{NSString, Retained};
use icu::number_format::{Attribute, Number, NumberFormat, Style, Symbol};

use super::plain_number::PlainFormat;
use crate::reuse::{Pool, Recent};
use crate::text::string_of;

/// Apple reads no more than this.
const LONGEST_TEXT: usize = 1024;

#[derive(Clone, PartialEq)]
pub enum Change {
    Pattern(String),
    /// Unlike the second half of a pattern, it has digits of its own.
    NegativePattern(String),
    Attribute(Attribute, usize),
    Symbol(Symbol, String),
    RoundingIncrement(f64),
}

impl Change {
    fn has_same_subject(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Attribute(own, _), Self::Attribute(other, _)) => own == other,
            (Self::Symbol(own, _), Self::Symbol(other, _)) => own == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Recipe {
    pub locale: String,
    /// An `NSNumberFormatterStyle`.
    pub style: usize,
    /// In the order that they were made, as a minimum can move a maximum, and a pattern both.
    pub changes: Vec<Change>,
}

impl Recipe {
    /// Undoes any change to the same thing.
    pub fn forget(&mut self, change: &Change) {
        self.changes.retain(|earlier| !earlier.has_same_subject(change));
    }

    fn open(&self, is_negative: bool) -> Option<NumberFormat> {
        use Style::*;
        let style = match self.style {
            2 => Currency,
            3 => Percent,
            4 => Scientific,
            5 => SpellOut,
            6 => Ordinal,
            8 => CurrencyCode,
            9 => CurrencyName,
            10 => Accounting,
            _ => Decimal,
        };
        let mut format = NumberFormat::open(&icu::Locale::new(&self.locale), style)?;
        if self.style == 0 {
            format.set_pattern("#");
            format.set_attribute(Attribute::MaximumIntegerDigits, 42);
        }
        format.set_attribute(Attribute::Lenient, 0);
        // A pattern that ICU refuses changes nothing.
        for change in &self.changes {
            match change {
                Change::Pattern(pattern) if !is_negative => _ = format.set_pattern(pattern),
                Change::NegativePattern(half) if is_negative => {
                    format.set_pattern(&format!("{half};{half}"))?
                }
                Change::Pattern(_) | Change::NegativePattern(_) => {}
                Change::Attribute(attribute, value) => format.set_attribute(*attribute, *value),
                Change::Symbol(symbol, text) => format.set_symbol(*symbol, text),
                Change::RoundingIncrement(increment) => format.set_rounding_increment(*increment),
            }
        }
        Some(format)
    }
}

pub struct Engine {
    recipe: Recipe,
    formats: Pool<NumberFormat>,
    /// Present if negative numbers have a pattern of their own.
    negative_formats: Option<Pool<NumberFormat>>,
    plain: OnceLock<Option<PlainFormat>>,
}

objc::owns_nothing!(Recipe, Engine);

impl Engine {
    pub fn of(recipe: &Recipe) -> Arc<Self> {
        static RECENT: Recent<Engine> = Recent::new();
        RECENT.find(|engine| engine.recipe == *recipe).unwrap_or_else(|| {
            let is_split = recipe.changes.iter().any(|it| matches!(it, Change::NegativePattern(_)));
            let negative_formats = is_split.then(|| recipe.open(true)).flatten().map(Pool::holding);
            let (formats, plain) = (Pool::new(), OnceLock::new());
            RECENT.keep(Self { recipe: recipe.clone(), formats, negative_formats, plain })
        })
    }

    /// Lends the format for numbers of one sign.
    pub fn with_format<R>(
        &self,
        is_negative: bool,
        work: impl FnOnce(&mut NumberFormat) -> Option<R>,
    ) -> Option<R> {
        match self.negative_formats.as_ref().filter(|_| is_negative) {
            Some(formats) => formats.lend(|| self.recipe.open(true), work),
            None => self.formats.lend(|| self.recipe.open(false), work),
        }
    }

    fn plain(&self) -> Option<&PlainFormat> {
        let learn = || self.with_format(false, PlainFormat::learn);
        self.negative_formats.is_none().then(|| self.plain.get_or_init(learn))?.as_ref()
    }

    pub fn write(&self, number: Number, is_negative: bool) -> Option<Retained<NSString>> {
        let plainly = |plain: &PlainFormat| match number {
            Number::Integer(value) => plain.write(Decimal::from_integer(value.into()), is_negative),
            Number::Float(value) => {
                plain.write(Decimal::from_double(value)?, value.is_sign_negative())
            }
            Number::Digits(digits) => plain.write(whole_decimal(digits)?, is_negative),
        };
        match self.plain().and_then(plainly) {
            Some(text) => Some(NSString::from_str(&text)),
            None => Some(string_of(&self.with_format(is_negative, |format| format.write(number))?)),
        }
    }

    /// The number that the whole text names.
    pub fn read(&self, text: &str) -> Option<Decimal> {
        if let Some(value) = self.plain().and_then(|plain| plain.read(text)) {
            return Some(value);
        }
        let text = Some(icu::wide(text)).filter(|text| text.len() <= LONGEST_TEXT)?;
        let digits = self.with_format(false, |format| format.read(&text)).or_else(|| {
            self.negative_formats.as_ref()?;
            let digits = self.with_format(true, |format| format.read(&text))?;
            Some(format!("-{}", digits.trim_start_matches('-')))
        });
        whole_decimal(&digits?)
    }
}

/// The number that all of `digits` spell.
fn whole_decimal(digits: &str) -> Option<Decimal> {
    Some(Decimal::parse(digits.bytes(), b'.').filter(|read| read.1 == digits.len())?.0)
}
