use bevy::tasks::ComputeTaskPool;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use throng::exec::Executor;

/// Runs Throng's tasks on Bevy's [`ComputeTaskPool`], with as many threads as that has, the caller's among them.
///
/// The plugin steps and draws on it. Pass it to any part of Throng that a game runs on its own arrays.
#[derive(Clone, Copy, Debug, Default)]
pub struct ComputeExecutor;

impl Executor for ComputeExecutor {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        // Each thread takes tasks until none is left, so one that Bevy keeps busy elsewhere holds up no work.
        let next = AtomicUsize::new(0);
        let work = || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&n| n < tasks).for_each(task);
        match self.threads().min(tasks) {
            0 | 1 => work(),
            threads => {
                ComputeTaskPool::get().scope(|scope| {
                    (1..threads).for_each(|_| scope.spawn(async { work() }));
                    work();
                });
            }
        }
    }

    fn threads(&self) -> usize {
        ComputeTaskPool::try_get().map_or(1, |pool| pool.thread_num().max(1))
    }
}
