//! What a crowd looks like once it has arrived, beside what it costs.

use crate::hordes::{scattered, step_seconds};
use crate::kit::{Report, time};
use crate::quality::Quality;

pub fn run(report: &mut Report) {
    let mut world = scattered(10_000, 0.3);
    let step = step_seconds(&mut world, 1800);
    let quality = Quality::of(&world);
    let percent = |share: f32| format!("{:.1}%", share * 100.0);
    report.table(
        ["10,000 agents after chasing one point for 1,800 steps", "measured", "limit"],
        [
            ["Deepest overlap, mean, of a diameter".into(), percent(quality.mean_overlap), "at most 10%".into()],
            ["Deepest overlap, 99th percentile".into(), percent(quality.p99_overlap), "at most 25%".into()],
            ["Motion, of their speed".into(), percent(quality.motion), "under 5%".into()],
            ["Cover of the disc that holds them".into(), percent(quality.cover), "at least 75%".into()],
            ["Mean step".into(), time(step), String::new()],
        ],
    );
    report.require("The crowd is packed and at rest", quality.is_good());
}
