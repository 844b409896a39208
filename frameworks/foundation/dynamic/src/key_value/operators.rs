//! The collection operators, as in `@sum.weight`.

use foundation_core::decimal::arithmetic::{Decimal, Rounding, Status};
use foundation_core::decimal::{NSDecimal, NSDecimalNumber, decimal_of};
use foundation_core::prelude::*;

use super::names::{Names, after_at_sign, split};
use super::{label, value_for_path};

constants! {
    NSAverageKeyValueOperator = "avg",
    NSCountKeyValueOperator = "count",
    NSDistinctUnionOfArraysKeyValueOperator = "distinctUnionOfArrays",
    NSDistinctUnionOfObjectsKeyValueOperator = "distinctUnionOfObjects",
    NSDistinctUnionOfSetsKeyValueOperator = "distinctUnionOfSets",
    NSMaximumKeyValueOperator = "max",
    NSMinimumKeyValueOperator = "min",
    NSSumKeyValueOperator = "sum",
    NSUnionOfArraysKeyValueOperator = "unionOfArrays",
    NSUnionOfObjectsKeyValueOperator = "unionOfObjects",
    NSUnionOfSetsKeyValueOperator = "unionOfSets",
}

type Value = Option<Retained<Object>>;

/// The value of `path`, if that starts with an operator and goes on to say what it operates on.
pub fn apply(
    collection: &Object,
    path: &NSString,
    objects: impl FnOnce() -> Objects,
) -> Option<Value> {
    let (name, rest) = split(&*after_at_sign(path)?)?;
    let objects = objects();
    let count = || NSNumber::of(objects.len());
    let values = objects.iter().filter_map(|object| value_for_path(object, &rest));
    let is_set = collection.downcast::<NSSet>().is_some();
    let distinct = |values: Objects| match is_set {
        true => NSSet::from_objects(values).into_object(),
        false => NSArray::from_objects(NSOrderedSet::from_objects(values).objects()).into_object(),
    };
    Some(match &*name.text() {
        "count" => Some(count().into_object()),
        "sum" => Some(sum(values).into_object()),
        "avg" if objects.is_empty() => None,
        "avg" => Some(sum(values).over(&decimal(&count())).into_object()),
        "max" => values.reduce(|best, next| if compare(&best, &next) < 0 { next } else { best }),
        "min" => values.reduce(|best, next| if compare(&best, &next) > 0 { next } else { best }),
        "unionOfObjects" if !is_set => Some(NSArray::from_iter(values).into_object()),
        "distinctUnionOfObjects" => Some(distinct(values.collect())),
        "unionOfArrays" | "unionOfSets" if !is_set => {
            Some(NSArray::from_objects(flatten(values)).into_object())
        }
        "distinctUnionOfArrays" | "distinctUnionOfSets" => Some(distinct(flatten(values))),
        _ => apply_custom(collection, &name, &rest),
    })
}

/// A dictionary has no operators, though `@allValues` and its like may start a path.
pub fn apply_to_dictionary(dictionary: &Object, path: &NSString) -> Option<Value> {
    let (name, rest) = split(&*after_at_sign(path)?)?;
    let is_key = Names::new(dictionary.isa(), &name).selector("<key>").is_some();
    (!is_key).then(|| apply_custom(dictionary, &name, &rest))
}

/// Apple's operators are methods such as `_sumForKeyPath:`, so a category can add one.
fn apply_custom(collection: &Object, name: &NSString, rest: &NSString) -> Value {
    let Some(selector) = Names::new(collection.isa(), name).selector("_<key>ForKeyPath:") else {
        raise!(
            NSInvalidArgumentException,
            "[{} valueForKeyPath:]: this class does not implement the {name} operation.",
            label(collection)
        );
    };
    // SAFETY: the program names a method of this form, as the header asks.
    unsafe { collection.perform(selector, (rest,)) }
}

fn compare(left: &Object, right: &Object) -> isize {
    left.send_compare(right)
}

fn flatten(collections: impl Iterator<Item = Retained<Object>>) -> Objects {
    let mut all = Vec::new();
    for collection in collections {
        let enumerator = collection.send_object_enumerator();
        let objects: Retained<NSArray> = enumerator.all_objects();
        all.extend(objects.objects().iter().cloned());
    }
    all.into_iter().collect()
}

/// Sums are decimal, so that 0.1 and 0.2 make 0.3. Plain numbers are added apart, with no objects, for
/// as long as that is exact.
fn sum(values: impl Iterator<Item = Retained<Object>>) -> Retained<NSDecimalNumber> {
    let (mut plain, mut total) = (Decimal::default(), decimal(&NSNumber::of(0)));
    for value in values {
        let term = NSNumber::plain_value(&value).and_then(decimal_of);
        match term.map(|term| plain.add(term, Rounding::HalfEven)) {
            Some((sum, Status::Exact)) if sum.storable() == Ok(sum) => plain = sum,
            _ => match decimal(&value) {
                nan if nan.decimal().is_none() => return nan,
                term => total = total.plus(&term),
            },
        }
    }
    total.plus(&NSDecimalNumber::of(Some(plain)))
}

fn decimal(value: &Object) -> Retained<NSDecimalNumber> {
    let decimal: NSDecimal = match value.downcast::<NSNumber>() {
        Some(number) => number.decimal_value(),
        None if value.downcast::<NSString>().is_some() => {
            // SAFETY: this is the signature in the header.
            return unsafe { send!(NSDecimalNumber::class(), "decimalNumberWithString:", value) };
        }
        None => {
            let approximate: f64 = value.send_double_value();
            NSNumber::of(approximate).decimal_value()
        }
    };
    NSDecimalNumber::with_decimal(NSDecimalNumber::class(), decimal)
}
