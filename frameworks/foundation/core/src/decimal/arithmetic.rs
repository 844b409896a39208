//! Decimal floating point with a 128-bit mantissa, which is `NSDecimal`'s.

use std::cmp::Ordering;
use std::fmt;

use ethnum::U256;

/// In the order of `NSNumberFormatterRoundingMode`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Rounding {
    Ceiling,
    Floor,
    TowardZero,
    AwayFromZero,
    #[default]
    HalfEven,
    HalfTowardZero,
    HalfAwayFromZero,
}

impl Rounding {
    pub const ALL: [Self; 7] = [
        Self::Ceiling,
        Self::Floor,
        Self::TowardZero,
        Self::AwayFromZero,
        Self::HalfEven,
        Self::HalfTowardZero,
        Self::HalfAwayFromZero,
    ];
}

/// In the order of `NSCalculationError`.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Exact,
    Inexact,
    Underflow,
    Overflow,
    DivideByZero,
}

/// A finite number in its one canonical form: the mantissa does not end in 0, and zero is positive.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Decimal {
    negative: bool,
    mantissa: u128,
    exponent: i32,
}

/// The digits that always fit the mantissa, and a `U256`.
const DIGITS: u32 = 38;
const WIDE_DIGITS: u32 = 76;
/// Written exponents stop here, far outside any range that is stored.
const EXPONENT_LIMIT: i64 = 100_000;

fn power_of_ten(exponent: u32) -> U256 {
    10_u128.checked_pow(exponent).map_or_else(|| U256::new(10).pow(exponent), U256::new)
}

/// Drops the last `count` digits, and says whether any was not 0.
fn shorten(magnitude: U256, count: u32, negative: bool, rounding: Rounding) -> (U256, bool) {
    if count == 0 {
        return (magnitude, false);
    }
    let (kept, dropped, against_half) = if count > WIDE_DIGITS + 1 {
        (U256::ZERO, magnitude, Ordering::Less)
    } else {
        let unit = power_of_ten(count);
        let dropped = magnitude % unit;
        (magnitude / unit, dropped, dropped.cmp(&(unit - dropped)))
    };
    let away = match rounding {
        Rounding::Ceiling => !negative,
        Rounding::Floor => negative,
        Rounding::TowardZero => false,
        Rounding::AwayFromZero => true,
        Rounding::HalfEven => against_half.is_gt() || (against_half.is_eq() && kept & 1 == 1),
        Rounding::HalfTowardZero => against_half.is_gt(),
        Rounding::HalfAwayFromZero => against_half.is_ge(),
    };
    (kept + u128::from(away && dropped != 0), dropped != 0)
}

impl Decimal {
    pub const ONE: Self = Self { negative: false, mantissa: 1, exponent: 0 };

    #[inline]
    pub fn new(negative: bool, mut mantissa: u128, mut exponent: i32) -> Self {
        if mantissa == 0 {
            return Self::default();
        }
        // Most fit one word, which is far quicker to divide.
        let tenth = |mantissa: u128| match u64::try_from(mantissa) {
            Ok(word) => word.is_multiple_of(10).then_some((word / 10).into()),
            Err(_) => mantissa.is_multiple_of(10).then_some(mantissa / 10),
        };
        while let Some(shorter) = tenth(mantissa) {
            (mantissa, exponent) = (shorter, exponent + 1);
        }
        Self { negative, mantissa, exponent }
    }

    pub fn from_integer(value: i128) -> Self {
        Self::new(value < 0, value.unsigned_abs(), 0)
    }

    /// The shortest decimal that reads back as `value`, if that is finite.
    pub fn from_float(value: impl fmt::LowerExp) -> Option<Self> {
        Some(Self::parse(format!("{value:e}").bytes(), b'.')?.0)
    }

    /// The same for a double. No two decimals of up to 15 digits read as the same one, so a short one
    /// that reads back is the shortest.
    pub fn from_double(value: f64) -> Option<Self> {
        const PLACES: i32 = 4;
        const SCALE: f64 = 10_u32.pow(PLACES as u32) as f64;
        let scaled = (value.abs() * SCALE + 0.5) as i64;
        if scaled < 10_i64.pow(f64::DIGITS) && scaled as f64 / SCALE == value.abs() {
            return Some(Self::new(value < 0.0, scaled.unsigned_abs().into(), -PLACES));
        }
        Self::from_float(value)
    }

    /// Reads the number that `text` starts with, and says how long it is. Excess digits are dropped.
    pub fn parse(text: impl Iterator<Item = u8>, point: u8) -> Option<(Self, usize)> {
        let mut text = text.zip(1..).peekable();
        let is_sign = |&(byte, _): &(u8, usize)| matches!(byte, b'+' | b'-');
        let negative = text.next_if(is_sign).is_some_and(|(sign, _)| sign == b'-');
        let (mut mantissa, mut exponent, mut length) = (0_u128, 0_i64, None);
        let (mut in_fraction, mut full) = (false, false);
        while let Some((byte, end)) =
            text.next_if(|&(byte, _)| byte.is_ascii_digit() || (byte == point && !in_fraction))
        {
            if byte == point {
                in_fraction = true;
                length = length.and(Some(end));
                continue;
            }
            length = Some(end);
            match mantissa
                .checked_mul(10)
                .and_then(|shifted| shifted.checked_add((byte - b'0').into()))
            {
                Some(longer) if !full => mantissa = longer,
                _ => full = true,
            }
            exponent += i64::from(full) - i64::from(in_fraction);
        }
        let mut length = length?;
        if text.next_if(|(byte, _)| matches!(byte, b'e' | b'E')).is_some() {
            let downward = text.next_if(is_sign).is_some_and(|(sign, _)| sign == b'-');
            let mut written = 0;
            for (digit, end) in text.take_while(|(byte, _)| byte.is_ascii_digit()) {
                written = (written * 10 + i64::from(digit - b'0')).min(i32::MAX.into());
                length = end;
            }
            exponent += if downward { -written } else { written };
        }
        Some((
            Self::new(negative, mantissa, exponent.clamp(-EXPONENT_LIMIT, EXPONENT_LIMIT) as i32),
            length,
        ))
    }

    pub fn is_negative(self) -> bool {
        self.negative
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    pub fn is_whole(self) -> bool {
        self.exponent >= 0
    }

    fn digits(self) -> u32 {
        self.mantissa.checked_ilog10().map_or(0, |log| log + 1)
    }

    /// How many digits stand before the point: 3 for 123.4, and -1 for 0.05.
    pub fn magnitude(self) -> i32 {
        self.digits() as i32 + self.exponent
    }

    pub fn to_f64(self) -> f64 {
        let magnitude = match 10_u64.checked_pow(self.exponent.unsigned_abs()) {
            // Both operands are exact doubles, so their quotient is correctly rounded.
            Some(unit) if self.exponent <= 0 && self.mantissa >> f64::MANTISSA_DIGITS == 0 => {
                self.mantissa as u64 as f64 / unit as f64
            }
            _ => format!("{}e{}", self.mantissa, self.exponent).parse().unwrap_or(f64::NAN),
        };
        if self.negative { -magnitude } else { magnitude }
    }

    /// The whole part, or the nearest end of the range.
    pub fn to_integer(self) -> i128 {
        let whole = self.round(0, Rounding::TowardZero);
        let magnitude =
            10_u128.saturating_pow(whole.exponent as u32).saturating_mul(whole.mantissa);
        i128::try_from(magnitude).unwrap_or(i128::MAX) * if whole.negative { -1 } else { 1 }
    }

    pub fn negated(self) -> Self {
        Self::new(!self.negative, self.mantissa, self.exponent)
    }

    /// Multiplies by a power of ten.
    pub fn shifted(self, places: i32) -> Self {
        Self::new(self.negative, self.mantissa, self.exponent + places)
    }

    /// Keeps `scale` digits after the point.
    pub fn round(self, scale: i32, rounding: Rounding) -> Self {
        match u32::try_from(-scale - self.exponent) {
            Ok(count @ 1..) => {
                let (kept, _) = shorten(self.mantissa.into(), count, self.negative, rounding);
                Self::new(self.negative, kept.as_u128(), -scale)
            }
            _ => self,
        }
    }

    fn fit(negative: bool, wide: U256, exponent: i32, rounding: Rounding) -> (Self, Status) {
        let mut count = 0;
        loop {
            let (kept, inexact) = shorten(wide, count, negative, rounding);
            if let Ok(mantissa) = u128::try_from(kept) {
                let status = if inexact { Status::Inexact } else { Status::Exact };
                return (Self::new(negative, mantissa, exponent + count as i32), status);
            }
            // Three bits are less than a digit, so this never drops one too many.
            count += ((128 - kept.leading_zeros()) * 3 / 10).max(1);
        }
    }

    /// The number with an exponent that fits `NSDecimal`'s eight bits, which may cost its last digits.
    #[inline]
    pub fn storable(self) -> Result<Self, Status> {
        if i8::try_from(self.exponent).is_ok() {
            return Ok(self);
        }
        let stored = self.round(-i32::from(i8::MIN), Rounding::HalfEven);
        match stored.stored_parts() {
            None => Err(Status::Overflow),
            Some((0, _)) if self.mantissa != 0 => Err(Status::Underflow),
            Some(_) => Ok(stored),
        }
    }

    /// The mantissa and exponent of a storable number.
    pub fn stored_parts(self) -> Option<(u128, i8)> {
        let exponent = i8::try_from(self.exponent.min(i8::MAX.into())).ok()?;
        let scale = 10_u128.checked_pow(self.exponent.abs_diff(exponent.into()))?;
        Some((self.mantissa.checked_mul(scale)?, exponent))
    }

    /// Both numbers as multiples of one power of ten, and its exponent, if they are short and near.
    #[inline(always)]
    fn aligned(self, other: Self) -> Option<(i128, i128, i32)> {
        let least = self.exponent.min(other.exponent);
        let scaled = |value: Self| {
            let scale = 10_i64.checked_pow(value.exponent.abs_diff(least))?;
            let magnitude = i128::from(i64::try_from(value.mantissa).ok()?) * i128::from(scale);
            Some(if value.negative { -magnitude } else { magnitude })
        };
        Some((scaled(self)?, scaled(other)?, least))
    }

    pub fn add(self, other: Self, rounding: Rounding) -> (Self, Status) {
        if let Some((own, other, exponent)) = self.aligned(other) {
            let sum = own + other;
            return (Self::new(sum < 0, sum.unsigned_abs(), exponent), Status::Exact);
        }
        if self.mantissa == 0 || other.mantissa == 0 {
            return (if self.mantissa == 0 { other } else { self }, Status::Exact);
        }
        let (high, low) =
            if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let gap = high.exponent.abs_diff(low.exponent);
        let shift = gap.min(WIDE_DIGITS - high.digits());
        let upper = U256::from(high.mantissa) * power_of_ten(shift);
        // What falls off here lies far below the result's last digit; it need only stay visible.
        let (lower, lost) = shorten(low.mantissa.into(), gap - shift, false, Rounding::TowardZero);
        let lower = lower | u128::from(lost);
        let (negative, wide) = match (high.negative == low.negative, upper >= lower) {
            (true, _) => (high.negative, upper + lower),
            (false, true) => (high.negative, upper - lower),
            (false, false) => (low.negative, lower - upper),
        };
        Self::fit(negative, wide, high.exponent - shift as i32, rounding)
    }

    pub fn multiply(self, other: Self, rounding: Rounding) -> (Self, Status) {
        let (negative, exponent) =
            (self.negative != other.negative, self.exponent + other.exponent);
        match self.mantissa.checked_mul(other.mantissa) {
            Some(product) => (Self::new(negative, product, exponent), Status::Exact),
            None => {
                Self::fit(negative, U256::from(self.mantissa) * other.mantissa, exponent, rounding)
            }
        }
    }

    /// Like Apple's, this works out 38 more places and cuts off the rest, so 2/3 ends in a 6.
    pub fn divide(self, other: Self, rounding: Rounding) -> (Self, Status) {
        if other.mantissa == 0 {
            return (self, Status::DivideByZero);
        }
        let places = DIGITS + other.digits().saturating_sub(self.digits() + DIGITS / 2);
        let wide = U256::from(self.mantissa) * power_of_ten(places) / other.mantissa;
        let exponent = self.exponent - other.exponent - places as i32;
        Self::fit(self.negative != other.negative, wide, exponent, rounding)
    }

    pub fn subtract(self, other: Self, rounding: Rounding) -> (Self, Status) {
        self.add(other.negated(), rounding)
    }

    /// Stops as soon as the result cannot be stored.
    pub fn power(self, power: usize, rounding: Rounding) -> (Self, Status) {
        let (mut result, mut inexact) = (Self::ONE, false);
        for bit in (0..usize::BITS - power.leading_zeros()).rev() {
            for factor in
                [Some(result), (power >> bit & 1 != 0).then_some(self)].into_iter().flatten()
            {
                let (product, status) = result.multiply(factor, rounding);
                if let Err(status) = product.storable() {
                    return (product, status);
                }
                (result, inexact) = (product, inexact || status == Status::Inexact);
            }
        }
        (result, if inexact { Status::Inexact } else { Status::Exact })
    }

    pub fn compare(self, other: Self) -> Ordering {
        if let Some((own, other, _)) = self.aligned(other) {
            return own.cmp(&other);
        }
        let (difference, _) = self.subtract(other, Rounding::AwayFromZero);
        if difference.negative { Ordering::Less } else { difference.mantissa.cmp(&0) }
    }

    /// The digits from the first to the last that is not 0.
    pub fn digits_in(self, buffer: &mut itoa::Buffer) -> &str {
        match u64::try_from(self.mantissa) {
            Ok(0) => "",
            Ok(word) => buffer.format(word),
            Err(_) => buffer.format(self.mantissa),
        }
    }

    /// The digits before the point, with no leading 0, and those after it.
    pub fn split(self) -> (String, String) {
        let mut buffer = itoa::Buffer::new();
        let digits = self.digits_in(&mut buffer);
        let zeros = |count: i32| "0".repeat(count.max(0) as usize);
        let (whole, fraction) =
            digits.split_at((self.magnitude().max(0) as usize).min(digits.len()));
        (whole.to_owned() + &zeros(self.exponent), zeros(-self.magnitude()) + fraction)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (whole, fraction) = self.split();
        let sign = if self.negative { "-" } else { "" };
        let point = if fraction.is_empty() { "" } else { "." };
        write!(out, "{sign}{whole:0>1}{point}{fraction}")
    }
}
