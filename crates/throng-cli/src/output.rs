//! What the commands' reports share.

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use throng::profile::Summary;

/// One JSON object and a line end.
pub(crate) fn json(report: &impl Serialize) -> String {
    serde_json::to_string_pretty(report).expect("reports hold only strings, numbers and lists") + "\n"
}

/// A state hash as text, since JSON readers round numbers of 64 bits.
pub(crate) fn hash(hash: u64) -> String {
    format!("{hash:016x}")
}

pub(crate) fn milliseconds(seconds: f32) -> f32 {
    seconds * 1000.0
}

/// A count of steps, out of `total` if that is known. It draws to standard error, and only if that is a terminal.
pub(crate) fn progress(total: Option<u64>) -> ProgressBar {
    let template = if total.is_some() { "{wide_bar} step {pos} of {len}, {eta} left" } else { "step {pos}" };
    let style = ProgressStyle::with_template(template).expect("a valid template");
    total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style)
}

/// Something worth knowing that is no failure, on standard error.
#[cfg(feature = "headless-games")]
pub(crate) fn note(text: impl std::fmt::Display) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "note: {text}");
}

/// The `step_ms` of a report, and its like for frames and draw lists.
#[derive(Serialize)]
pub(crate) struct StepTimes {
    pub(crate) mean: f32,
    pub(crate) p50: f32,
    pub(crate) p99: f32,
    pub(crate) max: f32,
}

impl From<Summary> for StepTimes {
    fn from(summary: Summary) -> Self {
        let [mean, p50, p99, max] = [summary.mean, summary.p50, summary.p99, summary.worst].map(milliseconds);
        Self { mean, p50, p99, max }
    }
}
