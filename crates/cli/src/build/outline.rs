//! Runs clang for `layout::outline`, which cuts down a source that does not compile.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result};

use super::{Toolchain, dependencies};
use crate::flags;
use crate::project::Source;
use crate::source::Language;

/// That of an outline in the cache.
pub const EXTENSION: &str = "outline";
/// With `-MG`, a header that is not found counts as empty. `-dI` keeps each import in the output.
const PREPROCESS: [&str; 8] = ["-E", "-dI", "-fno-modules", "-Xclang", "-MG", "-MD", "-MT", "o"];
const CHECK: [&str; 5] = [
    "-fsyntax-only",
    "-ferror-limit=0",
    "-fno-spell-checking",
    "-fno-show-column",
    "-fno-caret-diagnostics",
];

/// The source to compile in place of `original`, if `product` is its outline.
pub fn source(original: &Source, product: &Path) -> Option<Source> {
    let is_outline = product.extension()? == EXTENSION;
    is_outline.then(|| Source { path: product.into(), flags: flags_for_outline(original) })
}

/// An outline has been through the preprocessor already.
fn flags_for_outline(original: &Source) -> Vec<OsString> {
    let is_spent =
        |flag: &OsString| flags::starts_with_any(flag, "-D -include -imacros -E -fmodules");
    let kept = flags::groups(&original.flags).filter(|group| !is_spent(&group[0]));
    let language = original.language().map(|it| flags::joined("-x", it.name()));
    kept.flatten().cloned().chain(language).collect()
}

impl Toolchain {
    /// Writes the outline of `source` to `outline`, and the files that it came from to `rule`.
    /// Returns clang's diagnostics if it has none. `arguments` are those that failed to compile it.
    pub(super) fn outline(
        &self,
        source: &Source,
        (common, arguments): (&[OsString], &[OsString]),
        [outline, rule]: [&Path; 2],
    ) -> Result<Option<String>> {
        let mut clang = self.clang.command();
        clang.args(PREPROCESS).arg("-MF").arg(rule);
        if source.language().is_some_and(Language::is_objc) {
            // The headers that are absent would have imported these.
            clang.arg("-include").arg(self.sdk.join("include/darwin/outline.h"));
        }
        let output = run(clang.args(arguments))?;
        if let failed @ Some(_) = failure(&output) {
            return Ok(failed);
        }
        let preprocessed = String::from_utf8_lossy(&output.stdout);
        let absent = dependencies::parse(&fs::read(rule)?).into_iter().filter(|it| !it.exists());
        let mut absent: Vec<_> = absent.map(|it| it.display().to_string()).collect();
        // The header of a framework, of a C library or of Swift's code adds to no class of the user's.
        absent.retain(|name| {
            let is_c = name.is_ascii() && !name.contains(|it: char| it.is_ascii_uppercase());
            let is_foreign = name.contains('/') || name.ends_with("-Swift.h") || is_c;
            !is_foreign && preprocessed.contains(&format!("\"{name}\" /* clang -E -dI */"))
        });

        let check = |draft: &str| {
            fs::write(outline, draft)?;
            let mut clang = self.clang.command();
            let output =
                run(clang.args(common).args(flags_for_outline(source)).args(CHECK).arg(outline))?;
            Ok(failure(&output))
        };
        layout::outline(&preprocessed, &absent, check)
    }
}

fn failure(output: &Output) -> Option<String> {
    (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into())
}

fn run(clang: &mut Command) -> Result<Output> {
    clang
        .args(["-Qunused-arguments", "-fno-color-diagnostics"])
        .output()
        .context("cannot run clang")
}
