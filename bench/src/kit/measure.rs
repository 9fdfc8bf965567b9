//! Timing. Contenders take turns, so that a slow spell of the machine falls on them all.

use std::hint::black_box;
use std::sync::OnceLock;
use std::time::Instant;

/// One round of one contender. It returns the seconds that count, so it can set up untimed.
pub type Contender<'a> = &'a mut dyn FnMut() -> f64;

/// Each contender's median over `rounds` interleaved rounds, after one round of warming up.
pub fn medians<const N: usize>(rounds: usize, contenders: [Contender; N]) -> [f64; N] {
    interleave(rounds, contenders).map(|times| percentile(&times, 50))
}

/// Each contender's best of ten interleaved rounds. For ratios of threads, which other programs disturb the most.
pub fn best_of_ten<const N: usize>(contenders: [Contender; N]) -> [f64; N] {
    interleave(10, contenders).map(|times| percentile(&times, 0))
}

fn interleave<const N: usize>(rounds: usize, mut contenders: [Contender; N]) -> [Vec<f64>; N] {
    let mut round = || contenders.each_mut().map(|contender| contender());
    round();
    let rounds: Vec<[f64; N]> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|contender| rounds.iter().map(|round| round[contender]).collect())
}

/// The least of `values` that `percent` of them do not exceed.
pub fn percentile(values: &[f64], percent: usize) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100).saturating_sub(1)]
}

/// CPU time of `work`, on all threads. Use it for one-thread ratios: other programs hardly disturb it.
pub fn cpu_seconds<T>(work: impl FnOnce() -> T) -> f64 {
    timed(cpu_clock, work)
}

/// Elapsed time of `work`. Use it for ratios of threads.
pub fn wall_seconds<T>(work: impl FnOnce() -> T) -> f64 {
    timed(wall_clock, work)
}

fn timed<T>(clock: fn() -> f64, work: impl FnOnce() -> T) -> f64 {
    let start = clock();
    let _dropped_untimed = black_box(work());
    clock() - start
}

/// Seconds of CPU time that the whole process has used.
#[cfg(unix)]
pub fn cpu_clock() -> f64 {
    read_clock(libc::CLOCK_PROCESS_CPUTIME_ID)
}

#[cfg(unix)]
pub fn read_clock(clock: libc::clockid_t) -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a valid timespec to write to.
    unsafe { libc::clock_gettime(clock, &mut time) };
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// Windows counts CPU time in ticks too coarse for a frame.
#[cfg(not(unix))]
pub fn cpu_clock() -> f64 {
    wall_clock()
}

fn wall_clock() -> f64 {
    static START: OnceLock<Instant> = OnceLock::new();
    START.get_or_init(Instant::now).elapsed().as_secs_f64()
}
