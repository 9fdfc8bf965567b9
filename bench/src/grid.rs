//! A map as `pathfinding` searches it.

use throng::tiles::Walls;

/// Whole-number lengths of the two kinds of move, which `pathfinding` compares fastest.
pub const STRAIGHT: u32 = 408;
pub const DIAGONAL: u32 = 577;

/// The map at its cheapest for the rival: a node is one number, and a solid border saves bounds checks.
pub struct Grid {
    width: i32,
    is_free: Vec<bool>,
}

impl Grid {
    pub fn new(walls: &Walls) -> Self {
        let width = walls.columns() as i32 + 2;
        let mut grid = Self { width, is_free: Vec::new() };
        grid.is_free = (0..width * (walls.rows() as i32 + 2)).map(|node| !walls.is_solid(grid.center(node))).collect();
        grid
    }

    pub fn node_at(&self, [x, y]: [f32; 2]) -> i32 {
        (y as i32 + 1) * self.width + x as i32 + 1
    }

    pub fn center(&self, node: i32) -> [f32; 2] {
        [(node % self.width) as f32 - 0.5, (node / self.width) as f32 - 0.5]
    }

    pub fn moves(&self, node: i32) -> impl Iterator<Item = (i32, u32)> + use<'_> {
        const MOVES: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        MOVES.into_iter().filter_map(move |(x, y)| {
            let (beside, below) = (node + x, node + y * self.width);
            let is_open = [below + x, beside, below].iter().all(|&node| self.is_free[node as usize]);
            is_open.then_some((below + x, if x != 0 && y != 0 { DIAGONAL } else { STRAIGHT }))
        })
    }
}
