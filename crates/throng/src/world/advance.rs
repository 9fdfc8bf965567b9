//! Moves every agent by its wish, the crowd's push and any knockback, as far as the walls allow.

use super::World;
use super::step::Work;
use crate::crowd::{Forces, along_wall};
use crate::error::MAX_COORDINATE;
use crate::exec::Workers;
use crate::geometry::within_limits;
use crate::store::{Flags, Mover, RowsMut, Steering};
use crate::tiles::Walls;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, u32x8};
use glam::Vec2;

/// Rows that are planned and then moved at a time, so that the second pass finds them in the first-level cache.
const BATCH: usize = 256;
const LANES: usize = 8;

/// What moving needs to know of a mover, as bits. Steering notes it, so that most movers are read once in a step.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Manner(u32);

impl Manner {
    const YIELDS: u32 = 1;
    const JOSTLED: u32 = 2;
    const STOPS_AT_WALLS: u32 = 4;
    /// The host moves it, or has just done so.
    const HOSTED: u32 = 8;

    #[inline(always)]
    pub(super) fn of(mover: &Mover) -> Self {
        let (flags, is_hosted) = (mover.flags, matches!(mover.steering, Steering::Host));
        let yields =
            flags.has(Flags::SLOWS_WHEN_BLOCKED) & !is_hosted & !matches!(mover.steering, Steering::Velocity(_));
        Self(
            u32::from(yields) * Self::YIELDS
                + u32::from(flags.has(Flags::JOSTLED)) * Self::JOSTLED
                + u32::from(flags.has(Flags::STOPS_AT_WALLS)) * Self::STOPS_AT_WALLS
                + u32::from(is_hosted | flags.has(Flags::MOVED_BY_HOST)) * Self::HOSTED,
        )
    }

    #[inline(always)]
    fn has(self, bits: u32) -> bool {
        self.0 & bits != 0
    }
}

/// Where one batch would go if there were no walls.
struct Plan {
    to_x: [f32; BATCH],
    to_y: [f32; BATCH],
    momentum_x: [f32; BATCH],
    momentum_y: [f32; BATCH],
    /// `Manner::JOSTLED` or 0.
    jostled: [u32; BATCH],
}

impl World {
    pub(super) fn advance(&mut self, workers: Workers<'_>) {
        let (rows, walls, work) = (&mut self.state.agents.rows, self.state.ground.walls.as_ref(), &self.work);
        let (task_rows, level) = (workers.task_rows(rows.len()), workers.simd.level());
        workers.for_each(rows.all_mut().chunks(task_rows), |rows| {
            let zeros = [0.0; BATCH];
            let mut plan = Plan { to_x: zeros, to_y: zeros, momentum_x: zeros, momentum_y: zeros, jostled: [0; BATCH] };
            for batch in rows.chunks(BATCH) {
                dispatch!(level, simd => plan_moves(simd, &batch, work, &mut plan));
                make_moves(batch, &plan, work, walls);
            }
        });
        self.work.shove.clear();
    }
}

/// The eight values from `first` on, with zeros past the end.
#[inline(always)]
fn lanes<T: Copy + Default>(column: &[T], first: usize) -> [T; LANES] {
    match column[first..].first_chunk() {
        Some(&whole) => whole,
        None => last_lanes(&column[first..]),
    }
}

#[cold]
#[inline(never)]
fn last_lanes<T: Copy + Default>(rest: &[T]) -> [T; LANES] {
    std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or_default())
}

#[inline(always)]
fn plan_moves<S: Simd>(simd: S, rows: &RowsMut<'_>, work: &Work, plan: &mut Plan) {
    for first in (0..rows.x.len().min(BATCH)).step_by(LANES) {
        macro_rules! load {
            ($column:expr, $first:expr) => {
                f32x8::from_slice(simd, &lanes(&$column, $first))
            };
        }
        let (row, is_movable) = (rows.first + first, load!(rows.mass, first).simd_lt(f32::INFINITY));
        let manners = u32x8::from_slice(simd, &lanes(bytemuck::cast_slice(&work.manners), row));
        let momenta = rows.momentum.as_flattened();
        let (low, high) = (load!(momenta, 2 * first), load!(momenta, momenta.len().min(2 * first + LANES)));
        let zero = f32x8::splat(simd, 0.0);
        let forces = Forces {
            heading: [load!(work.heading_x, row), load!(work.heading_y, row)],
            stride: load!(work.stride, row),
            push: [is_movable.select(load!(work.push_x, row), zero), is_movable.select(load!(work.push_y, row), zero)],
            blocked: load!(work.blocked, row),
            radius: load!(rows.radius, first),
            momentum: [low.unzip_low(high), low.unzip_high(high)],
            was_jostled: (manners & Manner::JOSTLED).simd_eq(Manner::JOSTLED),
            yields: is_movable & (manners & Manner::YIELDS).simd_eq(Manner::YIELDS),
        };
        let motion = forces.motion();
        let out = first..first + LANES;
        limited(load!(rows.x, first) + motion.displacement[0]).store_slice(&mut plan.to_x[out.clone()]);
        limited(load!(rows.y, first) + motion.displacement[1]).store_slice(&mut plan.to_y[out.clone()]);
        limited(motion.momentum[0]).store_slice(&mut plan.momentum_x[out.clone()]);
        limited(motion.momentum[1]).store_slice(&mut plan.momentum_y[out.clone()]);
        motion
            .jostled
            .select(u32x8::splat(simd, Manner::JOSTLED), u32x8::splat(simd, 0))
            .store_slice(&mut plan.jostled[out]);
    }
}

/// As `within_limits`, for one axis.
#[inline(always)]
fn limited<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    let limit = f32x8::splat(value.simd, MAX_COORDINATE);
    let value = value.simd_lt(limit).select(value, limit);
    value.simd_gt(-limit).select(value, -limit)
}

fn make_moves(rows: RowsMut<'_>, plan: &Plan, work: &Work, walls: Option<&Walls>) {
    let len = rows.x.len().min(BATCH);
    let (manners, shoves) = (&work.manners[rows.first..][..len], work.shove.get(rows.first..).unwrap_or_default());
    let (x, y, previous, momenta) =
        (&mut rows.x[..len], &mut rows.y[..len], &mut rows.previous[..len], &mut rows.momentum[..len]);
    for row in 0..len {
        let (manner, from) = (manners[row], Vec2::new(x[row], y[row]));
        momenta[row] = [plan.momentum_x[row], plan.momentum_y[row]];
        let mut is_moved_by_host = false;
        if (manner.0 ^ plan.jostled[row]) & (Manner::JOSTLED | Manner::HOSTED) != 0 {
            let mover = &mut rows.movers[row];
            is_moved_by_host = mover.flags.has(Flags::MOVED_BY_HOST);
            mover.flags.set(Flags::MOVED_BY_HOST, false);
            mover.flags.set(Flags::JOSTLED, plan.jostled[row] != 0);
        }
        if !is_moved_by_host {
            previous[row] = from.into();
        }
        if manner.has(Manner::HOSTED) && matches!(rows.movers[row].steering, Steering::Host) {
            continue;
        }
        let mut to = Vec2::new(plan.to_x[row], plan.to_y[row]);
        if let Some(&shove) = shoves.get(row) {
            to = within_limits(to + Vec2::from(shove));
        }
        if let Some(walls) = walls.filter(|_| manner.has(Manner::STOPS_AT_WALLS)) {
            let slid = Vec2::from(walls.slide(from, to, rows.radius[row]));
            if slid != to {
                momenta[row] = within_limits(along_wall(momenta[row].into(), slid - to)).into();
                to = slid;
            }
        }
        [x[row], y[row]] = to.into();
    }
}
