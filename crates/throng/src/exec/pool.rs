use super::Executor;
use crate::Error;
use crate::error::check_at_most;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::JoinHandle;

const MAX_THREADS: usize = 1024;
/// Beyond this many, threads share a queue.
const MAX_QUEUES: usize = 32;
/// About the length of a task. Waking a thread from a sleep would cost a good part of one, at every fork and join.
const YIELDS_BEFORE_SLEEP: usize = 1000;

/// A rayon thread pool, which the calling thread works alongside. Needs the `rayon` feature.
///
/// Its threads look for more work for about half a millisecond before they sleep.
/// Dropping it waits for its threads to end, so a host may then unload the library that holds their code.
#[derive(Debug)]
pub struct Rayon {
    /// One thread fewer than asked for; `None` when the caller is the only one.
    helpers: Option<rayon::ThreadPool>,
    started: Vec<JoinHandle<()>>,
    /// How many helpers are in [`linger`], or on their way to it.
    lingering: Arc<AtomicUsize>,
}

impl Rayon {
    /// A pool that works on `threads` threads, the caller's included; 0 means one for each core.
    ///
    /// # Errors
    /// If `threads` is over 1,024, or the system starts no threads.
    pub fn new(threads: usize) -> Result<Self, Error> {
        check_at_most("the number of threads", threads, MAX_THREADS)?;
        let threads = if threads == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { threads };
        let mut pool = Self { helpers: None, started: Vec::new(), lingering: Arc::default() };
        if threads > 1 {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(threads - 1).spawn_handler(|helper| {
                pool.started.push(std::thread::Builder::new().spawn(|| helper.run())?);
                Ok(())
            });
            let refused = |cause| Error::Invalid(format!("cannot start {threads} threads: {cause}"));
            pool.helpers = Some(builder.build().map_err(refused)?);
        }
        Ok(pool)
    }
}

impl Drop for Rayon {
    fn drop(&mut self) {
        // Dropping rayon's pool only asks its threads to end.
        self.helpers = None;
        self.started.drain(..).for_each(|helper| _ = helper.join());
    }
}

impl Executor for Rayon {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        let Some(helpers) = &self.helpers else { return (0..tasks).for_each(task) };
        let threads = self.threads().min(tasks);
        let (queues, working) = (Queues::new(tasks, threads), AtomicUsize::new(threads.saturating_sub(1)));
        helpers.in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| {
                    queues.drain(1 + rayon::current_thread_index().unwrap_or(0), task);
                    working.fetch_sub(1, Ordering::Relaxed);
                });
            }
            if threads > 1 && self.lingering.load(Ordering::Relaxed) == 0 {
                self.lingering.fetch_add(helpers.current_num_threads(), Ordering::Relaxed);
                let lingering = self.lingering.clone();
                helpers.spawn_broadcast(move |_| linger(&lingering));
            }
            queues.drain(0, task);
            for _ in (0..YIELDS_BEFORE_SLEEP).take_while(|_| working.load(Ordering::Relaxed) > 0) {
                std::thread::yield_now();
            }
        });
    }

    fn threads(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, rayon::ThreadPool::current_num_threads)
    }
}

/// Keeps a helper awake, and doing whatever the pool is given, until nothing has come for a while.
fn linger(lingering: &AtomicUsize) {
    let mut idle = 0;
    while idle < YIELDS_BEFORE_SLEEP {
        if rayon::yield_now() == Some(rayon::Yield::Executed) {
            idle = 0;
        } else {
            idle += 1;
            std::thread::yield_now();
        }
    }
    lingering.fetch_sub(1, Ordering::Relaxed);
}

/// Tasks dealt round the threads, so that from stage to stage each mostly gets the rows that are in its own cache.
struct Queues {
    /// How many tasks have been claimed from each.
    claimed: [AtomicUsize; MAX_QUEUES],
    len: usize,
    tasks: usize,
}

impl Queues {
    fn new(tasks: usize, threads: usize) -> Self {
        Self { claimed: [const { AtomicUsize::new(0) }; _], len: threads.min(MAX_QUEUES), tasks }
    }

    /// Does what is left of a thread's own tasks, and then of the others'.
    fn drain(&self, thread: usize, task: &(dyn Fn(usize) + Sync)) {
        for queue in (thread..thread + self.len).map(|queue| queue % self.len) {
            let claim = || queue + self.len * self.claimed[queue].fetch_add(1, Ordering::Relaxed);
            std::iter::repeat_with(claim).take_while(|&next| next < self.tasks).for_each(task);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_thread_outlives_the_pool() {
        struct SlowToEnd(Arc<AtomicUsize>);
        impl Drop for SlowToEnd {
            fn drop(&mut self) {
                std::thread::sleep(std::time::Duration::from_millis(20));
                self.0.fetch_add(1, Ordering::Relaxed);
            }
        }
        thread_local!(static KEPT: std::cell::Cell<Option<SlowToEnd>> = const { std::cell::Cell::new(None) });

        let (pool, ended) = (Rayon::new(4).unwrap(), Arc::new(AtomicUsize::new(0)));
        pool.helpers.as_ref().unwrap().broadcast(|_| KEPT.set(Some(SlowToEnd(ended.clone()))));
        drop(pool);
        assert_eq!(ended.load(Ordering::Relaxed), 3);
    }

    #[test]
    fn each_task_runs_once_on_any_number_of_threads() {
        for threads in [1, 2, 3, 7, MAX_QUEUES + 3] {
            let pool = Rayon::new(threads).unwrap();
            for tasks in [0, 1, 2, 5, 8, 33, 64, 1000] {
                let runs: Vec<_> = (0..tasks).map(|_| AtomicUsize::new(0)).collect();
                pool.run(tasks, &|task| _ = runs[task].fetch_add(1, Ordering::Relaxed));
                assert!(runs.into_iter().all(|runs| runs.into_inner() == 1), "{tasks} tasks on {threads} threads");
            }
        }
    }
}
