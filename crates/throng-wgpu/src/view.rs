//! One camera and what it sees, on the GPU.

use crate::buffer::VertexBuffer;
use crate::pipelines::bind;
use crate::quads::Quads;
use crate::{Error, Line, Renderer};
use throng::draw::{Batch, Camera, DrawList, Instance};

/// `Camera` in the shader.
type CameraUniform = [[f32; 2]; 4];

/// One camera with its sprites, tiles and lines. Fill it before the pass and draw it inside; what is set stays until
/// it is set again. Uploads take effect at the queue's next submit, so a second camera needs a second view.
///
/// Always give a view the renderer that it was made with. The camera fills the pass's viewport.
#[derive(Debug)]
pub struct View {
    camera: wgpu::Buffer,
    camera_group: wgpu::BindGroup,
    sprites: Quads,
    lines: VertexBuffer,
    line_count: u32,
}

impl View {
    /// A view with nothing in it. It shows nothing until it has a camera.
    pub fn new(renderer: &Renderer) -> Self {
        let camera = renderer.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("throng camera"),
            size: size_of::<CameraUniform>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let camera_group = bind(&renderer.device, &renderer.pipelines.camera_layout, camera.as_entire_binding());
        Self {
            camera,
            camera_group,
            sprites: Quads::new("the sprites"),
            lines: VertexBuffer::new("the lines"),
            line_count: 0,
        }
    }

    /// Makes room for this many instances, so that no buffer is made during play. It may forget the sprites set.
    ///
    /// # Errors
    /// If they would not fit the device's largest buffer.
    pub fn reserve(&mut self, renderer: &Renderer, instances: usize) -> Result<(), Error> {
        self.sprites.buffer.reserve(&renderer.device, (instances as u64).saturating_mul(size_of::<Instance>() as u64))
    }

    /// Takes a finished draw list's camera and sprites.
    ///
    /// # Errors
    /// As for [`set_sprites`](Self::set_sprites).
    pub fn set_list(&mut self, renderer: &Renderer, list: &DrawList) -> Result<(), Error> {
        self.set_sprites(renderer, list.instances(), list.batches())?;
        self.set_camera(renderer, list.camera())
    }

    /// Pans and zooms. A viewport of no size, as of a minimised window, shows nothing.
    ///
    /// # Errors
    /// If [`Camera::check`] refuses it.
    pub fn set_camera(&mut self, renderer: &Renderer, camera: &Camera) -> Result<(), Error> {
        camera.check()?;
        let down = if camera.y_up { -1.0 } else { 1.0 };
        let [across, along] = camera.viewport.map(|side| if side >= 1.0 { 2.0 * camera.zoom / side } else { 0.0 });
        let linear_target = f32::from(renderer.target.is_linear());
        let uniform: CameraUniform = [camera.center, [across, -down * along], camera.viewport, [down, linear_target]];
        renderer.queue.write_buffer(&self.camera, 0, bytemuck::bytes_of(&uniform));
        Ok(())
    }

    /// Uploads instances, to be drawn in the order of `batches`.
    ///
    /// # Errors
    /// If a batch reaches past the instances or names an image that the renderer lacks, or if they are too many.
    pub fn set_sprites(&mut self, renderer: &Renderer, instances: &[Instance], batches: &[Batch]) -> Result<(), Error> {
        self.sprites.set(renderer, instances, batches)
    }

    /// Uploads debug lines.
    ///
    /// # Errors
    /// If they would not fit the device's largest buffer.
    pub fn set_lines(&mut self, renderer: &Renderer, lines: &[Line]) -> Result<(), Error> {
        self.lines.write(&renderer.device, &renderer.queue, bytemuck::cast_slice(lines))?;
        self.line_count = u32::try_from(lines.len()).unwrap_or(u32::MAX);
        Ok(())
    }

    /// Draws the tiles, then the sprites, then the lines, and returns how many draw calls that took.
    pub fn draw(&self, renderer: &Renderer, pass: &mut wgpu::RenderPass<'_>) -> u32 {
        self.draw_sprites(renderer, pass, |_| true) + self.draw_lines(renderer, pass)
    }

    /// Draws the batches that `wanted` accepts, such as those of one layer or one band, so that the host can draw its
    /// own things in between. Returns how many draw calls that took.
    pub fn draw_sprites(
        &self,
        renderer: &Renderer,
        pass: &mut wgpu::RenderPass<'_>,
        wanted: impl FnMut(&Batch) -> bool,
    ) -> u32 {
        pass.set_bind_group(0, &self.camera_group, &[]);
        self.sprites.draw(renderer, pass, wanted)
    }

    /// Draws the lines, and returns how many draw calls that took: one, or none.
    pub fn draw_lines(&self, renderer: &Renderer, pass: &mut wgpu::RenderPass<'_>) -> u32 {
        pass.set_bind_group(0, &self.camera_group, &[]);
        pass.set_pipeline(&renderer.pipelines.lines);
        self.lines.draw_quads::<Line>(pass, 0..self.line_count).into()
    }
}
