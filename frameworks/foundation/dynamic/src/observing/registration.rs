//! One observer's interest in one key path of one object, its *root*.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use foundation_core::prelude::*;
use objc::reflection::root::is_deallocating;
use smallvec::SmallVec;
use system::lock::Lock;

use super::KeyValueObserving;
use super::dictionary::Change;
use super::info::{NSKeyValueObservationInfo as Info, Watch};
use super::subclass::Notifying;
use super::{Context, Kind, collections};
use crate::key_value::names::{after_at_sign, split};
use crate::key_value::{or_null, value_for_key, value_for_path};

/// `NSKeyValueObservingOptions`.
pub const NEW: usize = 1 << 0;
pub const OLD: usize = 1 << 1;
const INITIAL: usize = 1 << 2;
pub const PRIOR: usize = 1 << 3;

#[derive(Owner)]
pub struct Registration {
    pub observer: Weak<Object>,
    /// Names the observer even in its `dealloc`, when the weak reference is already nil.
    observer_address: usize,
    root_address: usize,
    /// Set once the registration depends on a key path, which can lead to other objects.
    root: OnceLock<Weak<Object>>,
    pub path: Retained<NSString>,
    options: usize,
    pub context: Context,
    links: Lock<SmallVec<[Link; 1]>>,
    /// Counts the surveys begun, so that of two that race, the later one wins.
    surveys: AtomicUsize,
    cancelled: AtomicBool,
}

/// Where one of a registration's watches is.
#[derive(Owner)]
struct Link {
    address: usize,
    /// `None` for the root.
    object: Option<Weak<Object>>,
    key: Retained<NSString>,
    is_last: bool,
}

impl Link {
    fn serves(&self, Dependency { object, key, is_last, .. }: &Dependency) -> bool {
        // A new object may have the address of one that has been freed.
        (self.address, &self.key, self.is_last) == (object.address(), key, *is_last)
            && self.object.as_ref().is_none_or(|weak| weak.load().is_some())
    }
}

/// An (object, key) pair that the observed value depends on.
struct Dependency {
    object: Retained<Object>,
    key: Retained<NSString>,
    is_last: bool,
    class: Option<&'static Notifying>,
}

/// A walk along a key path, and along all the paths that affect its keys.
#[derive(Default)]
struct Survey {
    dependencies: SmallVec<[Dependency; 2]>,
    /// Dependent keys may form a cycle.
    visited: SmallVec<[(usize, Retained<NSString>); 2]>,
    follows_paths: bool,
}

impl Survey {
    fn walk(&mut self, object: &Object, path: &NSString, is_own_path: bool) {
        // No tagged pointer, proxy or result of a collection operator can tell of a change.
        let can_notify = !object.is_tagged() && object.downcast::<NSObject>().is_some();
        if !can_notify || after_at_sign(path).is_some() {
            return;
        }
        collections::refuse_if_collection(object, path);
        let (key, rest) =
            split(path).map_or_else(|| (path.copy(), None), |(key, rest)| (key, Some(rest)));
        let is_root = self.dependencies.is_empty();
        match self.dependencies.iter_mut().find(|it| it.object.is(object) && it.key == key) {
            Some(known) => known.is_last = false,
            None => self.dependencies.push(Dependency {
                object: object.retain(),
                key: key.clone(),
                is_last: is_own_path && rest.is_none(),
                class: Notifying::prepare(object, &key, is_root),
            }),
        }
        let step = (object.address(), path.copy());
        if self.visited.contains(&step) {
            return;
        }
        self.visited.push(step);

        if let Some(rest) = rest {
            self.follows_paths = true;
            if let Some(next) = value_for_key(object, &key) {
                self.walk(&next, &rest, is_own_path);
            }
        }
        let affecting: Option<Retained<NSSet>> = NSObject::paths_affecting(object.class(), &key);
        for path in affecting.map(|paths| paths.objects()).unwrap_or_default().iter() {
            self.walk(object, path.as_object().cast(), false);
        }
    }
}

impl Registration {
    pub fn add(
        root: &Object,
        observer: &Object,
        path: &NSString,
        options: usize,
        context: Context,
    ) {
        let registration = Arc::new(Registration {
            observer: Weak::new(observer),
            observer_address: observer.address(),
            root_address: root.address(),
            root: OnceLock::new(),
            path: path.copy(),
            options,
            context,
            links: Lock::default(),
            surveys: AtomicUsize::new(0),
            cancelled: AtomicBool::new(false),
        });
        registration.link(root);
        Info::of(root).inspect(|info| info.sweep(root));
        if registration.wants(INITIAL) {
            let new = registration.wants(NEW).then(|| registration.value(root));
            registration.notify(root, Change { new, ..Change::of(Kind::Setting) });
        }
    }

    /// Cancels the newest registration that matches, and says whether there was one.
    pub fn remove(
        root: &Object,
        observer: &Object,
        path: &NSString,
        context: Option<Context>,
    ) -> bool {
        let matches = |it: &Registration| {
            it.path.as_object() == path.as_object()
                && context.is_none_or(|context| context == it.context)
        };
        let found = Info::of(root).and_then(|info| info.registration(observer, matches));
        found.map(|registration| registration.cancel(Some(root))).is_some()
            || root.is_tagged()
            // An observer counts as freed from the start of the `dealloc` in which it removes itself.
            || Info::of(root).is_some_and(|info| info.has_dropped()) && is_deallocating(observer)
    }

    /// The observer. If that has been freed, the registration ends here.
    pub fn observer(&self, root: &Object) -> Option<Retained<Object>> {
        let observer = self.observer.load();
        if observer.is_none() {
            Info::of(root).inspect(|info| info.note_dropped());
            self.cancel(Some(root));
        }
        observer
    }

    /// Removes all the watches. `root` is `None` if that is being freed, together with its own.
    pub fn cancel(&self, root: Option<&Object>) {
        self.cancelled.store(true, SeqCst);
        let links = std::mem::take(&mut *self.links.lock());
        links.iter().for_each(|link| drop(self.unlink(link, root)));
    }

    /// Returns the object that was watched, since its release must wait until no lock is held.
    fn unlink(&self, link: &Link, root: Option<&Object>) -> Option<Retained<Object>> {
        let other = link.object.as_ref().and_then(Weak::load);
        let object = if link.object.is_none() { root } else { other.as_deref() };
        Info::unwatch(object?, &link.key, self);
        other
    }

    /// Follows the key path again after a change, since it may now lead to other objects.
    pub fn relink(self: &Arc<Self>, root: &Object) {
        if self.root.get().is_some() {
            self.link(root);
        }
    }

    fn link(self: &Arc<Self>, root: &Object) {
        let number = self.surveys.fetch_add(1, SeqCst) + 1;
        let mut survey = Survey::default();
        survey.walk(root, &self.path, true);
        if survey.follows_paths {
            self.root.get_or_init(|| Weak::new(root));
        }

        let mut released = Vec::new();
        let mut links = self.links.lock();
        if self.surveys.load(SeqCst) != number || self.cancelled.load(SeqCst) {
            return;
        }
        let mut former = std::mem::take(&mut *links);
        for dependency in &survey.dependencies {
            links.push(match former.iter().position(|link| link.serves(dependency)) {
                Some(index) => former.swap_remove(index),
                None => self.watch(dependency, root),
            });
        }
        released.extend(former.iter().filter_map(|link| self.unlink(link, Some(root))));
        drop(links);
    }

    fn watch(self: &Arc<Self>, dependency: &Dependency, root: &Object) -> Link {
        let &Dependency { ref object, ref key, is_last, class } = dependency;
        Info::watch(object, key, Watch { registration: self.clone(), is_last }, class);
        let weak = (!object.is(root)).then(|| Weak::new(&**object));
        Link { address: object.address(), object: weak, key: key.clone(), is_last }
    }

    /// The addresses of the observer and the root.
    pub fn parties(&self) -> (usize, usize) {
        (self.observer_address, self.root_address)
    }

    /// Whether the object at this address is the root.
    pub fn observes(&self, address: usize) -> bool {
        self.root_address == address
    }

    /// The root, for a change that another object on the path makes.
    pub fn distant_root(&self) -> Option<Retained<Object>> {
        self.root.get()?.load()
    }

    pub fn wants(&self, option: usize) -> bool {
        self.options & option != 0
    }

    /// The observed value, with `NSNull` for nil.
    pub fn value(&self, root: &Object) -> Retained<Object> {
        let get = if self.root.get().is_some() { value_for_path } else { value_for_key };
        or_null(get(root, &self.path))
    }

    pub fn notify(&self, root: &Object, change: Change) {
        let Some(observer) = self.observer(root).filter(|_| !self.cancelled.load(SeqCst)) else {
            return;
        };
        let (path, change) = (&*self.path, change.into_dictionary());
        // SAFETY: the context is the one that the observer registered.
        unsafe {
            send!(
                observer,
                "observeValueForKeyPath:ofObject:change:context:",
                path,
                root,
                &*change,
                self.context
            )
        }
    }
}

impl fmt::Display for Registration {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [new, old, prior] =
            [NEW, OLD, PRIOR].map(|it| if self.wants(it) { "YES" } else { "NO" });
        write!(
            formatter,
            "<NSKeyValueObservance {self:p}: Observer: {:#x}, Key path: {}, \
             Options: <New: {new}, Old: {old}, Prior: {prior}> Context: {:#x}>",
            self.observer_address, self.path, self.context.0
        )
    }
}
