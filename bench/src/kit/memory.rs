//! Peak memory, taken in a child process so that it is that of one scene and nothing else.

use super::{Report, grouped};

const CHILD: &str = "THRONG_BENCH_MEMORY_CHILD";

/// Whether this process is such a child.
pub fn is_measured_for_memory() -> bool {
    std::env::var_os(CHILD).is_some()
}

/// Runs the calling `benchmark` again as a child, which does `work`. Its peak must be under `limit` bytes an agent.
pub fn require_peak_memory(
    report: &mut Report,
    benchmark: [&str; 2],
    agents: usize,
    limit: usize,
    work: impl FnOnce(),
) {
    if is_measured_for_memory() {
        work();
        return eprint!("{}", std::fs::read_to_string("/proc/self/status").unwrap_or_default());
    }
    let program = std::env::current_exe().expect("the program has a path");
    let child = std::process::Command::new(program).args(benchmark).env(CHILD, "1").output().expect("the program runs");
    let status = String::from_utf8_lossy(&child.stderr);
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    match peak.map(|kibibytes: usize| kibibytes * 1024 / agents) {
        Some(bytes) => {
            let figure = format!("Peak memory at {} agents: {bytes} bytes each (under {limit})", grouped(agents));
            report.require(&figure, bytes < limit);
        }
        None if child.status.success() => report.note("Peak memory is measured only on Linux."),
        None => report.require(&format!("The process to be measured ended with {}", child.status), false),
    }
}
