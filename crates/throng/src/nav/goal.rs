//! A goal, and the cell that the search starts from for it.

use serde::{Deserialize, Serialize};

use super::lattice::{Cell, Lattice, STRAIGHT_MOVES};
use crate::tiles::{Walls, ring_of};

/// How far from a goal that has no room, in cells, a cell with room is looked for.
const MAX_DETOUR: i32 = 64;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Goal {
    /// Where the goal is now, which may be newer than the chart.
    pub(super) point: [f32; 2],
    /// The cell it was in when the chart was begun. It may be closed, or beyond the lattice.
    pub(super) home: Cell,
    /// The open cell that stands for it: its home if that is open.
    pub(super) seed: Cell,
    /// It repeats a goal that is inside a wall, with a seed on another side of that. These follow all that were given.
    pub(super) is_far_side: bool,
}

impl Goal {
    pub(super) fn new(lattice: &Lattice, point: [f32; 2]) -> Self {
        let home = lattice.cell_at(point);
        Self { point, home, seed: lattice.clamp(home), is_far_side: false }
    }

    /// Moves `seed` to the nearest open cell, if there is one near, and returns the number of cells tried.
    pub(super) fn find_seed(&mut self, lattice: &Lattice, walls: &Walls, costs: &[u8]) -> usize {
        let (start, mut tried) = (self.seed, 0);
        // A cell behind a wall is taken only if none that the widest agent could touch the goal from is in sight.
        let mut best: Option<(bool, i32, Cell)> = None;
        for ring in 0..=MAX_DETOUR {
            let may_see = ring <= lattice.span as i32 + 1;
            if best.is_some_and(|(is_hidden, squared, _)| squared <= ring * ring && !(is_hidden && may_see)) {
                break;
            }
            for cell in ring_of(start, ring).filter(|&cell| lattice.contains(cell)) {
                tried += 1;
                if costs[lattice.index(cell)] != 0 {
                    let is_hidden = ring > 0 && !(may_see && walls.is_walkable(lattice.center(cell), self.point));
                    let candidate = (is_hidden, (cell[0] - start[0]).pow(2) + (cell[1] - start[1]).pow(2), cell);
                    best = Some(best.map_or(candidate, |best| best.min(candidate)));
                }
            }
        }
        self.seed = best.map_or(start, |(_, _, cell)| cell);
        tried
    }

    /// For a goal inside a wall, itself again with a seed on each side that is about as near as its own seed.
    pub(super) fn far_sides(self, lattice: &Lattice, walls: &Walls, costs: &[u8]) -> impl Iterator<Item = Self> {
        let is_walled_in = !self.is_far_side && lattice.contains(self.home) && walls.is_solid(self.point);
        let depth = || (self.seed[0] - self.home[0]).abs().max((self.seed[1] - self.home[1]).abs());
        let reach = if is_walled_in && self.seed != self.home { depth() + 1 } else { 0 };
        STRAIGHT_MOVES.into_iter().filter_map(move |[x, y]| {
            let cells = (1..=reach).map(|moves| [self.home[0] + x * moves, self.home[1] + y * moves]);
            let seed =
                cells.take_while(|&cell| lattice.contains(cell)).find(|&cell| costs[lattice.index(cell)] != 0)?;
            (seed != self.seed).then_some(Self { seed, is_far_side: true, ..self })
        })
    }

    /// The lowest and highest cell of the box that holds both the seed and the home.
    pub(super) fn last_stretch(&self) -> [Cell; 2] {
        let (seed, home) = (self.seed, self.home);
        [[seed[0].min(home[0]), seed[1].min(home[1])], [seed[0].max(home[0]), seed[1].max(home[1])]]
    }

    /// Whether an agent in `cell`, in sight of the seed, can make for the goal itself.
    pub(super) fn is_in_sight_from(&self, lattice: &Lattice, cell: Cell) -> bool {
        let [low, high] = self.last_stretch();
        let on_last_stretch = (0..2).all(|axis| (low[axis]..=high[axis]).contains(&cell[axis]));
        let edge = lattice.clamp(self.home);
        let on_same_side = (0..2).any(|axis| edge[axis] != self.home[axis] && edge[axis] == cell[axis]);
        self.seed == self.home || on_last_stretch || on_same_side
    }
}
