//! Where the work runs: the host's threads and the CPU's vector units. Neither changes a result.
//!
//! A host with threads of its own lends them in a few lines:
//!
//! ```
//! use throng::exec::Executor;
//!
//! struct ScopedThreads;
//!
//! impl Executor for ScopedThreads {
//!     fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
//!         std::thread::scope(|scope| (0..tasks).for_each(|index| drop(scope.spawn(move || task(index)))));
//!     }
//! }
//!
//! let mut world = throng::World::default();
//! world.step(&ScopedThreads);
//! assert_eq!(world.steps(), 1);
//! ```

#[cfg(feature = "rayon")]
mod pool;
mod prefetch;
mod shares;
mod simd;
mod staggered;
mod workers;

#[cfg(feature = "rayon")]
pub use pool::Rayon;
pub(crate) use prefetch::{prefetch, prefetch_at, prefetch_each, prefetch_record, prefetch_stream, read_ahead, warm};
pub(crate) use shares::{MAX_TASKS, Shares};
pub use simd::Simd;
pub(crate) use staggered::Staggered;
pub(crate) use workers::Workers;

/// Runs tasks, on any threads and in any order.
pub trait Executor {
    /// Calls `task` once with each number below `tasks`, and returns when all have finished.
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync));

    /// How many tasks can run at once. It sets how finely work is cut, and never changes a result.
    fn threads(&self) -> usize {
        4
    }
}

/// Runs everything on the calling thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Serial;

impl Executor for Serial {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).for_each(task);
    }

    fn threads(&self) -> usize {
        1
    }
}

/// Claims three threads, and runs their tasks last first.
#[cfg(test)]
pub(crate) struct Backwards;

#[cfg(test)]
impl Executor for Backwards {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).rev().for_each(task);
    }

    fn threads(&self) -> usize {
        3
    }
}

/// Lets a borrowed, boxed or shared executor, `dyn` or not, be passed as it is.
macro_rules! forward_executor {
    ($($pointer:ty),*) => {$(
        impl<E: Executor + ?Sized> Executor for $pointer {
            fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
                (**self).run(tasks, task);
            }

            fn threads(&self) -> usize {
                (**self).threads()
            }
        }
    )*};
}

forward_executor!(&E, Box<E>, std::sync::Arc<E>);
