//! Finding the method for a selector that the cache lacks. [`steps::look_up`] gives the order.

use abi::branch::usually;

use super::cache::{self, Entry};
use super::{Arguments, Imp, forward, log, send};
use crate::class::Class;
use crate::class::traits::Traits;
use crate::object::Id;
use crate::reflect::method::Method;
use crate::runtime::{self, Runtime};
use crate::selector::Sel;
use crate::steps::{self, LOOKUP_INITIALIZE, LOOKUP_RESOLVER};
use crate::trace;

impl Class {
    /// The code that answers `selector`, after giving the class a chance to add some.
    #[inline(always)]
    fn lookup(self, receiver: Id, selector: Sel, behavior: i32) -> Option<Imp> {
        match cache::find(self, selector) {
            Some(Entry::Stale) | None => {
                Entry::of(steps::look_up(receiver, selector, self, behavior))
            }
            Some(entry) => entry,
        }
        .method()
    }

    /// The method itself. The class gets that chance again even if it has declined before.
    pub fn lookup_afresh(self, selector: Sel) -> Option<Method> {
        if cache::find_imp(self, selector).is_none() {
            steps::look_up(None, selector, self, LOOKUP_RESOLVER);
        }
        self.find_method(selector, &mut runtime::lock())
    }

    /// The code, without any such chance, so that no code of the program runs.
    pub fn lookup_quietly(self, selector: Sel) -> Option<Imp> {
        cache::find_imp(self, selector).or_else(|| self.search(selector, &mut runtime::lock()))
    }

    pub fn find_method(self, selector: Sel, runtime: &mut Runtime) -> Option<Method> {
        self.find_with_owner(selector, runtime).map(|(method, _)| method)
    }

    /// The method that answers `selector`, and the class that has it. No cache is asked.
    pub fn find_with_owner(self, selector: Sel, runtime: &mut Runtime) -> Option<(Method, Class)> {
        self.realize(runtime);
        self.ancestry().find_map(|class| Some((class.own_method(selector, runtime)?, class)))
    }

    #[inline]
    fn search(self, selector: Sel, runtime: &mut Runtime) -> Option<Imp> {
        self.realize(runtime);
        for class in self.ancestry() {
            if let cached @ Some(_) = cache::find_imp(class, selector) {
                return cached;
            }
            if let Some(method) = class.own_method(selector, runtime) {
                return method.imp();
            }
        }
        None
    }

    fn ask_to_resolve(self, selector: Sel) {
        let ask = |target: Class, question| {
            if target.meta().lookup_quietly(question).is_some() {
                send!(target.as_object(), question, selector => bool);
            }
        };
        if self.is_meta() {
            ask(self.non_meta(), Sel::RESOLVE_CLASS_METHOD);
            if self.lookup_quietly(selector).is_some() {
                return;
            }
        }
        // A class also answers its root class's instance methods, so those may be resolved for it.
        ask(self, Sel::RESOLVE_INSTANCE_METHOD);
    }

    /// Where a message would go, which is to forwarding if no method answers it.
    #[inline(always)]
    pub fn implementation(self, receiver: Id, selector: Option<Sel>, stret: bool) -> Imp {
        let behavior = LOOKUP_INITIALIZE | LOOKUP_RESOLVER;
        let imp = selector.and_then(|selector| self.lookup(receiver, selector, behavior));
        imp.unwrap_or_else(|| forward::entry(stret))
    }
}

/// Only the last try takes "no method" for an answer.
#[unsafe(no_mangle)]
extern "C" fn _russet_searchAndCache(
    class: Class,
    selector: Sel,
    is_last_try: bool,
) -> Option<Imp> {
    let runtime = &mut runtime::lock();
    let found = class.search(selector, runtime).map(Entry::Method);
    let entry = found.or(is_last_try.then_some(Entry::Unanswered))?;
    if runtime.message_log.is_on() {
        log::record(class, selector, runtime);
    } else if class.is_initialized() {
        cache::insert(class, selector, entry, runtime);
    }
    Some(entry.imp())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _russet_resolveMethod(class: Class, selector: Sel) {
    if !class.non_meta().meta().has(Traits::PLAIN_RESOLVING) {
        class.ask_to_resolve(selector);
    }
    trace!(Resolve; class: class, name: selector, first: class.lookup_quietly(selector).is_some());
}

/// Called by the messengers, with the class whose cache they have probed.
pub extern "C-unwind" fn after_cache_miss(
    arguments: &mut Arguments,
    class: Class,
    stret: bool,
) -> Imp {
    let (receiver, selector) = arguments.message(stret);
    if let Some(selector) = selector.filter(|_| trace::is_on()) {
        trace_message(*receiver, selector, class);
    }
    class.implementation(*receiver, selector, stret)
}

#[cold]
fn trace_message(receiver: Id, selector: Sel, class: Class) {
    class.initialize();
    let is_hit = cache::find(class, selector).is_some();
    let (method, owner) = class.find_with_owner(selector, &mut runtime::lock()).unzip();
    trace!(Message, receiver; name: selector, start: class, owner: owner, origin: method.and_then(Method::imp), first: is_hit);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_respondsToSelector(
    class: Option<Class>,
    selector: Option<Sel>,
) -> bool {
    #[cold]
    extern "C-unwind" fn by_lookup(class: Class, selector: Sel) -> bool {
        class.lookup(None, selector, LOOKUP_RESOLVER).is_some()
    }
    let Some((class, selector)) = usually(class.zip(selector)) else { return false };
    match usually(cache::find_fresh(class, selector)) {
        Some(imp) => imp != Entry::Unanswered.imp(),
        None => by_lookup(class, selector),
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getMethodImplementation(
    class: Option<Class>,
    selector: Option<Sel>,
) -> Option<Imp> {
    Some(class?.implementation(None, Some(selector?), false))
}

#[cfg(target_arch = "x86_64")]
#[unsafe(no_mangle)]
extern "C-unwind" fn class_getMethodImplementation_stret(
    class: Option<Class>,
    selector: Option<Sel>,
) -> Option<Imp> {
    Some(class?.implementation(None, Some(selector?), true))
}
