//! Russet's command line.
//!
//! A subcommand turns its `Input` into a `Project`, and has the `Toolchain` compile and link it.

mod apple;
mod arguments;
mod build;
mod bundle;
mod cache;
mod clang;
mod commands;
mod diagnosis;
mod flags;
mod inspector;
mod launch;
mod output;
pub mod project;
mod source;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

pub use bundle::{Bundle, Tree};

/// Apple's Objective-C object model on Linux, with tools that make it visible
#[derive(Parser)]
#[command(name = "russet", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// An error in how the command was called, which exits with status 2 rather than 1.
#[derive(Debug)]
struct Misuse(String);

impl std::fmt::Display for Misuse {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Misuse {}

/// Runs the command that the process's arguments name.
pub fn main(bundle: &'static Bundle) -> ExitCode {
    let arguments = arguments::mark_clang_flags(&Cli::command(), std::env::args_os());
    Cli::parse_from(arguments).command.execute(bundle).unwrap_or_else(|error| {
        eprintln!("russet: {error:#}");
        ExitCode::from(if error.is::<Misuse>() { 2 } else { 1 })
    })
}
