use super::{Executor, Serial, Simd};
use std::sync::Mutex;

/// The most tasks in one call of the executor, so that their borrows fit on the stack.
pub(crate) const MAX_TASKS: usize = 64;
/// A task of fewer rows costs more to hand over than to do.
const MIN_TASK_ROWS: usize = 2048;
/// Spare tasks let a thread that finishes early take work from one that is held up.
const TASKS_PER_THREAD: usize = 4;

/// The executor and the vector level that a stage runs on.
#[derive(Clone, Copy)]
pub(crate) struct Workers<'a> {
    pub(crate) executor: &'a dyn Executor,
    pub(crate) simd: Simd,
}

impl Workers<'_> {
    pub(crate) fn serial(simd: Simd) -> Self {
        Self { executor: &Serial, simd }
    }

    /// Rows to a task when `rows` are shared out: a multiple of 64, so that no block of lanes is cut.
    pub(crate) fn task_rows(self, rows: usize) -> usize {
        rows.div_ceil(self.most_tasks(rows)).max(MIN_TASK_ROWS).next_multiple_of(64)
    }

    /// No more tasks than this share out `rows` rows or fewer.
    pub(crate) fn most_tasks(self, rows: usize) -> usize {
        let threads = self.executor.threads();
        let tasks = if threads > 1 { threads.saturating_mul(TASKS_PER_THREAD).min(MAX_TASKS) } else { 1 };
        tasks.min(rows.div_ceil(MIN_TASK_ROWS)).max(1)
    }

    /// As `for_each`, with one more task that is begun first.
    pub(crate) fn for_each_and<Job: Send>(
        self,
        aside: &mut (dyn FnMut() + Send),
        jobs: impl IntoIterator<Item = Job>,
        work: impl Fn(Job) + Sync,
    ) {
        let mut jobs = jobs.into_iter().peekable();
        let first = jobs.next();
        if jobs.peek().is_none() {
            aside();
            return first.into_iter().for_each(work);
        }
        let all = std::iter::once(Err(aside)).chain(first.into_iter().chain(jobs).map(Ok));
        self.for_each(all, |job| job.map_or_else(|aside| aside(), &work));
    }

    /// Runs `work` on each job as a task of its own. Jobs may hold `&mut` chunks; nothing is allocated.
    pub(crate) fn for_each<Job: Send>(self, jobs: impl IntoIterator<Item = Job>, work: impl Fn(Job) + Sync) {
        let mut jobs = jobs.into_iter().fuse().peekable();
        while let Some(first) = jobs.next() {
            if jobs.peek().is_none() {
                return work(first);
            }
            let mut batch = std::iter::once(first).chain(jobs.by_ref());
            let mut tasks = 0;
            let waiting: [Mutex<Option<Job>>; MAX_TASKS] =
                std::array::from_fn(|_| Mutex::new(batch.next().inspect(|_| tasks += 1)));
            self.executor.run(tasks, &|task| {
                if let Some(job) = waiting[task].lock().ok().and_then(|mut job| job.take()) {
                    work(job);
                }
            });
        }
    }
}
