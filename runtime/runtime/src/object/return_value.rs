//! The handshake by which ARC passes a result to its caller without the autorelease pool.
//!
//! The callee looks at the code that it returns to. If that hands the result straight to another
//! call, the callee leaves its reference in a thread-local slot, with the return address. If that
//! call is a claim, its own return address is a few bytes further on, and it takes the reference.
//! Otherwise the reference goes to the pool before anything else does.

use std::cell::Cell;

use abi::branch::{likely, rarely, unlikely, usually};

use super::{Id, Object};
use crate::arch::{CLAIM_DISTANCE, ReturnAddress};
use crate::class::traits::Traits;
use crate::sync::thread::Thread;

struct Offer {
    object: Cell<Id>,
    return_address: Cell<usize>,
}

malloc::initial_exec_tls!(OFFER: Offer);

#[inline(always)]
pub fn is_pending() -> bool {
    unlikely(OFFER::get().object.get().is_some())
}

/// Autoreleases an offer that was not claimed.
#[inline(always)]
pub fn settle() {
    #[cold]
    fn autorelease_all() {
        while let Some(object) = OFFER::get().object.take() {
            object.autorelease();
        }
    }
    if is_pending() {
        autorelease_all();
    }
}

/// `objc_autoreleaseReturnValue`.
#[inline]
pub extern "C-unwind" fn offer(value: Id, return_address: ReturnAddress) -> Id {
    #[cold]
    #[unsafe(export_name = "_russet_offerSlowly")]
    extern "C-unwind" fn prepare_and_offer(object: Object, return_address: ReturnAddress) -> Id {
        object.class().initialize();
        settle();
        // The thread's exit must settle the offer.
        Thread::current();
        if object.isa().is_deallocating() { Some(object) } else { leave(object, return_address) }
    }
    #[inline(always)]
    fn leave(object: Object, return_address: ReturnAddress) -> Id {
        let offer = OFFER::get();
        offer.object.set(Some(object));
        offer.return_address.set(return_address.as_ptr().addr());
        Some(object)
    }
    let Some(object) = usually(value.and_then(Object::in_memory)) else { return value };
    if unlikely(!return_address.may_claim()) {
        return Some(object.autorelease());
    }
    let isa = object.isa();
    if is_pending() || Thread::known().is_none() || !likely(isa.class().is_initialized()) {
        return prepare_and_offer(object, return_address);
    }
    if unlikely(isa.is_deallocating()) { value } else { leave(object, return_address) }
}

/// `objc_retainAutoreleaseReturnValue`.
#[inline]
pub extern "C-unwind" fn retain_and_offer(value: Id, return_address: ReturnAddress) -> Id {
    let object = value?;
    // A class that counts for itself would notice a retain and a release that cancel out.
    if !object.has(Traits::PLAIN_COUNTING) && return_address.will_discard() {
        return value;
    }
    offer(Some(object.retain()), return_address)
}

/// `objc_autorelease`. Code without ARC ends its methods with this, so it makes offers too.
#[inline]
pub extern "C-unwind" fn autorelease_or_offer(value: Id, return_address: ReturnAddress) -> Id {
    #[cold]
    #[inline]
    extern "C-unwind" fn before_call(object: Object, return_address: ReturnAddress) -> Id {
        if object.has(Traits::PLAIN_COUNTING) {
            offer(Some(object), return_address)
        } else {
            Some(object.autorelease())
        }
    }
    let object = value?;
    if return_address.may_claim() {
        before_call(object, return_address)
    } else {
        Some(object.autorelease())
    }
}

/// Whether the call that returns to `return_address` takes over an offer of `object`.
#[inline(always)]
fn take(object: Object, return_address: ReturnAddress) -> bool {
    let offer = OFFER::get();
    // A nonatomic getter, the commonest callee, makes no offer.
    if offer.object.get() == Some(object) {
        rarely();
        let distance = return_address.as_ptr().addr().wrapping_sub(offer.return_address.get());
        if likely(distance <= CLAIM_DISTANCE) {
            offer.object.set(None);
            trace!(HandOver, object);
            return true;
        }
    }
    false
}

/// `objc_retainAutoreleasedReturnValue`.
#[inline]
pub extern "C-unwind" fn claim(value: Id, return_address: ReturnAddress) -> Id {
    value.map(|object| if take(object, return_address) { object } else { object.retain() })
}

/// `objc_unsafeClaimAutoreleasedReturnValue`, for a caller that does not keep the result.
pub extern "C-unwind" fn claim_and_release(value: Id, return_address: ReturnAddress) -> Id {
    if let Some(object) = value.filter(|&object| take(object, return_address)) {
        object.release();
    }
    value
}
