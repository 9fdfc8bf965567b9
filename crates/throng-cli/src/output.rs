//! What the commands' reports share.

use crate::failure::Failure;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use std::path::PathBuf;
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

/// Finds now what would otherwise spoil a long run at its end.
pub(crate) fn check_paths(outputs: &[&Option<PathBuf>], scenario: Option<&PathBuf>) -> Result<(), Failure> {
    let outputs: Vec<_> = outputs.iter().copied().flatten().collect();
    for (place, &path) in outputs.iter().enumerate() {
        let is_scenario =
            |scenario: &PathBuf| path.canonicalize().is_ok_and(|path| scenario.canonicalize().ok() == Some(path));
        let cause = if path.is_dir() {
            "it is a folder"
        } else if !path.with_file_name(".").is_dir() {
            "its folder does not exist"
        } else if outputs[..place].contains(&path) {
            "two outputs have this name"
        } else if scenario.is_some_and(is_scenario) {
            "it is the scenario"
        } else {
            continue;
        };
        return Err(Failure::in_file(path, format_args!("cannot be written: {cause}")));
    }
    Ok(())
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

/// The `step_ms` of a report.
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
