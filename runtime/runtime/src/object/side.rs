//! Side tables: what the runtime knows of objects that does not fit in them.
//!
//! There is one set for each [stripe](crate::sync::bias) of addresses that needs any, so threads
//! that keep to their own objects share no lock and no cache line.

use std::iter;
use std::num::NonZeroUsize;
use std::ptr;
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering};

use abi::branch::usually;

use super::associations::Associations;
use super::count::SideCount;
use super::synchronized::Monitors;
use super::table::Table;
use super::weak::Referrers;
use super::{Id, Object};
use crate::list::follow;
use crate::sync::bias::{STRIPES, stripe_of};
use crate::sync::{Lock, Mutex, RecursiveLock, rank};

/// A negated address, so that a leak checker does not take it for a reference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hidden(NonZeroUsize);

impl Hidden {
    /// For any address but 0.
    #[inline(always)]
    pub fn new(address: usize) -> Hidden {
        Hidden(NonZeroUsize::new(address.wrapping_neg()).unwrap_or(NonZeroUsize::MAX))
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.get().wrapping_neg()
    }

    pub fn object(self) -> Id {
        Object::from_address(self.address())
    }
}

impl From<Object> for Hidden {
    #[inline(always)]
    fn from(object: Object) -> Hidden {
        Hidden::new(object.address())
    }
}

#[derive(Default)]
#[repr(align(128))]
pub struct Side {
    pub weak: Mutex<Table<Referrers>, { rank::OUTER }>,
    pub associations: Mutex<Table<Associations>, { rank::OUTER }>,
    /// How many objects have ever got an entry in `associations`. It changes under that lock.
    pub associated: AtomicU64,
    pub counts: Mutex<Table<SideCount>, { rank::COUNTS }>,
    /// Guards the atomic properties whose ivars lie in this stripe.
    pub properties: RecursiveLock,
    pub(super) monitors: Monitors,
    older: AtomicPtr<Side>,
}

static SIDES: [AtomicPtr<Side>; STRIPES] = [const { AtomicPtr::new(ptr::null_mut()) }; STRIPES];
static NEWEST: AtomicPtr<Side> = AtomicPtr::new(ptr::null_mut());
pub static CREATION: Lock = Lock::new();

pub fn all() -> impl Iterator<Item = &'static Side> {
    iter::successors(follow(&NEWEST), |side| follow(&side.older))
}

impl Side {
    #[inline(always)]
    pub fn existing(address: usize) -> Option<&'static Side> {
        usually(follow(&SIDES[stripe_of(address)]))
    }

    #[inline(always)]
    pub fn of(address: usize) -> &'static Side {
        Side::existing(address).unwrap_or_else(|| Side::create(address))
    }

    #[cold]
    fn create(address: usize) -> &'static Side {
        CREATION.lock();
        let side = Side::existing(address).unwrap_or_else(|| {
            let older = AtomicPtr::new(NEWEST.load(Ordering::Relaxed));
            let side = Box::leak(Box::new(Side { older, ..Side::default() }));
            NEWEST.store(side, Ordering::Release);
            SIDES[stripe_of(address)].store(side, Ordering::Release);
            side
        });
        CREATION.unlock();
        side
    }

    /// The table locks under which the runtime lock may be taken.
    pub fn outer_locks(&self) -> [&Lock; 2] {
        [&self.weak.raw, &self.associations.raw]
    }

    /// For the child of a `fork`.
    pub fn forget_other_threads(&self) {
        self.properties.forget_other_threads();
        self.monitors.forget_other_threads();
    }
}
