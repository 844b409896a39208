//! Atomic updates that cost no more than plain ones while a single thread uses the memory.
//!
//! Addresses are cut into stripes of 64 KiB, the unit in which the allocator gives pages to a
//! thread. Each stripe has a [`Claim`]. The first thread to update a word in it becomes its owner;
//! when a second one does, the stripe becomes shared, at the cost of one system call. A thread that
//! then seems to have it to itself takes it over, and each time that takes twice the evidence.
//!
//! Where threads seem to take long turns, as when one makes batches of objects for another, the
//! stripe passes straight from owner to owner for a while. Then it is shared, and judged again.

use std::cell::Cell;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use abi::branch::{likely, usually};

use super::claim::{Claim, Owner, Word};
use super::restartable;
use crate::env::Switch;

/// Stripes 4 GiB apart are the same one, which can only make it shared sooner.
pub const STRIPES: usize = 1 << 16;
const STRIPE_SIZE: usize = 1 << 16;

/// One in this many of a thread's updates of shared stripes is a sample of who uses them.
const SAMPLE_PERIOD: u32 = 256;
/// How many samples in a row win a stripe at first: about as long as two system calls take.
const FIRST_RUN: u16 = 16;
const MOST_DOUBLINGS: u8 = 11;
/// How many samples in a row make a turn that repays a system call.
const LONG_TURN: u16 = 6;
/// So many long turns in a row earn so many hand-overs.
const TURNS_TO_TRUST: u8 = 3;
const HAND_OVERS: u8 = 32;
/// A debugger that steps through a sequence restarts it for ever, so after this many tries we do without.
const PATIENCE: u32 = 16;

#[unsafe(export_name = "_russet_claims")]
// SAFETY: a zeroed claim is a free one.
static CLAIMS: [Claim; STRIPES] = unsafe { std::mem::zeroed() };

/// The latest samples of a shared stripe. A race on them can only mistime a take-over.
struct Run {
    thread: AtomicU32,
    length: AtomicU16,
    take_overs: AtomicU8,
    long_turns: AtomicU8,
    hand_overs_left: AtomicU8,
}

// SAFETY: zero is a valid integer.
static RUNS: [Run; STRIPES] = unsafe { std::mem::zeroed() };

// Since the last sample. Once one is due, every update gives way until one of them has taken it.
malloc::initial_exec_tls!(SHARED_UPDATES: Cell<u32>);

/// Unset while fast paths are off. Then claims stay free, which is what turns the counting ones off.
static CAN_BIAS: OnceLock<bool> = OnceLock::new();

pub fn enable() {
    if !crate::steps::are_forced() {
        CAN_BIAS.get_or_init(|| !Switch::NoThreadBias.is_on() && restartable::enable());
    }
}

#[inline(always)]
pub fn stripe_of(address: usize) -> usize {
    address / STRIPE_SIZE % STRIPES
}

#[inline(always)]
fn claim_on<W>(word: *const W) -> &'static Claim {
    &CLAIMS[stripe_of(word.addr())]
}

/// A new thread that gets a finished one's stack gets its claims too.
#[inline(always)]
fn me() -> Owner {
    Owner(malloc::tls::thread_pointer().addr())
}

/// Like `fetch_update`. Every read-modify-write of `word` must come through this module.
#[inline(always)]
pub fn update<W: Word>(
    word: &W,
    mut change: impl FnMut(W::Value) -> Option<W::Value>,
) -> Result<W::Value, W::Value> {
    loop {
        let old = word.get();
        let new = usually(change(old)).ok_or(old)?;
        if likely(try_swap(word, old, new)) || swap_slowly(word, old, new) {
            return Ok(old);
        }
    }
}

/// Fails only if `word` has changed.
#[cold]
#[inline(never)]
fn swap_slowly<W: Word>(word: &W, old: W::Value, new: W::Value) -> bool {
    for tries in 1.. {
        if !settle(stripe_of(ptr::from_ref(word).addr()), tries) {
            break;
        }
        if word.get() != old {
            return false;
        }
        if try_swap(word, old, new) {
            return true;
        }
    }
    word.swap_unclaimed(old, new)
}

/// A compare-and-swap that makes no call, for fast paths that want no stack frame. It may fail
/// although `word` holds `old`, and then the caller must turn to [`update`].
#[inline(always)]
pub fn try_swap<W: Word>(word: &W, old: W::Value, new: W::Value) -> bool {
    claim_on(word).try_swap(me(), word, (old, new), || {
        let updates = SHARED_UPDATES::get();
        let count = updates.get();
        likely(count < SAMPLE_PERIOD).then(|| updates.set(count + 1)).is_some()
    })
}

/// See [`Claim::try_update_through`].
///
/// # Safety
/// Whoever frees `word` first changes the pointer, and then calls [`get_through`].
#[inline(always)]
pub unsafe fn try_update_through(
    pointer: (&AtomicU64, u64),
    word: *const AtomicU64,
    change: impl FnOnce(u64) -> Option<u64>,
) -> bool {
    // SAFETY: the caller's promise.
    unsafe { claim_on(word).try_update_through(me(), pointer, word, change) }
}

/// Returns once no other thread can be in a [`try_update_through`] of `address` that began earlier.
#[inline(always)]
pub fn get_through(address: usize) {
    let stripe = stripe_of(address);
    while !likely(CLAIMS[stripe].admits(me())) && settle(stripe, 0) {}
}

/// Returns whether claims are in use. It takes no lock, as a signal handler may get here.
#[cold]
fn settle(stripe: usize, tries: u32) -> bool {
    let Some(&can_bias) = CAN_BIAS.get() else { return false };
    let claim = &CLAIMS[stripe];
    if !can_bias || tries >= PATIENCE {
        claim.pin();
    } else if !claim.is_shared() {
        let left = &RUNS[stripe].hand_overs_left;
        // A second try means that two threads want it at once.
        let hand_overs = if tries <= 1 { left.load(Relaxed) } else { 0 };
        if hand_overs > 0 && claim.take_from_owner(me()) {
            left.store(hand_overs - 1, Relaxed);
        } else {
            claim.settle(me());
        }
    } else if SHARED_UPDATES::get().get() >= SAMPLE_PERIOD {
        SHARED_UPDATES::get().set(0);
        if RUNS[stripe].is_won() {
            claim.take_over(me());
        }
    }
    true
}

impl Run {
    /// Counts a sample for this thread.
    fn is_won(&self) -> bool {
        let thread = (me().0 / 4096) as u32;
        if self.thread.swap(thread, Relaxed) == thread { self.go_on() } else { self.begin_turn() }
    }

    fn go_on(&self) -> bool {
        let length = self.length.load(Relaxed).saturating_add(1);
        let take_overs = self.take_overs.load(Relaxed);
        let is_won = length >= FIRST_RUN << take_overs;
        self.length.store(if is_won { LONG_TURN } else { length }, Relaxed);
        if is_won {
            self.take_overs.store((take_overs + 1).min(MOST_DOUBLINGS), Relaxed);
            self.hand_overs_left.store(0, Relaxed);
        }
        is_won
    }

    fn begin_turn(&self) -> bool {
        let was_long = self.length.load(Relaxed) >= LONG_TURN;
        self.length.store(1, Relaxed);
        let long_turns = if was_long { self.long_turns.load(Relaxed) + 1 } else { 0 };
        let is_won = long_turns >= TURNS_TO_TRUST;
        self.long_turns.store(if is_won { 0 } else { long_turns }, Relaxed);
        if is_won {
            self.hand_overs_left.store(HAND_OVERS, Relaxed);
        }
        is_won
    }
}
