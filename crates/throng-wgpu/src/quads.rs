//! Instances on the GPU, with the batches that draw them.

use crate::buffer::VertexBuffer;
use crate::{Error, Renderer};
use throng::draw::{Batch, Instance};

#[derive(Debug)]
pub(crate) struct Quads {
    pub(crate) buffer: VertexBuffer,
    batches: Vec<Batch>,
}

impl Quads {
    pub(crate) fn new(name: &'static str) -> Self {
        Self { buffer: VertexBuffer::new(name), batches: Vec::new() }
    }

    pub(crate) fn set(&mut self, renderer: &Renderer, instances: &[Instance], batches: &[Batch]) -> Result<(), Error> {
        renderer.check_batches(batches, instances.len())?;
        self.buffer.write(&renderer.device, &renderer.queue, Instance::as_bytes(instances))?;
        batches.clone_into(&mut self.batches);
        Ok(())
    }

    /// Draws the batches that `wanted` accepts, and returns how many draw calls that took. The camera must be bound.
    pub(crate) fn draw(
        &self,
        renderer: &Renderer,
        pass: &mut wgpu::RenderPass<'_>,
        mut wanted: impl FnMut(&Batch) -> bool,
    ) -> u32 {
        let draw = |batch: &Batch| {
            wanted(batch)
                && renderer.bind_batch(pass, batch)
                && self.buffer.draw_quads::<Instance>(pass, batch.range.clone())
        };
        self.batches.iter().map(draw).map(u32::from).sum()
    }
}
