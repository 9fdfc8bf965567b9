//! The profiler's sense of time. Nothing here may reach the simulation.

/// A reading of the profiler's timer, from [`Profiler::now`](super::Profiler::now).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    /// Nanoseconds since a start of the timer's choosing.
    pub(super) nanoseconds: u64,
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
#[expect(clippy::disallowed_types, reason = "the one place that reads the time, and never for a result")]
pub(super) fn system_timer() -> u64 {
    static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(std::time::Instant::now).elapsed().as_nanos() as u64
}

/// The web has no `Instant`, so every time is 0 until the host supplies a timer.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(super) fn system_timer() -> u64 {
    0
}

pub(super) fn seconds(nanoseconds: u64) -> f32 {
    mean_seconds(nanoseconds, 1)
}

pub(super) fn mean_seconds(total_nanoseconds: u64, count: u64) -> f32 {
    (total_nanoseconds as f64 / 1e9 / count.max(1) as f64) as f32
}
