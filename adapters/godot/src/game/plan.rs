//! What a `TileMapLayer` asks of the map. The last one is kept, so that only what was painted since is changed.

use crate::convert::{Result, refuse};
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use throng::Shape;
use throng::tiles::{Obstacle, Walls};

/// The library's limit on a map's columns and rows.
pub const MAX_SIDE: i32 = 8192;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fill {
    #[default]
    Free,
    /// It stops walkers, but not shots.
    Water,
    Wall,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub fill: Fill,
    pub cost: u8,
}

impl Cell {
    pub const FREE: Self = Self { fill: Fill::Free, cost: 1 };
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    first: [i32; 2],
    size: [u16; 2],
    /// Row by row.
    all: Vec<Cell>,
    side: f32,
    /// The lowest corner of the cell (0, 0).
    origin: [f32; 2],
    pub is_open: bool,
    /// Whether its cells are smaller than the layer's, which are no upright squares.
    pub is_fine: bool,
}

impl Plan {
    pub fn new(cells: Rect2i, side: f32, origin: Vector2, is_open: bool) -> Result<Self> {
        if cells.size.x.max(cells.size.y) > MAX_SIDE {
            return refuse(format!("the tiles span {} cells, but a map has at most {MAX_SIDE} each way", cells.size));
        }
        let (first, size) = (cells.position.to_array(), cells.size.to_array().map(|count| count as u16));
        let all = vec![Cell::FREE; cells.area() as usize];
        Ok(Self { first, size, all, side, origin: origin.to_array(), is_open, is_fine: false })
    }

    pub fn fine(self) -> Self {
        Self { is_fine: true, ..self }
    }

    /// With nothing painted.
    pub fn emptied(&self) -> Self {
        Self { first: [0; 2], size: [0; 2], all: Vec::new(), is_open: true, ..*self }
    }

    pub fn cells(&self) -> Rect2i {
        Rect2i::new(Vector2i::from_array(self.first), Vector2i::from_array(self.size.map(i32::from)))
    }

    /// Row by row.
    pub fn each(cells: Rect2i) -> impl Iterator<Item = Vector2i> {
        let (first, end) = (cells.position, cells.end());
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| Vector2i::new(x, y)))
    }

    pub fn cells_under(area: Rect2, origin: Vector2, side: f32) -> Rect2i {
        let cell = |at: Vector2, slack: f32| ((at - origin) / side).to_array().map(|it| it.clamp(-1e8, 1e8) + slack);
        let first = Vector2i::from_array(cell(area.position, 1e-3).map(|it| it.floor() as i32));
        let end = Vector2i::from_array(cell(area.end(), -1e-3).map(|it| it.ceil() as i32));
        Rect2i::new(first, end - first).abs()
    }

    fn place_of(&self, cell: Vector2i) -> Option<usize> {
        let place = |axis: usize| u16::try_from(cell.to_array()[axis].checked_sub(self.first[axis])?).ok();
        let [x, y] = [0, 1].map(|axis| place(axis).filter(|&place| place < self.size[axis]).map(usize::from));
        Some(y? * usize::from(self.size[0]) + x?)
    }

    pub fn at(&self, cell: Vector2i) -> Cell {
        let outside = Cell { fill: if self.is_open { Fill::Free } else { Fill::Wall }, ..Cell::FREE };
        self.place_of(cell).and_then(|place| self.all.get(place)).copied().unwrap_or(outside)
    }

    pub fn change(&mut self, cell: Vector2i, change: impl FnOnce(Cell) -> Cell) {
        if let Some(cell) = self.place_of(cell).and_then(|place| self.all.get_mut(place)) {
            *cell = change(*cell);
        }
    }

    /// In the world's units.
    pub fn area(&self) -> f32 {
        self.all.len() as f32 * self.side * self.side
    }

    pub fn has_walls(&self) -> bool {
        self.all.iter().any(|cell| cell.fill != Fill::Free)
    }

    fn corner_of(&self, cell: Vector2i) -> Vector2 {
        Vector2::from_array(self.origin) + cell.to_vector2() * self.side
    }

    /// Whether its cells are those of a map whose first tile is the cell `first`.
    pub fn lines_up_with(&self, walls: &Walls, first: Vector2i) -> bool {
        let gap = self.corner_of(first).distance_to(Vector2::from_array(walls.origin()));
        (walls.tile_size() - self.side).abs() <= 1e-4 * self.side && gap <= 0.01 * self.side
    }

    pub fn walls(&self) -> Result<Walls> {
        let (first, [columns, rows]) = (self.cells().position, self.size.map(u32::from));
        let at = |column: u32, row: u32| self.all[(row * columns + column) as usize];
        let walls = Walls::from_fn(columns, rows, self.side, |column, row| at(column, row).fill != Fill::Free)?;
        let mut walls = walls.with_origin(self.corner_of(first).to_array())?.with_open_outside(self.is_open);
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            walls.set_cost(column, row, at(column, row).cost)?;
            walls.set_water(column, row, at(column, row).fill == Fill::Water)?;
        }
        Ok(walls)
    }

    /// Its walls and water for a layer that is not the map, as a box for each run along a row.
    pub fn obstacles(&self) -> Vec<Obstacle> {
        let mut obstacles = Vec::new();
        for (row, y) in self.all.chunks(usize::from(self.size[0].max(1))).zip(self.first[1]..) {
            let mut x = self.first[0];
            for run in row.chunk_by(|a, b| a.fill == b.fill) {
                if run[0].fill != Fill::Free {
                    let outline = Obstacle::new(Shape::rect([0.0; 2], [run.len() as f32 * self.side, self.side]));
                    let corner = self.corner_of(Vector2i::new(x, y)).to_array();
                    obstacles.push(outline.position(corner).stops_shots(run[0].fill == Fill::Wall));
                }
                x += run.len() as i32;
            }
        }
        obstacles
    }
}
