//! The render pipeline, in a variant for each blend mode and sort of target.

use bevy::asset::load_embedded_asset;
use bevy::core_pipeline::core_2d::CORE_2D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::view::ViewUniform;
use throng::draw::Blend;

#[derive(Resource)]
pub(super) struct HordePipeline {
    pub(super) view_layout: BindGroupLayoutDescriptor,
    pub(super) image_layout: BindGroupLayoutDescriptor,
    shader: Handle<Shader>,
}

pub(super) fn init(mut commands: Commands, assets: Res<AssetServer>) {
    let view = (uniform_buffer::<ViewUniform>(true), uniform_buffer::<Vec4>(true));
    let image = texture_2d(TextureSampleType::Float { filterable: true });
    let images = (image, sampler(SamplerBindingType::Filtering), image);
    commands.insert_resource(HordePipeline {
        view_layout: BindGroupLayoutDescriptor::new(
            "throng_view",
            &BindGroupLayoutEntries::sequential(ShaderStages::VERTEX, view),
        ),
        image_layout: BindGroupLayoutDescriptor::new(
            "throng_images",
            &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, images),
        ),
        shader: load_embedded_asset!(assets.as_ref(), "horde.wgsl"),
    });
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub(super) blend: Blend,
    pub(super) format: TextureFormat,
    pub(super) samples: u32,
    pub(super) compositing: Option<CompositingSpace>,
}

impl SpecializedRenderPipeline for HordePipeline {
    type Key = Variant;

    fn specialize(&self, variant: Variant) -> RenderPipelineDescriptor {
        use VertexFormat::{Float32, Float32x2, Uint8x4, Uint16x4, Unorm8x4};

        let instance_fields = [Float32x2, Float32x2, Uint16x4, Float32, Unorm8x4, Unorm8x4, Uint8x4];
        let shader_defs = match variant.compositing {
            Some(CompositingSpace::Srgb) => vec!["SRGB_OUTPUT".into()],
            Some(CompositingSpace::Oklab) => vec!["OKLAB_OUTPUT".into()],
            Some(CompositingSpace::Linear) | None => Vec::new(),
        };
        let target = ColorTargetState {
            format: variant.format,
            blend: Some(blending(variant.blend)),
            write_mask: ColorWrites::ALL,
        };
        RenderPipelineDescriptor {
            label: Some("throng_horde".into()),
            layout: vec![self.view_layout.clone(), self.image_layout.clone()],
            vertex: VertexState {
                shader: self.shader.clone(),
                buffers: vec![VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, instance_fields)],
                ..default()
            },
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                shader_defs,
                targets: vec![Some(target)],
                ..default()
            }),
            primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
            // As with Bevy's sprites: hidden by opaque meshes in front, and hiding nothing by depth.
            depth_stencil: Some(DepthStencilState {
                format: CORE_2D_DEPTH_FORMAT,
                depth_write_enabled: Some(false),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: variant.samples, ..default() },
            ..default()
        }
    }
}

/// For premultiplied colours.
fn blending(blend: Blend) -> BlendState {
    let (src_factor, dst_factor) = match blend {
        Blend::Add => (BlendFactor::One, BlendFactor::One),
        Blend::Multiply => (BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
        _ => return BlendState::PREMULTIPLIED_ALPHA_BLENDING,
    };
    let color = BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
    BlendState { color, alpha: BlendComponent { src_factor: BlendFactor::Zero, dst_factor: BlendFactor::One, ..color } }
}
