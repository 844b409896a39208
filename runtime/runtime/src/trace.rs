//! Tells `russet trace` what the runtime does.
//!
//! A traced program has [no fast paths](crate::steps::are_forced), and every entry in its caches is
//! [stale](crate::message::cache::Entry::Stale), so counting and messages need test for nothing.
//! Elsewhere the library tests one flag, and an executable's own entry points not even that.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use abi::branch::unlikely;
use abi::trace::Tracer;
pub use abi::trace::{Event, Kind};

use crate::class::Class;
use crate::hook::Hook;
use crate::image::find_symbol;
use crate::message::Imp;
use crate::object::Object;
use crate::selector::Sel;
use crate::sync::RecursiveLock;
use crate::text::Text;

/// `trace!(Kind, object; field: value…)` records an [`Event`], with the object's class. The object may
/// be left out. Nothing is evaluated unless the program is traced.
macro_rules! trace {
    ($kind:ident $(, $object:expr)? $(; $($field:ident: $value:expr),+)?) => {
        if $crate::trace::is_on() {
            $crate::trace::record(move || {
                #[allow(unused_mut)]
                let mut event = $crate::trace::Event::new($crate::trace::Kind::$kind);
                $($crate::trace::set_object(&mut event, $object.into());)?
                $($(event.$field = $crate::trace::Word::word($value);)+)?
                event
            });
        }
    };
}

static IS_ON: AtomicBool = AtomicBool::new(false);
static TRACER: Hook<Tracer> = Hook::new();
/// Puts the events in one order. Under it, only a table of counts is ever locked.
static ORDER: RecursiveLock = RecursiveLock::new();

/// Asks the inspector, if the program has it, for a tracer. That is before the inspector's own
/// start-up code runs, so that no category or `+load` is missed.
pub fn start() {
    type Start = extern "C" fn() -> Option<Tracer>;
    if !crate::steps::are_forced() {
        return;
    }
    let start = find_symbol::<()>(c"_russet_startTracing");
    // SAFETY: the inspector defines the function so.
    let start: Option<Start> = unsafe { std::mem::transmute(start) };
    TRACER.replace(start.and_then(|start| start()));
    IS_ON.store(TRACER.get().is_some(), Relaxed);
}

/// For the child of a `fork`.
pub fn stop() {
    IS_ON.store(false, Relaxed);
}

#[inline(always)]
pub fn is_on() -> bool {
    !malloc::tls::IN_EXECUTABLE && unlikely(IS_ON.load(Relaxed))
}

/// While the result lives, no other thread records anything. So a count can be changed and
/// recorded as one step, before anyone can see the object die.
#[inline(always)]
pub fn in_order() -> Option<impl Drop> {
    is_on().then(|| ORDER.hold())
}

#[cold]
#[inline(never)]
pub fn record(event: impl FnOnce() -> Event) {
    let event = event();
    let _held = ORDER.hold();
    futex::keeping_errno(|| TRACER.get().inspect(|tracer| tracer(&event)));
}

pub fn set_object(event: &mut Event, object: Option<Object>) {
    (event.object, event.class) = (object.word(), object.map(Object::class).word());
}

/// What can fill a field of an event.
pub trait Word {
    fn word(self) -> usize;
}

macro_rules! words {
    ($($type:ty = $convert:expr;)+) => {$(
        impl Word for $type {
            fn word(self) -> usize {
                $convert(self)
            }
        }
    )+};
}

words! {
    usize = |number| number;
    bool = usize::from;
    Object = Object::address;
    Class = |class: Class| class.as_ptr().expose_provenance();
    Text = |text: Text| text.as_ptr().expose_provenance();
    Sel = |selector: Sel| selector.name().word();
    Imp = |imp: Imp| imp.0.addr().get();
}

impl<T: Word> Word for Option<T> {
    fn word(self) -> usize {
        self.map_or(0, T::word)
    }
}
