//! The ground from which any of a set of bodies might be seen.
//!
//! A clear line crosses a staircase of free tiles, which never turns back along either axis. Four sweeps, one for each
//! pair of ways, find the shortest staircase from every tile to a body. Where there is none, walls of whatever shape
//! hide them all.

use super::Walls;
use super::frame::{Tile, tile_of};
use crate::geometry::{Body, Bounds};

const UNSEEN: u16 = u16::MAX;

/// What a tile does to the length of a staircase: a mask of the bits that stay, and the bits that are set.
type Rule = [u16; 2];
const FREE: Rule = [!0, 0];
const SOLID: Rule = [0, UNSEEN];
const OCCUPIED: Rule = [0, 0];

/// The tiles under a box. Beyond the map, one ring of tiles stands for all the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Window {
    first: Tile,
    last: Tile,
}

impl Window {
    /// `bounds` is not empty.
    pub(crate) fn new(walls: &Walls, bounds: Bounds) -> Self {
        let ring = Self { first: [-1; 2], last: walls.frame.last_tile().map(|last| last + 1) };
        let [first, last] = [(bounds.min, -1), (bounds.max, 1)]
            .map(|(corner, margin)| ring.nearest(tile_under(walls, corner).map(|value| value + margin)));
        Self { first, last }
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.columns() * (self.last[1] - self.first[1] + 1) as usize
    }

    #[inline]
    fn columns(&self) -> usize {
        (self.last[0] - self.first[0] + 1) as usize
    }

    #[inline]
    fn nearest(&self, tile: Tile) -> Tile {
        [0, 1].map(|axis| tile[axis].max(self.first[axis]).min(self.last[axis]))
    }

    #[inline]
    fn index(&self, tile: Tile) -> usize {
        let [column, row] = self.nearest(tile);
        (row - self.first[1]) as usize * self.columns() + (column - self.first[0]) as usize
    }

    fn each_tile(&self, mut visit: impl FnMut(Tile)) {
        for row in self.first[1]..self.last[1] + 1 {
            (self.first[0]..self.last[0] + 1).for_each(|column| visit([column, row]));
        }
    }
}

#[inline]
fn tile_under(walls: &Walls, point: [f32; 2]) -> Tile {
    tile_of(walls.frame.in_tiles(point))
}

#[derive(Debug, Default)]
pub(crate) struct Exposure {
    window: Window,
    rules: Vec<Rule>,
    /// By tile, the moves in its shortest staircase.
    moves: Vec<u16>,
    /// By column, those of the last row that was swept: rightward, and leftward.
    last_row: Vec<[u16; 2]>,
}

heap_bytes!(Exposure { window, rules, moves, last_row });

impl Exposure {
    /// `window` holds the bodies, and every point that will be asked about.
    pub(crate) fn measure(&mut self, walls: &Walls, window: Window, bodies: impl Iterator<Item = Body>) {
        self.window = window;
        self.rules.clear();
        window.each_tile(|tile| self.rules.push(if walls.hides(tile) { SOLID } else { FREE }));
        for body in bodies {
            let center = window.index(tile_under(walls, body.center()));
            if self.rules[center] != SOLID {
                self.rules[center] = OCCUPIED;
                continue;
            }
            // It is seen where it sticks out of its wall.
            Window::new(walls, body.enclosure()).each_tile(|tile| {
                let rule = &mut self.rules[window.index(tile)];
                *rule = if *rule == SOLID { SOLID } else { OCCUPIED };
            });
        }

        self.moves.clear();
        self.moves.resize(self.rules.len(), UNSEEN);
        let columns = window.columns();
        let (rules, moves, last_row) = (&self.rules, &mut self.moves, &mut self.last_row);
        sweep(rules.chunks(columns).zip(moves.chunks_mut(columns)), columns, last_row);
        sweep(rules.chunks(columns).zip(moves.chunks_mut(columns)).rev(), columns, last_row);
    }

    /// False if no body can be seen whose centre is within `reach` of `eye`, as the sum of the two axes' distances.
    #[inline]
    pub(crate) fn may_see(&self, walls: &Walls, eye: [f32; 2], reach: f32) -> bool {
        let moves = self.moves[self.window.index(tile_under(walls, eye))];
        moves != UNSEEN && f32::from(moves) <= reach * walls.frame.tiles_per_unit + 3.0 || walls.touches(eye)
    }
}

/// Both ways along each row go in one loop, so that their chains of sums overlap.
fn sweep<'a>(rows: impl Iterator<Item = (&'a [Rule], &'a mut [u16])>, columns: usize, last_row: &mut Vec<[u16; 2]>) {
    last_row.clear();
    last_row.resize(columns, [UNSEEN; 2]);
    for (rules, moves) in rows {
        let mut beside = [UNSEEN; 2];
        for turn in 0..columns {
            for (way, column) in [turn, columns - 1 - turn].into_iter().enumerate() {
                let [kept, set] = rules[column];
                beside[way] = beside[way].min(last_row[column][way]).saturating_add(1) & kept | set;
                (last_row[column][way], moves[column]) = (beside[way], moves[column].min(beside[way]));
            }
        }
    }
}
