//! One agent's way as points.

use glam::Vec2;

use super::reading::{entry, read_at};
use super::sheet::{DEAD_END, Sheet, TO_GOAL};
use super::solver::Search;
use super::{Route, RouteKey, Routes};
use crate::nav::lattice::{Cell, Lattice, step};
use crate::tiles::Walls;

/// How far from the middle of a dead end an agent goes towards its goal, in tiles.
pub(crate) const OFF_CENTER: f32 = 0.45;
/// The most cells that one straight stretch is stretched over, as each try reads all of it.
const LONGEST_STRETCH: usize = 128;

/// The cells that the way from `cell` runs through, with its ends. It keeps to the slope on average, by single moves.
fn cells_from(lattice: &Lattice, sheet: &Sheet, cell: Cell) -> impl Iterator<Item = Cell> {
    // How far it has strayed to one side of the slope.
    let mut error = 0;
    let next = move |&cell: &Cell| {
        let spot = lattice.spot(cell);
        let block = sheet.block(spot.sector).filter(|block| block.known & spot.bit() != 0)?;
        let way = Some(sheet.ways[block.index(spot.place.into())]).filter(|way| ![TO_GOAL, DEAD_END].contains(way))?;
        let [x, y] = way.map(i32::from);
        let is_level = y == 0 || x != 0 && 2 * error < x.abs() - y.abs();
        error = (error + if is_level { y.abs() } else { -x.abs() }).clamp(-127, 127);
        Some(step(cell, if is_level { [x.signum(), 0] } else { [0, y.signum()] }))
            .filter(|&next| lattice.contains(next))
    };
    // Ways that were searched at different times may form a ring.
    std::iter::successors(Some(cell), next).take(sheet.ways.len() + 1)
}

impl Routes {
    /// The middle of the last cell on the way from `point`, as far as that is known.
    pub(crate) fn end_of(&self, walls: &Walls, key: RouteKey, point: [f32; 2]) -> Option<[f32; 2]> {
        let (lattice, sheet) = (key.lattice(walls), &self.get(key)?.sheet);
        let last = cells_from(&lattice, sheet, entry(&lattice, walls, Some(sheet), point)?).last()?;
        Some(lattice.center(last))
    }

    /// Appends the corners of the way from `from` to `goal`, or to the nearest place that has a way, and then its end.
    /// It changes no route.
    pub(crate) fn find_path(
        &mut self,
        walls: &Walls,
        key: RouteKey,
        [from, goal]: [[f32; 2]; 2],
        radius: f32,
        out: &mut Vec<[f32; 2]>,
    ) {
        let (lattice, work) = (key.lattice(walls), &mut self.work.0);
        let Some(first) = entry(&lattice, walls, None, from) else { return };
        let mut route = work.spare.pop().unwrap_or_else(|| Route::new(key));
        route.sheet.clear();
        let search = Search { lattice, goals: &[goal], jams: None, start: lattice.spot(first), waiting: &[] };
        for _ in 0..lattice.sector_count() {
            if read_at(&lattice, &route.sheet, first).is_some() {
                break;
            }
            work.solver.extend(walls, &mut route.sheet, &search);
        }
        work.goals.clear();
        work.goals.push(from);
        let mut behind = [first; 2];
        for cell in cells_from(&lattice, &route.sheet, first) {
            // Two moves round a corner become a diagonal, where the ground on its other side is no worse.
            let ([start, corner], flank) = (behind, [0, 1].map(|axis| behind[0][axis] + cell[axis] - behind[1][axis]));
            let is_turn = start[0].abs_diff(cell[0]) == 1
                && start[1].abs_diff(cell[1]) == 1
                && (start[0] == corner[0] || start[1] == corner[1]);
            if is_turn && (1..=lattice.cost(walls, corner)).contains(&lattice.cost(walls, flank)) {
                work.goals.pop();
                behind = [cell; 2];
            } else {
                behind = [corner, cell];
            }
            work.goals.push(lattice.center(cell));
        }
        let last = work.goals[work.goals.len() - 1];
        if !route.sheet.has_dead_end && walls.is_walkable(last, goal) {
            work.goals.push(goal);
        }
        let cost_at = |point| {
            Some(lattice.cell_at(point))
                .filter(|&cell| lattice.contains(cell))
                .map_or(1, |cell| lattice.cost(walls, cell))
        };
        straighten(&work.goals, out, |stretch| {
            let (from, to) = (Vec2::from(stretch[0]), Vec2::from(stretch[stretch.len() - 1]));
            let dearest = || stretch.iter().map(|&point| cost_at(point)).max().unwrap_or(1);
            let samples = 2 * stretch.len();
            let along = || (0..samples).map(|sample| cost_at(from.lerp(to, sample as f32 / samples as f32).into()));
            walls.cast(from, to, 0.99 * radius).is_none()
                && along().max().is_none_or(|cost| cost <= 1 || cost <= dearest())
        });
        work.spare.push(route);
    }
}

/// Appends those of `points` after the first that are needed, where a stretch of them can be walked straight if it `is_clear`.
fn straighten(points: &[[f32; 2]], out: &mut Vec<[f32; 2]>, is_clear: impl Fn(&[[f32; 2]]) -> bool) {
    let mut from = 0;
    while from + 1 < points.len() {
        // It doubles its reach while that is clear, and then halves what it adds.
        let (last, mut to, mut stride, mut is_growing) =
            ((points.len() - 1).min(from + LONGEST_STRETCH), from + 1, 2, true);
        while stride > 0 && to < last {
            let further = last.min(to + stride);
            if is_clear(&points[from..=further]) {
                to = further;
            } else {
                is_growing = false;
            }
            stride = if is_growing { 2 * stride } else { stride / 2 };
        }
        out.push(points[to]);
        from = to;
    }
}
