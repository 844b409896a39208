//! `NSNumber`, with `__NSCFNumber` and `__NSCFBoolean`.

use std::cmp::Ordering;

use objc::StaticInstance;
use objc::tagged;

use crate::prelude::*;

static TRUE: StaticInstance<CFBoolean> = StaticInstance::new();
static FALSE: StaticInstance<CFBoolean> = StaticInstance::new();

objc::export_const!(pub kCFBooleanTrue: &CFBoolean = TRUE.get());
objc::export_const!(pub kCFBooleanFalse: &CFBoolean = FALSE.get());

/// A subclass implements `objCType` and `getValue:`.
#[objc::class(NSValue)]
impl NSNumber {
    #[inline(always)]
    pub fn of(value: impl Into<Number>) -> Retained<NSNumber> {
        let value = value.into();
        if let Number::Bool(truth) = value {
            return if truth { &TRUE } else { &FALSE }.retained().upcast();
        }
        // SAFETY: `+load` has registered the tag for this class.
        let tagged =
            value.to_payload().and_then(|payload| unsafe { tagged::make(tagged::NUMBER, payload) });
        tagged.unwrap_or_else(|| CFNumber::create(value).upcast())
    }

    #[inline]
    pub fn value(&self) -> Number {
        NSNumber::plain_value(self).unwrap_or_else(|| self.value_from_primitives())
    }

    /// The value of an object that is a tagged number. All of those are whole.
    #[inline]
    pub fn tagged_value(object: &Object) -> Option<i64> {
        tagged::payload(object, tagged::NUMBER).map(Number::whole_in)
    }

    /// The value of an object that is a number, but not one of a subclass.
    #[inline]
    pub fn plain_value(object: &Object) -> Option<Number> {
        if object.is_tagged() {
            return tagged::payload(object, tagged::NUMBER).map(Number::from_payload);
        }
        let truth = || object.exactly::<CFBoolean>().map(|it| Number::Bool(it.is(TRUE.get())));
        CFNumber::state_if_exactly(object).copied().or_else(truth)
    }

    #[cold]
    fn value_from_primitives(&self) -> Number {
        let encoding = self.encoding();
        Number::from_bytes(encoding, &self.bytes()).unwrap_or_else(|| {
            raise!(NSInvalidArgumentException, "{encoding:?} is not the type of a number")
        })
    }

    /// What `convert` makes of the value, which it must not tell from an equal one of another type.
    #[inline(always)]
    fn converted<T>(&self, convert: impl Fn(Number) -> T) -> T {
        #[inline(never)]
        fn of_any_type<T>(number: &NSNumber, convert: impl Fn(Number) -> T) -> T {
            convert(number.value())
        }
        if let Some(whole) = NSNumber::tagged_value(self) {
            return convert(Number::I64(whole));
        }
        match NSNumber::boxed_double(self) {
            Some(value) => convert(Number::F64(value)),
            None => of_any_type(self, convert),
        }
    }

    #[inline(always)]
    fn boxed_double(object: &Object) -> Option<f64> {
        match *CFNumber::state_if_exactly(object)? {
            Number::F64(value) => Some(value),
            Number::F32(value) => Some(value.into()),
            _ => None,
        }
    }

    /// The order of two objects, if both are tagged or floating-point numbers other than NaN.
    #[inline(always)]
    pub fn quick_order(left: &Object, right: &Object) -> Option<Ordering> {
        if let (Some(left), Some(right)) = (Self::tagged_value(left), Self::tagged_value(right)) {
            return Some(left.cmp(&right));
        }
        Self::exact_double(left)?.partial_cmp(&Self::exact_double(right)?)
    }

    /// The value of an object that is a floating-point number, or a tagged number that a double can hold.
    #[inline(always)]
    pub fn exact_double(object: &Object) -> Option<f64> {
        match Self::tagged_value(object) {
            Some(whole) => {
                (whole.unsigned_abs() >> f64::MANTISSA_DIGITS == 0).then_some(whole as f64)
            }
            None => Self::boxed_double(object),
        }
    }

    #[sel("init")]
    fn init(this: Retained<Self>) -> Option<Retained<Self>> {
        this.exactly::<NSNumber>().is_none().then_some(this)
    }

    #[sel("boolValue")]
    fn bool_value(&self) -> bool {
        self.converted(Number::is_true)
    }

    #[sel("compare:")]
    fn compare(&self, other: Option<&NSNumber>) -> isize {
        let Some(other) = other else {
            raise!(NSInvalidArgumentException, "-[{} compare:]: nil argument", self.class());
        };
        Self::quick_order(self, other).unwrap_or_else(|| self.value().compare(other.value()))
            as isize
    }

    #[sel("isEqual:")]
    #[sel("isEqualToNumber:")]
    #[sel("isEqualToValue:")]
    fn equals(&self, other: Option<&Object>) -> bool {
        let Some(other) = other else { return false };
        if let Some(order) = Self::quick_order(self, other) {
            return order.is_eq();
        }
        match NSNumber::plain_value(other) {
            Some(other) => self.value().compare(other).is_eq(),
            // A subclass may know its value better than a C type can hold it.
            None => other.downcast::<NSNumber>().is_some_and(|other| {
                let order: isize = other.send_compare(self);
                order == 0
            }),
        }
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.converted(Number::hash_code)
    }

    #[sel("description")]
    #[sel("stringValue")]
    fn string_value(&self) -> Retained<NSString> {
        self.send_description_in(None).unwrap_or_else(|| ns!("").retain())
    }

    #[sel("descriptionWithLocale:")]
    fn description_with_locale(&self, locale: Option<&Object>) -> Retained<NSString> {
        let plain = match self.value() {
            value @ (Number::U64(_) | Number::F32(_) | Number::F64(_)) => {
                NSString::from_str(&value.to_string())
            }
            value => NSString::from_str(itoa::Buffer::new().format(value.as_i64())),
        };
        match locale {
            Some(locale) => plain.number_in_locale(locale),
            None => plain,
        }
    }
}

macro_rules! constructors {
    ($($type:ty: $make:ident $make_name:literal, $init:ident $init_name:literal;)+) => {
        #[objc::category(NSNumberCreation)]
        impl NSNumber {$(
            #[sel($make_name)]
            fn $make(class: Class, value: $type) -> Retained<NSNumber> {
                #[cold]
                fn of_subclass(class: Class, value: $type) -> Retained<NSNumber> {
                    // SAFETY: the initializer takes a number of this type.
                    unsafe { send!(class.alloc::<NSNumber>(), $init_name, value) }
                }
                if class == NSNumber::class() { NSNumber::of(value) } else { of_subclass(class, value) }
            }

            #[sel($init_name)]
            fn $init(_this: Retained<Self>, value: $type) -> Retained<NSNumber> {
                NSNumber::of(value)
            }
        )+}
    };
}

constructors! {
    bool: with_bool "+numberWithBool:", init_bool "initWithBool:";
    i8: with_char "+numberWithChar:", init_char "initWithChar:";
    u8: with_uchar "+numberWithUnsignedChar:", init_uchar "initWithUnsignedChar:";
    i16: with_short "+numberWithShort:", init_short "initWithShort:";
    u16: with_ushort "+numberWithUnsignedShort:", init_ushort "initWithUnsignedShort:";
    i32: with_int "+numberWithInt:", init_int "initWithInt:";
    u32: with_uint "+numberWithUnsignedInt:", init_uint "initWithUnsignedInt:";
    i64: with_long "+numberWithLong:", init_long "initWithLong:";
    u64: with_ulong "+numberWithUnsignedLong:", init_ulong "initWithUnsignedLong:";
    i64: with_long_long "+numberWithLongLong:", init_long_long "initWithLongLong:";
    u64: with_ulong_long "+numberWithUnsignedLongLong:", init_ulong_long "initWithUnsignedLongLong:";
    isize: with_integer "+numberWithInteger:", init_integer "initWithInteger:";
    usize: with_uinteger "+numberWithUnsignedInteger:", init_uinteger "initWithUnsignedInteger:";
    f32: with_float "+numberWithFloat:", init_float "initWithFloat:";
    f64: with_double "+numberWithDouble:", init_double "initWithDouble:";
}

macro_rules! accessors {
    ($($($selector:literal)+ => $name:ident: $through:ident as $type:ty;)+) => {
        #[objc::category(NSNumberConversion)]
        impl NSNumber {$(
            $(#[sel($selector)])+
            fn $name(&self) -> $type {
                self.converted(|value| value.$through() as $type)
            }
        )+}
    };
}

accessors! {
    "charValue" => char_value: as_i64 as i8;
    "unsignedCharValue" => uchar_value: as_u64 as u8;
    "shortValue" => short_value: as_i64 as i16;
    "unsignedShortValue" => ushort_value: as_u64 as u16;
    "intValue" => int_value: as_i64 as i32;
    "unsignedIntValue" => uint_value: as_u64 as u32;
    "longValue" "longLongValue" "integerValue" => long_value: as_i64 as isize;
    "unsignedLongValue" "unsignedLongLongValue" "unsignedIntegerValue" => ulong_value: as_u64 as usize;
    "floatValue" => float_value: as_f64 as f32;
    "doubleValue" => double_value: as_f64 as f64;
}

/// A tagged instance has no state.
#[objc::class(NSNumber, name = "__NSCFNumber", state = Number)]
impl CFNumber {
    #[sel("+load")]
    fn load() {
        // SAFETY: the class's methods expect tagged receivers.
        unsafe { tagged::register(tagged::NUMBER, CFNumber::class()) };
    }
}

#[objc::class(NSNumber, name = "__NSCFBoolean")]
impl CFBoolean {}

immortal!(CFBoolean);

macro_rules! primitives {
    ($($class:ident),+) => {$(
        #[objc::category(NSValuePrimitives)]
        impl $class {
            #[sel("objCType")]
            fn objc_type(&self) -> CStrPtr<'static> {
                self.value().encoding().into()
            }

            #[sel("getValue:")]
            unsafe fn get_value(&self, place: BytesMut) {
                // SAFETY: the caller's promise is the same.
                unsafe { self.value().write_to(place) };
            }
        }
    )+};
}

primitives!(CFNumber, CFBoolean);
