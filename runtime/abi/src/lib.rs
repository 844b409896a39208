//! Apple's rules for objects and classes, as pure functions and plain records.
//!
//! A rule that both a running program and `russet layout` need is written here, once.

#![deny(unsafe_code)]
#![warn(missing_docs)]

pub mod block;
pub mod branch;
pub mod convention;
pub mod declare;
pub mod encode;
pub mod encoding;
pub mod family;
pub mod isa;
pub mod records;
pub mod size;
pub mod size_class;
pub mod swift;
pub mod tagged;
pub mod trace;
