//! `NSDecimalNumberHandler`.

use std::sync::OnceLock;

use system::lock::{Lock, Locked};

use super::NSDecimalNumber;
use super::arithmetic::Status;
use super::record::NO_SCALE;
use crate::prelude::*;

constants! {
    NSDecimalNumberExactnessException,
    NSDecimalNumberOverflowException,
    NSDecimalNumberUnderflowException,
    NSDecimalNumberDivideByZeroException,
}

#[objc::protocol]
pub trait NSDecimalNumberBehaviors {
    #[sel("roundingMode")]
    fn rounding_mode(&self) -> usize;

    #[sel("scale")]
    fn scale(&self) -> i16;

    #[sel("exceptionDuringOperation:error:leftOperand:rightOperand:")]
    fn exception_during(
        &self,
        operation: Sel,
        error: usize,
        left: &NSDecimalNumber,
        right: Option<&NSDecimalNumber>,
    ) -> Option<Retained<NSDecimalNumber>>;
}

/// What `setDefaultBehavior:` was given.
pub fn chosen_behavior() -> Locked<'static, Option<Retained<Object>>> {
    // SAFETY: the program has chosen it for all threads.
    static CHOSEN: Shared<Lock<Option<Retained<Object>>>> = unsafe { Shared::new(Lock::new(None)) };
    CHOSEN.lock()
}

#[derive(Clone, Copy)]
pub struct Behavior {
    mode: usize,
    scale: i16,
    /// For each `Status`.
    raises: [bool; 5],
}

impl Default for Behavior {
    fn default() -> Self {
        Self { mode: 0, scale: NO_SCALE, raises: [false, false, true, true, true] }
    }
}

// SAFETY: it never changes once it is made.
unsafe impl Sync for NSDecimalNumberHandler {}

#[objc::class(NSObject, state = Cell<Behavior>, adopts(NSDecimalNumberBehaviors))]
impl NSDecimalNumberHandler {
    #[sel("+defaultDecimalNumberHandler")]
    pub fn standard() -> &'static NSDecimalNumberHandler {
        static STANDARD: OnceLock<Retained<NSDecimalNumberHandler>> = OnceLock::new();
        STANDARD.get_or_init(Self::new)
    }

    #[sel(
        "+decimalNumberHandlerWithRoundingMode:scale:raiseOnExactness:raiseOnOverflow:raiseOnUnderflow:raiseOnDivideByZero:"
    )]
    fn with_mode(
        class: Class,
        mode: usize,
        scale: i16,
        inexact: bool,
        overflow: bool,
        underflow: bool,
        zero: bool,
    ) -> Retained<Self> {
        Self::init_with_mode(class.alloc(), mode, scale, inexact, overflow, underflow, zero)
    }

    #[sel(
        "initWithRoundingMode:scale:raiseOnExactness:raiseOnOverflow:raiseOnUnderflow:raiseOnDivideByZero:"
    )]
    fn init_with_mode(
        this: Retained<Self>,
        mode: usize,
        scale: i16,
        inexact: bool,
        overflow: bool,
        underflow: bool,
        zero: bool,
    ) -> Retained<Self> {
        this.state().set(Behavior {
            mode,
            scale,
            raises: [false, inexact, underflow, overflow, zero],
        });
        this
    }

    #[sel("roundingMode")]
    fn own_mode(&self) -> usize {
        self.state().get().mode
    }

    #[sel("scale")]
    fn own_scale(&self) -> i16 {
        self.state().get().scale
    }

    /// Raises, or gives the result to use in place of the one that was worked out.
    #[sel("exceptionDuringOperation:error:leftOperand:rightOperand:")]
    fn handle(
        &self,
        _: Option<Sel>,
        error: usize,
        _: Option<&Object>,
        _: Option<&Object>,
    ) -> Option<Retained<NSDecimalNumber>> {
        if self.state().get().raises.get(error) == Some(&true) {
            let (name, problem) = match error {
                _ if error == Status::Inexact as usize => {
                    (NSDecimalNumberExactnessException, "exactness")
                }
                _ if error == Status::Underflow as usize => {
                    (NSDecimalNumberUnderflowException, "underflow")
                }
                _ if error == Status::Overflow as usize => {
                    (NSDecimalNumberOverflowException, "overflow")
                }
                _ => (NSDecimalNumberDivideByZeroException, "divide by zero"),
            };
            raise!(name, "NSDecimalNumber {problem} exception");
        }
        (error > Status::Inexact as usize).then(|| NSDecimalNumber::of(None))
    }
}
