//! Draws the draw list among Bevy's own 2D things: one instance buffer, and one draw call for each batch.

mod draw;
mod drawing;
mod frame;
mod pipeline;

pub(crate) use drawing::observe;
pub use drawing::{Drawing, DrawingSystems};

use bevy::asset::embedded_asset;
use bevy::camera::CameraUpdateSystems;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::prelude::*;
use bevy::render::render_phase::AddRenderCommand;
use bevy::render::render_resource::SpecializedRenderPipelines;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderStartup, RenderSystems};

/// Adds the resource [`Drawing`], and shows the agents, projectiles, areas and pickups that have a look in it to the
/// 2D cameras. Add it after `DefaultPlugins`. In an app with no renderer it still fills the draw list.
#[derive(Clone, Copy, Debug, Default)]
pub struct ThrongRenderPlugin;

impl Plugin for ThrongRenderPlugin {
    fn build(&self, app: &mut App) {
        use DrawingSystems::*;

        app.init_resource::<Drawing>()
            .configure_sets(
                PostUpdate,
                (Begin, Add, Finish).chain().after(TransformSystems::Propagate).after(CameraUpdateSystems),
            )
            .add_systems(PostUpdate, (drawing::begin.in_set(Begin), drawing::finish.in_set(Finish)));
        if app.get_sub_app(RenderApp).is_none() {
            return;
        }
        embedded_asset!(app, "horde.wgsl");
        app.sub_app_mut(RenderApp)
            .init_gpu_resource::<frame::Frame>()
            .init_gpu_resource::<SpecializedRenderPipelines<pipeline::HordePipeline>>()
            .add_render_command::<Transparent2d, draw::DrawHorde>()
            .add_systems(RenderStartup, pipeline::init)
            .add_systems(ExtractSchedule, frame::extract)
            .add_systems(
                Render,
                (
                    draw::queue.in_set(RenderSystems::Queue),
                    frame::upload.in_set(RenderSystems::PrepareResources),
                    frame::bind.in_set(RenderSystems::PrepareBindGroups),
                ),
            );
    }
}
