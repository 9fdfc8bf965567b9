//! Keeps the aims round a moving goal fresh, on a map whose whole search takes many steps.
//!
//! A window round the goal is searched whenever that has moved, and its aims replace the chart's. Those beyond it lead
//! along the goal's trail, and so into the window.

use super::FlowField;
use super::build::Build;
use super::chart::{Aim, STRAIGHT};
use super::lattice::{Cell, step};
use crate::tiles::Walls;
use glam::Vec2;

/// From the goal to the window's edge, in cells.
const REACH: i32 = 44;
/// The longest way that is taken from a window, in tiles. A longer one may have a short cut outside it.
const LONGEST: u32 = 64;
/// With more goals, one that moves changes too little to matter.
const MAX_GOALS: usize = 8;
/// A field whose search takes at most so many steps is patched only once a goal has moved more than one cell.
const QUICK_STEPS: usize = 16;

/// Working memory for a window.
#[derive(Debug, Default)]
pub(crate) struct Patch(Option<Build>);

heap_bytes!(Patch(build));

impl FlowField {
    /// Patches round the goal that the chart lags most, if any has moved. Returns whether it did.
    pub(crate) fn patch(&mut self, walls: &Walls, patch: &mut Patch) -> bool {
        let (lattice, goals) = (self.chart.lattice, &self.chart.goals);
        let is_large = lattice.cell_count() > 2 * (2 * REACH as usize).pow(2);
        if !is_large || goals.len() > MAX_GOALS || goals.len() != self.goals.len() || lattice.frame != *walls.frame() {
            return false;
        }
        let lags = goals.iter().enumerate().filter_map(|(place, goal)| {
            let cell = Some(lattice.cell_at(goal.point)).filter(|&cell| lattice.contains(cell))?;
            let lag = cell[0].abs_diff(goal.home[0]).max(cell[1].abs_diff(goal.home[1]));
            (lag > 0 && !walls.is_solid(goal.point)).then_some((lag, place, cell))
        });
        let slack = u32::from(lattice.cell_count() <= QUICK_STEPS * self.options.work_per_step as usize);
        let Some((_, place, cell)) = lags.max().filter(|&(lag, ..)| lag > slack) else { return false };

        let [low, high] = [-REACH, REACH].map(|reach| lattice.clamp(step(cell, [reach; 2])));
        let window = lattice.window(low, high);
        let build = patch.0.get_or_insert_with(|| Build::idle(window));
        build.begin(window, &[goals[place].point]);
        build.run(walls, i64::MAX);
        self.take_aims(build, place, low.map(|at| at - 1));
        true
    }

    /// `offset` is the cell of the chart at which the window begins.
    fn take_aims(&mut self, window: &Build, place: usize, offset: Cell) {
        let (chart, window) = (&mut self.chart, &window.chart);
        let (lattice, point) = (chart.lattice, Vec2::from(chart.goals[place].point));
        for row in 1..window.lattice.height as i32 - 1 {
            for cell in (1..window.lattice.width as i32 - 1).map(|column| [column, row]) {
                let (index, own) = (window.lattice.index(cell), step(cell, offset));
                let (aim, center) = (window.aims[index], Vec2::from(lattice.center(own)));
                let is_nearest = || {
                    chart
                        .goals
                        .iter()
                        .all(|goal| center.distance_squared(goal.point.into()) >= center.distance_squared(point))
                };
                if aim.is_some()
                    && window.distances[index] <= LONGEST * STRAIGHT
                    && (chart.goals.len() == 1 || is_nearest())
                {
                    chart.aims[lattice.index(own)] =
                        if aim.is_cell() { aim.moved(offset) } else { Aim::at_goal(place) };
                }
            }
        }
        let (goal, found) = (&mut chart.goals[place], window.goals[0]);
        (goal.home, goal.seed) = (step(found.home, offset), step(found.seed, offset));
    }
}
