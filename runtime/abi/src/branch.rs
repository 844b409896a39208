//! Tells the compiler which way a branch usually goes, so that it lays that way out straight.
//! On the fast paths a taken branch costs as much as several instructions.

/// Marks the branch that calls it as seldom taken.
#[cold]
#[inline(always)]
pub fn rarely() {}

/// A condition that usually holds.
#[inline(always)]
pub fn likely(condition: bool) -> bool {
    if !condition {
        rarely();
    }
    condition
}

/// A condition that seldom holds.
#[inline(always)]
pub fn unlikely(condition: bool) -> bool {
    !likely(!condition)
}

/// An option that is seldom `None`.
#[inline(always)]
pub fn usually<T>(option: Option<T>) -> Option<T> {
    if option.is_none() {
        rarely();
    }
    option
}
