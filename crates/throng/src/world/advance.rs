//! Moves every agent by its desired velocity, the crowd's push and any knockback, as far as the walls allow.

use super::World;
use super::motion::longest_motion_squared;
use super::move_flags::MoveFlags;
use super::work::Work;
use crate::crowd::{Forces, Motion, along_wall};
use crate::error::MAX_COORDINATE;
use crate::exec::{Workers, prefetch_record, prefetch_stream};
use crate::geometry::within_limits;
use crate::index::cells::{GROUP, pack_flags, padded, set_bits};
use crate::store::{Flags, Handle, RowsMut};
use crate::tiles::Walls;
use fearless_simd::{Level, dispatch};
use glam::Vec2;
use std::hint::black_box;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Rows that are planned and then moved at a time, so that the second pass finds them in the first-level cache.
const BATCH: usize = 256;

/// Where one batch would go if there were no walls.
struct Plan {
    to_x: [f32; BATCH],
    to_y: [f32; BATCH],
    momentum_x: [f32; BATCH],
    momentum_y: [f32; BATCH],
    /// `MoveFlags::JOSTLED` or 0.
    jostled: [u32; BATCH],
}

/// Names the first values of some columns as arrays, padded if need be, so that loops check no bounds.
macro_rules! whole {
    ($len:ident: $($name:ident = $values:expr;)*) => {$(
        let spare;
        let $name: &[_; $len] = match $values.first_chunk() {
            Some(whole) => whole,
            None => {
                spare = padded(&$values);
                &spare
            }
        };
    )*};
}

impl World {
    pub(super) fn advance(&mut self, workers: Workers<'_>) {
        let (active, Work { knocked, knocked_rows, .. }) = (self.active_rows(), &mut self.work);
        let key = |(&(agent, _), place): (&(Handle, Vec2), u64)| {
            Some((self.state.agents.row_of(agent)? as u64) << 32 | place)
        };
        knocked_rows.clear();
        knocked_rows.reserve(knocked.capacity());
        knocked_rows.extend(knocked.iter().zip(0..).filter_map(key));
        knocked_rows.sort_unstable();

        let (rows, walls, work) = (&mut self.state.agents.rows, self.state.ground.walls.as_ref(), &self.work);
        let (shares, level) = (workers.shares(active.len()), workers.simd.level());
        // The bits of a float, which order as it does. The rows are in the cache now, and combat would find them gone.
        let longest = self.state.combat.has_sweeps().then(|| AtomicU32::new(0));
        let uniform = rows.uniform;
        let usual = uniform.rows().next().map(|row| [[rows.radius[row]; BATCH], [rows.mass[row]; BATCH]]);
        workers.for_each(rows.tail_mut(active.start).shared(shares), |rows| {
            let (zeros, mut own_longest) = ([0.0; BATCH], 0.0_f32);
            let mut plan = Plan { to_x: zeros, to_y: zeros, momentum_x: zeros, momentum_y: zeros, jostled: [0; BATCH] };
            for mut batch in rows.chunks(BATCH) {
                let build: [&[f32]; 2] = match &usual {
                    Some([radius, mass]) if uniform.covers(&(batch.first..batch.first + BATCH)) => [radius, mass],
                    _ => [batch.radius, batch.mass],
                };
                dispatch!(level, _simd => plan_moves(&batch, build, work, &mut plan));
                let changes = FlagChanges::of(&batch, &plan, work);
                add_knockbacks(&batch, work, &mut plan);
                walls.into_iter().for_each(|walls| stop_at_walls(level, &batch, work, walls, &mut plan));
                make_moves(&mut batch, &plan, &changes, work);
                if longest.is_some() {
                    own_longest = own_longest.max(longest_motion_squared(level, [batch.x, batch.y], batch.previous));
                }
            }
            longest.iter().for_each(|longest| _ = longest.fetch_max(own_longest.to_bits(), Relaxed));
        });
        self.work.motion_bound_squared = longest.map(|longest| f32::from_bits(longest.into_inner()));
    }
}

#[inline(always)]
fn plan_moves(rows: &RowsMut<'_>, [radii, masses]: [&[f32]; 2], work: &Work, plan: &mut Plan) {
    whole! {
        BATCH:
        x = rows.x;
        y = rows.y;
        radius = radii;
        mass = masses;
        momentum = rows.momentum;
        flags = work.move_flags[rows.first..];
        heading_x = work.heading_x[rows.first..];
        heading_y = work.heading_y[rows.first..];
        stride = work.stride[rows.first..];
        push_x = work.push_x[rows.first..];
        push_y = work.push_y[rows.first..];
        blocked = work.blocked[rows.first..];
    }
    // See `Forces::motion`.
    let ([lowest, highest], motion) = (black_box([-MAX_COORDINATE, MAX_COORDINATE]), &mut Motion::new());
    for group in 0..rows.x.len().div_ceil(GROUP).min(BATCH / GROUP) {
        macro_rules! group {
            ($column:expr) => {
                &$column.as_chunks::<GROUP>().0[group]
            };
        }
        // No earlier stage of the step has read these two.
        prefetch_stream(rows.momentum, group * GROUP + BATCH, GROUP);
        prefetch_stream(rows.previous, group * GROUP + BATCH, GROUP);
        let forces = Forces {
            heading: [group!(heading_x), group!(heading_y)],
            stride: group!(stride),
            push: [group!(push_x), group!(push_y)],
            blocked: group!(blocked),
            radius: group!(radius),
            mass: group!(mass),
            momentum: group!(momentum),
            gait: group!(flags),
        };
        forces.motion(work.substep.rates, motion);
        for (member, row) in (group * GROUP..(group + 1) * GROUP).enumerate() {
            plan.to_x[row] = limited(x[row] + motion.displacement[0][member], lowest, highest);
            plan.to_y[row] = limited(y[row] + motion.displacement[1][member], lowest, highest);
            plan.momentum_x[row] = limited(motion.momentum[0][member], lowest, highest);
            plan.momentum_y[row] = limited(motion.momentum[1][member], lowest, highest);
            plan.jostled[row] = motion.jostled[member] & MoveFlags::JOSTLED;
        }
    }
}

/// As `within_limits`, for one axis.
#[inline(always)]
fn limited(value: f32, lowest: f32, highest: f32) -> f32 {
    let value = if value < highest { value } else { highest };
    if value > lowest { value } else { lowest }
}

fn add_knockbacks(rows: &RowsMut<'_>, work: &Work, plan: &mut Plan) {
    let first = work.knocked_rows.partition_point(|&key| key >> 32 < rows.first as u64);
    let knocked =
        work.knocked_rows[first..].iter().map(|&key| ((key >> 32) as usize - rows.first, key as u32 as usize));
    for (row, place) in knocked.take_while(|&(row, _)| row < rows.x.len()) {
        let to = Vec2::new(plan.to_x[row], plan.to_y[row]) + work.knocked[place].1;
        [plan.to_x[row], plan.to_y[row]] = within_limits(to).into();
    }
}

fn stop_at_walls(level: Level, rows: &RowsMut<'_>, work: &Work, walls: &Walls, plan: &mut Plan) {
    let stops = Flags::STOPS_AT_WALLS.bits();
    for first in (0..rows.x.len()).step_by(GROUP) {
        whole! {
            GROUP:
            x = rows.x[first..];
            y = rows.y[first..];
            radius = rows.radius[first..];
            to_x = plan.to_x[first..];
            to_y = plan.to_y[first..];
            flags = work.move_flags[rows.first..][first..rows.x.len()];
        }
        let near = dispatch!(level, _simd => {
            let mut wanted = [0; GROUP];
            (0..GROUP).for_each(|row| wanted[row] = u8::from(flags[row].0 & (stops | MoveFlags::HOSTED) == stops));
            pack_flags(&wanted) & walls.may_touch([x, y, to_x, to_y, radius])
        });
        for row in set_bits(near).map(|member| first + member) {
            let to = Vec2::new(plan.to_x[row], plan.to_y[row]);
            let slid = Vec2::from(walls.slide([rows.x[row], rows.y[row]], to, rows.radius[row]));
            if slid != to {
                let momentum = along_wall(Vec2::new(plan.momentum_x[row], plan.momentum_y[row]), slid - to);
                [plan.momentum_x[row], plan.momentum_y[row]] = within_limits(momentum).into();
                [plan.to_x[row], plan.to_y[row]] = slid.into();
            }
        }
    }
}

/// The few movers of a batch whose flags a move changes.
struct FlagChanges {
    /// A bit for each row.
    rows: [u64; BATCH / GROUP],
    is_any_hosted: bool,
}

impl FlagChanges {
    /// It asks for those movers, which have long left the cache.
    fn of(rows: &RowsMut<'_>, plan: &Plan, work: &Work) -> Self {
        let len = rows.x.len().min(BATCH);
        let (flags, by_host) = (&work.move_flags[rows.first..][..len], MoveFlags::HOSTED | Flags::MOVED_BY_HOST.bits());
        let unusual = |row: usize| (flags[row].0 ^ plan.jostled[row]) & (MoveFlags::JOSTLED | by_host);
        let any_unusual = (0..len).fold(0, |any, row| any | unusual(row));
        let mut changes = Self { rows: [0; _], is_any_hosted: any_unusual & by_host != 0 };
        if any_unusual != 0 {
            let mut changed = [0; BATCH];
            (0..len).for_each(|row| changed[row] = u8::from(unusual(row) != 0));
            changes.rows.iter_mut().zip(changed.as_chunks().0).for_each(|(bits, changed)| *bits = pack_flags(changed));
            changes.each(|row| prefetch_record(rows.movers, row));
        }
        changes
    }

    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(usize)) {
        for (&bits, first) in self.rows.iter().zip((0..).step_by(GROUP)) {
            set_bits(bits).for_each(|member| visit(first + member));
        }
    }
}

fn make_moves(rows: &mut RowsMut<'_>, plan: &Plan, changes: &FlagChanges, work: &Work) {
    let len = rows.x.len().min(BATCH);
    let (flags, x, y, previous) =
        (&work.move_flags[rows.first..][..len], &mut rows.x[..len], &mut rows.y[..len], &mut rows.previous[..len]);
    interleave(rows.momentum, &plan.momentum_x, &plan.momentum_y);
    changes.each(|row| {
        rows.movers[row].flags.set(Flags::MOVED_BY_HOST, false);
        rows.movers[row].flags.set(Flags::JOSTLED, plan.jostled[row] != 0);
    });
    if !changes.is_any_hosted {
        if work.substep.is_first {
            interleave(previous, x, y);
        }
        x.copy_from_slice(&plan.to_x[..len]);
        return y.copy_from_slice(&plan.to_y[..len]);
    }
    for row in 0..len {
        if work.substep.is_first && !flags[row].has(Flags::MOVED_BY_HOST.bits()) {
            previous[row] = [x[row], y[row]];
        }
        if !flags[row].has(MoveFlags::HOSTED) {
            (x[row], y[row]) = (plan.to_x[row], plan.to_y[row]);
        }
    }
}

fn interleave(points: &mut [[f32; 2]], x: &[f32], y: &[f32]) {
    points.iter_mut().zip(x).zip(y).for_each(|((point, &x), &y)| *point = [x, y]);
}
