//! Builds and runs one test program.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

use crate::directives::{Arc, Product};
use crate::{Directives, entries, expected, is_source};

const TIMEOUT: Duration = Duration::from_secs(60);
const MATRIX: [&str; 3] = ["clang-14", "clang-19", "clang-22"];
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

#[derive(Clone)]
pub struct Case {
    pub name: String,
    path: PathBuf,
    sources: Vec<PathBuf>,
    /// Files that become libraries, each with its own directives.
    libraries: Vec<(PathBuf, Directives)>,
    directives: Directives,
    clang: Option<&'static str>,
    /// The flags that set this variant apart; libraries get them too.
    flags: Vec<String>,
}

impl Case {
    /// One case for each way in which the file or folder at `path` asks to be built.
    pub fn variants(name: &str, path: &Path) -> Result<Vec<Self>> {
        let mut case = Self {
            name: name.into(),
            path: path::absolute(path)?,
            sources: Vec::new(),
            libraries: Vec::new(),
            directives: Directives::default(),
            clang: None,
            flags: setting("RUSSET_TEST_FLAGS")
                .iter()
                .flat_map(|it| shlex::Shlex::new(it))
                .collect(),
        };
        let files = if path.is_dir() { entries(&case.path)? } else { vec![case.path.clone()] };
        for file in files.into_iter().filter(|file| is_source(file)) {
            let text = fs::read_to_string(&file)?;
            let mut own = Directives::default();
            own.read(&text)?;
            if own.product.is_some() {
                case.libraries.push((file, own));
            } else {
                case.directives.read(&text)?;
                case.sources.push(file);
            }
        }
        if case.directives.architecture.as_ref().is_some_and(|only| *only != architecture()) {
            return Ok(Vec::new());
        }

        let mut cases = vec![case.clone()];
        if case.directives.arc == Arc::Both {
            cases.push(case.variant("no-arc", "-fno-objc-arc"));
        }
        if case.directives.matrix && !is_emulated() {
            let installed = |clang: &&str| Path::new("/usr/bin").join(clang).exists();
            for clang in MATRIX.into_iter().filter(installed) {
                for level in ["-O0", "-O2"] {
                    let variant = case.variant(&format!("{clang}{level}"), level);
                    cases.push(Self { clang: Some(clang), ..variant });
                }
            }
        }
        Ok(cases)
    }

    fn variant(&self, suffix: &str, flag: &str) -> Self {
        let mut variant = Self { name: format!("{}:{suffix}", self.name), ..self.clone() };
        variant.flags.push(flag.into());
        variant
    }

    pub fn check(&self) -> Result<()> {
        let folder = tempfile::tempdir_in(SCRATCH)?;
        let (build, work) = (folder.path().join("build"), folder.path().join("work"));
        fs::create_dir(&build)?;
        fs::create_dir(&work)?;
        let mut command = self.build(&build)?;
        command.args(&self.directives.arguments).envs(self.directives.environment.clone());
        command.env("PLUGINS", &build).current_dir(work).stdin(Stdio::null());
        let [out, err] = ["out", "err"].map(|stream| folder.path().join(stream));
        command.stdout(File::create(&out)?).stderr(File::create(&err)?);
        let ending = self.run(&mut command);

        let mut problems: Vec<_> = ending.err().iter().map(|it| format!("{it:#}")).collect();
        let mut transcript = String::new();
        for (stream, file) in [("out", out), ("err", err)] {
            let mut actual = String::from_utf8_lossy(&fs::read(file)?).into_owned();
            if let Some(notice) = actual.find("qemu: uncaught target signal") {
                actual.truncate(notice);
            }
            let wanted = fs::read_to_string(self.path.with_extension(stream)).unwrap_or_default();
            if let Err(difference) = expected::compare(&wanted, &actual) {
                problems.push(format!("std{stream}: {difference}"));
            }
            transcript += &format!("---- std{stream}\n{actual}");
        }
        ensure!(problems.is_empty(), "{}\n{transcript}", problems.join("\n"));
        Ok(())
    }

    fn run(&self, command: &mut Command) -> Result<()> {
        let mut child = command.process_group(0).spawn().context("cannot start the program")?;
        let Some(status) = child.wait_timeout(self.directives.timeout.unwrap_or(TIMEOUT))? else {
            // SAFETY: `kill` touches no memory; the unreaped child still leads this group.
            unsafe { libc::kill(-(child.id() as i32), libc::SIGKILL) };
            child.wait()?;
            bail!("timed out");
        };
        let as_expected = match self.directives.signal {
            Some(signal) => status.signal() == Some(signal),
            None => status.code() == Some(self.directives.status),
        };
        ensure!(as_expected, "unexpected ending: {status}");
        Ok(())
    }

    /// Builds the case in `folder`, and returns the command that runs it.
    fn build(&self, folder: &Path) -> Result<Command> {
        let libraries = self.build_libraries(folder)?;
        let mut russet = self.russet();
        let program = if let [subcommand, options @ ..] = &self.directives.command[..] {
            russet.arg(subcommand).args(&self.sources).args(self.flags(&self.directives));
            russet.args(libraries).args(options);
            return Ok(russet);
        } else if self.directives.without_foundation {
            let program = folder.join(self.path.file_stem().unwrap_or_default());
            russet.args(["cc", "-g"]).args(&self.sources).args(self.flags(&self.directives));
            succeed(russet.args(libraries).arg("-o").arg(&program))?;
            program
        } else {
            russet.args(["run", "--print-path"]).args(&self.sources);
            succeed(russet.args(self.flags(&self.directives)).args(libraries))?.trim_end().into()
        };
        if !is_emulated() {
            return Ok(Command::new(program));
        }
        let mut qemu = Command::new(format!("qemu-{}", architecture()));
        qemu.arg("-L").arg(format!("/usr/{}-linux-gnu", architecture())).arg(program);
        // Otherwise qemu can deadlock in GLib's slice allocator when a program with threads forks.
        qemu.env("G_SLICE", "always-malloc");
        Ok(qemu)
    }

    /// Returns what the program links against. Each shared library links against those before it.
    fn build_libraries(&self, folder: &Path) -> Result<Vec<OsString>> {
        let mut linked = Vec::new();
        for (source, directives) in &self.libraries {
            let stem = source.file_stem().unwrap_or_default().display();
            let mut cc = self.russet();
            cc.args(["cc", "-g"]).arg(source).args(self.flags(directives));
            let file = if directives.product == Some(Product::Archive) {
                let [object, archive] = ["o", "a"].map(|it| folder.join(format!("lib{stem}.{it}")));
                succeed(cc.arg("-c").arg("-o").arg(&object))?;
                succeed(Command::new("ar").arg("rcs").arg(&archive).arg(object))?;
                archive
            } else {
                let library = folder.join(format!("lib{stem}.so"));
                if !self.directives.without_foundation {
                    cc.args(["-framework", "Foundation"]);
                }
                succeed(cc.arg("-shared").args(&linked).arg("-o").arg(&library))?;
                library
            };
            if directives.product != Some(Product::Plugin) {
                linked.push(file.into());
            }
        }
        Ok(linked)
    }

    fn flags(&self, directives: &Directives) -> Vec<String> {
        let manual = (directives.arc == Arc::Off).then(|| "-fno-objc-arc".to_owned());
        self.flags.iter().chain(&directives.flags).cloned().chain(manual).collect()
    }

    fn russet(&self) -> Command {
        let mut russet = Command::new(env!("CARGO_BIN_EXE_russet"));
        // With one folder for both, the libraries that `cc` unpacks are trimmed like the rest.
        russet.env("XDG_CACHE_HOME", SCRATCH).env("XDG_DATA_HOME", SCRATCH);
        russet.envs(self.clang.map(|clang| ("RUSSET_CLANG", clang)));
        russet
    }
}

fn succeed(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn setting(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn architecture() -> String {
    setting("RUSSET_ARCH").unwrap_or(env::consts::ARCH.into())
}

fn is_emulated() -> bool {
    architecture() != env::consts::ARCH
}
