//! Stable sorting by a program's own idea of order.
//!
//! The standard library's sort may panic when an order is inconsistent, and programs do shuffle by
//! answering at random, or answer only "greater" and "not greater". So a program's comparisons
//! drive a plain merge sort, which takes any answers. It moves references, and an exception loses
//! nothing.

use std::ffi::c_void;
use std::hint::select_unpredictable;

use smallvec::SmallVec;

use crate::prelude::*;
use crate::string::{Chars, View, units};

pub type Comparator = Block<fn(Unretained, Unretained) -> isize>;
pub type CompareFunction = extern "C-unwind" fn(*const Object, *const Object, *mut c_void) -> isize;

/// `descends` is asked about an earlier item and a later one, in that order.
pub fn merge_sort<T: Copy>(items: &mut [T], descends: impl FnMut(T, T) -> bool) {
    sort(items, descends, |_| ());
}

/// From this length on, it is worth some comparisons to find what is in order already.
const WORTH_A_CHECK: usize = 16;

/// `expect` hears of items whose turn is near: each step of a merge waits for the last, so it would
/// otherwise meet every cache miss in full.
fn sort<T: Copy>(
    items: &mut [T],
    mut descends: impl FnMut(T, T) -> bool,
    expect: impl Fn(T) + Copy,
) {
    let mut scratch = SmallVec::<[T; WORTH_A_CHECK]>::from_slice(items);
    // A list is often sorted again after a few items have been added to its end.
    let ordered = match items.len() {
        ..WORTH_A_CHECK => 0,
        _ => 1 + items.windows(2).take_while(|pair| !descends(pair[0], pair[1])).count(),
    };
    if ordered <= items.len() / 2 {
        sort_into(&mut scratch, items, &mut descends, expect);
    } else if ordered < items.len() {
        sort_into(&mut items[ordered..], &mut scratch[ordered..], &mut descends, expect);
        merge(&scratch, ordered, items, &mut descends, expect);
    }
}

/// Both slices start with the same items; `target` ends sorted.
fn sort_into<T: Copy>(
    scratch: &mut [T],
    target: &mut [T],
    descends: &mut impl FnMut(T, T) -> bool,
    expect: impl Fn(T) + Copy,
) {
    let middle = target.len() / 2;
    for half in [0..middle, middle..target.len()] {
        match (&mut scratch[half.clone()], &mut target[half]) {
            ([] | [_], _) => {}
            ([first, second], _) => {
                let swaps = descends(*first, *second);
                (*first, *second) =
                    select_unpredictable(swaps, (*second, *first), (*first, *second));
            }
            (scratch, target) => sort_into(target, scratch, descends, expect),
        }
    }
    if target.len() < WORTH_A_CHECK {
        merge(scratch, middle, target, descends, |_| ());
    } else if descends(scratch[middle - 1], scratch[middle]) {
        merge(scratch, middle, target, descends, expect);
    } else {
        target.copy_from_slice(scratch);
    }
}

/// `runs` is sorted before `middle`, and from there on.
#[inline(always)]
fn merge<T: Copy>(
    runs: &[T],
    middle: usize,
    target: &mut [T],
    descends: &mut impl FnMut(T, T) -> bool,
    expect: impl Fn(T),
) {
    const AHEAD: usize = 8;
    let (mut left, mut right) = (0, middle);
    for place in target {
        let from_right = left == middle || right < runs.len() && descends(runs[left], runs[right]);
        let taken = select_unpredictable(from_right, right, left);
        runs.get(taken + AHEAD).copied().into_iter().for_each(&expect);
        *place = runs[taken];
        (left, right) = (left + usize::from(!from_right), right + usize::from(from_right));
    }
}

fn by_order(objects: &Objects, order: impl Fn(&Object, &Object) -> isize) -> Objects {
    let mut sorted: SmallVec<[_; WORTH_A_CHECK]> = objects.iter().map(|it| &**it).collect();
    sort(&mut sorted, |earlier, later| order(earlier, later) > 0, Object::prefetch);
    sorted.iter().map(|&object| object.retain()).collect()
}

pub fn by_block(objects: &Objects, comparator: &Comparator) -> Objects {
    by_order(objects, |a, b| comparator.call((Unretained::from(a), Unretained::from(b))))
}

pub fn by_function(
    objects: &Objects,
    compare: Option<CompareFunction>,
    context: *mut c_void,
) -> Objects {
    let compare = compare.unwrap_or_else(|| {
        raise!(NSInvalidArgumentException, "*** The comparison function is NULL")
    });
    by_order(objects, |a, b| compare(a, b, context))
}

/// What `selector` answers, with no message where it is `compare:` of plain numbers or strings.
#[inline]
pub fn order_by(selector: Sel, a: &Object, b: &Object) -> isize {
    let natural = || NSNumber::quick_order(a, b).or_else(|| NSString::concrete_compare(a, b));
    let plain = (selector == sel!("compare:")).then(natural).flatten();
    // SAFETY: the program names a method of this form, as the header asks.
    plain.map_or_else(|| unsafe { a.perform(selector, (b,)) }, |order| order as isize)
}

pub fn by_selector(objects: &Objects, selector: Sel) -> Objects {
    let natural = || {
        sorted_by_number(objects, NSNumber::tagged_value)
            .or_else(|| sorted_by_number(objects, rank_of_double))
            .or_else(|| ascii_strings_sorted(objects))
    };
    let plain = (selector == sel!("compare:")).then(natural).flatten();
    plain.unwrap_or_else(|| by_order(objects, |a, b| order_by(selector, a, b)))
}

/// An integer that orders as the number does. Both zeros get the same.
fn rank_of_double(object: &Object) -> Option<i64> {
    let value = NSNumber::exact_double(object).filter(|value| !value.is_nan())?;
    let magnitude = value.abs().to_bits().cast_signed();
    Some(if value < 0.0 { -magnitude } else { magnitude })
}

fn sorted_by_number(objects: &Objects, number: impl Fn(&Object) -> Option<i64>) -> Option<Objects> {
    number(objects.first()?)?;
    let mut keyed = Vec::with_capacity(objects.len());
    for object in objects {
        keyed.push((number(object)?, object));
    }
    keyed.sort_by_key(|&(value, _)| value);
    Some(keyed.into_iter().map(|(_, object)| object.clone()).collect())
}

/// Sorts by the first few bytes, then each run of ties by the next few, and so on. A string is
/// fetched from memory once for each step, and not once for each comparison.
fn ascii_strings_sorted(objects: &Objects) -> Option<Objects> {
    const STEP: usize = size_of::<u128>() - 1;
    // The last byte counts the others, so that a string precedes its extensions.
    let key = |object: &Object, depth: usize| {
        let view = View::of_concrete(object)?;
        let Chars::Ascii(bytes) = view.chars() else { return None };
        let part = bytes.get(depth..bytes.len().min(depth + STEP))?;
        let mut key = [0; STEP + 1];
        units::copy(part, &mut key);
        key[STEP] = part.len() as u8;
        Some(u128::from_be_bytes(key))
    };
    let mut keyed: Vec<_> = objects.iter().map(|object| (0, object)).collect();
    let mut pending = vec![(&mut keyed[..], 0)];
    while let Some((run, depth)) = pending.pop() {
        for (place, object) in &mut *run {
            *place = key(object, depth)?;
        }
        run.sort_by_key(|&(key, _)| key);
        let ties = run
            .chunk_by_mut(|a, b| a.0 == b.0)
            .filter(|tie| tie.len() > 1 && tie[0].0 as u8 == STEP as u8);
        pending.extend(ties.map(|tie| (tie, depth + STEP)));
    }
    Some(keyed.into_iter().map(|(_, object)| object.clone()).collect())
}

/// The indexes below `count`, sorted by `order`.
pub fn permutation(count: usize, order: impl Fn(usize, usize) -> isize) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..count).collect();
    merge_sort(&mut indexes, |earlier, later| order(earlier, later) > 0);
    indexes
}
