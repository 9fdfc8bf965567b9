//! Aims for the cells that are too tight for a field's widest agent, which lead back to the nearest that is not.

use glam::DVec2;

use super::build::Build;
use super::chart::{Aim, CLOSED, STRAIGHT, UNREACHED};
use super::lattice::{Cell, STRAIGHT_MOVES, step};
use crate::tiles::Walls;

impl Build {
    /// Sends agents straight on over the tight cells between a goal and its seed. Returns the cells looked at.
    pub(super) fn open_last_stretch(&mut self, walls: &Walls, place: usize) -> usize {
        let lattice = self.chart.lattice;
        let [low, high] = self.chart.goals[place].last_stretch().map(|cell| lattice.clamp(cell));
        let cells = (low[1]..=high[1]).flat_map(|row| (low[0]..=high[0]).map(move |column| [column, row]));
        for cell in cells.clone() {
            let index = lattice.index(cell);
            let has_ground = || {
                walls.is_shared(lattice.tile_by(cell, DVec2::ZERO))
                    || STRAIGHT_MOVES.iter().any(|&side| self.can_leave(walls, cell, side))
            };
            if self.costs[index] == 0 && has_ground() {
                self.chart.aims[index] = Aim::at_goal(place);
            }
        }
        cells.count()
    }

    /// Leads back the tight cells of a row that are beside an open one.
    pub(super) fn lead_back_row(&mut self, walls: &Walls, row: i32) {
        let lattice = self.chart.lattice;
        for cell in (1..lattice.width as i32 - 1).map(|column| [column, row]) {
            if self.chart.distances[lattice.index(cell)] != CLOSED {
                continue;
            }
            let exits = STRAIGHT_MOVES.iter().filter(|&&side| self.costs[lattice.index(step(cell, side))] != 0);
            let exits = exits.filter(|&&side| self.can_leave(walls, cell, side)).map(|&side| step(cell, side));
            if let Some(exit) = exits.min_by_key(|&exit| self.chart.distances[lattice.index(exit)]) {
                self.lead(walls, cell, exit, self.queue.current());
            }
        }
    }

    /// Leads back the rest, breadth first, until `work` is used up. Returns whether all are done.
    pub(super) fn lead_back_deeper(&mut self, walls: &Walls, work: &mut i64) -> bool {
        let lattice = self.chart.lattice;
        while *work > 0 {
            if !self.queue.seek() {
                return true;
            }
            let mut item = [0];
            self.queue.pop_current(&mut item);
            let exit = Aim(item[0]).cell();
            for side in &STRAIGHT_MOVES {
                let cell = step(exit, side.map(|value| -value));
                if lattice.contains(cell)
                    && self.chart.distances[lattice.index(cell)] == CLOSED
                    && self.can_leave(walls, cell, *side)
                {
                    self.lead(walls, cell, exit, self.queue.current().wrapping_add(1));
                }
            }
            *work -= 1;
        }
        false
    }

    fn lead(&mut self, walls: &Walls, cell: Cell, exit: Cell, bucket: u32) {
        // Where cells lie on tiles' corners, the way to the exit can be a wall's very face. Aim off it then.
        let side = [exit[0] - cell[0], exit[1] - cell[1]];
        let target = match self.free_flanks(walls, cell, side) {
            [true, false] => step(exit, [-side[1], side[0]]),
            [false, true] => step(exit, [side[1], -side[0]]),
            _ => exit,
        };
        let chart = &mut self.chart;
        let index = chart.lattice.index(cell);
        let distance = chart.distances[chart.lattice.index(exit)].saturating_add(STRAIGHT);
        chart.distances[index] = distance;
        if chart.aims[index] == Aim::NONE && distance != UNREACHED {
            chart.aims[index] = Aim::at_cell(chart.lattice.clamp(target));
        }
        self.queue.push(bucket, Aim::at_cell(cell).0);
    }

    fn can_leave(&self, walls: &Walls, cell: Cell, side: Cell) -> bool {
        self.free_flanks(walls, cell, side).contains(&true)
    }

    /// Whether each of the two quarters of `cell` that face `side` is free ground.
    fn free_flanks(&self, walls: &Walls, cell: Cell, side: Cell) -> [bool; 2] {
        let ahead = DVec2::new(side[0].into(), side[1].into()) / 4.0;
        [ahead + ahead.perp(), ahead - ahead.perp()]
            .map(|offset| !walls.is_closed(self.chart.lattice.tile_by(cell, offset)))
    }
}
