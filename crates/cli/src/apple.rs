//! Reads the inputs of `layout` and `lookup`: binaries as they are, source compiled for Apple's targets.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use layout::{Arch, Compiled, Inputs, Program, Target};
use report::text::safe;

use crate::build::Toolchain;
use crate::project::{self, Headers, Project, Purpose, Source};
use crate::source::{self, Language};
use crate::{Bundle, Misuse, cache, flags};

/// Nothing is linked, so a function that our headers lack does no harm.
const FLAGS: &[&str] = &[
    "-nostdlibinc",
    "-fobjc-arc",
    "-fobjc-weak",
    "-gdwarf-4",
    "-fstandalone-debug",
    "-fno-eliminate-unused-debug-types",
    "-w",
    "-Wno-implicit-function-declaration",
    "-Wno-int-conversion",
];

const MISSING_HEADER: &str = "If a header was not found, add its folder with -I, or give the built \
    app or framework: for Apple's targets Russet has only Foundation and the C library.";
const MISSING_FRAMEWORK: &str = "To lay out such code, give the built app or framework instead.";

/// The options that say how to read classes.
#[derive(clap::Args)]
pub struct Reading {
    /// The system to compile source for [default: arm64-ios]
    #[arg(long, value_parser = one_of(Target::FOR_SOURCE.map(|(it, _)| (it.to_string(), it))))]
    target: Option<Target>,

    /// The slice to take from a fat file [default: arm64]
    #[arg(long, value_parser = one_of(Arch::ALL.map(|it| (it.name().into(), it))))]
    arch: Option<Arch>,

    #[command(flatten)]
    options: project::Options,
}

/// A parser that offers the names of `choices`.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(String, T); N],
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(choices.iter().map(|(name, _)| name.clone()));
    names.try_map(move |name| {
        choices.iter().find(|it| it.0 == name).map(|it| it.1).ok_or("no such value")
    })
}

impl Reading {
    /// Reads `paths`, and prints any warnings. `bases` are the sizes of classes outside them.
    pub fn program(
        &self,
        paths: &[PathBuf],
        bases: &[(String, u64)],
        with_methods: bool,
        bundle: &'static Bundle,
    ) -> Result<Program> {
        let (binaries, sources): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| is_binary(path));
        let arch = self.arch.or(self.target.map(|target| target.arch));
        let mut inputs = Inputs::new(layout::Options { arch, target: self.target, with_methods });
        if !sources.is_empty() {
            let mut compiler = Compiler::new(self.triple()?, &self.options, bundle)?;
            compiler.add_sources(&mut inputs, &sources)?;
            add_binaries(&mut inputs, &binaries)?;
            compiler.add_headers(&mut inputs)?;
        } else {
            add_binaries(&mut inputs, &binaries)?;
        }
        let program = inputs.resolve(bases).map_err(printable)?;
        for warning in &program.warnings {
            eprintln!("russet: {}", safe(warning));
        }
        Ok(program)
    }

    fn triple(&self) -> Result<&'static str> {
        let agrees = |it: &Target| {
            self.target.is_none_or(|target| target == *it)
                && self.arch.is_none_or(|arch| arch == it.arch)
        };
        let found = Target::FOR_SOURCE.into_iter().find(|(target, _)| agrees(target));
        let problem = "--arch chooses a slice of a binary; for source, choose with --target alone";
        Ok(found.ok_or(Misuse(problem.into()))?.1)
    }
}

/// An error may quote names from a binary, which must not drive the terminal.
pub fn printable(error: anyhow::Error) -> anyhow::Error {
    anyhow!("{}", safe(&format!("{error:#}")))
}

fn is_binary(path: &Path) -> bool {
    let is_source = Language::of(path).is_some() || source::is_header(path);
    if path.is_dir() { layout::is_bundle(path) } else { !is_source }
}

fn add_binaries(inputs: &mut Inputs, paths: &[PathBuf]) -> Result<()> {
    paths.iter().try_for_each(|path| inputs.add_binary(path)).map_err(printable)
}

struct Compiler<'a> {
    tools: Toolchain,
    options: &'a project::Options,
    flags: Vec<OsString>,
    /// The headers to lay out from their declarations.
    headers: Vec<PathBuf>,
    /// Its header maps serve for those headers too.
    project: Project,
}

impl<'a> Compiler<'a> {
    fn new(triple: &str, options: &'a project::Options, bundle: &'static Bundle) -> Result<Self> {
        let tools = Toolchain::find(bundle)?;
        let mut flags = vec![flags::joined("--target=", triple)];
        flags.extend(FLAGS.iter().map(Into::into));
        flags.extend(
            ["include", "include/darwin"].map(|it| flags::joined("-isystem", tools.sdk.join(it))),
        );
        Ok(Compiler { tools, options, flags, headers: Vec::new(), project: Project::default() })
    }

    fn add_sources(&mut self, inputs: &mut Inputs, paths: &[PathBuf]) -> Result<()> {
        let mut compiled = Vec::new();
        for path in paths {
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
            match lone_headers(path)? {
                Some(headers) => self.headers.extend(headers),
                None => compiled.push(path.clone()),
            }
        }
        if !compiled.is_empty() {
            self.project = Project::load(&compiled, self.options, Purpose::Inspect)?;
            // A report that left some files out would pass for the whole.
            self.project.optional.clear();
            for (source, object) in self.project.sources.iter().zip(self.compile(&self.project)?) {
                self.add(inputs, source, &object, &source.path, false)?;
            }
        }
        Ok(())
    }

    /// Gives each class that has no implementation an empty one. Where no source file has any,
    /// those files count as headers too.
    fn add_headers(&mut self, inputs: &mut Inputs) -> Result<()> {
        let own_flags =
            flags::groups(&self.options.clang_flags).filter(|it| !flags::is_for_linker(&it[0]));
        let own_flags: Vec<_> = own_flags.flatten().cloned().collect();
        let mut headers: Vec<_> = self
            .headers
            .iter()
            .map(|path| Source { path: path.clone(), flags: own_flags.clone() })
            .collect();
        let sources = std::mem::take(&mut self.project.sources);
        if !inputs.has_classes() {
            headers.extend(
                sources
                    .into_iter()
                    .filter(|it| matches!(it.language(), Some(Language::ObjC | Language::ObjCxx))),
            );
        }
        let paths = headers.iter().map(|header| path::absolute(&header.path));
        Headers::add(&mut self.project.headers, &paths.collect::<Result<Vec<_>, _>>()?);

        self.project.sources =
            headers.iter().map(|header| self.stand_in(header, "", true)).collect::<Result<_>>()?;
        let mut known: HashSet<String> = inputs.class_names().map(Into::into).collect();
        let mut stand_ins = Vec::new();
        for (header, preprocessed) in headers.iter().zip(self.compile(&self.project)?) {
            let preprocessed = String::from_utf8_lossy(&fs::read(preprocessed)?).into_owned();
            let new = layout::declared_classes(&preprocessed)
                .into_iter()
                .filter(|&name| known.insert(name.into()));
            let text: String = new.map(|name| format!("@implementation {name}\n@end\n")).collect();
            if !text.is_empty() || source::is_header(&header.path) {
                stand_ins.push((&header.path, self.stand_in(header, &text, false)?));
            }
        }
        let labels: Vec<_>;
        (labels, self.project.sources) = stand_ins.into_iter().unzip();
        for ((source, object), label) in
            self.project.sources.iter().zip(self.compile(&self.project)?).zip(labels)
        {
            self.add(inputs, source, &object, label, true)?;
        }
        Ok(())
    }

    /// A source that holds `text` after `header`.
    fn stand_in(&self, header: &Source, text: &str, only_preprocess: bool) -> Result<Source> {
        source::read(&header.path)?;
        let is_cxx =
            header.path.extension().is_some_and(|it| it == "hh" || it == "hpp" || it == "mm");
        let path = self.tools.cache.entry(text, if is_cxx { "mm" } else { "m" });
        cache::provide(&path, format!("\n{text}").as_bytes())?;
        let mut flags = header.flags.clone();
        flags.extend(["-include".into(), path::absolute(&header.path)?.into()]);
        flags.extend(only_preprocess.then(|| "-E".into()));
        Ok(Source { path, flags })
    }

    fn compile(&self, project: &Project) -> Result<Vec<PathBuf>> {
        self.tools.compile(project, &self.flags).map_err(|error| {
            let text = error.to_string();
            let Some((path, cause)) = text.split_once(" did not compile") else { return error };
            let is_stand_in = Path::new(path).starts_with(self.tools.cache.root());
            let name = if is_stand_in { "a header" } else { path };
            match cause {
                "" => anyhow!("{name} did not compile. {MISSING_HEADER}"),
                _ if cause.contains("framework") => {
                    anyhow!("{name} did not compile{cause} {MISSING_FRAMEWORK}")
                }
                _ => anyhow!("{name} did not compile{cause}"),
            }
        })
    }

    fn add(
        &self,
        inputs: &mut Inputs,
        source: &Source,
        object: &Path,
        label: &Path,
        is_stand_in: bool,
    ) -> Result<()> {
        let (clang, cache) = (&self.tools.clang, &self.tools.cache);
        let ask = |key: &Path, arguments: &dyn Fn() -> Result<Vec<OsString>>| {
            let answer = cache.remember((clang, key), "txt", || {
                let output =
                    clang.command().args(arguments()?).output().context("cannot run clang")?;
                ensure!(
                    output.status.success(),
                    "clang failed: {}",
                    String::from_utf8_lossy(&output.stderr)
                );
                Ok(output.stdout)
            })?;
            Ok(String::from_utf8_lossy(&answer).into_owned())
        };
        let dump_arguments = || {
            let header_flags = self.tools.header_flags(&self.project.headers, cache.root())?;
            let dump = [
                "-Qunused-arguments",
                "-S",
                "-emit-llvm",
                "-o/dev/null",
                "-Xclang",
                "-fdump-record-layouts-simple",
            ];
            let dump = dump.map(OsString::from);
            Ok([
                &self.flags[..],
                &header_flags,
                &source.flags,
                &dump,
                &[flags::operand(&source.path)],
            ]
            .concat())
        };
        let resources: Result<String> =
            ask("resources".as_ref(), &|| Ok(vec!["-print-resource-dir".into()]));
        inputs.add_compiled(&Compiled {
            object,
            label: &label.file_name().unwrap_or_default().to_string_lossy(),
            is_stand_in,
            system_folders: &[&self.tools.sdk, resources?.trim_end().as_ref()],
            record_dump: &|| ask(object, &dump_arguments),
        })
    }
}

/// The header at `path`, or those in it if it is a folder with nothing to compile.
fn lone_headers(path: &Path) -> Result<Option<Vec<PathBuf>>> {
    if !path.is_dir() || path.extension().is_some_and(|it| it == "xcodeproj") {
        return Ok(source::is_header(path).then(|| vec![path.into()]));
    }
    let mut files = project::files(path)?;
    if files.iter().any(|file| file.is_dir() || Language::of(file).is_some()) {
        return Ok(None);
    }
    files.retain(|file| source::is_header(file));
    if files.is_empty() {
        bail!(Misuse(format!(
            "{} holds no source, and is not an .app, .framework or .xcframework",
            path.display()
        )));
    }
    Ok(Some(files))
}
