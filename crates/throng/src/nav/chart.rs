//! One whole field, and how it is read.
//!
//! Each cell has its distance from a goal, and an aim: the furthest point in sight on a shortest way there. Agents
//! make for the aim from wherever they stand in the cell, so they walk in straight lines at any angle.

use serde::{Deserialize, Serialize};

use super::goal::Goal;
use super::lattice::{Cell, Lattice};
use crate::error::{Error, check_point, check_saved};

/// Distances are whole numbers, so that they add up exactly. 577 / 408 is √2 to within 3 parts in a million.
pub(super) const STRAIGHT: u32 = 408;
pub(super) const DIAGONAL: u32 = 577;
/// The distance of a closed cell. No way is shorter, so the search never enters one.
pub(super) const CLOSED: u32 = 0;
pub(super) const AT_GOAL: u32 = 1;
pub(super) const UNREACHED: u32 = u32::MAX;

/// A cell or a goal to make for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Aim(pub(super) u32);

impl Aim {
    pub(super) const NONE: Self = Self(u32::MAX);
    /// Of a closed cell that has free ground beside an obstacle. It is given only once the search is over.
    pub(super) const SHARED: Self = Self(u32::MAX - 1);
    const GOAL: u32 = 1 << 30;
    const COLUMN_BITS: u32 = 14;

    #[inline]
    pub(super) fn at_cell(cell: Cell) -> Self {
        Self((cell[1] as u32) << Self::COLUMN_BITS | cell[0] as u32)
    }

    /// The cell at an offset from this one.
    #[inline]
    pub(super) fn moved(self, [x, y]: Cell) -> Self {
        Self(self.0.wrapping_add_signed((y << Self::COLUMN_BITS) + x))
    }

    pub(super) fn at_goal(goal: usize) -> Self {
        Self(Self::GOAL | goal as u32)
    }

    #[inline]
    pub(super) fn is_some(self) -> bool {
        self != Self::NONE
    }

    #[inline]
    pub(super) fn is_cell(self) -> bool {
        self.0 < Self::GOAL
    }

    #[inline]
    pub(super) fn cell(self) -> Cell {
        [(self.0 & ((1 << Self::COLUMN_BITS) - 1)) as i32, (self.0 >> Self::COLUMN_BITS) as i32]
    }

    /// The goal's place in the list. For any other aim it is beyond every list.
    #[inline]
    pub(super) fn goal(self) -> usize {
        (self.0 ^ Self::GOAL) as usize
    }
}

/// Which way an agent should go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heading {
    /// From the agent to the point that it should make for. It is zero on that point.
    pub(crate) offset: [f32; 2],
    /// Whether that point is a goal, rather than a corner on the way to one.
    pub(crate) is_goal: bool,
}

impl Heading {
    #[inline]
    pub(super) fn new(from: [f32; 2], to: [f32; 2], is_goal: bool) -> Self {
        Self { offset: [to[0] - from[0], to[1] - from[1]], is_goal }
    }
}

state! {
    #[derive(Debug, Serialize, Deserialize)]
    pub(super) struct Chart {
        pub(super) lattice: Lattice,
        pub(super) distances: Vec<u32>,
        pub(super) aims: Vec<Aim>,
        pub(super) goals: Vec<Goal>,
    }
}

impl Chart {
    pub(super) fn empty(lattice: Lattice) -> Self {
        Self { lattice, distances: Vec::new(), aims: Vec::new(), goals: Vec::new() }
    }

    /// The cell that an aim other than `NONE` lies in.
    #[inline]
    pub(super) fn cell_of(&self, aim: Aim) -> Cell {
        self.goals.get(aim.goal()).map_or(aim.cell(), |goal| goal.seed)
    }

    #[inline]
    pub(super) fn heading(&self, point: [f32; 2]) -> Option<Heading> {
        if let Some(index) = self.lattice.rough_index_at(point) {
            let aim = *self.aims.get(index)?;
            if aim.is_cell() {
                return Some(Heading::new(point, self.lattice.center(aim.cell()), false));
            }
            if let Some(goal) = self.goals.get(aim.goal()).filter(|goal| goal.seed == goal.home) {
                return Some(Heading::new(point, goal.point, true));
            }
        }
        self.rare_heading(point)
    }

    /// As `FlowField::aim_all`. Only the reading of the cells' aims is not in the lanes.
    #[inline(always)]
    pub(super) fn aim_all<const N: usize>(&self, [x, y]: [&[f32; N]; 2], [to_x, to_y, rim]: [&mut [f32; N]; 3]) {
        let (lattice, mut aims) = (self.lattice, [0; N]);
        for row in 0..N {
            aims[row] = lattice.rough_index_or_max([x[row], y[row]]);
        }
        for aim in &mut aims {
            *aim = self.aims.get(*aim as usize).unwrap_or(&Aim::NONE).0;
        }
        let goal = self.goals.first().filter(|goal| goal.seed == goal.home).map_or([f32::NAN; 2], |goal| goal.point);
        for row in 0..N {
            let aim = Aim(aims[row]);
            let (center, goal_x) =
                (lattice.center(aim.cell()), if aim == Aim::at_goal(0) { goal[0] } else { f32::NAN });
            to_x[row] = if aim.is_cell() { center[0] } else { goal_x };
            to_y[row] = if aim.is_cell() { center[1] } else { goal[1] };
            rim[row] = if aim.is_cell() { f32::NEG_INFINITY } else { 0.0 };
        }
    }

    /// Off the lattice, with no way to go, or towards a goal that is not in an open cell.
    #[inline(never)]
    fn rare_heading(&self, point: [f32; 2]) -> Option<Heading> {
        let cell = self.reached_cell(point)?;
        let aim = self.aims[self.lattice.index(cell)];
        let (target, is_goal) = if self.is_shared(self.lattice.cell_at(point)) {
            (self.lattice.center(cell), false)
        } else if cell != self.lattice.cell_at(point) {
            // The straight line meets the lattice's margin before any wall, and there the chart takes over.
            let goal = self.goals.get(self.goal_after(aim)?)?;
            (goal.point, self.goals.get(aim.goal()).is_some_and(|goal| goal.is_in_sight_from(&self.lattice, cell)))
        } else {
            match self.goals.get(aim.goal()) {
                Some(goal) if goal.is_in_sight_from(&self.lattice, cell) => (goal.point, true),
                _ => (self.lattice.center(self.cell_of(aim)), false),
            }
        };
        Some(Heading::new(point, target, is_goal))
    }

    /// The place of the goal that a chain of aims ends at. A very long chain is not followed, and gives the first goal.
    pub(super) fn goal_after(&self, aim: Aim) -> Option<usize> {
        let corners = if self.goals.len() > 1 { 64 } else { 0 };
        self.goal_within(aim, corners).or((!self.goals.is_empty()).then_some(0))
    }

    /// The place of the goal that a chain of aims ends at, if it has at most so many.
    pub(super) fn goal_within(&self, aim: Aim, corners: usize) -> Option<usize> {
        let next = |aim: &Aim| aim.is_cell().then(|| self.aims[self.lattice.index(aim.cell())]);
        let found = std::iter::successors(Some(aim), next).take(corners).find(|aim| aim.goal() < self.goals.len());
        found.map(Aim::goal)
    }

    fn is_shared(&self, cell: Cell) -> bool {
        self.lattice.contains(cell) && self.aims.get(self.lattice.index(cell)) == Some(&Aim::SHARED)
    }

    /// The cell to read for a point, if there is a way on from it. In an open outside or beside an obstacle, that is
    /// the nearest open cell.
    pub(super) fn reached_cell(&self, point: [f32; 2]) -> Option<Cell> {
        let cell = self.lattice.cell_at(point);
        let nearest = self.lattice.clamp(cell);
        let is_covered =
            (nearest == cell || self.lattice.frame.open_outside) && point.iter().all(|value| value.is_finite());
        let nearest = if self.is_shared(nearest) { self.nearest_way_in(nearest, point)? } else { nearest };
        (is_covered && self.aims.get(self.lattice.index(nearest))?.is_some()).then_some(nearest)
    }

    fn distance_of(&self, cell: Cell) -> f64 {
        let distance = self.distances[self.lattice.index(cell)].saturating_sub(AT_GOAL);
        f64::from(distance) / f64::from(STRAIGHT) * f64::from(self.lattice.frame.tile_size)
    }

    pub(super) fn distance(&self, point: [f32; 2]) -> Option<f32> {
        let cell = self.reached_cell(point)?;
        let off_lattice = octile(self.lattice.center(self.lattice.cell_at(point)), self.lattice.center(cell));
        Some((self.distance_of(cell) + off_lattice) as f32)
    }

    pub(super) fn remaining(&self, point: [f32; 2]) -> Option<f32> {
        let cell = self.reached_cell(point)?;
        let aim = self.aims[self.lattice.index(cell)];
        let anchor = self.lattice.center(self.cell_of(aim));
        let target = self.goals.get(aim.goal()).map_or(anchor, |goal| goal.point);
        let gained = octile(self.lattice.center(cell), anchor) - octile(point, target);
        Some((self.distance_of(cell) - gained).max(0.0) as f32)
    }

    /// Checks a chart of which the first `rows` rows are laid out.
    pub(super) fn check_loaded(&self, clearance: f32, rows: u32) -> Result<(), Error> {
        let lattice = &self.lattice;
        lattice.check_loaded(clearance)?;
        let cells = rows as usize * lattice.width as usize;
        check_saved(rows <= lattice.height && self.distances.len() == cells && self.aims.len() == cells, "flow field")?;
        let is_sound = |goal: &Goal| check_point("goal", goal.point).is_ok() && lattice.contains(goal.seed);
        check_saved(self.goals.iter().all(is_sound), "flow field's goals")?;
        let is_valid =
            |aim: Aim| if aim.is_cell() { lattice.contains(aim.cell()) } else { aim.goal() < self.goals.len() };
        check_saved(
            self.aims.iter().all(|&aim| aim == Aim::NONE || aim == Aim::SHARED || is_valid(aim)),
            "flow field's aims",
        )
    }
}

/// The length of a way made of straight and diagonal moves.
fn octile(from: [f32; 2], to: [f32; 2]) -> f64 {
    let [x, y] = [0, 1].map(|axis| (f64::from(to[axis]) - f64::from(from[axis])).abs());
    x.max(y) + x.min(y) * (f64::from(DIAGONAL) / f64::from(STRAIGHT) - 1.0)
}
