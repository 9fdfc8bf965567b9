//! A tile map's chunks, each kept on the GPU for as long as the map keeps it.

use crate::camera::CameraBinding;
use crate::quads::Quads;
use crate::{Error, Renderer};
use std::collections::BTreeMap;
use throng::draw::{Camera, TileMap};

#[derive(Debug, Default)]
pub(crate) struct Tiles {
    /// By key, each with the revision that it holds.
    cached: BTreeMap<u64, (Option<u64>, Quads)>,
    /// In the order to draw.
    pub(crate) visible: Vec<Visible>,
    /// One for each layer of the map, since each has its own parallax.
    cameras: Vec<CameraBinding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visible {
    /// Where it lies among the sprites' layers.
    pub(crate) draw_layer: u8,
    /// Its place in the map's own order.
    place: usize,
    map_layer: usize,
    key: u64,
}

impl Tiles {
    /// Returns how many chunks were uploaded. Call `set_camera` afterwards.
    pub(crate) fn set(&mut self, renderer: &Renderer, map: &TileMap) -> Result<usize, Error> {
        map.chunks().try_for_each(|chunk| renderer.check_batches(chunk.batches, chunk.instances.len()))?;
        self.visible.clear();
        self.cached.retain(|&key, _| map.is_cached(key));
        let mut uploaded = 0;
        for (place, chunk) in map.chunks().enumerate() {
            let (revision, quads) = self.cached.entry(chunk.key).or_insert_with(|| (None, Quads::new("the tiles")));
            if *revision != Some(chunk.revision) {
                quads.set(renderer, chunk.instances, chunk.batches)?;
                *revision = Some(chunk.revision);
                uploaded += 1;
            }
            self.cameras.resize_with(self.cameras.len().max(chunk.layer + 1), || CameraBinding::new(renderer));
            self.cameras[chunk.layer].offset = chunk.offset;
            let draw_layer = chunk.batches.first().map_or(0, |batch| batch.layer);
            self.visible.push(Visible { draw_layer, place, map_layer: chunk.layer, key: chunk.key });
        }
        self.visible.sort_unstable();
        Ok(uploaded)
    }

    pub(crate) fn set_camera(&self, renderer: &Renderer, camera: &Camera) {
        self.cameras.iter().for_each(|binding| binding.write(renderer, camera));
    }

    pub(crate) fn draw(&self, renderer: &Renderer, pass: &mut wgpu::RenderPass<'_>, chunk: &Visible) -> u32 {
        self.cameras[chunk.map_layer].bind(pass);
        self.cached[&chunk.key].1.draw(renderer, pass, |_| true)
    }

    pub(crate) fn buffer_bytes(&self) -> u64 {
        self.cached.values().map(|(_, quads)| quads.buffer.capacity()).sum()
    }
}
