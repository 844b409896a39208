//! Finding classes: by name, and all at once.
//!
//! An image's classes are in a table that is read without a lock. Those made at run time can be
//! disposed of, so they are kept apart, under the runtime lock.

use std::cell::RefCell;
use std::ffi::{CString, c_int};
use std::mem::MaybeUninit;

use abi::branch::likely;

use super::Class;
use super::traits::Traits;
use crate::hook::Hook;
use crate::list::{Copied, OutCount, copy_out};
use crate::names::NameTable;
use crate::runtime::{self, Runtime};
use crate::selector::Sel;
use crate::text::Text;

pub static IMAGE_CLASSES: NameTable<Class> = NameTable::new();

/// Every registered class, without the metaclasses.
pub fn all(runtime: &Runtime) -> impl Iterator<Item = Class> {
    runtime.images.classes().chain(runtime.dynamic_classes.values().copied())
}

pub fn named(name: Text, runtime: &Runtime) -> Option<Class> {
    IMAGE_CLASSES
        .get(name)
        .map(|(_, class)| class)
        .or_else(|| runtime.dynamic_classes.get(&name).copied())
}

/// The class whose metaclass is `meta`, which has no link back to it yet.
pub fn instance_of_unrealized(meta: Class, runtime: &Runtime) -> Class {
    let mut candidates = named(meta.raw_name(), runtime).into_iter().chain(all(runtime));
    candidates
        .find(|class| class.meta() == meta)
        .unwrap_or_else(|| fatal!("no class for metaclass {meta:p}"))
}

/// Turns Swift's `_TtC4Farm3Cat` into `Farm.Cat`, and leaves any other name alone.
#[inline]
pub fn readable_name(name: Text) -> Text {
    let is_swift = name.iter().take(3).eq(*b"_Tt");
    let readable = is_swift.then(|| abi::swift::demangle(name.bytes())).flatten();
    // The selector table keeps one lasting copy of any string.
    readable
        .and_then(|name| CString::new(name).ok())
        .map_or(name, |name| Sel::register((&*name).into()).name())
}

/// Looks `name` up as it is, and then as the readable form of a Swift name.
pub fn find_by_either_name<T>(
    name: Text,
    kind: abi::swift::Kind,
    find: impl Fn(Text) -> Option<T>,
) -> Option<T> {
    find(name)
        .or_else(|| find((&*CString::new(abi::swift::mangle(name.bytes(), kind)?).ok()?).into()))
}

#[inline(always)]
fn find(name: Text) -> Option<Class> {
    match IMAGE_CLASSES.get(name) {
        Some((_, class)) if likely(class.has(Traits::READY)) => Some(class),
        _ => find_slowly(name),
    }
}

#[cold]
extern "C-unwind" fn find_slowly(name: Text) -> Option<Class> {
    let runtime = runtime::lock();
    let class = find_by_either_name(name, abi::swift::Kind::Class, |name| named(name, &runtime));
    drop(runtime);
    class.or_else(|| ask_hook(name)).map(Class::realized)
}

type GetClass = extern "C" fn(Text, &mut Option<Class>) -> bool;
static GET_CLASS: Hook<GetClass> = Hook::new();

fn ask_hook(name: Text) -> Option<Class> {
    thread_local! {
        /// The names that the hook is working on, about which it is not asked again.
        static ASKED: RefCell<Vec<Text>> = const { RefCell::new(Vec::new()) };
    }
    let hook = GET_CLASS.get().filter(|_| ASKED.with_borrow(|asked| !asked.contains(&name)))?;
    ASKED.with_borrow_mut(|asked| asked.push(name));
    let mut class = None;
    let found = hook(name, &mut class);
    ASKED.with_borrow_mut(Vec::pop);
    class.filter(|_| found)
}

#[unsafe(no_mangle)]
extern "C" fn objc_setHook_getClass(hook: GetClass, replaced: &mut Option<GetClass>) {
    extern "C" fn no_class(_: Text, class: &mut Option<Class>) -> bool {
        *class = None;
        false
    }
    GET_CLASS.chain(hook, no_class, replaced);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getClass(name: Option<Text>) -> Option<Class> {
    find(name?)
}

#[unsafe(no_mangle)]
extern "C" fn objc_lookUpClass(name: Option<Text>) -> Option<Class> {
    objc_getClass(name)
}

#[unsafe(no_mangle)]
extern "C" fn objc_getRequiredClass(name: Text) -> Class {
    find(name).unwrap_or_else(|| fatal!("link error: class '{name}' not found."))
}

#[unsafe(no_mangle)]
extern "C" fn objc_getMetaClass(name: Option<Text>) -> Option<Class> {
    let name = name?;
    let class = find(name);
    if class.is_none() {
        inform!("class `{name}' not linked into application");
    }
    class.map(Class::meta)
}

fn realize_all() -> Vec<Class> {
    let runtime = &mut runtime::lock();
    let classes = Vec::from_iter(all(runtime));
    classes.iter().for_each(|class| class.realize(runtime));
    classes
}

pub fn all_realized() -> Vec<Class> {
    all(&runtime::lock()).filter(|class| class.is_realized()).collect()
}

/// Copies as many classes as fit, and returns how many there are.
pub fn fill(buffer: *mut MaybeUninit<Class>, capacity: usize, classes: &[Class]) -> usize {
    if !buffer.is_null() {
        // SAFETY: the caller's buffer has room for `capacity` classes.
        unsafe {
            buffer.copy_from_nonoverlapping(classes.as_ptr().cast(), classes.len().min(capacity))
        };
    }
    classes.len()
}

#[unsafe(no_mangle)]
extern "C" fn objc_getClassList(buffer: *mut MaybeUninit<Class>, capacity: c_int) -> c_int {
    fill(buffer, capacity.max(0) as usize, &realize_all()) as c_int
}

#[unsafe(no_mangle)]
extern "C" fn objc_copyClassList(count: OutCount) -> Copied<Class> {
    copy_out(realize_all(), count)
}

#[unsafe(no_mangle)]
extern "C" fn objc_copyRealizedClassList(count: OutCount) -> Copied<Class> {
    copy_out(all_realized(), count)
}
