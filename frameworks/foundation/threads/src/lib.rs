//! Threads, locks, run loops and operation queues.

mod assertion;
mod deadline;
mod invocation_operation;
mod lock;
pub mod messages;
mod operation;
mod operation_queue;
mod perform;
pub mod run_loop;
mod thread;
mod undo;

pub use operation::NSBlockOperation;
pub use thread::NSThread;
