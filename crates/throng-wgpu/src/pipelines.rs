//! Every pipeline, made at once so that none is compiled during play.

use crate::{Filter, Line};
use throng::draw::{Blend, Instance};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

const BLENDS: [Blend; 3] = [Blend::Alpha, Blend::Add, Blend::Multiply];
const INSTANCE_FIELDS: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
    0 => Float32x2, 1 => Float32x2, 2 => Uint16x4, 3 => Float32, 4 => Unorm8x4, 5 => Unorm8x4, 6 => Uint8x4,
];
const LINE_FIELDS: &[wgpu::VertexAttribute] =
    &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Float32];

/// The attachments of the host's render pass. A texture format converts into one with no depth and one sample.
///
/// ```
/// use throng_wgpu::{Target, wgpu::TextureFormat};
///
/// let target = Target::from(TextureFormat::Bgra8Unorm).samples(4).depth(TextureFormat::Depth32Float);
/// assert_eq!((target.samples, target.depth), (4, Some(TextureFormat::Depth32Float)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The colour format. With an `Srgb` or a floating-point one, blending is done in linear light.
    pub format: wgpu::TextureFormat,
    /// Samples to a pixel.
    pub samples: u32,
    /// The format of the depth or stencil attachment, if there is one. It is neither tested nor written.
    pub depth: Option<wgpu::TextureFormat>,
}

impl Target {
    /// Sets the samples to a pixel.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Sets the format of the depth or stencil attachment.
    #[must_use]
    pub fn depth(self, depth: impl Into<Option<wgpu::TextureFormat>>) -> Self {
        Self { depth: depth.into(), ..self }
    }

    /// Whether the shader must give it linear colours.
    pub(crate) fn is_linear(self) -> bool {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        self.format.is_srgb() || matches!(self.format, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
    }
}

impl From<wgpu::TextureFormat> for Target {
    fn from(format: wgpu::TextureFormat) -> Self {
        Self { format, samples: 1, depth: None }
    }
}

#[derive(Debug)]
pub(crate) struct Pipelines {
    pub(crate) camera_layout: wgpu::BindGroupLayout,
    /// For a sheet and for a palette alike.
    pub(crate) image_layout: wgpu::BindGroupLayout,
    /// By filter, then by place in `BLENDS`.
    pub(crate) sprites: [[wgpu::RenderPipeline; 3]; 2],
    pub(crate) lines: wgpu::RenderPipeline,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, target: Target) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let camera_layout = layout_of_one(device, wgpu::ShaderStages::VERTEX_FRAGMENT, uniform);
        let image_layout = layout_of_one(device, wgpu::ShaderStages::FRAGMENT, texture);

        let sprite_recipe = Recipe {
            device,
            module: &module,
            target,
            groups: &[Some(&camera_layout), Some(&image_layout), Some(&image_layout)],
            vertex_entry: "sprite_corner",
            stride: size_of::<Instance>(),
            fields: INSTANCE_FIELDS,
        };
        let line_recipe = Recipe {
            groups: &[Some(&camera_layout)],
            vertex_entry: "line_corner",
            stride: size_of::<Line>(),
            fields: LINE_FIELDS,
            ..sprite_recipe
        };
        let sprites =
            ["nearest_sprite", "smooth_sprite"].map(|entry| BLENDS.map(|blend| sprite_recipe.build(entry, blend)));
        let lines = line_recipe.build("line_color", Blend::Alpha);
        Self { camera_layout, image_layout, sprites, lines }
    }

    pub(crate) fn for_sprites(&self, filter: Filter, blend: Blend) -> &wgpu::RenderPipeline {
        &self.sprites[filter as usize][BLENDS.iter().position(|&known| known == blend).unwrap_or(0)]
    }
}

/// A bind group of one resource.
pub(crate) fn bind(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resource: wgpu::BindingResource<'_>,
) -> wgpu::BindGroup {
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource }];
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("throng"), layout, entries })
}

fn layout_of_one(
    device: &wgpu::Device,
    visibility: wgpu::ShaderStages,
    ty: wgpu::BindingType,
) -> wgpu::BindGroupLayout {
    let entries = &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }];
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("throng"), entries })
}

/// What the pipelines for one kind of quad share.
#[derive(Clone, Copy)]
struct Recipe<'a> {
    device: &'a wgpu::Device,
    module: &'a wgpu::ShaderModule,
    target: Target,
    groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    vertex_entry: &'a str,
    stride: usize,
    fields: &'a [wgpu::VertexAttribute],
}

impl Recipe<'_> {
    fn build(&self, fragment_entry: &str, blend: Blend) -> wgpu::RenderPipeline {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("throng"),
            bind_group_layouts: self.groups,
            immediate_size: 0,
        });
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment_entry),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex_entry),
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: self.stride as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: self.fields,
                })],
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: self.target.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(false),
                depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.target.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(fragment_entry),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: self.target.format,
                    blend: Some(blend_state(blend)),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The shader's colours are premultiplied. Light and shade leave the target's alpha as it is.
fn blend_state(blend: Blend) -> BlendState {
    let sum = |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
    let alpha = sum(BlendFactor::Zero, BlendFactor::One);
    match blend {
        Blend::Add => BlendState { color: sum(BlendFactor::One, BlendFactor::One), alpha },
        Blend::Multiply => BlendState { color: sum(BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha), alpha },
        _ => BlendState::PREMULTIPLIED_ALPHA_BLENDING,
    }
}
