//! The grid of cells that a field is built on.
//!
//! For agents no wider than a tile, cells are tiles. An agent `span` tiles wide needs a free block of `span` by `span`
//! tiles, and a cell lies at the middle of each such block: on a tile for an odd span, on a tile's corner for an even
//! one. That way an agent two tiles wide finds a corridor two tiles wide. An open outside adds a margin of cells to go
//! round the map by, and round it all runs a border of closed cells, so that every other cell has eight neighbours.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Layers;
use crate::error::{Error, check, check_saved, check_size};
use crate::geometry::widen;
use crate::tiles::{Frame, MAX_CLEARANCE, Tile, Walls, rough_floor, tile_of};

const MAX_SPAN: u32 = 2 * MAX_CLEARANCE as u32 - 2;

/// A column and a row of the lattice.
pub(super) type Cell = [i32; 2];

/// The moves to the eight neighbours, in turning order. Those at even places are straight.
pub(super) const MOVES: [Cell; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
pub(super) const STRAIGHT_MOVES: [Cell; 4] = [MOVES[0], MOVES[2], MOVES[4], MOVES[6]];

#[inline]
pub(super) fn step(cell: Cell, offset: Cell) -> Cell {
    [cell[0] + offset[0], cell[1] + offset[1]]
}

/// Whether a diagonal move, by the costs of the cells at its ends and beside it, would pass a structure's corner for
/// nothing. A search that breaks structures must bar these, as every search bars those beside a closed cell.
#[inline]
pub(super) fn cuts_dear_corner(ends: [u8; 2], flanks: [u8; 2]) -> bool {
    flanks[0].max(flanks[1]) > ends[0].max(ends[1])
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lattice {
    pub(super) frame: Frame,
    /// The widest agent, in whole tiles.
    pub(super) span: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    /// Added to a position in tiles, it gives the position in cells.
    pub(super) shift: [f32; 2],
    /// The middle of cell (0, 0) in the world.
    pub(super) first_center: [f32; 2],
    /// The layers of the structures that count as open, at the cost of breaking them.
    pub(super) breaks: Layers,
}

impl Lattice {
    pub(super) fn check_clearance(frame: &Frame, clearance: f32) -> Result<(), Error> {
        check_size("clearance", clearance)?;
        check(2.0 * clearance <= MAX_SPAN as f32 * frame.tile_size, "clearance", clearance, "at most 15 tiles")
    }

    /// The whole tiles across an agent.
    #[inline]
    pub(super) fn span_of(frame: &Frame, radius: f32) -> u32 {
        // `ceil` is a library call on baseline x86-64.
        let tiles = (2.0 * radius / frame.tile_size).clamp(1.0, MAX_SPAN as f32);
        tiles as u32 + u32::from((tiles as u32 as f32) < tiles)
    }

    pub(super) fn new(frame: &Frame, clearance: f32) -> Self {
        let span = Self::span_of(frame, clearance);
        let margin = 1 + if frame.open_outside { span } else { 0 };
        let on_corners = u32::from(span.is_multiple_of(2));
        let shift = margin as f32 + 0.5 * on_corners as f32;
        Self {
            frame: *frame,
            span,
            width: frame.columns + 2 * margin + on_corners,
            height: frame.rows + 2 * margin + on_corners,
            shift: [shift; 2],
            first_center: frame.in_world(DVec2::splat(0.5 - f64::from(shift))),
            breaks: Layers::NONE,
        }
    }

    pub(super) fn breaking(self, breaks: Layers) -> Self {
        Self { breaks, ..self }
    }

    /// The cells from `low` to `high`, with a border of their own.
    pub(super) fn window(&self, low: Cell, high: Cell) -> Self {
        let [width, height] = [0, 1].map(|axis| (high[axis] - low[axis] + 3) as u32);
        let shift = [0, 1].map(|axis| self.shift[axis] - (low[axis] - 1) as f32);
        Self { width, height, shift, first_center: self.center(step(low, [-1; 2])), ..*self }
    }

    pub(super) fn check_loaded(&self, clearance: f32) -> Result<(), Error> {
        self.frame.check_loaded()?;
        check_saved(
            clearance >= 0.0 && *self == Self::new(&self.frame, clearance).breaking(self.breaks),
            "flow field's size",
        )
    }

    pub(super) fn cell_count(&self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        cell[1] as usize * self.width as usize + cell[0] as usize
    }

    /// The change of index for each of `MOVES`.
    pub(super) fn offsets(&self) -> [isize; 8] {
        MOVES.map(|[x, y]| x as isize + y as isize * self.width as isize)
    }

    /// Whether a cell is inside the border.
    #[inline]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.clamp(cell) == cell
    }

    /// The nearest cell inside the border.
    #[inline]
    pub(super) fn clamp(&self, cell: Cell) -> Cell {
        [cell[0].min(self.width as i32 - 2).max(1), cell[1].min(self.height as i32 - 2).max(1)]
    }

    /// The cell that holds a point. It may be beyond the lattice, and is for a NaN.
    #[inline]
    pub(super) fn cell_at(&self, point: [f32; 2]) -> Cell {
        tile_of(self.frame.in_tiles(point) + widen(self.shift))
    }

    /// The index of the cell that holds a point, or of the one beside it for a point on its very edge.
    #[inline]
    pub(super) fn rough_index_at(&self, point: [f32; 2]) -> Option<usize> {
        Some(self.rough_index_or_max(point)).filter(|&index| index != u32::MAX).map(|index| index as usize)
    }

    /// As `rough_index_at`, in a form that vectorises.
    #[inline(always)]
    pub(super) fn rough_index_or_max(&self, point: [f32; 2]) -> u32 {
        let [x, y] = self.frame.roughly_in_tiles(point);
        let (column, row) = (rough_floor(x + self.shift[0]), rough_floor(y + self.shift[1]));
        let index = row.wrapping_mul(self.width).wrapping_add(column);
        if (column < self.width) & (row < self.height) { index } else { u32::MAX }
    }

    #[inline]
    pub(super) fn center(&self, cell: Cell) -> [f32; 2] {
        let size = self.frame.tile_size;
        [self.first_center[0] + cell[0] as f32 * size, self.first_center[1] + cell[1] as f32 * size]
    }

    /// The tile under the point that is `offset` tiles from a cell's middle.
    pub(super) fn tile_by(&self, cell: Cell, offset: DVec2) -> Tile {
        tile_of(DVec2::new(cell[0].into(), cell[1].into()) + (0.5 - widen(self.shift)) + offset)
    }

    /// The cell at the middle of a tile, or at its lowest corner.
    pub(super) fn cell_over(&self, tile: Tile) -> Cell {
        [0, 1].map(|axis| tile[axis].saturating_add(self.shift[axis] as i32))
    }

    /// What it costs to cross a cell inside the border, or 0 if the widest agent has no room there.
    pub(super) fn cost(&self, walls: &Walls, cell: Cell) -> u8 {
        let [x, y] = self.tile_by(cell, DVec2::ZERO);
        let back = i32::from(self.span.is_multiple_of(2));
        let middle = [[x, y], [x - back, y], [x, y - back], [x - back, y - back]];
        let has_room = middle.iter().all(|&tile| walls.clearance(tile) >= self.span.div_ceil(2) as i32);
        match has_room {
            true => walls.cost_of([x, y]),
            false if self.may_break(walls) => self.cost_breaking(walls, [x, y]),
            false => 0,
        }
    }

    /// Whether any cell can be open only by breaking.
    #[inline]
    pub(super) fn may_break(&self, walls: &Walls) -> bool {
        self.breaks != Layers::NONE && walls.has_claims()
    }

    /// That of the dearest tile of a block. A way through a wall crosses as many such cells as it must break tiles.
    fn cost_breaking(&self, walls: &Walls, middle: Tile) -> u8 {
        let (first, span) = (middle.map(|value| value - self.span as i32 / 2), self.span as i32);
        let tiles = (0..span).flat_map(|y| (0..span).map(move |x| [first[0] + x, first[1] + y]));
        let mut costs = tiles.map(|tile| walls.cost_breaking(tile, self.breaks));
        costs.try_fold(0, |most, cost| (cost > 0).then_some(cost.max(most))).unwrap_or(0)
    }

    /// Appends the costs of a row of cells, border and all.
    pub(super) fn push_costs(&self, walls: &Walls, row: i32, costs: &mut Vec<u8>) {
        let first = costs.len();
        costs.resize(first + self.width as usize, 0);
        self.read_costs(walls, [0, row], &mut costs[first..]);
    }

    /// Writes the costs of the cells along a row from `first`. Those on or beyond the border are left as they are.
    #[inline]
    pub(super) fn read_costs(&self, walls: &Walls, first: Cell, costs: &mut [u8]) {
        let columns = first[0].max(1)..(first[0] + costs.len() as i32).min(self.width as i32 - 1);
        if columns.is_empty() || !self.contains([1, first[1]]) {
            return;
        }
        let costs = &mut costs[(columns.start - first[0]) as usize..][..columns.len()];
        let [x, y] = [columns.start - self.shift[0] as i32, first[1] - self.shift[1] as i32].map(|at| at as usize);
        let is_whole = costs.len() == self.frame.columns as usize;
        let is_on_map = y < self.frame.rows as usize && x.saturating_add(costs.len()) <= self.frame.columns as usize;
        if self.span == 1 && is_on_map && (is_whole || !self.may_break(walls)) {
            let (clearances, tile_costs) = walls.row(y);
            for (cost, (&clearance, &tile_cost)) in costs.iter_mut().zip(clearances[x..].iter().zip(&tile_costs[x..])) {
                *cost = tile_cost * clearance.min(1);
            }
            if self.may_break(walls) {
                walls.open_row(y, self.breaks, costs);
            }
        } else {
            costs.iter_mut().zip(columns).for_each(|(cost, column)| *cost = self.cost(walls, [column, first[1]]));
        }
    }
}
