use throng::exec::Executor;

/// Deals its tasks out to this many real threads.
pub(crate) struct Threads(pub(crate) usize);

impl Executor for Threads {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            for first in 0..self.0 {
                scope.spawn(move || (first..tasks).step_by(self.0).for_each(task));
            }
        });
    }

    fn threads(&self) -> usize {
        self.0
    }
}
