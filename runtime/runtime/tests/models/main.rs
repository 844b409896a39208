//! Loom models of the runtime's lock-free parts.
//!
//! Each compiles the real source file against loom's atomics and the small stand-ins in this
//! folder, and checks it under the interleavings and reorderings that loom explores.

#![allow(dead_code, reason = "the models use only part of each file")]

#[macro_use]
mod stand_ins;

#[path = "../../src/message/buckets.rs"]
mod buckets;
mod object;
mod sync;

mod cache;
mod claims;
mod counts;
mod weak_references;

use stand_ins::{arch, class, env, message, selector, trace};

/// Explores up to four preemptions, or as many as `LOOM_MAX_PREEMPTIONS` says.
fn model(check: impl Fn() + Send + Sync + 'static) {
    let mut builder = loom::model::Builder::new();
    builder.max_branches = 100_000;
    builder.preemption_bound.get_or_insert(4);
    builder.check(check);
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
