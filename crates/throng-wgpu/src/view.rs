//! One camera and what it sees, on the GPU.

use crate::buffer::VertexBuffer;
use crate::camera::CameraBinding;
use crate::quads::Quads;
use crate::tiles::Tiles;
use crate::{Error, Line, Renderer};
use throng::draw::{Batch, Camera, DrawList, Instance, TileMap};

/// One camera with its sprites, tiles and lines. Fill it before the pass and draw it inside; what is set stays until
/// it is set again. Uploads take effect at the queue's next submit, so a second camera needs a second view.
///
/// Always give a view the renderer that it was made with. The camera fills the pass's viewport.
#[derive(Debug)]
pub struct View {
    camera: Camera,
    binding: CameraBinding,
    tiles: Tiles,
    sprites: Quads,
    lines: VertexBuffer,
    line_count: u32,
}

impl View {
    /// A view with nothing in it. It shows nothing until it has a camera.
    pub fn new(renderer: &Renderer) -> Self {
        Self {
            camera: Camera::default().viewport([0.0; 2]),
            binding: CameraBinding::new(renderer),
            tiles: Tiles::default(),
            sprites: Quads::new("the sprites"),
            lines: VertexBuffer::new("the lines"),
            line_count: 0,
        }
    }

    /// Makes room for this many instances, so that no buffer is made during play. It may forget the sprites set.
    ///
    /// # Errors
    /// They would not fit the device's largest buffer.
    pub fn reserve(&mut self, renderer: &Renderer, instances: usize) -> Result<(), Error> {
        self.sprites.buffer.reserve(&renderer.device, (instances as u64).saturating_mul(size_of::<Instance>() as u64))
    }

    /// Takes a finished draw list's camera and sprites.
    ///
    /// # Errors
    /// As [`set_sprites`](Self::set_sprites).
    pub fn set_list(&mut self, renderer: &Renderer, list: &DrawList) -> Result<(), Error> {
        self.set_sprites(renderer, list.instances(), list.batches())?;
        self.set_camera(renderer, list.camera())
    }

    /// Pans and zooms. A viewport of no size, as of a minimised window, shows nothing.
    ///
    /// # Errors
    /// [`Camera::check`] refuses it.
    pub fn set_camera(&mut self, renderer: &Renderer, camera: &Camera) -> Result<(), Error> {
        camera.check()?;
        self.camera = *camera;
        self.binding.write(renderer, camera);
        self.tiles.set_camera(renderer, camera);
        Ok(())
    }

    /// Uploads instances, to be drawn in the order of `batches`.
    ///
    /// # Errors
    /// A batch reaches past the instances or names an image that the renderer lacks, or they are too many.
    pub fn set_sprites(&mut self, renderer: &Renderer, instances: &[Instance], batches: &[Batch]) -> Result<(), Error> {
        self.sprites.set(renderer, instances, batches)
    }

    /// Takes the chunks that the map's last update found in view. Only new and changed ones are uploaded, and their
    /// number is returned. Those that the map has evicted are freed.
    ///
    /// # Errors
    /// A tile is on a texture that the renderer lacks.
    pub fn set_tiles(&mut self, renderer: &Renderer, map: &TileMap) -> Result<usize, Error> {
        let uploaded = self.tiles.set(renderer, map)?;
        self.tiles.set_camera(renderer, &self.camera);
        Ok(uploaded)
    }

    /// Uploads debug lines.
    ///
    /// # Errors
    /// They would not fit the device's largest buffer.
    pub fn set_lines(&mut self, renderer: &Renderer, lines: &[Line]) -> Result<(), Error> {
        self.lines.write(&renderer.device, &renderer.queue, bytemuck::cast_slice(lines))?;
        self.line_count = u32::try_from(lines.len()).unwrap_or(u32::MAX);
        Ok(())
    }

    /// Bytes of vertex buffers that it holds on the GPU.
    pub fn buffer_bytes(&self) -> u64 {
        self.sprites.buffer.capacity() + self.tiles.buffer_bytes() + self.lines.capacity()
    }

    /// Draws everything, and returns how many draw calls that took. Tiles go under the sprites of their own
    /// [layer](throng::draw::TileLayer#structfield.draw_layer) and over those of lower ones. Lines go on top.
    pub fn draw(&self, renderer: &Renderer, pass: &mut wgpu::RenderPass<'_>) -> u32 {
        let (mut calls, mut drawn_below) = (0, 0);
        for chunk in &self.tiles.visible {
            let layers = std::mem::replace(&mut drawn_below, chunk.draw_layer)..chunk.draw_layer;
            if !layers.is_empty() {
                calls += self.draw_sprites(renderer, pass, |batch| layers.contains(&batch.layer));
            }
            calls += self.tiles.draw(renderer, pass, chunk);
        }
        calls + self.draw_sprites(renderer, pass, |batch| batch.layer >= drawn_below) + self.draw_lines(renderer, pass)
    }

    /// Draws the tiles whose draw layer `wanted` accepts, and returns how many draw calls that took.
    pub fn draw_tiles(
        &self,
        renderer: &Renderer,
        pass: &mut wgpu::RenderPass<'_>,
        mut wanted: impl FnMut(u8) -> bool,
    ) -> u32 {
        let chunks = self.tiles.visible.iter().filter(|chunk| wanted(chunk.draw_layer));
        chunks.map(|chunk| self.tiles.draw(renderer, pass, chunk)).sum()
    }

    /// Draws the batches that `wanted` accepts, such as those of one layer or one band, so that the host can draw its
    /// own things in between. Returns how many draw calls that took.
    pub fn draw_sprites(
        &self,
        renderer: &Renderer,
        pass: &mut wgpu::RenderPass<'_>,
        wanted: impl FnMut(&Batch) -> bool,
    ) -> u32 {
        self.binding.bind(pass);
        self.sprites.draw(renderer, pass, wanted)
    }

    /// Draws the lines, and returns how many draw calls that took: one, or none.
    pub fn draw_lines(&self, renderer: &Renderer, pass: &mut wgpu::RenderPass<'_>) -> u32 {
        self.binding.bind(pass);
        pass.set_pipeline(&renderer.pipelines.lines);
        self.lines.draw_quads::<Line>(pass, 0..self.line_count).into()
    }
}
