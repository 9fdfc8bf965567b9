//! Applies the rule for passing, between the pushes and the move, to the few that need it.
//!
//! The rule costs several times the rest of an agent's step, and most of a horde goes one way and needs none of it. So
//! an agent looks round only when it stalls, when a neighbour calls on it, and once a second while it touches others.
//! If it finds cause it is `PASSING`, and looks in every step until the cause is gone. In a horde, causes are sought
//! less often.

use super::World;
use super::advance::MoveFlags;
use super::neighbours::{Neighbours, Surrounds};
use super::substep::{Substep, TURN_ROWS, due_rows, thrift};
use crate::crowd::{Encounters, Role, STALLED, UNDER_WAY, maneuver};
use crate::exec::Workers;
use crate::geometry::within_limits;
use crate::index::cells::{pack_flags, set_bits};
use crate::macros::{heap_bytes, reserve_total};
use crate::store::Flags;
use crate::{Kind, Layers};
use fearless_simd::{Level, dispatch};
use glam::Vec2;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const LOOK_SECONDS: f32 = 1.0;
/// Stalls are looked for in every substep, and this many seconds later for each degree of `thrift`.
const STALL_SECONDS: f32 = 0.1;
/// A stride of over this many radii could take an agent through another, and is cut short at the first in its way.
const LEAP: f32 = 0.75;
/// How far into that one it still goes, in radii, so that it goes on pushing.
const LEAP_OVERLAP: f32 = 0.25;
/// One that goes first feels this far ahead for a wall, in radii, and walks along it unless it is all but square on.
const FEELER: f32 = 0.125;
const LEAST_SLIDE: f32 = 0.04;
/// Rows that are sifted at a time.
const GROUP: usize = TURN_ROWS;
/// A task has room for this many changes, however few of its rows that is.
const SURE_CHANGES: usize = 16_384;

/// An agent's new values.
#[derive(Clone, Copy, Debug, Default)]
struct Change {
    row: u32,
    flags: Flags,
    heading: Vec2,
    stride: f32,
    push: Vec2,
    blocked: f32,
    momentum: Vec2,
}

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Passing {
    /// A list for each task. None is applied until all are known, as each reads its
    /// neighbours.
    changes: Vec<Vec<Change>>,
    /// The rows that were reserved for.
    reserved: usize,
    /// A bit for each row that a neighbour has called on. All are clear between steps.
    called: Vec<AtomicU64>,
}

impl Passing {
    pub(super) fn reserve(&mut self, rows: usize) {
        self.reserved = rows;
        self.fit_lists(1, rows);
        reserve_total(&mut self.called, rows.div_ceil(64));
    }

    /// In a horde few rows change, so there is room for only a part of them at first.
    fn fit_lists(&mut self, tasks: usize, task_rows: usize) {
        self.changes.resize_with(self.changes.len().max(tasks), Vec::new);
        let room = task_rows.next_multiple_of(64).min(SURE_CHANGES + task_rows / 16);
        self.changes[..tasks].iter_mut().for_each(|list| reserve_total(list, room));
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.changes.iter().map(heap_bytes).sum::<usize>() + heap_bytes(&self.called)
    }
}

/// What the rows of a group are sifted for, besides passing and leaping. Each takes in the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Turn {
    Nothing,
    Stalls,
    Look,
}

/// Why a row needs attention.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Cause {
    looks: bool,
    /// It had stalled, and has got under way.
    is_freed: bool,
    leaps: bool,
}

/// The columns that tell which rows need attention.
#[derive(Clone, Copy)]
struct Signs<'a> {
    flags: &'a [MoveFlags],
    momentum: &'a [[f32; 2]],
    stride: &'a [f32],
    blocked: &'a [f32],
    push_x: &'a [f32],
    push_y: &'a [f32],
    radius: &'a [f32],
    /// Substeps to a step, since momentum is by the step.
    substeps: f32,
}

impl<'a> Signs<'a> {
    fn of(Surrounds { state, work, .. }: Surrounds<'a>) -> Self {
        let rows = &state.agents.rows;
        let (stride, blocked, push_x, push_y) =
            (&work.stride[..], &work.blocked[..], &work.push_x[..], &work.push_y[..]);
        let (flags, substeps) = (&work.move_flags[..], work.substep.rates.substeps);
        Self { flags, momentum: &rows.momentum, stride, blocked, push_x, push_y, radius: &rows.radius, substeps }
    }

    #[inline(always)]
    fn part(&self, first: usize, len: usize) -> Self {
        Self {
            flags: &self.flags[first..][..len],
            momentum: &self.momentum[first..][..len],
            stride: &self.stride[first..][..len],
            blocked: &self.blocked[first..][..len],
            push_x: &self.push_x[first..][..len],
            push_y: &self.push_y[first..][..len],
            radius: &self.radius[first..][..len],
            substeps: self.substeps,
        }
    }

    /// It has no branches, so that a loop over rows is vectorised.
    #[inline(always)]
    fn cause(&self, row: usize, turn: Turn) -> Cause {
        let (flags, [x, y], stride) = (self.flags[row], self.momentum[row], self.stride[row]);
        let (squared, full) = (x * x + y * y, stride * self.substeps);
        let is_jostled = flags.has_flag(Flags::JOSTLED) & (stride > 0.0);
        let is_under = |share: f32| is_jostled & (squared < full * full * (share * share));
        let is_waiting = flags.has_flag(Flags::WAITING);
        // Nobody is ahead of it, so it may be the one that an arch waits for.
        let is_foremost = (self.blocked[row] == 0.0) & ((self.push_x[row] != 0.0) | (self.push_y[row] != 0.0));
        let stalls = (turn >= Turn::Stalls) & is_under(STALLED) & (!is_waiting | is_foremost);
        Cause {
            looks: flags.has_flag(Flags::PASSING) | stalls | is_jostled & (turn == Turn::Look),
            is_freed: (turn >= Turn::Stalls) & is_waiting & !is_under(UNDER_WAY),
            leaps: leaps(flags, stride, self.radius[row]),
        }
    }

    /// A bit for each row that has a cause. There are at most `GROUP`.
    #[inline(always)]
    fn sift(&self, turn: Turn) -> u64 {
        let mut sifted = [0; GROUP];
        if turn == Turn::Nothing {
            // Most groups, which read three columns.
            for (((sifted, &flags), &stride), &radius) in
                sifted.iter_mut().zip(self.flags).zip(self.stride).zip(self.radius)
            {
                *sifted = u8::from(flags.has_flag(Flags::PASSING) | leaps(flags, stride, radius));
            }
        } else {
            for (row, sifted) in sifted[..self.flags.len()].iter_mut().enumerate() {
                let cause = self.cause(row, turn);
                *sifted = u8::from(cause.looks | cause.is_freed | cause.leaps);
            }
        }
        pack_flags(&sifted)
    }
}

#[inline(always)]
fn leaps(flags: MoveFlags, stride: f32, radius: f32) -> bool {
    (stride > LEAP * radius) & (radius > 0.0) & flags.yields()
}

struct Task<'a> {
    surrounds: Surrounds<'a>,
    called: &'a [AtomicU64],
    neighbours: Neighbours,
    encounters: Encounters,
}

impl Task<'_> {
    /// `due` are the rows whose turn is `Stalls`, and those whose turn is `Look`.
    fn run(&mut self, level: Level, rows: Range<usize>, due: &[Range<usize>; 2], changes: &mut Vec<Change>) {
        let signs = Signs::of(self.surrounds);
        for first in rows.clone().step_by(GROUP) {
            let turn = match due.each_ref().map(|due| due.contains(&first)) {
                [_, true] => Turn::Look,
                [true, _] => Turn::Stalls,
                _ => Turn::Nothing,
            };
            let sifted: u64 = dispatch!(level, _simd => signs.part(first, GROUP.min(rows.end - first)).sift(turn));
            let sifted = set_bits(sifted).map(|member| first + member);
            for row in sifted.filter(|&row| !self.surrounds.state.agents.rows.movers[row].is_vacant()) {
                changes.push(self.change(row, signs.cause(row, turn)));
            }
        }
    }

    fn change(&mut self, row: usize, cause: Cause) -> Change {
        let Surrounds { state, work, .. } = self.surrounds;
        let rows = &state.agents.rows;
        let mut change = Change {
            row: row as u32,
            flags: rows.movers[row].flags,
            heading: Vec2::new(work.heading_x[row], work.heading_y[row]),
            stride: work.stride[row],
            push: Vec2::new(work.push_x[row], work.push_y[row]),
            blocked: work.blocked[row],
            momentum: rows.momentum[row].into(),
        };
        if cause.is_freed {
            [Flags::WAITING, Flags::SETTLED].into_iter().for_each(|flag| change.flags.set(flag, false));
        }
        if cause.looks {
            self.look(row, &mut change);
        }
        if cause.leaps && rows.collides[row] != 0 && rows.mass[row] < f32::INFINITY {
            let run = self.surrounds.free_run(row, change.heading, change.stride) + LEAP_OVERLAP * rows.radius[row];
            if run < change.stride {
                change.stride = run;
                change.momentum = change.momentum.clamp_length_max(run * work.substep.rates.substeps);
            }
        }
        change
    }

    fn look(&mut self, row: usize, change: &mut Change) {
        let (surrounds, Substep { seconds, rates, .. }) = (self.surrounds, self.surrounds.work.substep);
        let has_momentum = change.flags.has(Flags::JOSTLED) && change.stride > 0.0;
        let pace = if has_momentum { change.momentum.length() / (change.stride * rates.substeps) } else { 1.0 };
        change.flags.set(Flags::WAITING, pace < STALLED || change.flags.has(Flags::WAITING));
        change.flags.set(Flags::PASSING, false);

        let (own, len) = surrounds.gather(row, &mut self.neighbours);
        if own.role == Role::Fixed {
            return;
        }
        let situation = surrounds.situation(row, pace);
        let made = maneuver(&own, situation, &self.neighbours.walkers[..len], &mut self.encounters);
        // Those that vanish at their goal never stand round it.
        let stays = !change.flags.has(Flags::DESPAWNS_ON_ARRIVAL) && !change.flags.has(Flags::OFF_ORDERS);
        let is_settled = made.is_at_goal && stays && change.flags.has(Flags::WAITING);
        let news = if is_settled && !change.flags.has(Flags::SETTLED) { made.queue } else { 0 };
        change.flags.set(Flags::SETTLED, is_settled);
        change.flags.set(Flags::PASSING, made.is_needed);
        for other in set_bits(made.calls | news).map(|place| self.neighbours.rows[place] as usize) {
            self.called[other / 64].fetch_or(1 << (other % 64), Relaxed);
        }
        if !(made.is_needed || own.is_passing) {
            return;
        }

        // What is left of a sum that should come to nothing is rounding.
        let blocked = change.blocked + made.blocked;
        change.blocked = if blocked > 1e-4 * own.radius { blocked } else { 0.0 };
        change.push += made.push;
        if own.role != Role::Standing {
            change.heading = if situation.is_near_wall { self.along_walls(row, made.way) } else { made.way };
        } else if let Some(heading) = made.way.try_normalize() {
            let mover = &surrounds.state.agents.rows.movers[row];
            let stride = mover.speed * mover.pace * seconds * made.way.length();
            (change.heading, change.stride) = (heading, stride.min(LEAP * own.radius));
        }
        if made.goes_first {
            let wanted = change.heading * (change.stride * rates.substeps);
            change.momentum = within_limits(change.momentum.lerp(wanted, rates.urge));
        }
    }

    /// A field leads past a corner as if the agent were a point, so a wide one walks nearly square into it.
    fn along_walls(&self, row: usize, heading: Vec2) -> Vec2 {
        let (rows, walls) = (&self.surrounds.state.agents.rows, self.surrounds.state.ground.walls.as_ref());
        let (from, feeler) = (Vec2::from(rows.position(row)), FEELER * rows.radius[row]);
        let slid =
            walls.map_or(from, |walls| walls.slide(from, from + heading * feeler, rows.radius[row]).into()) - from;
        if slid.length() > LEAST_SLIDE * feeler { slid.normalize_or(heading) } else { heading }
    }
}

impl World {
    pub(super) fn pass(&mut self, workers: Workers<'_>) {
        let (active, mut passing) = (self.active_rows(), std::mem::take(&mut self.work.passing));
        let most = active.len().max(passing.reserved);
        passing.fit_lists(workers.most_tasks(most), workers.task_rows(most));
        passing.called.resize_with(active.end.div_ceil(64), AtomicU64::default);
        let (changes, task_rows) = (&mut passing.changes, workers.task_rows(active.len()));

        let has_special_kinds = self.kinds().iter().any(|kind: &Kind| !kind.makes_way || kind.allies != Layers::NONE);
        let surrounds =
            Surrounds { state: &self.state, work: &self.work, index: &self.indexes.awake, has_special_kinds };
        let (thrift, turns) = (thrift(active.len()), |seconds| due_rows(&self.state, active.clone(), seconds));
        let looks = if self.work.substep.is_first { turns(LOOK_SECONDS * thrift) } else { 0..0 };
        let due = [turns(STALL_SECONDS * (thrift - 1.0)), looks];
        let (called, level) = (&passing.called[..], workers.simd.level());
        workers.for_each(changes.iter_mut().zip(active.clone().step_by(task_rows)), |(changes, first)| {
            let mut task =
                Task { surrounds, called, neighbours: Neighbours::default(), encounters: Encounters::default() };
            task.run(level, first..active.end.min(first + task_rows), &due, changes);
        });

        let (rows, work) = (&mut self.state.agents.rows, &mut self.work);
        for change in changes.iter_mut().flat_map(|list| list.drain(..)) {
            let row = change.row as usize;
            (rows.movers[row].flags, rows.momentum[row]) = (change.flags, change.momentum.into());
            [work.heading_x[row], work.heading_y[row]] = change.heading.into();
            [work.push_x[row], work.push_y[row]] = change.push.into();
            (work.stride[row], work.blocked[row]) = (change.stride, change.blocked);
        }
        for (word, first) in passing.called.iter_mut().zip((0..).step_by(64)) {
            let called = set_bits(std::mem::take(word.get_mut())).map(|member| first + member);
            called.filter(|row| active.contains(row)).for_each(|row| rows.movers[row].flags.set(Flags::PASSING, true));
        }
        work.passing = passing;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exec::{Serial, Simd};
    use crate::{Shape, Steering};

    #[test]
    fn a_group_is_sifted_as_each_of_its_rows_is() {
        let (mut world, mut counts) = (World::default(), [0; 2]);
        for x in [-150.0, 150.0] {
            let kind = world.add_kind(Kind::default().steering(Steering::seek([-x, 0.0]))).unwrap();
            world.spawn_in(kind, 100, Shape::circle([x, 0.0], 100.0)).unwrap();
        }
        for (step, simd) in Simd::all().into_iter().cycle().take(300).enumerate() {
            world.step(&Serial);
            let surrounds = Surrounds {
                state: &world.state,
                work: &world.work,
                index: &world.indexes.awake,
                has_special_kinds: false,
            };
            let signs = Signs::of(surrounds).part(step % 100, GROUP);
            let turn = [Turn::Nothing, Turn::Stalls, Turn::Look][step / 5 % 3];
            let sifted: u64 = dispatch!(simd.level(), _simd => signs.sift(turn));
            for row in 0..GROUP {
                let has_cause = signs.cause(row, turn) != Cause { looks: false, is_freed: false, leaps: false };
                assert_eq!(sifted >> row & 1 == 1, has_cause);
                counts[usize::from(has_cause)] += 1;
            }
        }
        assert!(counts[0] > 1000 && counts[1] > 1000, "{counts:?}");
    }
}
