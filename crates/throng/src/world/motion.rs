//! Where the agent in a row is, and how far it has just moved.

use crate::combat::longest_squared;
use crate::exec::prefetch_stream;
use crate::index::cells::{GROUP, LANES};
use crate::store::Agents;
use fearless_simd::prelude::{SimdBase, SimdFrom};
use fearless_simd::{Level, dispatch, f32x8};
use glam::Vec2;

#[inline(always)]
pub(super) fn position(agents: &Agents, row: usize) -> Vec2 {
    Vec2::new(agents.rows.x[row], agents.rows.y[row])
}

#[inline]
pub(super) fn motion(agents: &Agents, row: usize) -> Vec2 {
    position(agents, row) - Vec2::from(agents.rows.previous[row])
}

/// The square of the most that any of a run of rows has moved.
pub(super) fn longest_motion_squared(level: Level, [x, y]: [&[f32]; 2], previous: &[[f32; 2]]) -> f32 {
    let rest = x.len() / LANES * LANES..x.len();
    let of_rest = longest_squared(rest.map(|row| Vec2::new(x[row], y[row]) - Vec2::from(previous[row])));
    let [x, y] = [x, y].map(|column| column.as_chunks::<LANES>().0);
    let previous = previous.as_flattened().as_chunks::<LANES>().0.as_chunks::<2>().0;
    let in_lanes = dispatch!(level, simd => {
        let mut longest = f32x8::splat(simd, 0.0);
        for (number, ((&own_x, &own_y), &[front, back])) in x.iter().zip(y).zip(previous).enumerate() {
            [x, y].into_iter().for_each(|column| prefetch_stream(column, number + GROUP, 1));
            prefetch_stream(previous, number + GROUP, 1);
            let (from_x, from_y) = f32x8::simd_from(simd, front).deinterleave(back);
            let (across, down) = (from_x - f32x8::simd_from(simd, own_x), from_y - f32x8::simd_from(simd, own_y));
            longest = longest.max(across * across + down * down);
        }
        longest.reduce_max()
    });
    in_lanes.max(of_rest)
}
