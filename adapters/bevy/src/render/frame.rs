//! The render world's copy of the draw list, and what the GPU holds of it.

use super::Drawing;
use super::pipeline::HordePipeline;
use bevy::camera::visibility::RenderLayers;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    BindGroup, BindGroupEntries, BufferUsages, DynamicUniformBuffer, PipelineCache, RawBufferVec, TextureDimension,
    TextureSampleType,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::view::ViewUniforms;
use std::ops::Range;
use throng::draw::{Batch, Blend, Instance};

/// A sheet and its palette. With no palette the sheet is bound twice.
type Images = [AssetId<Image>; 2];

pub(super) struct DrawCall {
    pub(super) instances: Range<u32>,
    pub(super) blend: Blend,
    pub(super) images: Images,
    pub(super) z: f32,
    /// Where `z` lies in [`Frame::depths`].
    pub(super) z_offset: u32,
}

#[derive(Resource)]
pub(super) struct Frame {
    pub(super) calls: Vec<DrawCall>,
    pub(super) render_layers: RenderLayers,
    pub(super) instances: RawBufferVec<Instance>,
    /// Each z is the x of a whole vector, since WebGL2 takes no smaller uniform.
    depths: DynamicUniformBuffer<Vec4>,
    pub(super) view_group: Option<BindGroup>,
    pub(super) image_groups: HashMap<Images, BindGroup>,
    warnings: HashSet<String>,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            calls: default(),
            render_layers: default(),
            instances: RawBufferVec::new(BufferUsages::VERTEX),
            depths: default(),
            view_group: None,
            image_groups: default(),
            warnings: default(),
        }
    }
}

fn warn_once(warnings: &mut HashSet<String>, fault: String) {
    if !warnings.contains(&fault) {
        log::warn!("part of the horde is not drawn: {fault}");
        warnings.insert(fault);
    }
}

pub(super) fn extract(mut frame: ResMut<Frame>, drawing: Extract<Res<Drawing>>) {
    let Frame { calls, render_layers, instances, depths, warnings, .. } = &mut *frame;
    render_layers.clone_from(&drawing.render_layers);
    drawing.list.instances().clone_into(instances.values_mut());
    calls.clear();
    depths.clear();
    for batch in drawing.list.batches() {
        match images_of(batch, &drawing) {
            Ok(images) => {
                let z = drawing.z + f32::from(batch.layer);
                let z_offset = depths.push(&Vec4::splat(z));
                calls.push(DrawCall { instances: batch.range.clone(), blend: batch.blend, images, z, z_offset });
            }
            Err(fault) => warn_once(warnings, fault),
        }
    }
}

fn images_of(batch: &Batch, drawing: &Drawing) -> Result<Images, String> {
    let find = |images: &[Handle<Image>], id: u32, name: &str| {
        images.get(id as usize).map(Handle::id).ok_or_else(|| format!("{name} {id} is not from Drawing::add_{name}"))
    };
    let sheet = find(&drawing.textures, batch.texture.0, "texture")?;
    Ok([sheet, batch.palette.map_or(Ok(sheet), |palette| find(&drawing.palettes, palette.0, "palette"))?])
}

pub(super) fn upload(mut frame: ResMut<Frame>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    let Frame { calls, instances, depths, warnings, .. } = &mut *frame;
    let most = (device.limits().max_buffer_size / size_of::<Instance>() as u64) as usize;
    if instances.len() > most {
        warn_once(warnings, format!("the GPU's largest buffer holds {most} quads"));
        calls.clear();
        return;
    }
    // Room to spare, or a horde that grows would need a new buffer in every frame.
    instances.reserve(instances.len().next_power_of_two().min(most), &device);
    instances.write_buffer(&device, &queue);
    depths.write_buffer(&device, &queue);
}

/// The groups are made anew in each frame. They are few, and so follow an image that is changed or reloaded.
pub(super) fn bind(
    mut frame: ResMut<Frame>,
    device: Res<RenderDevice>,
    cache: Res<PipelineCache>,
    pipeline: Res<HordePipeline>,
    views: Res<ViewUniforms>,
    gpu_images: Res<RenderAssets<GpuImage>>,
) {
    let Frame { calls, depths, view_group, image_groups, warnings, .. } = &mut *frame;
    *view_group = views.uniforms.binding().zip(depths.binding()).map(|entries| {
        let layout = cache.get_bind_group_layout(&pipeline.view_layout);
        device.create_bind_group("throng_view", &layout, &BindGroupEntries::sequential(entries))
    });
    image_groups.clear();
    for call in calls {
        let [Some(sheet), Some(palette)] = call.images.map(|id| gpu_images.get(id)) else { continue };
        if let Some(fault) = [sheet, palette].into_iter().find_map(|image| fault_of(image, &device)) {
            warn_once(warnings, fault);
            continue;
        }
        image_groups.entry(call.images).or_insert_with(|| {
            let entries = BindGroupEntries::sequential((&sheet.texture_view, &sheet.sampler, &palette.texture_view));
            device.create_bind_group("throng_images", &cache.get_bind_group_layout(&pipeline.image_layout), &entries)
        });
    }
}

fn fault_of(image: &GpuImage, device: &RenderDevice) -> Option<String> {
    let (format, dimension, size) = (image.texture.format(), image.texture.dimension(), image.texture.size());
    let is_flat = dimension == TextureDimension::D2 && size.depth_or_array_layers == 1;
    let filters =
        format.sample_type(None, Some(device.features())) == Some(TextureSampleType::Float { filterable: true });
    (!is_flat || !filters).then(|| format!("an image is {format:?} of {size:?}, but must be 2D and filterable"))
}
