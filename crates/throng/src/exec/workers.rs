use super::shares::{BORDER_ROWS, MAX_TASKS, MIN_TASK_ROWS, Shares};
use super::{Executor, Serial, Simd};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Of even tasks. Spare ones let a thread that finishes early take work from one that is held up.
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

    /// Tasks for a long pass over `rows`.
    pub(crate) fn shares(self, rows: usize) -> Shares {
        Shares::new(rows, self.executor.threads())
    }

    /// Rows to a task when `rows` are shared out evenly: a multiple of 64.
    pub(crate) fn task_rows(self, rows: usize) -> usize {
        rows.div_ceil(self.most_tasks(rows)).max(MIN_TASK_ROWS).next_multiple_of(BORDER_ROWS)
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
            // The jobs are a stretch for each thread, with its longest first. A task takes the next job of its stretch, so
            // the longest are begun first however the executor deals out tasks.
            let stretches = self.executor.threads().clamp(1, tasks);
            let (each, begun) = (tasks.div_ceil(stretches), [const { AtomicUsize::new(0) }; MAX_TASKS]);
            self.executor.run(stretches * each, &|task| {
                let stretch = task % stretches;
                let job = waiting.get(stretch * each + begun[stretch].fetch_add(1, Relaxed));
                if let Some(job) = job.and_then(|job| job.lock().ok()?.take()) {
                    work(job);
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exec::Backwards;

    fn order_of(executor: &dyn Executor, jobs: usize) -> Vec<usize> {
        let order = Mutex::new(Vec::new());
        Workers { executor, simd: Simd::off() }.for_each(0..jobs, |job| order.lock().unwrap().push(job));
        order.into_inner().unwrap()
    }

    #[test]
    fn each_job_is_done_once_and_each_stretch_from_its_start() {
        assert_eq!(order_of(&Backwards, 8), [6, 3, 0, 7, 4, 1, 5, 2]);
        for jobs in 0..3 * MAX_TASKS {
            let mut order = order_of(&Backwards, jobs);
            order.sort_unstable();
            assert!(order.into_iter().eq(0..jobs) && order_of(&Serial, jobs).into_iter().eq(0..jobs), "{jobs} jobs");
        }
    }
}
