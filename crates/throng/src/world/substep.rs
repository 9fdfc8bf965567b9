//! Cuts a step into substeps where it is long or the crowd is fast, and spreads slow chores over steps.

use super::World;
use super::move_flags::MoveFlags;
use super::state::State;
use crate::crowd::{Gait, Rates};
use crate::store::Steering;
use glam::Vec2;
use std::ops::Range;

/// The fewest substeps a second at which a crowd moves as it does at any higher rate.
const LEAST_RATE: f32 = 30.0;
/// The longest stride, in radii, at which a crowd packs as it does with shorter ones.
const LONGEST_STRIDE: f32 = 0.5;
/// The stride that a faster crowd is cut down to. The rates were set for a walk, and so damp a sprint less.
const SUBSTEP_STRIDE: f32 = 0.35;
const MAX_SUBSTEPS: f32 = 32.0;
/// So many rows are asked how fast they go.
const SAMPLE: usize = 64;
/// One agent in this many may be faster than the substeps allow for, so that a few do not set the cost of all.
const OUTLIERS: usize = 8;
/// Turns come to whole blocks of so many rows.
pub(super) const TURN_ROWS: usize = 64;
const THRIFT_ROWS: usize = 4096;
const MOST_THRIFT: usize = 8;

/// The part of a step that agents are being moved by.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Substep {
    pub(super) seconds: f32,
    pub(super) is_first: bool,
    pub(super) rates: Rates,
}

impl Substep {
    pub(super) fn new(step_seconds: f32, place: u32, count: u32) -> Self {
        let seconds = step_seconds / count as f32;
        Self { seconds, is_first: place == 0, rates: Rates::new(seconds, count) }
    }
}

impl World {
    /// How many substeps the next step would move agents in: 1, unless the step is longer than a thirtieth of a second,
    /// or over an eighth of the agents that are not at rest stride more than half their radius in it. Each costs about
    /// as much as steering, separating, moving and sorting them once. The most is 32.
    pub fn substeps(&self) -> u32 {
        let (rows, active, seconds) = (&self.state.agents.rows, self.active_rows(), self.state.settings.step_seconds);
        let radii_a_second = |row: usize| {
            let mover = &rows.movers[row];
            let speed = match mover.steering {
                Steering::Idle => 0.0,
                Steering::Velocity(velocity) => Vec2::from(velocity).length(),
                _ => mover.speed,
            };
            let is_pushed = rows.collides[row] != 0 && rows.mass[row] < f32::INFINITY && rows.radius[row] > 0.0;
            let counts = is_pushed && !mover.is_vacant() && MoveFlags::of(mover).yields();
            if counts { speed * mover.pace / rows.radius[row] } else { 0.0 }
        };
        let (mut sample, len) = ([0.0_f32; SAMPLE], SAMPLE.min(active.len()));
        for (place, speed) in sample[..len].iter_mut().enumerate() {
            *speed = radii_a_second(active.start + active.len() * place / len);
        }
        let usual = *sample.select_nth_unstable_by(len / OUTLIERS, |a, b| b.total_cmp(a)).1;
        let by_stride = if usual * seconds > LONGEST_STRIDE { usual / SUBSTEP_STRIDE } else { 0.0 };
        // Less a little, or rounding would make two substeps of a thirtieth of a second.
        (seconds * LEAST_RATE.max(by_stride) - 0.01).ceil().clamp(1.0, MAX_SUBSTEPS) as u32
    }
}

/// How many times longer than usual the chores of so many rows are put off, so that a horde pays little for them.
pub(super) fn thrift(rows: usize) -> f32 {
    (rows / THRIFT_ROWS).clamp(1, MOST_THRIFT) as f32
}

/// The part of `rows` whose turn it is in this step, at a chore that comes round every so many `seconds`.
pub(super) fn due_rows(state: &State, rows: Range<usize>, seconds: f32) -> Range<usize> {
    let period = state.settings.period(seconds);
    let (turn, blocks) = (state.steps % period, rows.len().div_ceil(TURN_ROWS) as u64);
    let border = |turn: u64| rows.end.min(rows.start + (blocks * turn / period) as usize * TURN_ROWS);
    border(turn)..border(turn + 1)
}
