//! Strings, numbers, data, collections and errors.

#![allow(
    clippy::len_without_is_empty,
    clippy::should_implement_trait,
    reason = "only the other layers see these types"
)]

pub mod attributed;
pub mod base;
pub mod character_set;
pub mod collections;
mod core_foundation;
pub mod data;
pub mod date;
pub mod decimal;
pub mod dispatch;
pub mod error;
pub mod exception;
pub mod pointers;
pub mod prelude;
mod scanner;
pub mod string;
pub mod uuid;
pub mod values;
