//! Floating-point conversions. The C library does all but the everyday ones.

use std::ffi::{CStr, c_char, c_int};

use objc::VaList;

unsafe extern "C" {
    fn vsnprintf(to: *mut u8, size: usize, format: *const c_char, list: VaList) -> c_int;
}

/// What `printf` makes of the `double`, or the `long double`, that has these bits.
///
/// # Panics
/// Unless `format` is one floating-point conversion.
pub fn print_float(format: &CStr, bits: u128) -> Vec<u8> {
    let is_modifier = |byte: &u8| b"-+ #.0123456789L".contains(byte);
    assert!(matches!(format.to_bytes(), [b'%', modifiers @ .., last]
        if modifiers.iter().all(is_modifier) && b"aAeEfFgG".contains(last)));
    let mut text = vec![0; 48];
    loop {
        // SAFETY: the format reads one argument of at most 16 bytes, and the size is the buffer's.
        let length = VaList::of_float(bits, |list| unsafe {
            vsnprintf(text.as_mut_ptr(), text.len(), format.as_ptr(), list)
        });
        let length = usize::try_from(length).unwrap_or_default();
        if length < text.len() {
            text.truncate(length);
            return text;
        }
        text.resize(length + 1, 0);
    }
}

/// `%f` of an everyday number, rounded exactly, ties to even, in a tenth of `printf`'s time.
pub fn fixed_point(value: f64, places: usize, room: &mut [u8; 40]) -> Option<&[u8]> {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    let scale = 10u64.checked_pow(places.try_into().ok()?)?;
    let (whole, fraction) = if value == 0.0 {
        (0, 0)
    } else {
        // The value is `mantissa / 2^shift`.
        let mantissa = value.to_bits() % (1 << FRACTION_BITS) + (1 << FRACTION_BITS);
        let shift = (1023 + u64::from(FRACTION_BITS)).checked_sub(value.to_bits() >> FRACTION_BITS);
        let shift = shift.filter(|shift| (1..128).contains(shift))?;
        let scaled = u128::from(mantissa) * u128::from(scale);
        let rounded = (scaled + (1 << (shift - 1)) - 1 + (scaled >> shift) % 2) >> shift;
        let rounded = u64::try_from(rounded).ok()?;
        (rounded / scale, rounded % scale)
    };
    let mut buffer = itoa::Buffer::new();
    let whole = buffer.format(whole).as_bytes();
    let point = whole.len();
    crate::string::units::copy(whole, room);
    room[point] = b'.';
    let mut rest = fraction;
    for digit in room[point + 1..][..places].iter_mut().rev() {
        (*digit, rest) = (b'0' + (rest % 10) as u8, rest / 10);
    }
    Some(&room[..point + places + usize::from(places > 0)])
}

/// `%g` of a number that needs no exponent.
pub fn significant(value: f64, digits: usize, room: &mut [u8; 40]) -> Option<&[u8]> {
    // Each is the least double that is not below its power of ten.
    const SMALL: [f64; 4] = [1e-1, 1e-2, 1e-3, 1e-4];
    let places = match (value as u64).checked_ilog10() {
        Some(exponent) => digits.checked_sub(exponent as usize + 1)?,
        None => digits + SMALL.iter().position(|&power| value >= power)?,
    };
    let mut text = fixed_point(value, places, room)?;
    if places == 0 {
        return (text.len() <= digits).then_some(text);
    }
    while let [rest @ .., b'0'] = text {
        text = rest;
    }
    Some(text.strip_suffix(b".").unwrap_or(text))
}
