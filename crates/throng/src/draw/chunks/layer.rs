//! A layer's cells, how they are cut into chunks, and where they lie.

use std::ops::Range;

use super::{Tile, TileLook, TileSet};
use crate::draw::{Blend, Camera, Flips};
use crate::error::{Error, check, check_at_most, check_point};

const MAX_SIDE: usize = 8192;
/// Columns and rows of a chunk.
const SQUARE: [u32; 2] = [32, 32];
/// Tiles that reach sideways out of their cells overlap the next chunk's, so they must be drawn row by row.
const STRIP: [u32; 2] = [128, 1];

definition! {
    /// How a layer of tiles is placed and drawn. Lengths are in world units, with y down.
    #[derive(Copy)]
    pub struct TileLayer {
        /// The top left corner of column 0, row 0.
        pub origin: [f32; 2] = [0.0; 2] => into,
        /// The width and the height of a cell.
        pub tile_size: [f32; 2] = [32.0; 2] => into,
        /// Multiplies red, green, blue and alpha.
        pub tint: [u8; 4] = [255; 4],
        /// How it is put over what is below.
        pub blend: Blend = Blend::Alpha,
        /// Becomes [`Batch::layer`](crate::draw::Batch::layer), so that the host can draw it among the sprites' layers.
        pub draw_layer: u8 = 0,
        /// How fast it scrolls: 1 with the world, 0 not at all.
        pub parallax: [f32; 2] = [1.0; 2] => into,
        /// Where the camera is when the parallax shifts nothing.
        pub parallax_origin: [f32; 2] = [0.0; 2] => into,
        /// Whether it is drawn.
        pub visible: bool = true,
    }
}

impl TileLayer {
    pub(super) fn check(&self, size: [u32; 2]) -> Result<(), Error> {
        for side in size {
            check_at_most("a side of a tile layer", side as usize, MAX_SIDE)?;
        }
        for side in self.tile_size {
            check((1e-9..=1e9).contains(&side), "a tile layer's tile_size", side, "between 1e-9 and 1e9")?;
        }
        check_point("a tile layer's origin", self.origin)?;
        check_point("a tile layer's far corner", self.far_corner(size))?;
        check_point("a tile layer's parallax", self.parallax)?;
        check_point("a tile layer's parallax_origin", self.parallax_origin)
    }

    fn far_corner(&self, size: [u32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + size[axis] as f32 * self.tile_size[axis])
    }
}

/// A box in cells, from the top left corner of the cell that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Footprint {
    pub(super) min: [f32; 2],
    pub(super) max: [f32; 2],
}

impl Footprint {
    pub(super) const CELL: Self = Self { min: [0.0; 2], max: [1.0; 2] };

    fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) settings: TileLayer,
    pub(super) size: [u32; 2],
    /// Row by row.
    pub(super) tiles: Vec<Tile>,
    /// Holds the cell, and every tile that the layer has had.
    pub(super) reach: Footprint,
}

impl Layer {
    /// Refuses tiles that have no look.
    pub(super) fn new(settings: TileLayer, size: [u32; 2], tiles: Vec<Tile>, set: &TileSet) -> Result<Self, Error> {
        let mut layer = Self { settings, size, tiles, reach: Footprint::CELL };
        layer.reach = layer.reach_of_all(set)?;
        Ok(layer)
    }

    pub(super) fn reach_of_all(&self, set: &TileSet) -> Result<Footprint, Error> {
        let mut runs = self.tiles.chunk_by(|a, b| a == b);
        runs.try_fold(Footprint::CELL, |reach, run| self.reach_with(reach, run[0], set))
    }

    /// `reach`, grown to hold `tile` in every frame of its animation.
    pub(super) fn reach_with(&self, reach: Footprint, tile: Tile, set: &TileSet) -> Result<Footprint, Error> {
        if tile.is_empty() {
            return Ok(reach);
        }
        let look = set.known(tile)?;
        let frames = look.animation.iter().filter_map(|frame| set.look(Tile::new(frame.0)));
        Ok(frames.chain([look]).fold(reach, |reach, look| reach.union(self.footprint(look, tile.flips()))))
    }

    pub(super) fn footprint(&self, look: &TileLook, flips: Flips) -> Footprint {
        let ([cell_width, cell_height], [mut width, mut height]) = (self.settings.tile_size, look.size);
        if flips.contains(Flips::DIAGONAL) {
            (width, height) = (height * (cell_height / cell_width), width * (cell_width / cell_height));
        }
        let [left, bottom] = [look.offset[0], 1.0 + look.offset[1]];
        Footprint { min: [left, bottom - height], max: [left + width, bottom] }
    }

    pub(super) fn index(&self, column: u32, row: u32) -> Option<usize> {
        (column < self.size[0] && row < self.size[1]).then(|| (row * self.size[0] + column) as usize)
    }

    /// Columns and rows of a chunk.
    pub(super) fn chunk_size(&self) -> [u32; 2] {
        if self.reach.min[0] < 0.0 || self.reach.max[0] > 1.0 { STRIP } else { SQUARE }
    }

    /// The columns and the rows in a chunk.
    pub(super) fn cells_of(&self, chunk: [u32; 2]) -> [Range<u32>; 2] {
        let size = self.chunk_size();
        [0, 1].map(|axis| chunk[axis] * size[axis]..((chunk[axis] + 1) * size[axis]).min(self.size[axis]))
    }

    /// How far the parallax moves the layer, with y down.
    pub(super) fn shift(&self, camera: &Camera) -> [f32; 2] {
        let (center, settings) = (center_with_y_down(camera), &self.settings);
        [0, 1].map(|axis| (center[axis] - settings.parallax_origin[axis]) * (1.0 - settings.parallax[axis]))
    }

    /// The point of the layer that is in the middle of the view, in cells.
    pub(super) fn cell_in_middle(&self, camera: &Camera) -> [f64; 2] {
        let (center, shift, settings) = (center_with_y_down(camera), self.shift(camera), &self.settings);
        [0, 1].map(|axis| {
            let from_origin = f64::from(center[axis]) - f64::from(shift[axis]) - f64::from(settings.origin[axis]);
            from_origin / f64::from(settings.tile_size[axis])
        })
    }

    /// The columns and the rows of the chunks whose tiles may touch the view.
    pub(super) fn chunks_in_view(&self, camera: &Camera) -> [Range<u32>; 2] {
        let (middle, chunk_size) = (self.cell_in_middle(camera), self.chunk_size());
        [0, 1].map(|axis| {
            let half = f64::from(camera.viewport[axis] / camera.zoom / self.settings.tile_size[axis]) / 2.0;
            let within_layer = |cell: f64| cell.clamp(0.0, self.size[axis].into()) as u32;
            let first = within_layer((middle[axis] - half - f64::from(self.reach.max[axis])).ceil());
            let end = within_layer((middle[axis] + half - f64::from(self.reach.min[axis])).floor() + 1.0);
            let is_seen = self.settings.visible && first < end;
            if is_seen { first / chunk_size[axis]..end.div_ceil(chunk_size[axis]) } else { 0..0 }
        })
    }

    /// Turns a count of cells along `axis` into world units, with y down.
    ///
    /// The result is rounded to a step at which a quad's centre and size are both exact in an `f32`. A shader that
    /// adds half the size to the centre then gets the same bits for an edge from both tiles, and leaves no crack.
    pub(super) fn ruler(&self, axis: usize) -> impl Fn(f64) -> f32 {
        const EXACT_BITS: i32 = f32::MANTISSA_DIGITS as i32 - 1;
        let (origin, cell) = (f64::from(self.settings.origin[axis]), f64::from(self.settings.tile_size[axis]));
        let farthest = origin.abs().max(self.settings.far_corner(self.size)[axis].abs().into());
        let step = libm::ldexp(1.0, libm::frexp(farthest).1 - EXACT_BITS);
        move |cells| (((origin + cells * cell) / step).round() * step) as f32
    }
}

fn center_with_y_down(camera: &Camera) -> [f32; 2] {
    [camera.center[0], camera.center[1] * camera.down()]
}
