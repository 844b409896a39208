//! The worker threads.
//!
//! Work has one of two claims on them, each with its own line and its own allowance of threads, so
//! that neither can starve the other. Linux does not tell us when a worker blocks, so slowness
//! stands in for it: an allowance grows at each tick in which work waited, and the workers that it
//! has did not even start one item each.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use system::fork;
use system::futex::{self, Permits};
use system::lock::{Lock, Locked, abandon};
use system::thread::{self, CORES};

use crate::alarm::Alarm;
use crate::attributes::Quality;
use crate::current;
use crate::lane::Access;
use crate::overflow::Overflow;
use crate::queue::Queue;
use crate::work::Work;

const TICK: Duration = Duration::from_millis(1);
const IDLE_LIFETIME: Duration = Duration::from_secs(5);

/// Apple's limits for the global queues, and for all queues.
const USUAL_LIMIT: usize = 64;
const LIMIT: usize = 512;
/// Past the usual limit, the global queues get a thread only after this many ticks with no item started.
const STALL: usize = 50;
/// So many items of one quality make a backlog.
const BACKLOG: usize = 32;

thread_local!(static IS_WORKER: Cell<bool> = const { Cell::new(false) });

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// That of a serial queue or a barrier, which gets a thread however busy the machine is.
    Overcommit,
    /// That of the global and concurrent queues, which share the cores.
    Constrained,
}

impl Claim {
    pub const ALL: [Self; 2] = [Self::Overcommit, Self::Constrained];

    #[inline]
    fn overflow(self, quality: Quality) -> &'static Overflow {
        static OVERFLOWS: [[Overflow; Quality::ALL.len()]; Claim::ALL.len()] =
            [const { [const { Overflow::new() }; _] }; _];
        &OVERFLOWS[self as usize][quality as usize]
    }
}

#[derive(Default)]
struct Line {
    by_quality: [VecDeque<Work>; Quality::ALL.len()],
    /// Without those in an overflow.
    waiting: usize,
    running: usize,
    /// How many may run, where that is more than one to a core. It lapses when none runs.
    allowance: usize,
    started_this_tick: usize,
    stalled_ticks: usize,
}

impl Line {
    fn startable(&self) -> usize {
        self.waiting.min(self.allowance.max(*CORES).saturating_sub(self.running))
    }

    fn start(&mut self, claim: Claim) -> Option<(Quality, Work)> {
        if self.startable() == 0 {
            return None;
        }
        self.waiting -= 1;
        self.running += 1;
        self.started_this_tick += 1;
        Quality::ALL.into_iter().find_map(|quality| {
            let items = &mut self.by_quality[quality as usize];
            let work = Work::take_first(items)?;
            if items.is_empty() {
                claim.overflow(quality).refill(items);
                self.waiting += items.len();
            }
            Some((quality, work))
        })
    }

    fn finish(&mut self) {
        self.running -= 1;
        if self.running + self.waiting == 0 {
            self.allowance = 0;
        }
    }

    fn tick(&mut self, claim: Claim) {
        let started = std::mem::take(&mut self.started_this_tick);
        let is_held_up = self.waiting > 0 && self.startable() == 0 && started < self.running;
        self.stalled_ticks = if is_held_up && started == 0 { self.stalled_ticks + 1 } else { 0 };
        let more = match claim {
            Claim::Overcommit => self.running,
            Claim::Constrained => {
                (self.running < USUAL_LIMIT || self.stalled_ticks >= STALL).into()
            }
        };
        if is_held_up && more > 0 {
            self.allowance = LIMIT.min(self.running + more);
        }
    }
}

#[derive(Default)]
struct Pool {
    lines: [Line; Claim::ALL.len()],
    /// Workers that are awake or have been called, and will look for work before they sleep.
    searching: usize,
    /// The latest to fall asleep is called first, so that those who are not needed come to an end.
    sleepers: Vec<Arc<Permits>>,
    is_ticking: bool,
    /// How many items have ever been submitted, but for those behind a backlog.
    submitted: u64,
}

static POOL: LazyLock<Lock<Pool>> = LazyLock::new(Lock::default);
/// What a searching worker watches, so as to leave the lock alone.
static HAS_NEWS: AtomicBool = AtomicBool::new(false);

#[inline]
fn lock() -> Locked<'static, Pool> {
    POOL.lock_or_reset(abandon)
}

pub fn submit(claim: Claim, quality: Quality, work: Work) {
    let Some(work) = claim.overflow(quality).offer(work) else { return };
    let mut pool = lock();
    let line = &mut pool.lines[claim as usize];
    line.by_quality[quality as usize].push_back(work);
    line.waiting += 1;
    if line.by_quality[quality as usize].len() >= BACKLOG && line.waiting > line.startable() {
        claim.overflow(quality).open();
    }
    pool.submitted += 1;
    let is_awaited = pool.searching > 0;
    provide(pool);
    if is_awaited && !HAS_NEWS.load(Relaxed) {
        HAS_NEWS.store(true, Relaxed);
    }
}

/// If nothing waits, and at most `excused` items run, a number that grows with each new item.
pub fn idle_mark(excused: usize) -> Option<u64> {
    let pool = lock();
    let running: usize = pool.lines.iter().map(|line| line.running).sum();
    (running <= excused && pool.lines.iter().all(|line| line.waiting == 0))
        .then_some(pool.submitted)
}

/// Unlocks, and calls one more worker if there is work for it. That one calls the next.
#[inline]
fn provide(mut pool: Locked<'_, Pool>) {
    let startable: usize = pool.lines.iter().map(Line::startable).sum();
    if !pool.is_ticking && pool.lines.iter().map(|line| line.waiting).sum::<usize>() > startable {
        pool.start_ticking();
    }
    if startable > pool.searching {
        call_worker(pool);
    }
}

fn call_worker(mut pool: Locked<'_, Pool>) {
    pool.searching += 1;
    let sleeper = pool.sleepers.pop();
    drop(pool);
    if let Some(sleeper) = sleeper {
        sleeper.give();
    } else if thread::spawn(0, work).is_err() {
        // The next tick asks again.
        let mut pool = lock();
        pool.searching -= 1;
        if !pool.is_ticking {
            pool.start_ticking();
        }
    }
}

impl Pool {
    fn start_ticking(&mut self) {
        self.is_ticking = true;
        self.lines.iter_mut().for_each(|line| line.started_this_tick = 0);
        Alarm::set(Instant::now() + TICK, tick);
    }

    fn start(&mut self) -> Option<(Claim, Quality, Work)> {
        Claim::ALL.into_iter().find_map(|claim| {
            self.lines[claim as usize].start(claim).map(|(quality, work)| (claim, quality, work))
        })
    }
}

fn tick() {
    let mut pool = lock();
    Claim::ALL.into_iter().for_each(|claim| pool.lines[claim as usize].tick(claim));
    pool.is_ticking = false;
    provide(pool);
}

pub fn is_worker() -> bool {
    IS_WORKER.get()
}

fn work() {
    IS_WORKER.set(true);
    let (bell, generation) = (Arc::new(Permits::new()), fork::generation());
    let mut pool = lock();
    let mut may_linger = true;
    loop {
        if let Some((claim, quality, work)) = pool.start() {
            pool.searching -= 1;
            provide(pool);
            let queue = Queue::global(claim, quality);
            current::enter(queue, Access::Shared, || queue.perform(work));
            if fork::generation() != generation {
                // The item forked, and the child's pool knows nothing of this thread.
                return;
            }
            pool = lock();
            pool.lines[claim as usize].finish();
            pool.searching += 1;
            may_linger = true;
        } else if may_linger && pool.searching == 1 {
            // A producer usually has more, and waking a worker costs it a system call.
            HAS_NEWS.store(false, Relaxed);
            drop(pool);
            futex::spin(|| HAS_NEWS.load(Relaxed));
            (pool, may_linger) = (lock(), false);
        } else {
            pool.searching -= 1;
            pool.sleepers.push(bell.clone());
            drop(pool);
            if !bell.sleep_for_one(Some(Instant::now() + IDLE_LIFETIME)) {
                if retire(&bell) {
                    return;
                }
                bell.sleep_for_one(None);
            }
            (pool, may_linger) = (lock(), true);
        }
    }
}

/// False if the worker has been called in the meantime.
fn retire(bell: &Arc<Permits>) -> bool {
    let mut pool = lock();
    let empty_lines = pool.lines.iter_mut().filter(|line| line.waiting == 0);
    empty_lines.for_each(|line| line.by_quality = Default::default());
    pool.sleepers.extract_if(.., |it| Arc::ptr_eq(it, bell)).count() > 0
}
