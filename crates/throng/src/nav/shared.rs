//! Leading the agents that stand on the free part of a tile which an obstacle overlaps.
//!
//! Such a cell is closed, and has no aim of its own, as a fence may part it. An agent there makes for an open cell
//! nearby: the best that it can walk straight to if the walls are at hand, and otherwise the nearest.

use glam::DVec2;

use super::build::Build;
use super::chart::{Aim, CLOSED, Chart, Heading, STRAIGHT};
use super::field::{FlowField, unit};
use super::lattice::{Cell, step};
use crate::geometry::widen;
use crate::tiles::{MAX_WAY_OUT, Walls, ring_of, tile_of};

impl Build {
    /// Marks the closed cells of a row that lie on such tiles. Those between a goal and its seed keep their aim.
    pub(super) fn mark_shared_row(&mut self, walls: &Walls, row: i32) {
        let lattice = self.chart.lattice;
        for cell in (1..lattice.width as i32 - 1).map(|column| [column, row]) {
            let (index, aims) = (lattice.index(cell), &mut self.chart.aims);
            let is_shared = |quarter: [f64; 2]| walls.is_shared(lattice.tile_by(cell, DVec2::from(quarter) / 4.0));
            let quarters = &[[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]][..[4, 1][lattice.span as usize % 2]];
            let is_unclaimed = self.costs[index] == 0 && (aims[index].is_cell() || aims[index] == Aim::NONE);
            if is_unclaimed && quarters.iter().copied().any(is_shared) {
                aims[index] = Aim::SHARED;
            }
        }
    }
}

impl Chart {
    fn rings(&self) -> i32 {
        MAX_WAY_OUT + self.lattice.span as i32 / 2
    }

    /// Whether an agent can take up the chart's ways from a cell, or learn there that it has none.
    fn is_way_in(&self, cell: Cell) -> bool {
        self.lattice.contains(cell) && {
            let index = self.lattice.index(cell);
            self.distances[index] != CLOSED && self.aims[index] != Aim::SHARED
        }
    }

    pub(super) fn nearest_way_in(&self, home: Cell, point: [f32; 2]) -> Option<Cell> {
        let distance = |cell: &Cell| widen(self.lattice.center(*cell)).distance_squared(widen(point));
        (1..=self.rings()).find_map(|ring| {
            let cells = ring_of(home, ring).filter(|&cell| self.is_way_in(cell));
            cells.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        })
    }

    /// The cell that an agent should make for, if it is on a shared tile that the chart knows of.
    #[inline]
    pub(super) fn way_in(&self, walls: &Walls, point: [f32; 2], radius: f32) -> Option<Cell> {
        let home = self.lattice.cell_at(point);
        let aim = *self.lattice.contains(home).then(|| self.aims.get(self.lattice.index(home)))??;
        let is_by_goal = || {
            self.goals.get(aim.goal()).is_some_and(|goal| goal.seed != goal.home && goal.seed != home)
                && walls.is_shared(tile_of(walls.frame().in_tiles(point)))
        };
        (aim == Aim::SHARED || is_by_goal()).then(|| self.best_way_in(walls, home, point, radius))?
    }

    #[inline(never)]
    fn best_way_in(&self, walls: &Walls, home: Cell, point: [f32; 2], radius: f32) -> Option<Cell> {
        let per_unit = f64::from(STRAIGHT) * f64::from(self.lattice.frame.tiles_per_unit);
        let place = |offset: Cell| {
            let cell = Some(step(home, offset)).filter(|&cell| cell != home && self.is_way_in(cell))?;
            let (center, left) = (self.lattice.center(cell), self.distances[self.lattice.index(cell)]);
            Some((center, f64::from(left) + widen(center).distance(widen(point)) * per_unit))
        };
        let best = walls.way_out((point, radius), self.rings(), place);
        best.map(|offset| step(home, offset)).or_else(|| self.nearest_way_in(home, point))
    }

    /// Straight for the goal if that is next and nothing is between, and otherwise for the cell.
    fn heading_by(&self, walls: &Walls, cell: Cell, point: [f32; 2]) -> Option<Heading> {
        let aim = Some(self.aims[self.lattice.index(cell)]).filter(|aim| aim.is_some())?;
        let is_in_reach = |goal: &[f32; 2]| {
            let hit = walls.cast(point, *goal, 0.0);
            hit.is_none_or(|hit| hit.obstacle.is_some() && hit.obstacle == walls.obstacle_at(*goal))
        };
        let goal = self.goals.get(aim.goal()).map(|goal| goal.point).filter(is_in_reach);
        Some(Heading::new(point, goal.unwrap_or(self.lattice.center(cell)), goal.is_some()))
    }
}

impl FlowField {
    /// As [`direction`](Self::direction), for a disc among obstacles. On a tile that it shares with one, `direction`
    /// leads to the nearest open tile, which may be behind a thin fence. This leads to one that the disc can reach.
    pub fn direction_among(&self, walls: &Walls, point: impl Into<[f32; 2]>, radius: f32) -> Option<[f32; 2]> {
        unit(self.heading_among(walls, point.into(), radius)?)
    }

    #[inline]
    pub(crate) fn heading_among(&self, walls: &Walls, point: [f32; 2], radius: f32) -> Option<Heading> {
        match walls.has_obstacles().then(|| self.chart.way_in(walls, point, radius)).flatten() {
            Some(cell) => self.chart.heading_by(walls, cell, point),
            None => self.heading(point),
        }
    }
}
