//! `NSNotificationCenter`. Observers are called with no lock held, so they may add, remove and
//! post.

use std::sync::LazyLock;

use foundation_core::prelude::*;
use system::lock::Lock;
use system::sanitizer;

use super::NSNotification;
use super::table::{Entries, Listener, Table};

type Action = Block<fn(&NSNotification)>;

/// A block, and the queue to run it on.
type Delivery = (Retained<Action>, Option<Retained<Object>>);

// SAFETY: the threads layer gives `NSOperationQueue` this method.
#[objc::messages(unsafe)]
trait OperationQueue {
    #[sel("_runBlockAndWait:")]
    fn run_and_wait(&self, block: &Block<fn()>);
}

#[objc::class(NSObject, name = "__NSObserver", state = Option<Delivery>)]
impl Token {
    fn deliver(&self, notification: &NSNotification) {
        let Some((action, queue)) = self.state() else { return };
        let Some(queue) = queue else { return action.call((notification,)) };
        let (action, notification) = (action.clone(), notification.retain());
        let work = block!(move || action.call((&*notification,)));
        queue.run_and_wait(&work);
    }
}

// SAFETY: whatever changes in it is behind a lock.
unsafe impl Sync for NSNotificationCenter {}

#[objc::class(NSObject, state = Lock<Table>)]
impl NSNotificationCenter {
    fn add(
        &self,
        observer: &Object,
        listener: Listener,
        name: Option<&NSString>,
        sender: Option<&Object>,
    ) {
        sanitizer::release(self);
        let mut suspects = self.state().lock().add(observer, listener, name, sender);
        suspects.retain(|entry| entry.is_abandoned());
        self.remove(suspects);
    }

    fn remove(&self, entries: Entries) {
        let mut table = self.state().lock();
        entries.iter().for_each(|entry| table.remove(entry));
    }

    #[sel("+defaultCenter")]
    pub fn default_center() -> &'static Self {
        static DEFAULT: LazyLock<Retained<NSNotificationCenter>> =
            LazyLock::new(|| NSNotificationCenter::create(Lock::default()));
        &DEFAULT
    }

    #[sel("addObserver:selector:name:object:")]
    fn add_observer(
        &self,
        observer: Option<&Object>,
        selector: Sel,
        name: Option<&NSString>,
        sender: Option<&Object>,
    ) {
        if let Some(observer) = observer {
            self.add(observer, Listener::Method(Weak::new(observer), selector), name, sender);
        }
    }

    #[sel("addObserverForName:object:queue:usingBlock:")]
    fn add_block(
        &self,
        name: Option<&NSString>,
        sender: Option<&Object>,
        queue: Option<&Object>,
        action: &Action,
    ) -> Retained<Object> {
        let token = Token::create(Some((action.copy(), queue.map(Object::retain)))).into_object();
        self.add(&token, Listener::Token(token.clone()), name, sender);
        token
    }

    #[sel("removeObserver:")]
    fn remove_observer(&self, observer: Option<&Object>) {
        self.remove_matching(observer, None, None)
    }

    #[sel("removeObserver:name:object:")]
    pub fn remove_matching(
        &self,
        observer: Option<&Object>,
        name: Option<&NSString>,
        sender: Option<&Object>,
    ) {
        let Some(observer) = observer else { return };
        let entries = self.state().lock().of_observer(observer, name, sender);
        self.remove(entries);
    }

    #[sel("postNotification:")]
    fn post(&self, notification: &NSNotification) {
        self.deliver(notification.name().as_deref(), notification.object(), || {
            notification.retain()
        });
    }

    #[sel("postNotificationName:object:")]
    pub fn post_name(&self, name: Option<&NSString>, sender: Option<&Object>) {
        self.post_user_info(name, sender, None)
    }

    #[sel("postNotificationName:object:userInfo:")]
    pub fn post_user_info(
        &self,
        name: Option<&NSString>,
        sender: Option<&Object>,
        user_info: Option<&Object>,
    ) {
        self.deliver(name, sender, || NSNotification::with(name, sender, user_info));
    }

    fn deliver(
        &self,
        name: Option<&NSString>,
        sender: Option<&Object>,
        make: impl FnOnce() -> Retained<NSNotification>,
    ) {
        let Some(audience) = self.state().lock().audience(name, sender) else { return };
        sanitizer::acquire(self);
        let notification = make();
        for entry in audience.iter().filter(|entry| entry.hears(sender)) {
            match &entry.listener {
                Listener::Token(token) => token.as_object().cast::<Token>().deliver(&notification),
                Listener::Method(observer, selector) => match observer.load() {
                    // SAFETY: the program names a method of this form, as the header asks.
                    Some(observer) => unsafe { observer.perform(*selector, (&*notification,)) },
                    None => self.state().lock().remove(entry),
                },
            }
        }
    }
}
