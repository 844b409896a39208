//! The files that a compilation read, and whether it would read the same again.
//!
//! It would if they are unchanged, and if each name that they could import still leads to the same
//! places. So a new header rebuilds just the sources that mention its name.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::Hash;
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use project::Headers;
use project::paths::ignoring_case;

use crate::cache;
use crate::mentions::Mentions;
use crate::relocation::Home;

/// The prerequisites in a Makefile rule from `clang -MD`.
pub fn parse(rule: &[u8]) -> Vec<PathBuf> {
    let mut words = vec![Vec::new()];
    let mut bytes = rule.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        let literal = match (byte, bytes.peek()) {
            (b'\\', Some(b' ' | b'#')) | (b'$', Some(b'$')) => bytes.next(),
            (b'\\', Some(b'\n')) | (b' ' | b'\n', _) => None,
            _ => Some(byte),
        };
        match (literal, words.last_mut()) {
            (Some(byte), Some(word)) => word.push(byte),
            _ => words.push(Vec::new()),
        }
    }
    let paths = words.iter().filter(|word| !word.is_empty()).skip(1);
    paths.map(|word| OsStr::from_bytes(word).into()).collect()
}

/// A list of paths as the cache keeps it.
pub fn encode(paths: &[PathBuf]) -> Vec<u8> {
    paths.iter().flat_map(|path| path.as_os_str().as_bytes().iter().chain(&[0])).copied().collect()
}

/// `None` if the list is not in the cache.
pub fn recall(entry: &Path) -> Option<Vec<PathBuf>> {
    let list = fs::read(entry).ok()?;
    let paths = list.strip_suffix(&[0])?.split(|&byte| byte == 0);
    Some(paths.map(|path| OsStr::from_bytes(path).into()).collect())
}

/// Whether the file was written after `time`, in which case a tool may have read either version.
pub fn changed_since(path: &Path, time: SystemTime) -> io::Result<bool> {
    let file = fs::metadata(path)?;
    Ok(UNIX_EPOCH + Duration::new(file.ctime() as u64, file.ctime_nsec() as u32) > time)
}

/// The folders in which clang looks for headers, the system's among them.
pub struct Search {
    pub folders: Vec<PathBuf>,
    digest: u128,
}

impl Search {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { digest: cache::digest(&folders), folders }
    }
}

/// Answers that are worked out once for a whole build.
struct Memo<K, V>(Mutex<HashMap<K, V>>);

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let lock = || self.0.lock().expect("a worker panicked");
        let known = lock().get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = work();
            lock().entry(key).or_insert(value).clone()
        })
    }
}

/// One of the user's files, as it was when this build first read it.
#[derive(Default)]
pub struct Text {
    digest: u128,
    pub mentions: Mentions,
}

/// Sums up the state of files, looking at each once however many sources include it.
pub struct Fingerprints<'a> {
    cache: &'a Path,
    home: &'a Home,
    headers: &'a Headers,
    pub system_folders: Vec<PathBuf>,
    texts: Memo<OsString, Option<Arc<Text>>>,
    listings: Memo<OsString, Arc<HashSet<Vec<u8>>>>,
    inputs: Memo<(u128, OsString), Option<u128>>,
}

impl<'a> Fingerprints<'a> {
    pub fn new(
        cache: &'a Path,
        home: &'a Home,
        headers: &'a Headers,
        system_folders: Vec<PathBuf>,
    ) -> Self {
        let (texts, listings, inputs) = (Memo::new(), Memo::new(), Memo::new());
        Self { cache, home, headers, system_folders, texts, listings, inputs }
    }

    /// Whether people edit this file, as they do not the system's headers or ours.
    pub fn is_users(&self, path: &Path) -> bool {
        !path.starts_with(self.cache) && !self.system_folders.iter().any(|it| path.starts_with(it))
    }

    /// Empty if the file is absent, and `None` if it is there but cannot be read.
    pub fn text(&self, path: &Path) -> Option<Arc<Text>> {
        // Two edits can share a timestamp, so only the contents will do.
        self.texts.get(path.into(), || match fs::read(path) {
            Ok(bytes) => {
                let mentions = Mentions::of(&String::from_utf8_lossy(&bytes));
                Some(Arc::new(Text { digest: cache::digest(&bytes), mentions }))
            }
            Err(error) => (error.kind() == ErrorKind::NotFound).then(Arc::default),
        })
    }

    /// `None` if there is no telling whether `inputs` have changed.
    pub fn of(&self, inputs: &[PathBuf], search: &Search) -> Option<u128> {
        let each = inputs
            .iter()
            .map(|it| self.inputs.get((search.digest, it.into()), || self.of_one(it, search)));
        each.collect::<Option<Vec<_>>>().map(cache::digest)
    }

    fn of_one(&self, path: &Path, search: &Search) -> Option<u128> {
        // Whichever macro spelled it, it was imported by its path from one of the folders.
        let own_names = search.folders.iter().flat_map(|folder| path.strip_prefix(folder));
        if !self.is_users(path) {
            let others = search.folders.iter().filter(|folder| !path.starts_with(folder));
            let rivals = Vec::from_iter(own_names.flat_map(|name| self.find(name, others.clone())));
            // A name in the cache is already a hash of the contents.
            let is_cached = path.starts_with(self.cache);
            let stamp = if is_cached { 0 } else { cache::installed_stamp(path).ok()? };
            return Some(cache::digest((path, stamp, rivals)));
        }
        let text = self.text(path).filter(|text| !text.mentions.has_unlisted_inputs)?;
        // `-MG` lists a header that it did not find by the name that was imported.
        let own_names = own_names.chain([path]).chain(path.file_name().map(Path::new));
        let names = own_names.chain(text.mentions.headers.iter().map(Path::new));
        let beside = path.with_file_name("");
        let places = self.places(names, search.folders.iter().chain([&beside]));
        let modules = text.mentions.modules.iter().map(|name| self.headers.modules.get(name));
        let modules = modules
            .map(|it| Vec::from_iter(it.into_iter().flatten().map(|it| self.home.local(it))));
        Some(cache::digest((path, text.digest, places, Vec::from_iter(modules))))
    }

    /// Every file that one of `names` could lead to.
    pub fn places<'n>(
        &self,
        names: impl Iterator<Item = &'n Path>,
        folders: impl Iterator<Item = &'n PathBuf> + Clone,
    ) -> Vec<PathBuf> {
        let mut places = Vec::new();
        for name in BTreeSet::from_iter(names) {
            let maps = [&self.headers.quoted, &self.headers.angled];
            let mapped = maps.into_iter().filter_map(|map| map.get(name.to_str()?));
            places.extend(mapped.map(|path| self.home.local(path)));
            places.extend(self.find(name, folders.clone()));
        }
        places
    }

    /// The files with this name, in any letter case, in each of `folders`.
    fn find<'n>(&self, name: &Path, folders: impl Iterator<Item = &'n PathBuf>) -> Vec<PathBuf> {
        let first = name.iter().next().unwrap_or_default().as_bytes().to_ascii_lowercase();
        let is_listed = !matches!(&first[..], b"." | b".." | b"/");
        let folders = folders.filter(|folder| !folder.starts_with(self.cache));
        let folders = folders.filter(|folder| !is_listed || self.listing(folder).contains(&first));
        let paths = folders.map(|folder| folder.join(name)).filter(|path| self.is_listed(path));
        paths.map(|path| ignoring_case(&path)).filter(|path| path.is_file()).collect()
    }

    /// Spares `ignoring_case`, which reads the folder again for each name that it lacks.
    fn is_listed(&self, path: &Path) -> bool {
        path.parent().zip(path.file_name()).is_some_and(|(folder, name)| {
            self.listing(folder).contains(&name.as_bytes().to_ascii_lowercase())
        })
    }

    /// The names in a folder that is spelled in any letter case, in lower case.
    fn listing(&self, folder: &Path) -> Arc<HashSet<Vec<u8>>> {
        self.listings.get(folder.into(), || {
            let entries = fs::read_dir(Path::new(".").join(ignoring_case(folder)))
                .into_iter()
                .flatten()
                .flatten();
            Arc::new(entries.map(|it| it.file_name().as_bytes().to_ascii_lowercase()).collect())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_in_a_rule_are_undone() {
        let paths = parse("o: a\\ b.m \\\n  $$x\\#.h 头:文件.h\n".as_bytes());
        assert_eq!(paths, ["a b.m", "$x#.h", "头:文件.h"].map(PathBuf::from));
    }
}
