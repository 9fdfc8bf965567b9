//! A vertex buffer that grows.

use crate::Error;

#[derive(Debug)]
pub(crate) struct VertexBuffer {
    /// What it holds, for messages.
    name: &'static str,
    buffer: Option<wgpu::Buffer>,
}

impl VertexBuffer {
    pub(crate) fn new(name: &'static str) -> Self {
        Self { name, buffer: None }
    }

    /// Makes room for `bytes`. Growing forgets the contents.
    pub(crate) fn reserve(&mut self, device: &wgpu::Device, bytes: u64) -> Result<(), Error> {
        let capacity = self.capacity();
        if bytes <= capacity {
            return Ok(());
        }
        let limit = device.limits().max_buffer_size;
        if bytes > limit {
            return Err(Error::BufferSize { name: self.name, bytes, limit });
        }
        self.buffer = Some(device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(self.name),
            size: bytes.max(capacity * 2).min(limit),
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }));
        Ok(())
    }

    pub(crate) fn write(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, bytes: &[u8]) -> Result<(), Error> {
        self.reserve(device, bytes.len() as u64)?;
        if let Some(buffer) = self.buffer.as_ref().filter(|_| !bytes.is_empty()) {
            queue.write_buffer(buffer, 0, bytes);
        }
        Ok(())
    }

    pub(crate) fn capacity(&self) -> u64 {
        self.buffer.as_ref().map_or(0, wgpu::Buffer::size)
    }

    /// Draws a quad for each `Item` in `range`, and says whether there was any. WebGL2 has no first instance, so the
    /// buffer is bound from there instead.
    pub(crate) fn draw_quads<Item>(&self, pass: &mut wgpu::RenderPass<'_>, range: std::ops::Range<u32>) -> bool {
        let Some(buffer) = self.buffer.as_ref().filter(|_| !range.is_empty()) else { return false };
        let [start, end] = [range.start, range.end].map(|item| u64::from(item) * size_of::<Item>() as u64);
        pass.set_vertex_buffer(0, buffer.slice(start..end));
        pass.draw(0..4, 0..range.end - range.start);
        true
    }
}
