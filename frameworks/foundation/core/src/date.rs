//! `NSDate`.

use std::time::{SystemTime, UNIX_EPOCH};

use objc::tagged::{self, DATE};

use crate::prelude::*;
use crate::string::core_foundation::Allocator;

/// The reference date, in seconds since 1970.
pub const SINCE_1970: f64 = 978_307_200.0;
pub const DISTANT_FUTURE: f64 = 63_113_904_000.0;
const DISTANT_PAST: f64 = -63_114_076_800.0;

objc::export_const!(pub kCFAbsoluteTimeIntervalSince1970: f64 = SINCE_1970);

/// Seconds from the reference date to `time`.
pub fn interval_of(time: SystemTime) -> f64 {
    let since_1970 = time.duration_since(UNIX_EPOCH);
    since_1970.map_or_else(|before| -before.duration().as_secs_f64(), |after| after.as_secs_f64())
        - SINCE_1970
}

/// Seconds since the reference date.
pub fn now() -> f64 {
    interval_of(SystemTime::now())
}

#[objc::export]
fn CFAbsoluteTimeGetCurrent() -> f64 {
    now()
}

#[objc::export]
fn CFDateCreate(_: Allocator, interval: f64) -> Retained<NSDate> {
    NSDate::at(interval)
}

#[objc::export]
fn CFDateGetAbsoluteTime(date: &NSDate) -> f64 {
    date.interval()
}

#[objc::export]
fn CFDateCompare(date: &NSDate, other: &NSDate, _: *const std::ffi::c_void) -> isize {
    date.compare(Some(other))
}

// A tagged date is its double with the exponent cut to 7 bits, of which 0 is kept for zero.
const FRACTION_BITS: u32 = 52;
const FRACTION: u64 = (1 << FRACTION_BITS) - 1;
const SIGN_BIT: u32 = FRACTION_BITS + 7;
const EXPONENT_BASE: u64 = 0x3ef - 64;

fn pack(interval: f64) -> Option<u64> {
    let bits = interval.to_bits();
    let exponent = match (bits << 1 >> 53).wrapping_sub(EXPONENT_BASE) {
        exponent @ 1..128 => exponent,
        _ if interval == 0.0 => 0,
        _ => return None,
    };
    Some(bits >> 63 << SIGN_BIT | exponent << FRACTION_BITS | bits & FRACTION)
}

fn unpack(payload: u64) -> f64 {
    let exponent = match payload >> FRACTION_BITS & 127 {
        0 => 0,
        exponent => exponent + EXPONENT_BASE,
    };
    f64::from_bits(payload >> SIGN_BIT << 63 | exponent << FRACTION_BITS | payload & FRACTION)
}

#[objc::class(NSObject, adopts(NSCopying, NSSecureCoding))]
impl NSDate {
    /// The date `interval` seconds after the reference date.
    pub fn at(interval: f64) -> Retained<Self> {
        // SAFETY: `+load` has registered the tag for this class.
        let tagged = pack(interval).and_then(|payload| unsafe { tagged::make(DATE, payload) });
        tagged.unwrap_or_else(|| HeapDate::create(interval).upcast())
    }

    fn of_class(class: Class, interval: f64) -> Retained<Self> {
        if Self::is_ours(class) {
            Self::at(interval)
        } else {
            Self::init_at(class.alloc(), interval)
        }
    }

    fn is_ours(class: Class) -> bool {
        [Self::class(), TaggedDate::class(), HeapDate::class()].contains(&class)
    }

    /// Seconds since the reference date.
    #[inline(always)]
    pub fn interval(&self) -> f64 {
        tagged::payload(self, DATE).map_or_else(|| self.primitive_interval(), unpack)
    }

    #[sel("timeIntervalSinceReferenceDate")]
    pub(crate) fn primitive_interval(&self) -> f64 {
        abstract_method(self, sel!("timeIntervalSinceReferenceDate"))
    }

    #[sel("initWithTimeIntervalSinceReferenceDate:")]
    pub fn init_at(this: Retained<Self>, interval: f64) -> Retained<Self> {
        if Self::is_ours(this.isa()) { Self::at(interval) } else { this }
    }

    #[sel("init")]
    fn init(this: Retained<Self>) -> Retained<Self> {
        if Self::is_ours(this.isa()) { Self::at(now()) } else { this }
    }

    #[sel("initWithTimeIntervalSinceNow:")]
    fn init_since_now(this: Retained<Self>, seconds: f64) -> Retained<Self> {
        Self::init_at(this, now() + seconds)
    }

    #[sel("initWithTimeIntervalSince1970:")]
    fn init_since_1970(this: Retained<Self>, seconds: f64) -> Retained<Self> {
        Self::init_at(this, seconds - SINCE_1970)
    }

    #[sel("initWithTimeInterval:sinceDate:")]
    fn init_since(this: Retained<Self>, seconds: f64, date: Option<&NSDate>) -> Retained<Self> {
        Self::init_at(this, date.map_or(0.0, Self::interval) + seconds)
    }

    #[sel("+date")]
    #[sel("+now")]
    fn current(class: Class) -> Retained<Self> {
        Self::of_class(class, now())
    }

    #[sel("+dateWithTimeIntervalSinceReferenceDate:")]
    fn since_reference(class: Class, seconds: f64) -> Retained<Self> {
        Self::of_class(class, seconds)
    }

    #[sel("+dateWithTimeIntervalSinceNow:")]
    fn since_now(class: Class, seconds: f64) -> Retained<Self> {
        Self::of_class(class, now() + seconds)
    }

    #[sel("+dateWithTimeIntervalSince1970:")]
    fn since_1970(class: Class, seconds: f64) -> Retained<Self> {
        Self::of_class(class, seconds - SINCE_1970)
    }

    #[sel("+dateWithTimeInterval:sinceDate:")]
    fn since(class: Class, seconds: f64, date: Option<&NSDate>) -> Retained<Self> {
        Self::of_class(class, date.map_or(0.0, Self::interval) + seconds)
    }

    #[sel("+distantFuture")]
    fn distant_future() -> Retained<Self> {
        Self::at(DISTANT_FUTURE)
    }

    #[sel("+distantPast")]
    fn distant_past() -> Retained<Self> {
        Self::at(DISTANT_PAST)
    }

    #[sel("+timeIntervalSinceReferenceDate")]
    fn current_interval() -> f64 {
        now()
    }

    #[sel("timeIntervalSinceNow")]
    pub fn interval_since_now(&self) -> f64 {
        self.interval() - now()
    }

    #[sel("timeIntervalSince1970")]
    pub fn interval_since_1970(&self) -> f64 {
        self.interval() + SINCE_1970
    }

    #[sel("timeIntervalSinceDate:")]
    fn interval_since(&self, other: Option<&NSDate>) -> f64 {
        other.map_or(f64::NAN, |other| self.interval() - other.interval())
    }

    #[sel("dateByAddingTimeInterval:")]
    #[sel("addTimeInterval:")]
    fn adding(&self, seconds: f64) -> Retained<Self> {
        let interval = self.interval() + seconds;
        if self.is_tagged() { Self::at(interval) } else { Self::of_class(self.class(), interval) }
    }

    #[sel("compare:")]
    fn compare(&self, other: Option<&NSDate>) -> isize {
        let order = other.and_then(|other| self.interval().partial_cmp(&other.interval()));
        order.map_or(0, |order| order as isize)
    }

    #[sel("earlierDate:")]
    fn earlier(&self, other: Option<&NSDate>) -> Retained<Self> {
        other.filter(|_| self.compare(other) > 0).unwrap_or(self).retain()
    }

    #[sel("laterDate:")]
    fn later(&self, other: Option<&NSDate>) -> Retained<Self> {
        other.filter(|_| self.compare(other) < 0).unwrap_or(self).retain()
    }

    #[sel("isEqual:")]
    #[sel("isEqualToDate:")]
    fn equals(&self, other: Option<&Object>) -> bool {
        let is_same = |other: &Object| self.is_tagged() && self.is(other);
        let has_same_time = |other: &Self| self.interval() == other.interval();
        other.is_some_and(|it| is_same(it) || it.downcast().is_some_and(has_same_time))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.interval() as isize as usize
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> &Self {
        self
    }
}

#[objc::class(NSDate, name = "__NSTaggedDate")]
impl TaggedDate {
    #[sel("+load")]
    fn load() {
        // SAFETY: the class's methods expect tagged receivers.
        unsafe { tagged::register(DATE, Self::class()) };
    }

    #[sel("timeIntervalSinceReferenceDate")]
    fn stored_interval(&self) -> f64 {
        tagged::payload(self, DATE).map_or(0.0, unpack)
    }
}

#[objc::class(NSDate, name = "__NSDate", state = f64)]
impl HeapDate {
    #[sel("timeIntervalSinceReferenceDate")]
    fn stored_interval(&self) -> f64 {
        *self.state()
    }
}
