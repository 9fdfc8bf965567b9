//! Which chunks are in view, and which are kept baked.

use super::TileMap;
use super::bake::{Baked, in_order};
use crate::draw::{Batch, Camera, Instance};
use crate::error::{Error, check_count, check_signed};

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
pub(super) struct Key {
    layer: u32,
    row: u16,
    column: u16,
}

impl Key {
    pub(super) fn new(layer: usize, [column, row]: [u32; 2]) -> Self {
        Self { layer: layer as u32, row: row as u16, column: column as u16 }
    }

    fn bits(self) -> u64 {
        u64::from(self.layer) << 32 | u64::from(self.row) << 16 | u64::from(self.column)
    }
}

impl TileMap {
    /// Sets how many bytes of baked chunks are kept: 32 MiB at first. A tile takes 40. Past the budget, an update drops
    /// the chunks farthest from the view, but never one in it.
    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
    }

    /// Finds the chunks in view, and bakes those that are new or changed. `seconds` is the time for animated tiles.
    ///
    /// # Errors
    /// The camera or the time is out of range, or the chunks in view have 2^24 cells or more, which would take over 600
    /// MiB.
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

    pub(super) fn outdate(&mut self, layer: usize) {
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
        let [across, down] = self.baker.reversed;
        for chunk in
            in_order(rows, down).flat_map(|row| in_order(columns.clone(), across).map(move |column| [column, row]))
        {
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
        let seen: Vec<_> = self.layers.iter().map(|layer| layer.chunks_in_view(camera)).collect();
        let unseen = self.cache.keys().filter(|key| {
            let [columns, rows] = &seen[key.layer as usize];
            !(columns.contains(&key.column.into()) && rows.contains(&key.row.into()))
        });
        let mut unseen: Vec<_> = unseen.map(|&key| (squared_distance(key), key)).collect();
        unseen.sort_by(|a, b| a.0.total_cmp(&b.0));
        while let Some((_, key)) = unseen.pop_if(|_| self.cached_bytes > self.budget) {
            self.cached_bytes -= self.cache.remove(&key).map_or(0, |baked| baked.bytes());
            self.evicted.push(key.bits());
        }
    }
}
