//! Layers of tiles, baked into chunks that are cached, culled and rebuilt one at a time.

mod bake;
mod cache;
mod layer;
mod tile;

use std::collections::BTreeMap;

pub use cache::{Chunk, ChunkStats};
pub use layer::TileLayer;
pub use tile::{Tile, TileLook, TileSet};

use crate::Error;
use bake::{Baked, Baker};
use cache::Key;
use layer::Layer;

const DEFAULT_BUDGET: usize = 32 << 20;

/// Layers of tiles to draw. A frame costs what is in view, however large the map.
///
/// A map is laid out with y down. Under a camera with y up it looks the same: its (x, y) is the world's (x, -y).
///
/// ```
/// use throng::draw::{Camera, Frame, TextureId, TileLayer, TileMap, TileSet};
///
/// let mut tiles = TileSet::default();
/// let grass = tiles.add(Frame::new(TextureId(0), [0, 0, 32, 32]))?;
/// let mut map = TileMap::new(tiles)?;
/// map.add_layer(TileLayer::default(), 500, 500, |_, _| grass)?;
///
/// let camera = Camera::new([500.0, 500.0], [640.0, 360.0]);
/// assert_eq!(map.update(&camera, 0.0)?.baked, 1);
/// assert_eq!(map.update(&camera, 0.1)?.baked, 0);
/// assert_eq!(map.chunks().count(), 1);
/// # Ok::<(), throng::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    set: TileSet,
    layers: Vec<Layer>,
    budget: usize,
    cache: BTreeMap<Key, Baked>,
    cached_bytes: usize,
    baker: Baker,
    /// In draw order, with the empty ones, each with its offset.
    in_view: Vec<(Key, [f32; 2])>,
    evicted: Vec<u64>,
    /// Layers whose chunks must all go at the next update.
    outdated_layers: Vec<u32>,
}

impl TileMap {
    /// A map with no layers.
    ///
    /// # Errors
    /// An animation shows a tile that has no look.
    pub fn new(tiles: TileSet) -> Result<Self, Error> {
        tiles.check()?;
        Ok(Self {
            set: tiles,
            layers: Vec::new(),
            budget: DEFAULT_BUDGET,
            cache: BTreeMap::new(),
            cached_bytes: 0,
            baker: Baker::default(),
            in_view: Vec::new(),
            evicted: Vec::new(),
            outdated_layers: Vec::new(),
        })
    }

    /// Adds a layer of up to 8,192 tiles a side in front of the others, from `tile(column, row)`. Returns its index.
    ///
    /// # Errors
    /// A side is over 8,192, a setting is out of range, or a tile has no look.
    pub fn add_layer(
        &mut self,
        settings: TileLayer,
        columns: u32,
        rows: u32,
        mut tile: impl FnMut(u32, u32) -> Tile,
    ) -> Result<usize, Error> {
        settings.check([columns, rows])?;
        let tiles = (0..columns * rows).map(|index| tile(index % columns, index / columns)).collect();
        self.layers.push(Layer::new(settings, [columns, rows], tiles, &self.set)?);
        Ok(self.layers.len() - 1)
    }

    /// Draws each row from right to left if `across` is set, and the rows from the bottom up if `down` is. That decides
    /// which of two tiles that overlap is in front.
    pub fn set_reversed(&mut self, across: bool, down: bool) {
        if std::mem::replace(&mut self.baker.reversed, [across, down]) != [across, down] {
            (0..self.layers.len()).for_each(|layer| self.outdate(layer));
        }
    }

    /// The looks of its tiles.
    pub fn tile_set(&self) -> &TileSet {
        &self.set
    }

    /// How a layer is placed and drawn.
    pub fn layer(&self, layer: usize) -> Option<TileLayer> {
        self.layers.get(layer).map(|layer| layer.settings)
    }

    /// Changes how a layer is placed and drawn. Its chunks are baked again, unless only visibility or parallax changed.
    ///
    /// # Errors
    /// There is no such layer, or a setting is out of range.
    pub fn set_layer(&mut self, layer: usize, settings: TileLayer) -> Result<(), Error> {
        let changed = self.layers.get_mut(layer).ok_or_else(|| unknown_layer(layer))?;
        settings.check(changed.size)?;
        let old = std::mem::replace(&mut changed.settings, settings);
        if old.tile_size != settings.tile_size {
            changed.reach = changed.reach_of_all(&self.set)?;
        }
        if old != settings.visible(old.visible).parallax(old.parallax).parallax_origin(old.parallax_origin) {
            self.outdate(layer);
        }
        Ok(())
    }

    /// The tile in a cell, or `None` if there is no such cell.
    pub fn tile(&self, layer: usize, column: u32, row: u32) -> Option<Tile> {
        let layer = self.layers.get(layer)?;
        Some(layer.tiles[layer.index(column, row)?])
    }

    /// Changes a cell. Its chunk is baked again when an update next finds it in view.
    ///
    /// # Errors
    /// There is no such layer or cell, or the tile has no look.
    pub fn set_tile(&mut self, layer: usize, column: u32, row: u32, tile: Tile) -> Result<(), Error> {
        let changed = self.layers.get_mut(layer).ok_or_else(|| unknown_layer(layer))?;
        let index = changed.index(column, row).ok_or_else(|| {
            let [columns, rows] = changed.size;
            Error::Invalid(format!("column {column}, row {row} is off a layer of {columns} by {rows} tiles"))
        })?;
        let chunk_size = changed.chunk_size();
        changed.reach = changed.reach_with(changed.reach, tile, &self.set)?;
        if std::mem::replace(&mut changed.tiles[index], tile) == tile {
            return Ok(());
        }
        if changed.chunk_size() != chunk_size {
            self.outdate(layer);
        } else if let Some(baked) = self.cache.get_mut(&Key::new(layer, [column / chunk_size[0], row / chunk_size[1]]))
        {
            baked.has_current_cells = false;
        }
        Ok(())
    }
}

fn unknown_layer(layer: usize) -> Error {
    Error::Unknown { name: "tile layer", id: layer as u64 }
}
