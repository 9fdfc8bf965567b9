//! Frames with no window: screenshots, thumbnails and tests.

use crate::image::{check_size, describe};
use crate::{Error, Renderer, Target};
use wgpu::{TextureFormat, TextureUsages};

/// Opens a GPU with no window, within WebGL2's limits. `WGPU_BACKEND` and wgpu's other variables are heeded.
///
/// # Errors
/// [`Error::NoGpu`] if there is none, not even one in software.
pub async fn headless_device() -> Result<(wgpu::Device, wgpu::Queue), Error> {
    if wgpu::Instance::enabled_backend_features().is_empty() {
        return Err(Error::NoGpu("wgpu was built with no back end".into()));
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = instance.request_adapter(&Default::default()).await;
    let adapter = adapter.map_err(|cause| Error::NoGpu(cause.to_string()))?;
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    let device = adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }).await;
    device.map_err(|cause| Error::NoGpu(cause.to_string()))
}

/// A texture to draw into and read back.
#[derive(Debug)]
pub struct Offscreen {
    device: wgpu::Device,
    queue: wgpu::Queue,
    color: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: Option<wgpu::TextureView>,
}

impl Offscreen {
    /// A frame of `size` pixels with the attachments that `renderer` was made for.
    ///
    /// # Errors
    /// A side is 0, or longer than the device allows.
    pub fn new(renderer: &Renderer, size: [u32; 2]) -> Result<Self, Error> {
        const NAME: &str = "the offscreen frame";
        let (device, Target { format, samples, depth }) = (&renderer.device, renderer.target);
        check_size(device, NAME, size)?;
        let attachment = |format, sample_count, usage| {
            let plain = describe(NAME, size, format, TextureUsages::RENDER_ATTACHMENT | usage);
            device.create_texture(&wgpu::TextureDescriptor { sample_count, ..plain }).create_view(&Default::default())
        };
        Ok(Self {
            device: device.clone(),
            queue: renderer.queue.clone(),
            color: attachment(format, 1, TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING),
            multisampled: (samples > 1).then(|| attachment(format, samples, TextureUsages::empty())),
            depth: depth.map(|format| attachment(format, samples, TextureUsages::empty())),
        })
    }

    /// The frame as a texture, for the host to show.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.color
    }

    /// Fills the frame with `background`, or keeps what is there if that is `None`, lets `draw` record into a pass,
    /// and submits it.
    pub fn render<T>(&self, background: Option<wgpu::Color>, draw: impl FnOnce(&mut wgpu::RenderPass<'_>) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let load = background.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
        let drawn = draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.color),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().map(|_| &self.color),
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: self.depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: view.texture().format().has_depth_aspect().then(Default::default),
                stencil_ops: view.texture().format().has_stencil_aspect().then(Default::default),
            }),
            ..Default::default()
        }));
        self.queue.submit([encoder.finish()]);
        drawn
    }

    /// Waits for the GPU and returns the frame as RGBA, row by row from the top. A browser cannot wait, so there
    /// this gives an error.
    ///
    /// # Errors
    /// The format is not 8-bit RGBA or BGRA, the frame is too large for one buffer, or the device is lost.
    pub fn read(&self) -> Result<Vec<u8>, Error> {
        let texture = self.color.texture();
        let unreadable = |cause: &dyn std::fmt::Display| Error::Target(format!("cannot read the frame back: {cause}"));
        let channels = match texture.format().remove_srgb_suffix() {
            TextureFormat::Rgba8Unorm => [0, 1, 2, 3],
            TextureFormat::Bgra8Unorm => [2, 1, 0, 3],
            other => return Err(unreadable(&format_args!("its format is {other:?}, not 8-bit RGBA or BGRA"))),
        };
        let padded_row = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        // On a lost device these calls fail. The scope keeps that from being a panic, and the mapping reports it.
        let _scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let buffer = self.copy_to_buffer(padded_row)?;

        let (sender, receiver) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |mapped| drop(sender.send(mapped)));
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|cause| unreadable(&cause))?;
        // Another thread that polls the device may have taken the callback, and not have run it yet.
        let mapped = if cfg!(target_family = "wasm") { receiver.try_recv().ok() } else { receiver.recv().ok() };
        mapped.ok_or_else(|| unreadable(&"the device has not answered"))?.map_err(|cause| unreadable(&cause))?;
        let bytes = buffer.get_mapped_range(..).map_err(|cause| unreadable(&cause))?;
        let rows = bytes.chunks(padded_row as usize).map(|row| &row.as_chunks::<4>().0[..texture.width() as usize]);
        Ok(rows.flatten().flat_map(|pixel| channels.map(|channel| pixel[channel])).collect())
    }

    fn copy_to_buffer(&self, padded_row: u32) -> Result<wgpu::Buffer, Error> {
        let texture = self.color.texture();
        let (bytes, limit) =
            (u64::from(padded_row) * u64::from(texture.height()), self.device.limits().max_buffer_size);
        if bytes > limit {
            return Err(Error::BufferSize { name: "the frame's pixels", bytes, limit });
        }
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("throng read-back"),
            size: bytes,
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);
        Ok(buffer)
    }
}
