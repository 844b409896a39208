//! `.strings` files, which pair keys with their translations.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use plist::stream::{AsciiReader, Event};

use super::string_of;
use crate::base::log::log;
use crate::prelude::*;
use crate::string::encoding::{decode, sniff};

/// The table that has this name in a bundle's folder. `find` is asked for its file only once.
pub fn named(name: PathBuf, find: impl FnOnce() -> Option<PathBuf>) -> Retained<NSDictionary> {
    static TABLES: Mutex<BTreeMap<PathBuf, Retained<NSDictionary>>> = Mutex::new(BTreeMap::new());
    let known = TABLES.lock().get(&name).cloned();
    known.unwrap_or_else(|| {
        let table = find().and_then(|path| read(&path)).unwrap_or_else(NSDictionary::new);
        TABLES.lock().entry(name).or_insert(table).clone()
    })
}

fn read(path: &Path) -> Option<Retained<NSDictionary>> {
    // Xcode compiles a table into a property list.
    let list: Option<Retained<NSDictionary>> =
        send!(NSDictionary::class(), "dictionaryWithContentsOfFile:", &*string_of(path));
    let table = list.or_else(|| parse(&fs::read(path).ok()?));
    if table.is_none() {
        log(&format!("{} is not a string table in UTF-8 or UTF-16", path.display()));
    }
    table
}

fn parse(bytes: &[u8]) -> Option<Retained<NSDictionary>> {
    let text = decode(bytes, sniff(bytes))?;
    let string = |event: Result<Event, _>| match event.ok()? {
        Event::String(text) => Some(NSString::from_str(&text).into_object()),
        Event::Integer(number) => Some(NSString::from_str(&number.to_string()).into_object()),
        _ => None,
    };
    let strings: Vec<_> =
        AsciiReader::new(text.chars().text().as_bytes()).map(string).collect::<Option<_>>()?;
    let (pairs, []) = strings.as_chunks() else { return None };
    Some(NSDictionary::from_pairs(pairs.iter().map(|[key, value]| (key.clone(), value.clone()))))
}
