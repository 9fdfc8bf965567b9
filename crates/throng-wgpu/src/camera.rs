//! A camera as the shader reads it.

use crate::Renderer;
use crate::pipelines::bind;
use throng::draw::Camera;

/// `Camera` in the shader.
type Uniform = [[f32; 2]; 4];

#[derive(Debug)]
pub(crate) struct CameraBinding {
    /// Added to every position that is drawn through it, in world units: a tile layer's parallax.
    pub(crate) offset: [f32; 2],
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl CameraBinding {
    pub(crate) fn new(renderer: &Renderer) -> Self {
        let buffer = renderer.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("throng camera"),
            size: size_of::<Uniform>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let group = bind(&renderer.device, &renderer.pipelines.camera_layout, buffer.as_entire_binding());
        Self { offset: [0.0; 2], buffer, group }
    }

    pub(crate) fn write(&self, renderer: &Renderer, camera: &Camera) {
        let center = [0, 1].map(|axis| camera.center[axis] - self.offset[axis]);
        let down = if camera.y_up { -1.0 } else { 1.0 };
        let [across, along] = camera.viewport.map(|side| if side >= 1.0 { 2.0 * camera.zoom / side } else { 0.0 });
        let linear_target = f32::from(renderer.target.is_linear());
        let uniform: Uniform = [center, [across, -down * along], camera.viewport, [down, linear_target]];
        renderer.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&uniform));
    }

    pub(crate) fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(0, &self.group, &[]);
    }
}
