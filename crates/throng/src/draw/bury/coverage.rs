//! How many opaque layers lie over each cell of the view.

use glam::Vec2;

use crate::draw::view::View;

/// Cells are doubled in size until the view is at most this many across.
const MAX_SIDE: f32 = 2048.0;
/// Cells kept round the view, for the cores of sprites that are only partly in it.
const MARGIN: f32 = 16.0;

/// Columns and rows, from `start` up to but not including `end`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells {
    start: [u32; 2],
    end: [u32; 2],
}

impl Cells {
    /// Without the outermost cells, but never empty.
    #[inline]
    pub(super) fn shrunk(self) -> Self {
        let cut = [0, 1].map(|axis| u32::from(self.end[axis] - self.start[axis] > 2));
        Self {
            start: [self.start[0] + cut[0], self.start[1] + cut[1]],
            end: [self.end[0] - cut[0], self.end[1] - cut[1]],
        }
    }

    /// Each column of 64-cell words that these cells touch, with the bits that they take of it.
    #[inline]
    fn words(self) -> impl Iterator<Item = (usize, u64)> {
        let (first, last) = (self.start[0], self.end[0] - 1);
        (first / 64..last / 64 + 1).map(move |word| {
            let from = if word == first / 64 { first % 64 } else { 0 };
            let to = if word == last / 64 { last % 64 } else { 63 };
            (word as usize, (u64::MAX << from) & (u64::MAX >> (63 - to)))
        })
    }
}

/// A bit for each cell and each count of layers. The cells are fixed in the world, so that panning changes nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Coverage {
    /// By count of layers less one, then column of words, then row: a sprite's rows lie side by side.
    bits: Vec<u64>,
    origin: Vec2,
    cells_per_unit: f32,
    /// Columns and rows; at least one of each.
    size: [u32; 2],
    words_per_plane: usize,
    planes: usize,
}

heap_bytes!(Coverage { bits, origin, cells_per_unit, size, words_per_plane, planes });

impl Coverage {
    pub(super) fn clear(&mut self, view: &View, mut cell_size: f32, most_layers: u8) {
        while view.half.max_element() * 2.0 > cell_size * MAX_SIDE {
            cell_size *= 2.0;
        }
        self.cells_per_unit = 1.0 / cell_size;
        let half = view.half + MARGIN * cell_size;
        self.origin = ((view.center - half) / cell_size).floor() * cell_size;
        // The size does not depend on where the view is, so that panning never allocates.
        self.size = (half * 2.0 / cell_size).to_array().map(|cells| cells as u32 + 2);
        self.words_per_plane = (self.size[0].div_ceil(64) * self.size[1]) as usize;
        self.planes = most_layers.into();
        self.bits.clear();
        self.bits.resize(self.words_per_plane * self.planes, 0);
    }

    /// The cells whose centres are in a box; where there are none, the nearest.
    #[inline]
    pub(super) fn nearest_cells(&self, corners: [Vec2; 2]) -> Cells {
        let cells = self.cells(corners);
        let start = [0, 1].map(|axis| cells.start[axis].min(self.size[axis] - 1));
        Cells { start, end: [0, 1].map(|axis| cells.end[axis].max(start[axis] + 1)) }
    }

    /// Whether every one of the cells lies under at least this many layers.
    #[inline]
    pub(super) fn covers(&self, cells: Cells, layers: u8) -> bool {
        let plane = usize::from(layers - 1);
        cells.words().all(|(word, mask)| {
            self.bits[self.rows(plane, word, cells)].iter().fold(mask, |common, bits| common & bits) == mask
        })
    }

    /// Adds a layer to the cells whose centres are in a box, unless it is narrower than a cell.
    #[inline]
    pub(super) fn add(&mut self, corners: [Vec2; 2]) {
        let cells = self.cells(corners);
        let too_small = (corners[1] - corners[0]).min_element() * self.cells_per_unit < 1.0;
        if too_small || cells.start[0] >= cells.end[0] {
            return;
        }
        for (word, mask) in cells.words() {
            for place in self.rows(0, word, cells) {
                let mut carry = mask;
                for plane in 0..self.planes {
                    let bits = &mut self.bits[place + plane * self.words_per_plane];
                    (*bits, carry) = (*bits | carry, *bits & carry);
                }
            }
        }
    }

    #[inline]
    fn cells(&self, corners: [Vec2; 2]) -> Cells {
        let round = |corner: Vec2| {
            let cells = (corner - self.origin) * self.cells_per_unit + 0.5;
            [(cells.x as u32).min(self.size[0]), (cells.y as u32).min(self.size[1])]
        };
        Cells { start: round(corners[0]), end: round(corners[1]) }
    }

    #[inline]
    fn rows(&self, plane: usize, word: usize, cells: Cells) -> std::ops::Range<usize> {
        let column = plane * self.words_per_plane + word * self.size[1] as usize;
        column + cells.start[1] as usize..column + cells.end[1] as usize
    }
}
