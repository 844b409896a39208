//! `libobjc`: Apple's Objective-C runtime API, for code that clang compiled with Apple's ABI.
//!
//! # Trust
//!
//! Pointers from C become handles ([`Object`](object::Object), [`Class`](class::Class),
//! [`Sel`](selector::Sel), [`Text`](text::Text)) in the signature of the exported function. That
//! is where we take the caller's word, as Apple's headers let us: an object is alive during the
//! call, a class is not disposed of while in use, a string is terminated. The handles' methods
//! are safe on that word.
//!
//! # Locks
//!
//! From first taken to last: the `+load` lock; an object's weak, association or property lock;
//! the [runtime lock](runtime); the order of a [`trace`]; an object's overflow count. A function that needs the runtime
//! lock takes the [`Runtime`](runtime::Runtime) as an argument. No user code runs under it.

#[macro_use]
mod diagnostics;
#[macro_use]
mod trace;
#[macro_use]
mod entry;

mod arch;
mod block;
#[path = "../../../frameworks/darwin/src/bounded_copy.rs"]
mod bounded_copy;
mod class;
mod crash;
mod debug;
mod env;
mod exception;
mod hook;
mod image;
pub mod inlined;
mod list;
mod load;
mod message;
mod names;
mod nsobject;
mod objc4_suite;
mod object;
mod reflect;
mod runtime;
mod selector;
mod steps;
mod sync;
mod text;

macros::image!();

/// Runs once, when the first image is loaded, which is this library itself.
fn start() {
    malloc::init();
    arch::start();
    sync::start();
    trace::start();
    crash::start();
    selector::register_builtins(&mut runtime::lock());
    object::tagged::draw_obfuscator();
    exception::report_uncaught_exceptions();
}
