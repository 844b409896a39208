//! `NSDecimalNumber`, and the number formatter that builds on its arithmetic.

pub mod arithmetic;
mod handler;
mod record;

use std::sync::OnceLock;

pub use arithmetic::Decimal;
pub use record::NSDecimal;

use crate::prelude::*;

constants!(NSLocaleDecimalSeparator = "kCFLocaleDecimalSeparatorKey");
use arithmetic::{Rounding, Status};
use handler::{NSDecimalNumberBehaviors, NSDecimalNumberHandler, chosen_behavior};
use record::Operation;

/// A float counts as the shortest decimal that names it. Nothing for NaN and the infinities.
pub fn decimal_of(number: Number) -> Option<Decimal> {
    match number {
        Number::F32(value) => Decimal::from_float(value),
        Number::F64(value) => Decimal::from_double(value),
        Number::U64(value) => Some(Decimal::from_integer(value.into())),
        _ => Some(Decimal::from_integer(number.as_i64().into())),
    }
}

/// As Apple's initializers convert a float: scaled in binary to fill 64 bits, so that the errors of
/// that scaling show in the last digits.
fn scaled_decimal(number: Number) -> Option<Decimal> {
    const FULL: f64 = u64::MAX as f64;
    if !number.is_float() {
        return decimal_of(number);
    }
    let value = Some(number.as_f64()).filter(|value| !value.is_nan())?;
    let (mut magnitude, mut exponent) = (value.abs(), 0);
    while magnitude < FULL && exponent > i8::MIN {
        (magnitude, exponent) = (magnitude * 10.0, exponent - 1);
    }
    while magnitude >= FULL && exponent < i8::MAX {
        (magnitude, exponent) = (magnitude / 10.0, exponent + 1);
    }
    Some(Decimal::new(value < 0.0, (magnitude as u64).into(), exponent.into()))
}

pub fn exact_value(number: &NSNumber) -> Option<Decimal> {
    number.downcast().map_or_else(|| decimal_of(number.value()), NSDecimalNumber::decimal)
}

/// The decimal separator of an `NSLocale` or a dictionary.
pub fn separator(locale: Option<&Object>) -> String {
    let separator: Option<Retained<Object>> = locale.and_then(|locale| {
        locale.send_object_for_key(NSLocaleDecimalSeparator.into()).get().map(Object::retain)
    });
    separator.map_or(".".into(), |separator| separator.to_string())
}

fn describe(value: Option<Decimal>, locale: Option<&Object>) -> Retained<NSString> {
    NSString::from_str(
        &value.map_or("NaN".into(), |value| value.to_string().replace('.', &separator(locale))),
    )
}

// SAFETY: it never changes once it is made.
unsafe impl Sync for NSDecimalNumber {}

#[objc::class(NSNumber, state = Cell<Option<Decimal>>)]
impl NSDecimalNumber {
    /// `None` is NaN, and so is whatever `NSDecimal` cannot hold.
    pub fn of(value: Option<Decimal>) -> Retained<Self> {
        Self::holding(Self::class().create_instance(), value)
    }

    pub fn decimal(&self) -> Option<Decimal> {
        self.state().get()
    }

    fn holding(this: Retained<Self>, value: Option<Decimal>) -> Retained<Self> {
        let value = value.and_then(|value| value.storable().ok());
        if value.is_none() && this.isa() == Self::class() {
            return Self::not_a_number();
        }
        this.state().set(value);
        this
    }

    /// Rounds an operation's result as `behavior` says, which also deals with any error.
    fn calculate(
        &self,
        selector: Sel,
        other: Option<&Self>,
        behavior: Option<&Object>,
        operation: impl FnOnce(Decimal, Rounding) -> Option<(Decimal, Status)>,
    ) -> Retained<Self> {
        let behavior = behavior.map_or_else(Self::default_behavior, Object::retain);
        let rounding = record::rounding(behavior.rounding_mode());
        let (value, status) =
            record::settle(self.decimal().and_then(|value| operation(value, rounding)));
        let handle = || behavior.exception_during(selector, status as usize, self, other);
        let replacement = (status != Status::Exact).then(handle).flatten();
        replacement.unwrap_or_else(|| {
            Self::of(value.map(|value| value.round(behavior.scale().into(), rounding)))
        })
    }

    fn combine(
        &self,
        selector: Sel,
        other: &NSNumber,
        behavior: Option<&Object>,
        operation: Operation,
    ) -> Retained<Self> {
        self.calculate(selector, Some(other.cast()), behavior, |value, rounding| {
            Some(operation(value, exact_value(other)?, rounding))
        })
    }

    #[sel("+zero")]
    fn zero() -> Retained<Self> {
        Self::of(Some(Decimal::default()))
    }

    #[sel("+one")]
    fn one() -> Retained<Self> {
        Self::of(Some(Decimal::ONE))
    }

    #[sel("+minimumDecimalNumber")]
    fn minimum() -> Retained<Self> {
        Self::of(Self::maximum().decimal().map(Decimal::negated))
    }

    #[sel("+maximumDecimalNumber")]
    fn maximum() -> Retained<Self> {
        Self::of(Some(Decimal::new(false, u128::MAX, i8::MAX.into())))
    }

    /// There is only one, because programs compare with it by `==`.
    #[sel("+notANumber")]
    fn not_a_number() -> Retained<Self> {
        static NAN: OnceLock<Retained<NSDecimalNumber>> = OnceLock::new();
        NAN.get_or_init(|| Self::class().create_instance()).clone()
    }

    #[sel("+defaultBehavior")]
    fn default_behavior() -> Retained<Object> {
        let chosen = chosen_behavior().clone();
        chosen.unwrap_or_else(|| NSDecimalNumberHandler::standard().as_object().retain())
    }

    #[sel("+setDefaultBehavior:")]
    fn set_default_behavior(behavior: Option<&Object>) {
        let _released_unlocked =
            std::mem::replace(&mut *chosen_behavior(), behavior.map(Object::retain));
    }

    #[sel("+decimalNumberWithDecimal:")]
    pub fn with_decimal(class: Class, decimal: NSDecimal) -> Retained<Self> {
        Self::init_with_decimal(class.alloc(), decimal)
    }

    #[sel("initWithDecimal:")]
    pub fn init_with_decimal(this: Retained<Self>, decimal: NSDecimal) -> Retained<Self> {
        Self::holding(this, decimal.value())
    }

    #[sel("+decimalNumberWithMantissa:exponent:isNegative:")]
    fn with_parts(class: Class, mantissa: u64, exponent: i16, negative: bool) -> Retained<Self> {
        Self::init_with_parts(class.alloc(), mantissa, exponent, negative)
    }

    #[sel("initWithMantissa:exponent:isNegative:")]
    fn init_with_parts(
        this: Retained<Self>,
        mantissa: u64,
        exponent: i16,
        negative: bool,
    ) -> Retained<Self> {
        // As in an `NSDecimal`, a negative zero is NaN.
        let value = Decimal::new(negative, mantissa.into(), exponent.into());
        Self::holding(this, (mantissa != 0 || !negative).then_some(value))
    }

    #[sel("+decimalNumberWithString:")]
    fn with_string(class: Class, string: Option<&NSString>) -> Retained<Self> {
        Self::init_in_locale(class.alloc(), string, None)
    }

    #[sel("+decimalNumberWithString:locale:")]
    fn in_locale(
        class: Class,
        string: Option<&NSString>,
        locale: Option<&Object>,
    ) -> Retained<Self> {
        Self::init_in_locale(class.alloc(), string, locale)
    }

    #[sel("initWithString:")]
    fn init_with_string(this: Retained<Self>, string: Option<&NSString>) -> Retained<Self> {
        Self::init_in_locale(this, string, None)
    }

    #[sel("initWithString:locale:")]
    fn init_in_locale(
        this: Retained<Self>,
        string: Option<&NSString>,
        locale: Option<&Object>,
    ) -> Retained<Self> {
        let point = separator(locale).bytes().next().unwrap_or(b'.');
        let parsed =
            string.and_then(|string| Decimal::parse(string.text().trim_start().bytes(), point));
        Self::holding(this, parsed.map(|(value, _)| value))
    }

    #[sel("objCType")]
    fn objc_type(&self) -> CStrPtr<'static> {
        c"d".into()
    }

    #[sel("getValue:")]
    unsafe fn get_value(&self, place: BytesMut) {
        // SAFETY: the caller's buffer has that many elements.
        unsafe { place.slice(size_of::<f64>()) }.copy_from_slice(&self.double().to_ne_bytes());
    }

    #[sel("doubleValue")]
    fn double(&self) -> f64 {
        self.decimal().map_or(f64::NAN, Decimal::to_f64)
    }

    #[sel("longValue")]
    #[sel("longLongValue")]
    #[sel("integerValue")]
    fn signed(&self) -> i64 {
        self.decimal().map_or(0, Decimal::to_integer).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    #[sel("unsignedLongValue")]
    #[sel("unsignedLongLongValue")]
    #[sel("unsignedIntegerValue")]
    fn unsigned(&self) -> u64 {
        self.decimal().map_or(0, Decimal::to_integer).clamp(i64::MIN.into(), u64::MAX.into()) as u64
    }

    #[sel("descriptionWithLocale:")]
    fn describe(&self, locale: Option<&Object>) -> Retained<NSString> {
        describe(self.decimal(), locale)
    }

    #[sel("compare:")]
    fn compare_exactly(&self, other: &NSNumber) -> isize {
        match exact_value(other) {
            None if other.value().as_f64() == f64::INFINITY => -1,
            other => record::compare(self.decimal(), other),
        }
    }

    #[sel("isEqual:")]
    #[sel("isEqualToNumber:")]
    #[sel("isEqualToValue:")]
    fn equals_exactly(&self, other: Option<&Object>) -> bool {
        other.and_then(Object::downcast).is_some_and(|other| self.compare_exactly(other) == 0)
    }

    #[sel("hash")]
    fn hash_exactly(&self) -> usize {
        let whole = self.decimal().filter(|value| value.is_whole()).map(Decimal::to_integer);
        let integer = whole.and_then(|whole| {
            i64::try_from(whole).map(Number::I64).or(u64::try_from(whole).map(Number::U64)).ok()
        });
        integer.unwrap_or_else(|| Number::F64(self.double())).hash_code()
    }

    #[sel("decimalNumberByAdding:")]
    pub fn plus(&self, other: &NSNumber) -> Retained<Self> {
        self.plus_with(other, None)
    }

    #[sel("decimalNumberByAdding:withBehavior:")]
    fn plus_with(&self, other: &NSNumber, behavior: Option<&Object>) -> Retained<Self> {
        self.combine(sel!("decimalNumberByAdding:withBehavior:"), other, behavior, Decimal::add)
    }

    #[sel("decimalNumberBySubtracting:")]
    fn minus(&self, other: &NSNumber) -> Retained<Self> {
        self.minus_with(other, None)
    }

    #[sel("decimalNumberBySubtracting:withBehavior:")]
    fn minus_with(&self, other: &NSNumber, behavior: Option<&Object>) -> Retained<Self> {
        self.combine(
            sel!("decimalNumberBySubtracting:withBehavior:"),
            other,
            behavior,
            Decimal::subtract,
        )
    }

    #[sel("decimalNumberByMultiplyingBy:")]
    fn times(&self, other: &NSNumber) -> Retained<Self> {
        self.times_with(other, None)
    }

    #[sel("decimalNumberByMultiplyingBy:withBehavior:")]
    fn times_with(&self, other: &NSNumber, behavior: Option<&Object>) -> Retained<Self> {
        self.combine(
            sel!("decimalNumberByMultiplyingBy:withBehavior:"),
            other,
            behavior,
            Decimal::multiply,
        )
    }

    #[sel("decimalNumberByDividingBy:")]
    pub fn over(&self, other: &NSNumber) -> Retained<Self> {
        self.over_with(other, None)
    }

    #[sel("decimalNumberByDividingBy:withBehavior:")]
    fn over_with(&self, other: &NSNumber, behavior: Option<&Object>) -> Retained<Self> {
        self.combine(
            sel!("decimalNumberByDividingBy:withBehavior:"),
            other,
            behavior,
            Decimal::divide,
        )
    }

    #[sel("decimalNumberByRaisingToPower:")]
    fn raised(&self, power: usize) -> Retained<Self> {
        self.raised_with(power, None)
    }

    #[sel("decimalNumberByRaisingToPower:withBehavior:")]
    fn raised_with(&self, power: usize, behavior: Option<&Object>) -> Retained<Self> {
        let selector = sel!("decimalNumberByRaisingToPower:withBehavior:");
        self.calculate(selector, None, behavior, |value, rounding| {
            Some(value.power(power, rounding))
        })
    }

    #[sel("decimalNumberByMultiplyingByPowerOf10:")]
    fn shifted(&self, power: i16) -> Retained<Self> {
        self.shifted_with(power, None)
    }

    #[sel("decimalNumberByMultiplyingByPowerOf10:withBehavior:")]
    fn shifted_with(&self, power: i16, behavior: Option<&Object>) -> Retained<Self> {
        let selector = sel!("decimalNumberByMultiplyingByPowerOf10:withBehavior:");
        self.calculate(selector, None, behavior, |value, _| {
            Some((value.shifted(power.into()), Status::Exact))
        })
    }

    #[sel("decimalNumberByRoundingAccordingToBehavior:")]
    fn rounded(&self, behavior: Option<&Object>) -> Retained<Self> {
        if self.decimal().is_none() { self.retain() } else { self.shifted_with(0, behavior) }
    }
}

/// Makes `NSNumber`'s constructors give decimal numbers.
macro_rules! initializers {
    ($($($selector:literal)+ => $name:ident: $type:ty;)+) => {
        #[objc::category(NSNumberCreation)]
        impl NSDecimalNumber {$(
            $(#[sel($selector)])+
            fn $name(this: Retained<Self>, value: $type) -> Retained<Self> {
                Self::holding(this, scaled_decimal(value.into()))
            }
        )+}
    };
}

initializers! {
    "initWithBool:" => from_bool: bool;
    "initWithChar:" => from_char: i8;
    "initWithUnsignedChar:" => from_unsigned_char: u8;
    "initWithShort:" => from_short: i16;
    "initWithUnsignedShort:" => from_unsigned_short: u16;
    "initWithInt:" => from_int: i32;
    "initWithUnsignedInt:" => from_unsigned_int: u32;
    "initWithLong:" "initWithLongLong:" "initWithInteger:" => from_long: i64;
    "initWithUnsignedLong:" "initWithUnsignedLongLong:" "initWithUnsignedInteger:" => from_unsigned_long: u64;
    "initWithFloat:" => from_float: f32;
    "initWithDouble:" => from_double: f64;
}

#[objc::category(NSDecimalNumberExtensions)]
impl NSNumber {
    #[sel("decimalValue")]
    pub fn decimal_value(&self) -> NSDecimal {
        exact_value(self).and_then(|value| value.storable().ok()).into()
    }
}
