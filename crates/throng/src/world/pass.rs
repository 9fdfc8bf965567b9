//! Applies the rule for passing, between the pushes and the move, to the few that need it.
//!
//! The rule costs several times the rest of an agent's step, and most of a horde goes one way and needs none of it. So
//! an agent looks round only when it stalls, when a neighbour calls on it, and once a second while others slow it.
//! If it finds cause it is `PASSING`, and looks in every step until the cause is gone. In a horde, causes are sought
//! less often.

use super::World;
use super::neighbours::{Neighbours, Surrounds};
use super::pass_changes::Change;
use super::row_marks::RowMarks;
use super::sift::{Cause, GROUP, LEAP, Signs, Turn};
use super::substep::{Substep, due_rows, thrift};
use crate::crowd::{Encounters, Role, STALLED, maneuver};
use crate::exec::{Workers, prefetch_at, prefetch_each, prefetch_record};
use crate::geometry::within_limits;
use crate::index::cells::set_bits;
use crate::store::Flags;
use crate::{Kind, Layers};
use fearless_simd::{Level, dispatch};
use glam::Vec2;
use std::ops::Range;

const LOOK_SECONDS: f32 = 1.0;
/// Stalls are looked for in every substep, and this many seconds later for each degree of `thrift`.
const STALL_SECONDS: f32 = 0.1;
/// How far one that leaps still goes into the first in its way, in radii, so that it goes on pushing.
const LEAP_OVERLAP: f32 = 0.25;
/// One that goes first feels this far ahead for a wall, in radii, and walks along it unless it is all but square on.
const FEELER: f32 = 0.125;
const LEAST_SLIDE: f32 = 0.04;
/// Groups that are sifted before any of their rows is attended to.
const GROUPS: usize = 32;
/// So many looks among those groups meet most lines of the columns.
const MANY_LOOKS: u32 = 12;
/// Of those, so many have their own values asked for together.
const MOST_LISTED: usize = 128;

struct Task<'a> {
    surrounds: Surrounds<'a>,
    called: &'a RowMarks,
    told: &'a RowMarks,
    neighbours: Neighbours,
    encounters: Encounters,
}

impl Task<'_> {
    /// `due` are the rows whose turn is `Stalls`, and those whose turn is `Look`.
    fn run(&mut self, level: Level, rows: Range<usize>, due: &[Range<usize>; 2], changes: &mut Vec<Change>) {
        let (signs, state) = (Signs::of(self.surrounds), self.surrounds.state);
        let (movers, momentum) = (&state.agents.rows.movers[..], &state.agents.rows.momentum[..]);
        let turn_of = |row: usize| match due.each_ref().map(|due| due.contains(&row)) {
            [_, true] => Turn::Look,
            [true, _] => Turn::Stalls,
            _ => Turn::Nothing,
        };
        for start in rows.clone().step_by(GROUP * GROUPS) {
            let (mut sifted, firsts) = ([0; GROUPS], (start..rows.end).step_by(GROUP));
            dispatch!(level, _simd => for (sifted, first) in sifted.iter_mut().zip(firsts.clone()) {
                *sifted = signs.part(first, GROUP.min(rows.end - first)).sift(turn_of(first));
                if *sifted != 0 {
                    let row = first + sifted.trailing_zeros() as usize;
                    prefetch_record(movers, row);
                    prefetch_at(momentum, row);
                }
            });
            if sifted.iter().map(|rows| rows.count_ones()).sum::<u32>() >= MANY_LOOKS {
                self.fetch_for_looks(start, &sifted);
            }
            for (sifted, first) in sifted.into_iter().zip(firsts) {
                for row in set_bits(sifted).map(|member| first + member).filter(|&row| !movers[row].is_vacant()) {
                    changes.push(self.change(row, signs.cause(row, turn_of(first))));
                }
            }
        }
    }

    /// `sifted` has a bit for each row from `start` on that is about to be attended to.
    fn fetch_for_looks(&self, start: usize, sifted: &[u64; GROUPS]) {
        let (state, mut listed, mut len) = (self.surrounds.state, [0; MOST_LISTED], 0);
        // Neighbours lie up to a line of cells on.
        self.surrounds.read_ahead(start + GROUP * GROUPS / 2, GROUP * GROUPS);
        for (&sifted, first) in sifted.iter().zip((start..).step_by(GROUP)) {
            for member in set_bits(sifted) {
                (listed[len % MOST_LISTED], len) = (first + member, len + 1);
            }
        }
        let (rows, listed) = (&state.agents.rows, listed.iter().copied().take(len));
        prefetch_each(&rows.momentum, listed.clone());
        prefetch_each(&state.tracks, listed.map(|row| rows.movers[row].slot as usize));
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
        [Flags::PASSING, Flags::INSISTS].into_iter().for_each(|flag| change.flags.set(flag, false));

        let mover = &surrounds.state.agents.rows.movers[row];
        let is_passing = mover.flags.has(Flags::PASSING);
        prefetch_at(&surrounds.state.tracks, mover.slot as usize);
        let len = surrounds.find(row, &mut self.neighbours);
        if !is_passing && !change.flags.has(Flags::WAITING) && surrounds.is_in_stream(row, &self.neighbours.rows[..len])
        {
            return;
        }
        let stuck_for = if is_passing || pace < STALLED { surrounds.state.stuck_for(mover) } else { None };
        if stuck_for.is_none()
            && let Some(found) = surrounds.queue_among(row, &self.neighbours.rows[..len])
        {
            return self.settle(change, found);
        }
        let own = surrounds.gather(row, is_passing && stuck_for.is_some(), len, &mut self.neighbours);
        if own.role == Role::Fixed {
            return;
        }
        let situation = surrounds.situation(row, (pace, stuck_for), &own, self.neighbours.first(len));
        let made = maneuver(&own, situation, &self.neighbours.walkers[..len], &mut self.encounters);
        self.settle(change, (made.is_at_goal, made.queue));
        change.flags.set(Flags::PASSING, made.is_needed);
        change.flags.set(Flags::INSISTS, made.insists);
        set_bits(made.calls).for_each(|place| self.called.mark(self.neighbours.rows[place] as usize));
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
            let ground = surrounds.state.ground.pace_for(mover.flags, surrounds.state.agents.rows.position(row));
            let stride = mover.speed * mover.pace * ground * seconds * made.way.length();
            (change.heading, change.stride) = (heading, stride.min(LEAP * own.radius));
        }
        if made.urge > 0.0 {
            let wanted = change.heading * (change.stride * rates.substeps);
            change.momentum = within_limits(change.momentum.lerp(wanted, rates.urge * made.urge));
        }
    }

    /// `queue` has a bit for each neighbour that is to be told if it settles now.
    fn settle(&self, change: &mut Change, (is_at_goal, queue): (bool, u64)) {
        // Those that vanish at their goal never stand round it.
        let stays = !change.flags.has(Flags::DESPAWNS_ON_ARRIVAL) && !change.flags.has(Flags::OFF_ORDERS);
        let is_settled = is_at_goal && stays && change.flags.has(Flags::WAITING);
        if is_settled && !change.flags.has(Flags::SETTLED) {
            set_bits(queue).for_each(|place| self.told.mark(self.neighbours.rows[place] as usize));
        }
        change.flags.set(Flags::SETTLED, is_settled);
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
        passing.called.fit(active.end);
        passing.told.fit(active.end);
        let (changes, task_rows) = (&mut passing.changes, workers.task_rows(active.len()));

        let has_special_kinds = self.kinds().iter().any(|kind: &Kind| !kind.makes_way || kind.allies != Layers::NONE);
        let surrounds =
            Surrounds { state: &self.state, work: &self.work, index: &self.indexes.awake, has_special_kinds };
        let (thrift, turns) = (thrift(active.len()), |seconds| due_rows(&self.state, active.clone(), seconds));
        let looks = if self.work.substep.is_first { turns(LOOK_SECONDS * thrift) } else { 0..0 };
        let due = [turns(STALL_SECONDS * (thrift - 1.0)), looks];
        let (called, told, level) = (&passing.called, &passing.told, workers.simd.level());
        workers.for_each(changes.iter_mut().zip(active.clone().step_by(task_rows)), |(changes, first)| {
            let mut task =
                Task { surrounds, called, told, neighbours: Neighbours::default(), encounters: Encounters::default() };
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
        let called = passing.called.drain().filter(|row| active.contains(row));
        called.for_each(|row| rows.movers[row].flags.set(Flags::PASSING, true));
        // Only one that waits can settle in its turn. The rest look round when they stall.
        for row in passing.told.drain().filter(|row| active.contains(row)) {
            let flags = &mut rows.movers[row].flags;
            flags.set(
                Flags::PASSING,
                flags.has(Flags::PASSING) || flags.has(Flags::WAITING) && !flags.has(Flags::SETTLED),
            );
        }
        work.passing = passing;
    }
}
