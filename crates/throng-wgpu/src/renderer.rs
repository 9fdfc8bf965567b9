//! What all views share: the device, the pipelines and the images.

use crate::buffer::VertexBuffer;
use crate::pipelines::{Pipelines, bind};
use crate::{Error, Filter, Image, Line, Offscreen, Target, View};
use std::collections::BTreeMap;
use throng::draw::{Batch, Camera, Instance, PaletteId, TextureId};

/// Pipelines, textures and palettes on the host's device. Make it and fill it before play.
#[derive(Debug)]
pub struct Renderer {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) target: Target,
    pub(crate) pipelines: Pipelines,
    textures: BTreeMap<TextureId, (wgpu::BindGroup, Filter)>,
    palettes: BTreeMap<PaletteId, wgpu::BindGroup>,
    /// One clear texel, bound where a batch has no palette.
    blank: wgpu::BindGroup,
}

impl Renderer {
    /// Makes every pipeline for passes like `target`, and draws once with each, since some drivers compile only then.
    ///
    /// # Errors
    /// The device cannot blend into such a target.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Result<Self, Error> {
        let target = target.into();
        check_target(device, target)?;
        let pipelines = Pipelines::new(device, target);
        let blank = Image::new("blank", [1, 1], &[0; 4]).upload(device, queue);
        let blank = bind(device, &pipelines.image_layout, wgpu::BindingResource::TextureView(&blank));
        let (device, queue) = (device.clone(), queue.clone());
        let renderer =
            Self { device, queue, target, pipelines, textures: BTreeMap::new(), palettes: BTreeMap::new(), blank };
        renderer.warm_up()?;
        Ok(renderer)
    }

    /// Uploads a texture, in place of any with that id.
    ///
    /// # Errors
    /// The image is empty, too large for the device, or has the wrong number of bytes.
    pub fn set_texture(&mut self, id: TextureId, image: Image<'_>, filter: Filter) -> Result<(), Error> {
        image.check(&self.device)?;
        self.textures.insert(id, (self.bind_image(&image.upload(&self.device, &self.queue)), filter));
        Ok(())
    }

    /// Uploads a palette: its top row lists colours of a sheet, and each row below says what they become.
    ///
    /// # Errors
    /// As [`set_texture`](Self::set_texture).
    pub fn set_palette(&mut self, id: PaletteId, image: Image<'_>) -> Result<(), Error> {
        image.check(&self.device)?;
        self.palettes.insert(id, self.bind_image(&image.upload_as_palette(&self.device, &self.queue)));
        Ok(())
    }

    /// Frees a texture, and says whether it was there. Batches that a view still holds for it are skipped.
    pub fn remove_texture(&mut self, id: TextureId) -> bool {
        self.textures.remove(&id).is_some()
    }

    /// Frees a palette, and says whether it was there. Batches that a view still holds for it keep their own colours.
    pub fn remove_palette(&mut self, id: PaletteId) -> bool {
        self.palettes.remove(&id).is_some()
    }

    /// Refuses batches that reach past `len` instances, or name an image that is not here.
    pub(crate) fn check_batches(&self, batches: &[Batch], len: usize) -> Result<(), Error> {
        batches.iter().try_for_each(|batch| {
            if batch.range.start > batch.range.end || batch.range.end as usize > len {
                Err(Error::BatchRange { range: batch.range.clone(), len })
            } else if !self.textures.contains_key(&batch.texture) {
                Err(Error::Missing { kind: "texture", id: batch.texture.0 })
            } else if let Some(palette) = batch.palette.filter(|palette| !self.palettes.contains_key(palette)) {
                Err(Error::Missing { kind: "palette", id: palette.0 })
            } else {
                Ok(())
            }
        })
    }

    /// Sets the pipeline and the images of a batch, and says whether it can be drawn.
    pub(crate) fn bind_batch(&self, pass: &mut wgpu::RenderPass<'_>, batch: &Batch) -> bool {
        let Some((texture, filter)) = self.textures.get(&batch.texture) else { return false };
        let palette = batch.palette.and_then(|palette| self.palettes.get(&palette));
        pass.set_pipeline(self.pipelines.for_sprites(*filter, batch.blend));
        pass.set_bind_group(1, texture, &[]);
        pass.set_bind_group(2, palette.unwrap_or(&self.blank), &[]);
        true
    }

    fn bind_image(&self, image: &wgpu::TextureView) -> wgpu::BindGroup {
        bind(&self.device, &self.pipelines.image_layout, wgpu::BindingResource::TextureView(image))
    }

    fn warm_up(&self) -> Result<(), Error> {
        let mut view = View::new(self);
        view.set_camera(self, &Camera::new([0.0; 2], [1.0; 2]))?;
        view.set_lines(self, &[Line::new([0.0; 2], [1.0; 2], [0; 4])])?;
        let mut quad = VertexBuffer::new("a sprite");
        let instance = Instance::new([0.0; 2], [2.0; 2], [0, 0, 1, 1]);
        quad.write(&self.device, &self.queue, Instance::as_bytes(&[instance]))?;
        Offscreen::new(self, [1, 1])?.render(Some(wgpu::Color::BLACK), |pass| {
            // This also binds the camera for the sprites.
            view.draw_lines(self, pass);
            pass.set_bind_group(1, &self.blank, &[]);
            pass.set_bind_group(2, &self.blank, &[]);
            for pipeline in self.pipelines.sprites.as_flattened() {
                pass.set_pipeline(pipeline);
                quad.draw_quads::<Instance>(pass, 0..1);
            }
        });
        Ok(())
    }
}

fn check_target(device: &wgpu::Device, target: Target) -> Result<(), Error> {
    let features = device.features();
    let attaches = |format: wgpu::TextureFormat| {
        let abilities = format.guaranteed_format_features(features);
        // With this feature the adapter decides on sample counts, and it is not at hand to ask.
        let adapter_decides = features.contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
        features.contains(format.required_features())
            && abilities.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
            && (abilities.flags.sample_count_supported(target.samples)
                || adapter_decides && matches!(target.samples, 2 | 8 | 16))
    };
    let flags = target.format.guaranteed_format_features(features).flags;
    let color_fits = attaches(target.format) && flags.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE);
    if color_fits && target.depth.is_none_or(|depth| depth.is_depth_stencil_format() && attaches(depth)) {
        Ok(())
    } else {
        Err(Error::Target(format!("this device cannot blend sprites into {target:?}")))
    }
}
