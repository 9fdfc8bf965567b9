//! Dijkstra's search outward from the goals, which gives each cell its aim as it is settled.
//!
//! Buckets are one straight move wide, so no cell can improve another of its own bucket, and their order is free.

use super::build::Build;
use super::chart::{Aim, DIAGONAL, STRAIGHT, UNREACHED};
use super::lattice::Cell;

/// The straight moves first, then the diagonal between each and the next.
pub(super) const MOVES: [Cell; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
/// How many cells of a line are checked for walls. One beyond that is found when the agent comes nearer.
const MAX_SIGHT: i32 = 96;

/// The line from a cell to an aim, as steps through the arrays.
struct Line {
    /// The line's length on its longer axis and its shorter, in cells.
    long: i32,
    short: i32,
    /// The change of index for a step on each. `across` is 0 for a line along an axis.
    along: isize,
    across: isize,
}

impl Build {
    /// Settles cells until `work` is used up, and returns whether the search is over.
    pub(super) fn spread(&mut self, work: &mut i64) -> bool {
        while *work > 0 {
            let Some(item) = self.queue.pop() else { return true };
            let cell = Aim(item).cell();
            let index = self.chart.lattice.index(cell);
            let (aim, distance) = (self.chart.aims[index], self.chart.distances[index]);
            // A cell that was improved is in the queue more than once.
            if aim.is_settled() || aim == Aim::NONE || distance / STRAIGHT != self.queue.current() {
                continue;
            }
            let parent = aim.settled();
            self.chart.aims[index] = if parent.is_cell() { self.choose_aim(cell, parent, work) } else { parent };
            self.relax_neighbours(cell, index, distance);
            *work -= 1;
        }
        false
    }

    #[inline]
    fn relax_neighbours(&mut self, cell: Cell, index: usize, distance: u32) {
        let width = self.chart.lattice.width as usize;
        let corner = index - width - 1;
        let (costs, distances) =
            (neighbours(&self.costs[corner..], width), neighbours(&self.chart.distances[corner..], width));
        // A way too long to count is no way.
        if distance >= UNREACHED - 255 * DIAGONAL {
            return;
        }
        let (mut offers, mut improved) = ([0; 8], 0_u32);
        for side in 0..4 {
            offers[side] = distance + u32::from(costs[side]) * STRAIGHT;
            offers[side + 4] = distance + u32::from(costs[side + 4]) * DIAGONAL;
            let cuts_no_corner = (costs[side] != 0) & (costs[(side + 1) % 4] != 0);
            improved |= u32::from(offers[side] < distances[side]) << side;
            improved |= u32::from((offers[side + 4] < distances[side + 4]) & cuts_no_corner) << (side + 4);
        }
        while improved != 0 {
            let side = improved.trailing_zeros() as usize % 8;
            improved &= improved - 1;
            let neighbour = [cell[0] + MOVES[side][0], cell[1] + MOVES[side][1]];
            let index = self.chart.lattice.index(neighbour);
            self.chart.distances[index] = offers[side];
            self.chart.aims[index] = Aim::at_cell(cell).pending();
            self.queue.push(offers[side] / STRAIGHT, Aim::at_cell(neighbour).0);
        }
    }

    /// The furthest aim in sight among those of the two cells ahead, or else the neighbour `parent`.
    #[inline]
    fn choose_aim(&self, cell: Cell, parent: Aim, work: &mut i64) -> Aim {
        let chart = &self.chart;
        let index = chart.lattice.index(cell);
        let inherited = chart.aims[chart.lattice.index(parent.cell())];
        if !inherited.is_settled() {
            return parent;
        }
        let anchor = chart.cell_of(inherited);
        if anchor == parent.cell() {
            return inherited;
        }
        let line = self.line(cell, anchor);
        let [straight, diagonal] =
            [line.along, line.along + line.across].map(|step| chart.aims[index.wrapping_add_signed(step)]);
        if straight == inherited && diagonal == inherited && self.is_downhill(index, anchor, &line) {
            return inherited;
        }
        let other = if straight == inherited { diagonal } else { straight };
        let distance_of = |aim| chart.distances[chart.lattice.index(chart.cell_of(aim))];
        let candidates = if other == inherited || !other.is_settled() {
            [inherited, Aim::NONE]
        } else if distance_of(other) < distance_of(inherited) {
            [other, inherited]
        } else {
            [inherited, other]
        };
        candidates.into_iter().find(|&aim| aim != Aim::NONE && self.is_in_sight(cell, aim, work)).unwrap_or(parent)
    }

    #[inline]
    fn line(&self, from: Cell, to: Cell) -> Line {
        let (x, y) = (to[0] - from[0], to[1] - from[1]);
        let (step_x, step_y) = (x.signum() as isize, y.signum() as isize * self.chart.lattice.width as isize);
        if x.abs() >= y.abs() {
            Line { long: x.abs(), short: y.abs(), along: step_x, across: step_y }
        } else {
            Line { long: y.abs(), short: x.abs(), along: step_y, across: step_x }
        }
    }

    /// Whether the line is a shortest way, and every cell that it can take an agent into next is nearer the goal. This
    /// alone rules out dead ends and loops, whatever lies further along the line.
    #[inline]
    fn is_downhill(&self, index: usize, anchor: Cell, line: &Line) -> bool {
        let distances = &self.chart.distances;
        let (cost, distance) = (self.costs[index], distances[index]);
        let length = line.long as u32 * STRAIGHT + line.short as u32 * (DIAGONAL - STRAIGHT);
        let is_shortest =
            distance.wrapping_sub(distances[self.chart.lattice.index(anchor)]) == length * u32::from(cost);
        let [straight, diagonal, side] =
            [line.along, line.along + line.across, line.across].map(|step| index.wrapping_add_signed(step));
        let is_nearer = |index: usize| (self.costs[index] == cost) & (distances[index] < distance);
        // A wall at the side is slid along, unless the line runs through its corner.
        let side_is_safe =
            (line.short == 0) | (distances[side] < distance) & ((line.short < line.long) | (self.costs[side] != 0));
        is_shortest & is_nearer(straight) & is_nearer(diagonal) & side_is_safe
    }

    /// Walks the line two cells abreast. Ground of another cost hides an aim as a wall does.
    fn is_in_sight(&self, cell: Cell, aim: Aim, work: &mut i64) -> bool {
        let (index, anchor) = (self.chart.lattice.index(cell), self.chart.cell_of(aim));
        let line = self.line(cell, anchor);
        if !self.is_downhill(index, anchor, &line) {
            return false;
        }
        // In 16.16 fixed point, and just under, so that the far cell of a pair is never beyond the anchor.
        let slope = ((line.short << 16) / line.long.max(1) - 1).max(0);
        let (cost, end) = (self.costs[index], line.long.min(MAX_SIGHT));
        let blocked_at = (2..end).find(|&step| {
            let near =
                index.wrapping_add_signed(step as isize * line.along + ((step * slope) >> 16) as isize * line.across);
            self.costs[near] != cost || self.costs[near.wrapping_add_signed(line.across)] != cost
        });
        *work -= i64::from(blocked_at.unwrap_or(end) / 16);
        blocked_at.is_none()
    }
}

/// The values round a cell in the order of `MOVES`, from a slice that starts at its lowest neighbour.
#[inline]
fn neighbours<T: Copy>(from_corner: &[T], width: usize) -> [T; 8] {
    let [above, beside, below] = [0, width, 2 * width].map(|start| &from_corner[start..start + 3]);
    [beside[2], below[1], beside[0], above[1], below[2], below[0], above[0], above[2]]
}
