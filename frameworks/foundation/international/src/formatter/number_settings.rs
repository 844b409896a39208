//! A number formatter's settings, and what it does around ICU's part: special values, limits and multipliers.

use std::sync::{Arc, OnceLock};

use foundation_core::decimal::arithmetic::{Decimal, Rounding};
use foundation_core::decimal::{NSDecimalNumber, exact_value};
use foundation_core::prelude::*;
use icu::number_format::{self, Symbol};

use super::number_engine::{Engine, Recipe};
use crate::locale::NSLocale;

#[derive(Clone, Owner)]
pub struct Settings {
    pub recipe: Recipe,
    /// Found when the recipe is first used.
    pub engine: OnceLock<Arc<Engine>>,
    pub locale: Retained<NSLocale>,
    pub allows_floats: bool,
    pub generates_decimals: bool,
    pub own: Own,
}

/// The settings that ICU has no part in.
#[derive(Clone, Default, Owner)]
pub struct Own {
    pub zero: Option<Retained<NSString>>,
    pub nil: Option<Retained<NSString>>,
    pub positive_infinity: Option<Retained<NSString>>,
    pub negative_infinity: Option<Retained<NSString>>,
    pub minimum: Option<Retained<NSNumber>>,
    pub maximum: Option<Retained<NSNumber>>,
    pub multiplier: Option<Retained<NSNumber>>,
}

impl Default for Settings {
    fn default() -> Self {
        let locale = NSLocale::current();
        Self {
            recipe: Recipe { locale: locale.name().into(), ..Recipe::default() },
            engine: OnceLock::new(),
            locale,
            allows_floats: true,
            generates_decimals: false,
            own: Own::default(),
        }
    }
}

impl Settings {
    pub fn engine(&self) -> &Engine {
        self.engine.get_or_init(|| Engine::of(&self.recipe))
    }

    pub fn symbol(&self, symbol: Symbol) -> Option<Retained<NSString>> {
        let is_negative = matches!(symbol, Symbol::NegativePrefix | Symbol::NegativeSuffix);
        Some(NSString::from_str(&self.engine().with_format(is_negative, |it| it.symbol(symbol))?))
    }

    pub fn infinity(&self, is_negative: bool) -> Retained<NSString> {
        match is_negative {
            true => self.own.negative_infinity.clone().unwrap_or_else(|| NSString::from_str("-∞")),
            false => self.own.positive_infinity.clone().unwrap_or_else(|| NSString::from_str("+∞")),
        }
    }

    fn multiplier(&self) -> Option<Decimal> {
        exact_value(self.own.multiplier.as_ref()?)
    }

    pub fn write(&self, number: &NSNumber) -> Option<Retained<NSString>> {
        use number_format::Number::{Digits, Float, Integer};
        let (value, engine) = (number.value(), self.engine());
        let approximate = value.as_f64();
        let is_exact =
            number.downcast::<NSDecimalNumber>().is_some() || matches!(value, Number::U64(_));
        match (self.multiplier(), value) {
            _ if approximate.is_nan() => self.symbol(Symbol::NotANumber),
            _ if approximate.is_infinite() => Some(self.infinity(approximate < 0.0)),
            _ if approximate == 0.0 && self.own.zero.is_some() => self.own.zero.clone(),
            (None, Number::F32(_) | Number::F64(_)) if !is_exact => {
                engine.write(Float(approximate), approximate < 0.0)
            }
            (None, _) if !is_exact => engine.write(Integer(value.as_i64()), approximate < 0.0),
            (factor, _) => {
                let exact = exact_value(number)?;
                let exact = factor.map_or(exact, |it| exact.multiply(it, Rounding::HalfEven).0);
                engine.write(Digits(&exact.to_string()), exact.is_negative())
            }
        }
    }

    pub fn read(&self, string: &NSString) -> Option<Retained<NSNumber>> {
        let text = string.text();
        let value = if self.own.zero.as_ref().is_some_and(|zero| zero.text() == text) {
            Decimal::default()
        } else {
            self.engine().read(text.trim_matches([' ', '\t']))?
        };
        let value = self.multiplier().map_or(value, |it| value.divide(it, Rounding::HalfEven).0);
        let order =
            |limit: &Option<Retained<NSNumber>>| Some(value.compare(exact_value(limit.as_ref()?)?));
        let is_beyond = order(&self.own.minimum).is_some_and(|it| it.is_lt())
            || order(&self.own.maximum).is_some_and(|it| it.is_gt());
        if is_beyond || !self.allows_floats && !value.is_whole() {
            return None;
        }
        Some(match i64::try_from(value.to_integer()) {
            _ if self.generates_decimals => {
                NSDecimalNumber::of(Some(value.storable().ok()?)).upcast()
            }
            Ok(integer) if value.is_whole() => NSNumber::of(integer),
            Err(_) if value.is_whole() && u64::try_from(value.to_integer()).is_ok() => {
                NSNumber::of(value.to_integer() as u64)
            }
            _ => NSNumber::of(Some(value.to_f64()).filter(|value| value.is_finite())?),
        })
    }
}
