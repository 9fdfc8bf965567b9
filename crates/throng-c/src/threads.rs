//! An object's own threads: a pool, or on wasm just the caller's.

#[cfg(not(target_family = "wasm"))]
pub(crate) use throng::exec::Rayon as Threads;

#[cfg(target_family = "wasm")]
pub(crate) struct Threads;

#[cfg(target_family = "wasm")]
impl Threads {
    /// 0 means as many as there are, which is one.
    pub(crate) fn new(threads: usize) -> Result<Self, throng::Error> {
        match threads {
            0 | 1 => Ok(Self),
            _ => Err(throng::Error::Invalid(format!("threads is {threads}, but WebAssembly has only 1"))),
        }
    }
}

#[cfg(target_family = "wasm")]
impl throng::exec::Executor for Threads {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).for_each(task);
    }

    fn threads(&self) -> usize {
        1
    }
}
