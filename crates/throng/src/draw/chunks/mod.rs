//! Layers of tiles, baked into chunks that are cached, culled and rebuilt one at a time.

mod bake;
mod layer;
mod tile;

use std::collections::BTreeMap;

pub use layer::TileLayer;
pub use tile::{Tile, TileLook, TileSet};

use super::{Batch, Camera, Instance};
use crate::error::{Error, check_count, check_signed};
use bake::{Baked, Baker};
use layer::Layer;

const DEFAULT_BUDGET: usize = 32 << 20;

/// Part of a layer that is in view, ready to draw. Keep its GPU buffer under `key`, and upload it again when
/// `revision` changes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Chunk<'a> {
    /// Names the chunk within its map.
    pub key: u64,
    /// Changes whenever the instances or the batches do. No other chunk of any map ever has the same.
    pub revision: u64,
    /// The index of its layer in the map.
    pub layer: usize,
    /// To be added to every instance's position, in world units. It is 0 unless the layer has parallax.
    pub offset: [f32; 2],
    /// Its tiles, in world units.
    pub instances: &'a [Instance],
    /// Its draw calls, whose ranges count in `instances`.
    pub batches: &'a [Batch],
}

/// What one [`TileMap::update`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChunkStats {
    /// Chunks in view that have tiles.
    pub visible: usize,
    /// Chunks baked, for the first time or again.
    pub baked: usize,
    /// Chunks dropped from the cache.
    pub evicted: usize,
    /// What the cache holds now. It is over the budget only if the chunks in view are.
    pub bytes: usize,
}

/// Sorts into draw order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    layer: u32,
    row: u16,
    column: u16,
}

impl Key {
    fn new(layer: usize, [column, row]: [u32; 2]) -> Self {
        Self { layer: layer as u32, row: row as u16, column: column as u16 }
    }

    fn bits(self) -> u64 {
        u64::from(self.layer) << 32 | u64::from(self.row) << 16 | u64::from(self.column)
    }
}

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
    /// A map with no layers. An animation that shows a tile with no look is refused.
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

    /// The looks of its tiles.
    pub fn tile_set(&self) -> &TileSet {
        &self.set
    }

    /// How a layer is placed and drawn.
    pub fn layer(&self, layer: usize) -> Option<TileLayer> {
        self.layers.get(layer).map(|layer| layer.settings)
    }

    /// Changes how a layer is placed and drawn. Its chunks are baked again, unless only visibility or parallax changed.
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

    /// Sets how many bytes of baked chunks are kept: 32 MiB at first. A tile takes 40. Past the budget, an update drops
    /// the chunks farthest from the view, but never one in it.
    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
    }

    /// Finds the chunks in view, and bakes those that are new or changed. `seconds` is the time for animated tiles.
    ///
    /// A view whose chunks have 2^24 cells or more is refused, since they would take over 600 MiB.
    pub fn update(&mut self, camera: &Camera, seconds: f32) -> Result<ChunkStats, Error> {
        profiling::scope!("tile chunks");
        camera.check()?;
        check_signed("the time of a tile map", seconds)?;
        let cells_in_view = self.layers.iter().map(|layer| {
            let (chunks, size) = (layer.chunks_in_view(camera), layer.chunk_size());
            chunks[0].len() * chunks[1].len() * (size[0] * size[1]) as usize
        });
        check_count("the number of tiles in view", cells_in_view.fold(0, usize::saturating_add))?;

        self.drop_outdated(camera);
        (self.baker.down, self.baker.seconds) = (camera.down(), seconds);
        let mut stats = ChunkStats::default();
        self.in_view.clear();
        for index in 0..self.layers.len() {
            self.show_layer(index, camera, &mut stats);
        }
        if self.cached_bytes > self.budget && self.cache.len() > self.in_view.len() {
            self.evict_farthest(camera);
        }
        Ok(ChunkStats { evicted: self.evicted.len(), bytes: self.cached_bytes, ..stats })
    }

    /// The chunks that the last update found in view, back to front. Empty ones are left out.
    pub fn chunks(&self) -> impl Iterator<Item = Chunk<'_>> + Clone {
        self.in_view.iter().filter_map(|&(key, offset)| {
            let Baked { revision, instances, batches, .. } = self.cache.get(&key)?;
            let (key, layer) = (key.bits(), key.layer as usize);
            (!instances.is_empty()).then_some(Chunk { key, revision: *revision, layer, offset, instances, batches })
        })
    }

    /// The keys of the chunks that the last update dropped. Free their GPU buffers before drawing the others.
    pub fn evicted(&self) -> &[u64] {
        &self.evicted
    }

    /// Whether a chunk is in the cache, for a host that does not see every update's [`evicted`](Self::evicted).
    pub fn is_cached(&self, key: u64) -> bool {
        self.cache.contains_key(&Key { layer: (key >> 32) as u32, row: (key >> 16) as u16, column: key as u16 })
    }

    fn outdate(&mut self, layer: usize) {
        if !self.outdated_layers.contains(&(layer as u32)) {
            self.outdated_layers.push(layer as u32);
        }
    }

    fn drop_outdated(&mut self, camera: &Camera) {
        self.evicted.clear();
        let is_mirrored = self.baker.down != camera.down();
        if is_mirrored || !self.outdated_layers.is_empty() {
            let is_outdated = |key: &Key, _: &mut Baked| is_mirrored || self.outdated_layers.contains(&key.layer);
            for (key, baked) in self.cache.extract_if(.., is_outdated) {
                self.cached_bytes -= baked.bytes();
                self.evicted.push(key.bits());
            }
            self.outdated_layers.clear();
        }
    }

    fn show_layer(&mut self, index: usize, camera: &Camera, stats: &mut ChunkStats) {
        let layer = &self.layers[index];
        let ([columns, rows], shift) = (layer.chunks_in_view(camera), layer.shift(camera));
        for chunk in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let key = Key::new(index, chunk);
            let baked = self.cache.entry(key).or_insert_with(|| {
                self.cached_bytes += Baked::default().bytes();
                Baked::default()
            });
            if !baked.is_current(&self.set, self.baker.seconds) {
                self.cached_bytes -= baked.bytes();
                self.baker.bake(baked, layer, chunk, &self.set);
                self.cached_bytes += baked.bytes();
                stats.baked += 1;
            }
            stats.visible += usize::from(!baked.instances.is_empty());
            self.in_view.push((key, [shift[0], shift[1] * camera.down()]));
        }
    }

    fn evict_farthest(&mut self, camera: &Camera) {
        let squared_distance = |key: Key| {
            let layer = &self.layers[key.layer as usize];
            let (cells, middle) = (layer.cells_of([key.column.into(), key.row.into()]), layer.cell_in_middle(camera));
            let [across, down] = [0, 1].map(|axis| {
                let center = f64::from(cells[axis].start + cells[axis].end) / 2.0;
                (center - middle[axis]) * f64::from(layer.settings.tile_size[axis])
            });
            across * across + down * down
        };
        let unseen = self.cache.keys().filter(|key| self.in_view.binary_search_by_key(key, |seen| &seen.0).is_err());
        let mut unseen: Vec<_> = unseen.map(|&key| (squared_distance(key), key)).collect();
        unseen.sort_by(|a, b| a.0.total_cmp(&b.0));
        while let Some((_, key)) = unseen.pop_if(|_| self.cached_bytes > self.budget) {
            self.cached_bytes -= self.cache.remove(&key).map_or(0, |baked| baked.bytes());
            self.evicted.push(key.bits());
        }
    }
}

fn unknown_layer(layer: usize) -> Error {
    Error::Unknown { name: "tile layer", id: layer as u64 }
}
