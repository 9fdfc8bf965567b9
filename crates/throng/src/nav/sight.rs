//! Choosing a cell's aim from those of the cells ahead of it.
//!
//! Every aim lies on a shortest way, and the line to it leaves the cell only by moves that begin one. That alone rules
//! out dead ends and loops. Whether the rest of the line is clear decides only how straight the way is.

use std::hint::select_unpredictable;

use super::batch::DIAGONALS;
use super::chart::{Aim, Chart, DIAGONAL, STRAIGHT};
use super::lattice::{Cell, MOVES, step};

/// How many cells of a line are checked for walls. One beyond that is found when the agent comes nearer.
const MAX_SIGHT: i32 = 96;
/// A corner this close that a neighbour sees is taken on trust: at worst the agent brushes a wall.
pub(super) const TRUSTED_SIGHT: i32 = 8;

/// The view from a cell that is being settled.
pub(super) struct Sight<'a> {
    pub(super) chart: &'a Chart,
    pub(super) costs: &'a [u8],
    /// The change of index for each of `MOVES`.
    pub(super) offsets: &'a [isize; 8],
    pub(super) cell: Cell,
    pub(super) index: usize,
    /// A bit for each of `MOVES` that begins a shortest way.
    pub(super) onward: u8,
}

/// A line between two cells, as the two kinds of move that make it up.
#[derive(Clone, Copy)]
struct Line {
    /// The number of moves, and how many of them are diagonal.
    moves: i32,
    diagonals: i32,
    /// A bit for each of `MOVES` that it uses: one, or two that are neighbours.
    sides: u32,
}

/// A bit for each of `MOVES` that the line to an offset is made of. It has no branches, and so can be vectorised.
#[inline]
pub(super) fn sides_towards(x: i16, y: i16) -> i16 {
    let bit_if = |holds: bool, side: u32| if holds { 1 << side } else { 0 };
    let (across, down) = (x.wrapping_abs(), y.wrapping_abs());
    let straight = bit_if(x > down, 0)
        | bit_if(y > across, 2)
        | bit_if(x.wrapping_neg() > down, 4)
        | bit_if(y.wrapping_neg() > across, 6);
    let [right, down, left, up] = [x > 0, y > 0, x < 0, y < 0];
    straight | bit_if(right & down, 1) | bit_if(left & down, 3) | bit_if(left & up, 5) | bit_if(right & up, 7)
}

/// The aims at the ends of the first and the last move onward from the cell at `index`.
#[inline]
pub(super) fn aims_ahead(aims: &[Aim], offsets: &[isize; 8], index: usize, onward: u8) -> [Aim; 2] {
    let at = |side: u32| aims[index.wrapping_add_signed(offsets[side as usize % 8])];
    [at(u32::from(onward).trailing_zeros()), at((onward | 1).ilog2())]
}

impl Sight<'_> {
    /// The further of the aims ahead that is in sight, or else a corner or a neighbour. Long looks come out of `work`.
    #[inline]
    pub(super) fn look_round(&self, [first, last]: [Aim; 2], work: &mut i64) -> Aim {
        let chart = self.chart;
        // A cell with no way onward is a goal's, and has its aim.
        let Some(&first_move) = MOVES.get(self.onward.trailing_zeros() as usize) else { return chart.aims[self.index] };
        let neighbour = Aim::at_cell(step(self.cell, first_move));
        if !(first.is_some() && last.is_some()) {
            return neighbour;
        }
        let last_is_further = self.distance_of(chart.cell_of(last)) < self.distance_of(chart.cell_of(first));
        let (far, near) = select_unpredictable(last_is_further, (last, first), (first, last));
        let mut corner = None;
        if let Some(line) = self.shortest_line_to(chart.cell_of(far)) {
            corner = self.corner_in_the_way(line, work);
            if corner.is_none() {
                return far;
            }
        }
        if near != far
            && let Some(line) = self.shortest_line_to(chart.cell_of(near))
        {
            let is_trusted = near.is_cell() && line.moves <= TRUSTED_SIGHT;
            corner = if is_trusted { None } else { self.corner_in_the_way(line, work) };
            if corner.is_none() {
                return near;
            }
        }
        corner.filter(|&corner| self.is_usable(corner)).map_or(neighbour, Aim::at_cell)
    }

    fn is_usable(&self, corner: Cell) -> bool {
        self.chart.lattice.contains(corner)
            && self.chart.aims[self.chart.lattice.index(corner)].is_some()
            && self.shortest_line_to(corner).is_some()
    }

    #[inline]
    fn distance_of(&self, cell: Cell) -> u32 {
        self.chart.distances[self.chart.lattice.index(cell)]
    }

    /// The line to `target`, if it is as long as a shortest way and begins as one.
    #[inline(always)]
    fn shortest_line_to(&self, target: Cell) -> Option<Line> {
        let (x, y) = (target[0] - self.cell[0], target[1] - self.cell[1]);
        let sides = sides_towards(x as i16, y as i16) as u32;
        let line = Line { moves: x.abs().max(y.abs()), diagonals: x.abs().min(y.abs()), sides };
        let length = line.moves as u32 * STRAIGHT + line.diagonals as u32 * (DIAGONAL - STRAIGHT);
        let gain = self.chart.distances[self.index].wrapping_sub(self.distance_of(target));
        let begins_as_one = line.sides & !u32::from(self.onward) == 0;
        (begins_as_one & (gain == length * u32::from(self.costs[self.index]))).then_some(line)
    }

    /// Walks a line two cells abreast, and returns the cell beside the first wall that it meets. Ground of another
    /// cost counts as a wall.
    #[inline(always)]
    fn corner_in_the_way(&self, line: Line, work: &mut i64) -> Option<Cell> {
        // A line of one kind of move has that as both.
        let side_among = |kind: u32| {
            let sides = select_unpredictable(line.sides & kind == 0, line.sides, line.sides & kind);
            sides.trailing_zeros() as usize % 8
        };
        let (straight, diagonal) = (side_among(!DIAGONALS), side_among(DIAGONALS));
        // In 16.16 fixed point, and just under, so that the second cell of a pair is never beyond the line's end.
        let slope = ((line.diagonals << 16) / line.moves.max(1) - 1).max(0);
        let (along, across) = (self.offsets[straight], self.offsets[diagonal] - self.offsets[straight]);
        let (cost, end) = (self.costs[self.index], line.moves.min(MAX_SIGHT));
        *work -= i64::from(end / 16);
        for moves in 2..end {
            let diagonals = (moves * slope) >> 16;
            let near = self.index.wrapping_add_signed(moves as isize * along + diagonals as isize * across);
            let near_is_blocked = self.costs[near] != cost;
            if near_is_blocked | (self.costs[near.wrapping_add_signed(across)] != cost) {
                let diagonals = diagonals + i32::from(near_is_blocked);
                let offset =
                    |axis: usize| MOVES[straight][axis] * (moves - diagonals) + MOVES[diagonal][axis] * diagonals;
                return Some(step(self.cell, [offset(0), offset(1)]));
            }
        }
        None
    }
}
