//! What a large crowd looks like once it has come to rest round its goal.

use crate::hordes::{scattered, step_seconds};
use crate::kit::{Report, grouped};
use crate::quality::Quality;

/// Agents, seconds of game time, and the most mean overlap and motion.
const CROWDS: [(usize, u32, f32, f32); 2] = [(10_000, 30, 0.06, 0.01), (100_000, 90, 0.08, 0.02)];
const LEAST_COVER: f32 = 0.85;

pub fn run(report: &mut Report) {
    let qualities = CROWDS.map(|(count, seconds, ..)| {
        let mut world = scattered(count, 0.3);
        step_seconds(&mut world, 60 * seconds);
        Quality::of(&world)
    });
    let rows = CROWDS.iter().zip(&qualities).map(|(&(count, seconds, ..), quality)| {
        let [overlap, motion, cover] =
            [quality.mean_overlap, quality.motion, quality.cover].map(|share| format!("{:.1}%", share * 100.0));
        [grouped(count), format!("{seconds} s"), overlap, motion, cover]
    });
    report.table(["agents round one goal", "after", "mean overlap", "motion, of their speed", "cover"], rows);
    for ((count, _, overlap, motion), quality) in CROWDS.into_iter().zip(qualities) {
        let (count, limits) = (grouped(count), [overlap, motion, LEAST_COVER].map(|share| share * 100.0));
        report.require(
            &format!(
                "{count} overlap at most {:.0}%, move under {:.0}% and cover {:.0}%",
                limits[0], limits[1], limits[2]
            ),
            quality.mean_overlap <= overlap && quality.motion < motion && quality.cover >= LEAST_COVER,
        );
    }
}
