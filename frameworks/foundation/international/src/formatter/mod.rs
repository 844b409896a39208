//! `NSFormatter` and its subclasses. Programs share one among threads, as Apple allows.

mod byte_count;
mod date;
mod date_engine;
mod date_symbols;
mod duration;
mod iso8601;
mod number;
mod number_engine;
mod number_settings;
mod plain_date;
mod plain_number;

use foundation_core::prelude::*;

pub use byte_count::NSByteCountFormatter;
pub use date::NSDateFormatter;
pub use date_engine::write_with_pattern;
pub use duration::NSDateComponentsFormatter;
pub use iso8601::NSISO8601DateFormatter;
pub use number::NSNumberFormatter;

/// Declares accessors for plain fields of a formatter's state, which is behind a `RwLock`.
macro_rules! accessors {
    ($class:ident { $($field:ident: $type:ty = $getter:literal, $setter:literal $set:ident;)+ }) => {
        #[objc::category(Accessors)]
        impl $class {$(
            #[sel($getter)]
            fn $field(&self) -> $type {
                self.state().read().$field
            }

            #[sel($setter)]
            fn $set(&self, value: $type) {
                self.state().write().$field = value;
            }
        )+}
    };
}
use accessors;

/// `NSDateFormatterBehavior10_4` and its twin for numbers: the only behaviour that iOS ever had.
pub const MODERN_BEHAVIOR: usize = 1040;

pub fn require_modern(behavior: usize) {
    if !matches!(behavior, 0 | MODERN_BEHAVIOR) {
        raise!(NSInvalidArgumentException, "*** NSFormatter: there is no behavior {behavior}");
    }
}

/// Gives the outcome of reading a string as `getObjectValue:forString:errorDescription:` does.
pub fn report<T: ObjectType>(
    value: Option<Retained<T>>,
    out: Out<T>,
    description: Out<NSString>,
) -> bool {
    value.ok_or_else(|| description.set(ns!("Error").retain())).map(|value| out.set(value)).is_ok()
}

#[objc::class(NSObject, adopts(NSCopying))]
impl NSFormatter {
    #[sel("stringForObjectValue:")]
    pub fn string_for_object(&self, _: Option<&Object>) -> Option<Retained<NSString>> {
        abstract_method(self, sel!("stringForObjectValue:"))
    }

    #[sel("getObjectValue:forString:errorDescription:")]
    fn object_for_string(&self, _: Out<Object>, _: Option<&NSString>, _: Out<NSString>) -> bool {
        abstract_method(self, sel!("getObjectValue:forString:errorDescription:"))
    }

    #[sel("editingStringForObjectValue:")]
    fn editing_string(&self, object: Option<&Object>) -> Option<Retained<NSString>> {
        self.string_for_object(object)
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Retained<Self> {
        self.class().alloc_init()
    }
}
