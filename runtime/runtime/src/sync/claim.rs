//! A thread's claim to update some words without atomic instructions, and how it changes hands.
//!
//! Each update is a [restartable sequence](super::restartable) that checks the claim and ends in
//! its one store: a plain one for the claim's owner, an atomic one while the claim is shared. To
//! change a claim, a thread replaces it with a ticket, has the kernel restart every sequence that
//! is under way, and then stores the new state. So no update that saw the old state lands later.
//!
//! Nobody ever waits for another thread, which may be parked in a signal handler or gone by `fork`:
//! whoever finds a ticket finishes the change. A handler that updates the word which its thread
//! was updating is safe too, as the signal restarts the sequence.

use abi::branch::{likely, usually};

use super::primitives::Ordering::{AcqRel, Acquire};
use super::primitives::{AtomicU32, AtomicU64, AtomicUsize};
use super::restartable::{self, Swap};

/// One of the states below, an [`Owner`], or an odd number: a ticket that is never used again.
#[derive(Default)]
pub struct Claim(AtomicUsize);

/// Nobody has updated a word yet.
const FREE: usize = 0;
const SHARED: usize = 2;
/// Shared for good, so that an update needs no restartable sequence.
const PINNED: usize = 4;

/// An aligned address that no other running thread has.
#[derive(Clone, Copy)]
pub struct Owner(pub usize);

fn is_ticket(state: usize) -> bool {
    state % 2 == 1
}

impl Claim {
    /// Replaces `old` in `word` with `new`, as one atomic step that both acquires and releases.
    /// All updates of one word must go through one claim.
    ///
    /// Returns false, having done nothing, if the word holds something else, if the claim must be
    /// [settled](Self::settle), if the swap was disturbed, or if the claim is shared and `may_share` says no.
    #[inline(always)]
    pub fn try_swap<W: Word>(
        &self,
        me: Owner,
        word: &W,
        (old, new): (W::Value, W::Value),
        may_share: impl FnOnce() -> bool,
    ) -> bool {
        let state = self.0.load(Acquire);
        if likely(state == me.0) {
            word.swap_plainly(&self.0, state, old, new)
        } else if state == SHARED {
            may_share() && word.swap_atomically(&self.0, state, old, new)
        } else {
            state == PINNED && word.swap_unclaimed(old, new)
        }
    }

    /// Whether `me` has got through: no other thread owns the claim, nor is in a sequence from when it did.
    #[inline(always)]
    pub fn admits(&self, me: Owner) -> bool {
        let state = self.0.load(Acquire);
        likely(state == me.0) || state == SHARED || state == PINNED
    }

    /// Replaces `word` with `change` of it, but only for the owner. The word may be touched only
    /// while `pointer` holds `expected`. Returns whether it was updated.
    ///
    /// # Safety
    /// Whoever frees the word first changes `pointer`, and then waits until this claim [admits](Self::admits) it.
    #[inline(always)]
    pub unsafe fn try_update_through(
        &self,
        me: Owner,
        (pointer, expected): (&AtomicU64, u64),
        word: *const AtomicU64,
        change: impl FnOnce(u64) -> Option<u64>,
    ) -> bool {
        if !likely(self.0.load(Acquire) == me.0) {
            return false;
        }
        // SAFETY: while this thread is the owner and the pointer unchanged, nobody has got through
        // to free the word. Each sequence checks both before it touches the word.
        unsafe {
            let old = restartable::load_through(&self.0, me.0, (pointer, expected), word);
            likely(old != 0)
                && usually(change(old)).is_some_and(|new| {
                    restartable::swap_through(&self.0, me.0, (pointer, expected), word, old, new)
                })
        }
    }

    pub fn is_shared(&self) -> bool {
        self.0.load(Acquire) == SHARED
    }

    /// Moves the claim towards a state in which `me` can update: its own if free, or else shared.
    pub fn settle(&self, me: Owner) {
        match self.0.compare_exchange(FREE, me.0, AcqRel, Acquire) {
            Ok(_) | Err(SHARED | PINNED) => {}
            Err(state) if state == me.0 => {}
            Err(state) => self.change(state, SHARED),
        }
    }

    /// Makes a shared claim `me`'s, unless another thread wants it meanwhile.
    pub fn take_over(&self, me: Owner) {
        self.change(SHARED, me.0);
    }

    /// Makes a claim that another thread owns `me`'s, with the same proviso. Returns whether one did.
    pub fn take_from_owner(&self, me: Owner) -> bool {
        let state = self.0.load(Acquire);
        let is_another =
            !matches!(state, FREE | SHARED | PINNED) && !is_ticket(state) && state != me.0;
        if is_another {
            self.change(state, me.0);
        }
        is_another
    }

    /// Moves the claim towards being shared for good. A free one gets there without the kernel.
    pub fn pin(&self) {
        match self.0.compare_exchange(FREE, PINNED, AcqRel, Acquire) {
            Ok(_) | Err(PINNED) => {}
            Err(state) => self.change(state, PINNED),
        }
    }

    fn change(&self, from: usize, to: usize) {
        use std::sync::atomic;
        static TICKETS: atomic::AtomicUsize = atomic::AtomicUsize::new(1);
        debug_assert!(from != FREE && from != PINNED && !is_ticket(to));
        let ticket =
            if is_ticket(from) { from } else { TICKETS.fetch_add(2, atomic::Ordering::Relaxed) };
        if self.0.compare_exchange(from, ticket, AcqRel, Acquire).is_ok() {
            restartable::restart_all();
            _ = self.0.compare_exchange(ticket, to, AcqRel, Acquire);
        }
    }
}

/// An atomic integer.
pub trait Word: Swap {
    fn get(&self) -> Self::Value;
    /// The processor's own compare-and-swap.
    fn swap_unclaimed(&self, old: Self::Value, new: Self::Value) -> bool;
}

macro_rules! words {
    ($($atomic:ty = $value:ty),+) => {$(
        impl Word for $atomic {
            #[inline(always)]
            fn get(&self) -> $value {
                self.load(Acquire)
            }

            #[inline(always)]
            fn swap_unclaimed(&self, old: $value, new: $value) -> bool {
                self.compare_exchange(old, new, AcqRel, Acquire).is_ok()
            }
        }
    )+};
}

words!(AtomicU32 = u32, AtomicU64 = u64);
