//! Moves every agent by its wish, the crowd's push and any knockback, as far as the walls allow.

use super::World;
use super::step::Work;
use crate::crowd::{Forces, along_wall};
use crate::error::MAX_COORDINATE;
use crate::exec::Workers;
use crate::geometry::within_limits;
use crate::index::cells::{LANES, padded};
use crate::store::{Flags, Mover, RowsMut, Steering};
use crate::tiles::Walls;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, u32x8};
use glam::Vec2;

/// Rows that are planned and then moved at a time, so that the second pass finds them in the first-level cache.
const BATCH: usize = 256;

/// What moving needs to know of a mover, as bits: its flags, and two more. Steering notes it, so that most movers are
/// read once in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Manner(u32);

impl Manner {
    const SLOWS: u32 = Flags::SLOWS_WHEN_BLOCKED.bits();
    const JOSTLED: u32 = Flags::JOSTLED.bits();
    /// Its steering is the host's velocity.
    const DRIVEN: u32 = 1 << 16;
    /// Its steering leaves all moving to the host.
    const HOSTED: u32 = 1 << 17;

    #[inline(always)]
    pub(super) fn of(mover: &Mover) -> Self {
        let steered = match mover.steering {
            Steering::Velocity(_) => Self::DRIVEN,
            Steering::Host => Self::HOSTED,
            _ => 0,
        };
        Self(mover.flags.bits() | steered)
    }

    /// As `of`, for one that is known to be steered by neither the host nor its velocity.
    #[inline(always)]
    pub(super) fn of_seeker(mover: &Mover) -> Self {
        Self(mover.flags.bits())
    }

    #[inline(always)]
    pub(super) fn any_has(manners: &[Self], flag: Flags) -> bool {
        Self(manners.iter().fold(0, |all, manner| all | manner.0)).has(flag.bits())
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
                adjust_plan(&batch, work, walls, &mut plan);
                make_moves(batch, &plan, work);
            }
        });
        self.work.shove.clear();
    }
}

#[inline(always)]
fn plan_moves<S: Simd>(simd: S, rows: &RowsMut<'_>, work: &Work, plan: &mut Plan) {
    // As arrays, so that the loop checks no bounds.
    macro_rules! whole_batches {
        ($($name:ident = $values:expr;)*) => {$(
            let spare;
            let $name: &[_; BATCH] = match $values.first_chunk() {
                Some(whole) => whole,
                None => {
                    spare = padded(&$values);
                    &spare
                }
            };
        )*};
    }
    whole_batches! {
        x = rows.x;
        y = rows.y;
        radius = rows.radius;
        mass = rows.mass;
        momentum = rows.momentum;
        manners = work.manners[rows.first..];
        heading_x = work.heading_x[rows.first..];
        heading_y = work.heading_y[rows.first..];
        stride = work.stride[rows.first..];
        push_x = work.push_x[rows.first..];
        push_y = work.push_y[rows.first..];
        blocked = work.blocked[rows.first..];
    }
    for first in (0..rows.x.len().div_ceil(LANES).min(BATCH / LANES)).map(|block| block * LANES) {
        macro_rules! load {
            ($column:expr) => {
                f32x8::from_slice(simd, &$column[first..first + LANES])
            };
        }
        let is_movable = load!(mass).simd_lt(f32::INFINITY);
        let manners = u32x8::from_slice(simd, bytemuck::cast_slice(&manners[first..first + LANES]));
        let (low, high) = momentum[first..first + LANES].as_flattened().split_at(LANES);
        let (low, high) = (f32x8::from_slice(simd, low), f32x8::from_slice(simd, high));
        let zero = f32x8::splat(simd, 0.0);
        let forces = Forces {
            heading: [load!(heading_x), load!(heading_y)],
            stride: load!(stride),
            push: [is_movable.select(load!(push_x), zero), is_movable.select(load!(push_y), zero)],
            blocked: load!(blocked),
            radius: load!(radius),
            momentum: [low.unzip_low(high), low.unzip_high(high)],
            was_jostled: (manners & Manner::JOSTLED).simd_eq(Manner::JOSTLED),
            yields: is_movable & (manners & (Manner::SLOWS | Manner::DRIVEN | Manner::HOSTED)).simd_eq(Manner::SLOWS),
        };
        let motion = forces.motion();
        let out = first..first + LANES;
        limited(load!(x) + motion.displacement[0]).store_slice(&mut plan.to_x[out.clone()]);
        limited(load!(y) + motion.displacement[1]).store_slice(&mut plan.to_y[out.clone()]);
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

/// Adds knockback, and stops at the walls.
fn adjust_plan(rows: &RowsMut<'_>, work: &Work, walls: Option<&Walls>, plan: &mut Plan) {
    let len = rows.x.len().min(BATCH);
    for (row, &shove) in work.shove.get(rows.first..).unwrap_or_default().iter().take(len).enumerate() {
        [plan.to_x[row], plan.to_y[row]] =
            within_limits(Vec2::new(plan.to_x[row], plan.to_y[row]) + Vec2::from(shove)).into();
    }
    let Some(walls) = walls else { return };
    let (manners, x, y, radius) =
        (&work.manners[rows.first..][..len], &rows.x[..len], &rows.y[..len], &rows.radius[..len]);
    let stops = Flags::STOPS_AT_WALLS.bits();
    for row in (0..len).filter(|&row| manners[row].0 & (stops | Manner::HOSTED) == stops) {
        let to = Vec2::new(plan.to_x[row], plan.to_y[row]);
        let slid = Vec2::from(walls.slide([x[row], y[row]], to, radius[row]));
        if slid != to {
            let momentum = along_wall(Vec2::new(plan.momentum_x[row], plan.momentum_y[row]), slid - to);
            [plan.momentum_x[row], plan.momentum_y[row]] = within_limits(momentum).into();
            [plan.to_x[row], plan.to_y[row]] = slid.into();
        }
    }
}

fn make_moves(rows: RowsMut<'_>, plan: &Plan, work: &Work) {
    let len = rows.x.len().min(BATCH);
    let (manners, x, y, previous) =
        (&work.manners[rows.first..][..len], &mut rows.x[..len], &mut rows.y[..len], &mut rows.previous[..len]);
    interleave(rows.momentum, &plan.momentum_x, &plan.momentum_y);
    let by_host = Manner::HOSTED | Flags::MOVED_BY_HOST.bits();
    let unusual = |row: usize| (manners[row].0 ^ plan.jostled[row]) & (Manner::JOSTLED | by_host);
    let any_unusual = (0..len).fold(0, |any, row| any | unusual(row));
    if any_unusual != 0 {
        for row in (0..len).filter(|&row| unusual(row) != 0) {
            rows.movers[row].flags.set(Flags::MOVED_BY_HOST, false);
            rows.movers[row].flags.set(Flags::JOSTLED, plan.jostled[row] != 0);
        }
    }
    if any_unusual & by_host == 0 {
        interleave(previous, x, y);
        x.copy_from_slice(&plan.to_x[..len]);
        return y.copy_from_slice(&plan.to_y[..len]);
    }
    for row in 0..len {
        if !manners[row].has(Flags::MOVED_BY_HOST.bits()) {
            previous[row] = [x[row], y[row]];
        }
        if !manners[row].has(Manner::HOSTED) {
            (x[row], y[row]) = (plan.to_x[row], plan.to_y[row]);
        }
    }
}

fn interleave(points: &mut [[f32; 2]], x: &[f32], y: &[f32]) {
    points.iter_mut().zip(x).zip(y).for_each(|((point, &x), &y)| *point = [x, y]);
}
