use super::Executor;
use crate::Error;
use crate::error::check_at_most;
use std::sync::atomic::{AtomicUsize, Ordering};

const MAX_THREADS: usize = 1024;

/// A rayon thread pool, which the calling thread works alongside. Needs the `rayon` feature.
#[derive(Debug)]
pub struct Rayon {
    /// One thread fewer than asked for; `None` when the caller is the only one.
    helpers: Option<rayon::ThreadPool>,
}

impl Rayon {
    /// A pool that works on `threads` threads, the caller's included; 0 means one for each core.
    ///
    /// # Errors
    /// If `threads` is over 1,024, or the system starts no threads.
    pub fn new(threads: usize) -> Result<Self, Error> {
        check_at_most("the number of threads", threads, MAX_THREADS)?;
        let threads = if threads == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { threads };
        let helpers = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build());
        let refused = |cause| Error::Invalid(format!("cannot start {threads} threads: {cause}"));
        Ok(Self { helpers: helpers.transpose().map_err(refused)? })
    }
}

impl Executor for Rayon {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        let Some(helpers) = &self.helpers else { return (0..tasks).for_each(task) };
        let next = AtomicUsize::new(0);
        let work = || {
            let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < tasks);
            std::iter::from_fn(claim).for_each(task);
        };
        helpers.in_place_scope(|scope| {
            (1..self.threads().min(tasks)).for_each(|_| scope.spawn(|_| work()));
            work();
        });
    }

    fn threads(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, rayon::ThreadPool::current_num_threads)
    }
}
