//! Agents that stand still are put to rest: they become the first rows, which the index keeps frozen and a step does
//! not steer, separate, move or sort. All else sees them as it sees any row. One that is set going again leaves its
//! row vacant and takes a loose one.
//!
//! Rest is part of the simulation. It ends the last of a creep, so it is decided by the state alone.

use super::World;
use super::discs::discs;
use super::row_marks::RowMarks;
use crate::Layers;
use crate::Shape;
use crate::exec::Workers;
use crate::index::cells::{Cells, Spacing, Uniform, set_bits};
use crate::index::{Discs, Search};
use crate::store::{Flags, Row, Rows, Steering, Target};
use crate::tiles::Walls;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::{ControlFlow, Range, RangeInclusive};

/// Radii a second under which an agent counts as still.
const STILL_SPEED: f32 = 0.06;
/// An overlap of more than this share of its radius sets a resting agent going, even if the other is still.
const DEEP_OVERLAP: f32 = 0.1;
/// Steps between looks for agents to put to rest, since that sorts all rows anew.
const PERIOD: u64 = 64;
/// Steps between estimates of how far apart the agents of a horde stand.
const STEPS_PER_SPACING: u64 = 4;
/// The sort must put at least one awake agent in this many to rest, or drop as many vacant rows.
const LEAST_GAIN: usize = 32;
/// Fewer cost next to nothing anyway. More would leave no numbers for the spare rows.
const AWAKE_AGENTS: RangeInclusive<usize> = 1024..=1 << 23;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Rest {
    /// The rows below this rest, or are vacant.
    pub(super) rows: usize,
    /// That of the walls in the last step.
    pub(super) walls_revision: Option<u64>,
}

/// How many of so many resting rows may be vacant.
pub(super) fn spare_resting_rows(resting: usize) -> usize {
    2 * resting / LEAST_GAIN
}

/// Whether its steering gives it no stride and no arrival, whatever others do.
fn wants_to_stand(row: &Row, tolerance: f32) -> bool {
    let mover = &row.movers;
    let cannot_walk = mover.speed * mover.pace == 0.0;
    let stands = match mover.steering {
        Steering::Idle | Steering::Host => true,
        Steering::Velocity(velocity) => velocity == [0.0; 2] || mover.pace == 0.0,
        Steering::Seek(Target::Point(goal)) if mover.flags.has(Flags::ARRIVED) => {
            cannot_walk || Vec2::from(goal).distance(row.position().into()) <= tolerance * row.radius
        }
        Steering::Flee(_) | Steering::KeepDistance(..) | Steering::Wander(_) => cannot_walk,
        Steering::Seek(_) | Steering::Path(_) | Steering::Field(_) | Steering::Route(_) => {
            cannot_walk && mover.flags.has(Flags::OFF_ORDERS)
        }
    };
    stands
        && ![Flags::MOVED_BY_HOST, Flags::DISTURBED, Flags::JUST_ARRIVED].into_iter().any(|flag| mover.flags.has(flag))
}

/// `tolerance` is in radii a step.
#[inline]
fn is_still(rows: &Rows, row: usize, tolerance: f32) -> bool {
    let (moved, most) = (Vec2::from(rows.position(row)) - Vec2::from(rows.previous[row]), tolerance * rows.radius[row]);
    moved.length_squared() <= most * most
}

fn can_rest(rows: &Rows, row: usize, tolerance: f32) -> bool {
    let (mover, most) = (&rows.movers[row], tolerance * rows.radius[row]);
    // One that touches others has momentum, and is only turning back if it is still with much of that.
    let is_spent = || !mover.flags.has(Flags::JOSTLED) || Vec2::from(rows.momentum[row]).length() <= 2.0 * most;
    is_still(rows, row, tolerance) && !mover.is_vacant() && is_spent() && wants_to_stand(&rows.get(row), tolerance)
}

/// Whether the row `other` gives way to `row` where they overlap.
#[inline]
fn pushes(rows: &Rows, row: usize, other: usize) -> bool {
    rows.collides[other] & rows.layers[row] != 0 && rows.mass[other] < f32::INFINITY
}

/// Marks each resting row that one of `active` pushes, by moving against it or lying deep in it.
fn mark_pushed(rows: &Rows, cells: &Cells, active: Range<usize>, tolerance: f32, marks: &RowMarks) {
    let Discs { x, y, radius, .. } = cells.rows();
    for row in active.filter(|&row| !rows.movers[row].is_vacant()) {
        let (center, own_radius) = (rows.position(row), rows.radius[row]);
        let solid = if is_still(rows, row, tolerance) { 1.0 - DEEP_OVERLAP } else { 1.0 };
        for class in cells.frozen_classes() {
            for other in cells.runs_around(class, center, own_radius).flatten() {
                let reach = own_radius + solid * radius[other];
                let overlaps =
                    reach > 0.0 && Vec2::new(x[other], y[other]).distance_squared(center.into()) < reach * reach;
                if overlaps && pushes(rows, row, other) {
                    marks.mark(other);
                }
            }
        }
    }
}

impl World {
    /// How many awake agents are at rest, and so cost a step next to nothing.
    ///
    /// In a world of over 1,024 awake agents of which two in three stand still, those come to rest by themselves within
    /// about a second. An order, a push, a knockback or a new wall sets one going again in that very step.
    pub fn resting(&self) -> usize {
        self.state.rest.rows - self.indexes.awake.removed_frozen()
    }

    /// In radii a step.
    fn rest_tolerance(&self) -> f32 {
        STILL_SPEED * self.state.settings.step_seconds
    }

    /// Sets going those that have cause. Loose rows may follow.
    pub(super) fn stir(&mut self, workers: Workers<'_>) {
        let revision = self.state.ground.walls.as_ref().map(Walls::revision);
        let has_new_walls = std::mem::replace(&mut self.state.rest.walls_revision, revision) != revision;
        if self.state.rest.rows > 0 {
            self.set_going(has_new_walls, workers);
        }
        if self.state.rest.rows > 0 && 2 * self.resting() < self.state.agents.awake_len() {
            self.end_rest();
        }
        if self.indexes.is_stale {
            self.reindex(workers);
        }
    }

    /// For when all have just moved: `reindex`, which also puts the still to rest where that pays.
    pub(super) fn reindex_or_rest(&mut self, workers: Workers<'_>) {
        let (rows, awake) = (&self.state.agents.rows, self.state.agents.awake_len());
        let has_gaps = self.indexes.awake.removed_frozen() * LEAST_GAIN > self.state.rest.rows;
        if AWAKE_AGENTS.contains(&awake) && (has_gaps || self.state.steps % PERIOD == PERIOD - 1) {
            let joining = self.active_rows().filter(|&row| can_rest(rows, row, self.rest_tolerance())).count();
            if 3 * (self.resting() + joining) >= 2 * awake && (has_gaps || joining * LEAST_GAIN >= awake) {
                return self.put_to_rest(workers);
            }
        }
        if has_gaps {
            self.end_rest();
        } else if !self.state.steps.is_multiple_of(STEPS_PER_SPACING) {
            self.state.spacing.keep_for_one_sort();
        }
        self.reindex(workers);
    }

    fn put_to_rest(&mut self, workers: Workers<'_>) {
        let (rows, tolerance, resting) = (&self.state.agents.rows, self.rest_tolerance(), self.state.rest.rows);
        let len = rows.len();
        self.work.fit(len);
        let (resting_x, active_x) = (&mut self.work.push_x, &mut self.work.push_y);
        for row in 0..len {
            let is_vacant = rows.movers[row].is_vacant();
            let rests = if row < resting { !is_vacant } else { can_rest(rows, row, tolerance) };
            resting_x[row] = if rests { rows.x[row] } else { f32::NAN };
            active_x[row] = if rests || is_vacant { f32::NAN } else { rows.x[row] };
        }
        let index = &mut self.indexes.awake;
        index.thaw();
        index.rebuild_rows(Discs { x: resting_x, ..discs(rows, len) }, &mut Spacing::default(), workers);
        index.freeze();
        let resting = index.sorted().len();
        index.sort_rows((Discs { x: active_x, ..discs(rows, len) }, Uniform::NONE), &mut self.state.spacing, workers);
        self.follow_sort(0, workers);

        let agents = &mut self.state.agents;
        for row in 0..resting {
            (agents.rows.previous[row], agents.rows.momentum[row]) = (agents.rows.position(row), [0.0; 2]);
        }
        agents.edited.clear();
        agents.edited.resize(resting.div_ceil(64), 0);
        self.work.by_row().into_iter().for_each(|column| column.fill(0.0));
        self.work.move_flags.fill(Default::default());
        self.state.rest.rows = resting;
    }

    fn set_going(&mut self, has_new_walls: bool, workers: Workers<'_>) {
        let (resting, tolerance, active) = (self.state.rest.rows, self.rest_tolerance(), self.active_rows());
        let (agents, mut marks) = (&mut self.state.agents, std::mem::take(&mut self.work.marks));
        marks.fit(resting);
        let (rows, mark) = (&agents.rows, |row: usize| marks.mark(row));

        for (word, first) in agents.edited.iter_mut().zip((0..).step_by(64)) {
            let edited = set_bits(std::mem::take(word)).map(|member| first + member);
            edited.filter(|&row| row < resting && !wants_to_stand(&rows.get(row), tolerance)).for_each(mark);
        }
        let knocked = self.work.knocked.iter().filter_map(|&(agent, _)| agents.row_of(agent));
        knocked.filter(|&row| row < resting).for_each(mark);

        let (rows, walls) = (&agents.rows, self.state.ground.walls.as_ref());
        if has_new_walls {
            (0..resting).filter(|&row| minds_new_walls(&rows.get(row), walls)).for_each(mark);
        }
        let (cells, task_rows) = (self.indexes.awake.sorted(), workers.task_rows(active.len()));
        workers.for_each(active.clone().step_by(task_rows), |first| {
            mark_pushed(rows, cells, first..active.end.min(first + task_rows), tolerance, &marks);
        });

        for row in marks.drain() {
            self.state.agents.rows.movers[row].flags.set(Flags::DISTURBED, false);
            if self.state.rest.rows > 0 && !self.state.agents.rows.movers[row].is_vacant() {
                let values = self.vacate_row(row);
                self.add_row(values);
            }
        }
        self.work.marks = marks;
    }

    /// Makes every row active. `refresh_index` must follow.
    pub(super) fn end_rest(&mut self) {
        let resting = std::mem::take(&mut self.state.rest.rows);
        self.state.agents.rows.movers[..resting].iter_mut().for_each(|mover| mover.flags.set(Flags::DISTURBED, false));
        self.state.agents.edited.clear();
        self.indexes.awake.thaw();
        self.indexes.is_stale = true;
    }

    /// For a resting row whose disc stays as it is.
    pub(super) fn rewrite_resting(&mut self, row: usize, mut values: Row) {
        let rows = &mut self.state.agents.rows;
        if values.mass != rows.mass[row] || values.collides != rows.collides[row] {
            values.movers.flags.set(Flags::DISTURBED, true);
        }
        rows.set(row, values);
        self.state.agents.note_edit(row);
    }

    /// Those that rest against an agent that is about to leave its row lose what held them.
    pub(super) fn disturb_neighbours(&mut self, row: usize) {
        let (resting, agents) = (self.state.rest.rows, &mut self.state.agents);
        if resting == 0 {
            return;
        }
        agents.rows.movers[row].flags.set(Flags::DISTURBED, false);
        let disc = Shape::circle(agents.rows.position(row), agents.rows.radius[row]);
        _ = self.indexes.awake.find_overlapping(&disc, Layers::ALL, |other| {
            let other = other as usize;
            if other < resting && other != row && pushes(&agents.rows, row, other) {
                agents.rows.movers[other].flags.set(Flags::DISTURBED, true);
                agents.note_edit(other);
            }
            ControlFlow::Continue(())
        });
    }
}

/// Whether it is now in a wall, or may have been pressed against one that is gone.
fn minds_new_walls(row: &Row, walls: Option<&Walls>) -> bool {
    let is_in_wall = |walls: &Walls| walls.slide(row.position(), row.position(), row.radius) != row.position();
    row.movers.flags.has(Flags::STOPS_AT_WALLS)
        && (row.movers.flags.has(Flags::JOSTLED) || walls.is_some_and(is_in_wall))
}
