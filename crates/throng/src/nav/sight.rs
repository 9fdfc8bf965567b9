//! Choosing a cell's aim from those of the cells ahead of it.
//!
//! Every aim lies on a shortest way, and the line to it leaves the cell only by moves that begin one. That alone rules
//! out dead ends and loops. Whether the rest of the line is clear decides only how straight the way is.

use super::chart::{Aim, Chart, DIAGONAL, STRAIGHT};
use super::lattice::{Cell, MOVES, step};

/// How many cells of a line are checked for walls. One beyond that is found when the agent comes nearer.
const MAX_SIGHT: i32 = 96;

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
    /// Places in `MOVES`. They are the same for a line of one kind of move.
    straight: usize,
    diagonal: usize,
}

impl Line {
    #[inline]
    fn new(from: Cell, to: Cell) -> Self {
        let (x, y) = (to[0] - from[0], to[1] - from[1]);
        let (moves, diagonals) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
        // Looked up by the signs of a move, since branches here would be guessed wrong half the time.
        let side_of = |x: i32, y: i32| usize::from([5_u8, 6, 7, 4, 0, 0, 3, 2, 1][(4 + x + 3 * y) as usize]);
        let (sign_x, sign_y) = (x.signum(), y.signum());
        let straight = side_of(sign_x * i32::from(x.abs() == moves), sign_y * i32::from(y.abs() == moves));
        Self { moves, diagonals, straight, diagonal: side_of(sign_x, sign_y) }
    }

    #[inline]
    fn bits(&self) -> u8 {
        1 << self.straight | 1 << self.diagonal
    }
}

impl Sight<'_> {
    /// Nearly everywhere, the line to an aim passes between two cells that share it, or straight through one that has
    /// it. Elsewhere this is `Aim::NONE`.
    #[inline]
    pub(super) fn shared_aim(&self) -> Aim {
        let [first, last] = self.aims_ahead();
        let is_shared = (first == last) & (Line::new(self.cell, self.chart.cell_of(first)).bits() == self.onward);
        std::hint::select_unpredictable(is_shared, first, Aim::NONE)
    }

    /// The aims at the ends of the first and the last move onward.
    #[inline]
    fn aims_ahead(&self) -> [Aim; 2] {
        let sides = [self.onward.trailing_zeros() % 8, (self.onward | 1).ilog2()];
        sides.map(|side| self.chart.aims[self.index.wrapping_add_signed(self.offsets[side as usize])])
    }

    /// The furthest aim in sight from any cell, such as one at the edge of a shadow. Long looks come out of `work`.
    #[inline(never)]
    pub(super) fn look_round(&self, work: &mut i64) -> Aim {
        // A cell with no way onward is a goal's, and has its aim.
        let Some(&first_move) = MOVES.get(self.onward.trailing_zeros() as usize) else {
            return self.chart.aims[self.index];
        };
        let (mut fallback, mut aims) = (Aim::at_cell(step(self.cell, first_move)), self.aims_ahead());
        if !(aims[0].is_some() && aims[1].is_some()) {
            return fallback;
        }
        if self.distance_of(self.chart.cell_of(aims[1])) < self.distance_of(self.chart.cell_of(aims[0])) {
            aims.swap(0, 1);
        }
        for &aim in &aims[..1 + usize::from(aims[0] != aims[1])] {
            let Some(line) = self.shortest_line_to(self.chart.cell_of(aim)) else { continue };
            match self.corner_in_the_way(line, work) {
                None => return aim,
                Some(corner) if self.is_usable(corner) => fallback = Aim::at_cell(corner),
                Some(_) => {}
            }
        }
        fallback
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
    #[inline]
    fn shortest_line_to(&self, target: Cell) -> Option<Line> {
        let line = Line::new(self.cell, target);
        let length = line.moves as u32 * STRAIGHT + line.diagonals as u32 * (DIAGONAL - STRAIGHT);
        let gain = self.chart.distances[self.index].wrapping_sub(self.distance_of(target));
        (line.bits() & !self.onward == 0 && gain == length * u32::from(self.costs[self.index])).then_some(line)
    }

    /// Walks a line two cells abreast, and returns the cell beside the first wall that it meets. Ground of another
    /// cost counts as a wall.
    fn corner_in_the_way(&self, line: Line, work: &mut i64) -> Option<Cell> {
        // In 16.16 fixed point, and just under, so that the second cell of a pair is never beyond the line's end.
        let slope = ((line.diagonals << 16) / line.moves.max(1) - 1).max(0);
        let (along, across) = (self.offsets[line.straight], self.offsets[line.diagonal] - self.offsets[line.straight]);
        let (cost, end) = (self.costs[self.index], line.moves.min(MAX_SIGHT));
        *work -= i64::from(end / 16);
        (2..end).find_map(|moves| {
            let diagonals = (moves * slope) >> 16;
            let near = self.index.wrapping_add_signed(moves as isize * along + diagonals as isize * across);
            let near_is_blocked = self.costs[near] != cost;
            (near_is_blocked || self.costs[near.wrapping_add_signed(across)] != cost).then(|| {
                let diagonals = diagonals + i32::from(near_is_blocked);
                let offset = |axis: usize| {
                    MOVES[line.straight][axis] * (moves - diagonals) + MOVES[line.diagonal][axis] * diagonals
                };
                step(self.cell, [offset(0), offset(1)])
            })
        })
    }
}
