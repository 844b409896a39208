//! ICU's objects cost far more to open than to use, and programs make the same formatter or
//! pattern again and again. So they are kept, and shared by all who would make an equal one.

use std::sync::Arc;

use system::lock::Lock;

/// The values that were last asked for, the latest first.
pub struct Recent<T>(Lock<Vec<Arc<T>>>);

impl<T> Recent<T> {
    const CAPACITY: usize = 64;

    pub const fn new() -> Self {
        Self(Lock::new(Vec::new()))
    }

    pub fn find(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        let mut values = self.0.lock();
        let index = values.iter().position(|value| is_wanted(value))?;
        values[..=index].rotate_right(1);
        Some(values[0].clone())
    }

    pub fn keep(&self, value: T) -> Arc<T> {
        let (value, mut values) = (Arc::new(value), self.0.lock());
        values.truncate(Self::CAPACITY - 1);
        values.insert(0, value.clone());
        value
    }
}

/// Equal objects that each serve one caller at a time. No lock is held while one is in use, so
/// threads do not wait for each other, and a callback may come back for another.
pub struct Pool<T>(Lock<Vec<T>>);

impl<T> Pool<T> {
    pub const fn new() -> Self {
        Self(Lock::new(Vec::new()))
    }

    pub fn holding(object: T) -> Self {
        Self(Lock::new(vec![object]))
    }

    /// Lends an idle object, or else a new one. If `work` unwinds, the object is dropped.
    #[inline]
    pub fn lend<R>(
        &self,
        open: impl FnOnce() -> Option<T>,
        work: impl FnOnce(&mut T) -> Option<R>,
    ) -> Option<R> {
        let idle = self.0.lock().pop();
        let mut object = idle.or_else(open)?;
        let result = work(&mut object);
        self.0.lock().push(object);
        result
    }
}
