//! Puts each batch among the transparent things of each 2D camera, and draws it when its turn comes.

use super::frame::Frame;
use super::pipeline::{HordePipeline, Variant};
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::ecs::system::SystemParam;
use bevy::ecs::system::lifetimeless::{Read, SRes};
use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{
    DrawFunctions, PhaseItemExtraIndex, RenderCommand, RenderCommandResult, SetItemPipeline, TrackedRenderPass,
    ViewSortedRenderPhases,
};
use bevy::render::render_resource::{PipelineCache, SpecializedRenderPipelines};
use bevy::render::view::{ExtractedView, ViewUniformOffset};

#[derive(SystemParam)]
pub(super) struct Pipelines<'w> {
    cache: Res<'w, PipelineCache>,
    horde: Res<'w, HordePipeline>,
    variants: ResMut<'w, SpecializedRenderPipelines<HordePipeline>>,
    draw_functions: Res<'w, DrawFunctions<Transparent2d>>,
}

/// A phase knows its items by entity, so `item_names` holds an empty one for each batch.
pub(super) fn queue(
    mut commands: Commands,
    frame: Res<Frame>,
    mut pipelines: Pipelines,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    views: Query<(&ExtractedView, &ExtractedCamera, &Msaa, Option<&RenderLayers>)>,
    mut item_names: Local<Vec<Entity>>,
) {
    let missing = item_names.len()..frame.calls.len();
    item_names.extend(missing.map(|_| commands.spawn_empty().id()));
    let draw_function = pipelines.draw_functions.read().id::<DrawHorde>();
    for (view, camera, msaa, layers) in &views {
        let is_shown = layers.unwrap_or_default().intersects(&frame.render_layers);
        let Some(phase) = phases.get_mut(&view.retained_view_entity).filter(|_| is_shown) else { continue };
        // The phase's sort is stable, so batches of one layer keep their order.
        for (place, (call, &name)) in frame.calls.iter().zip(item_names.iter()).enumerate() {
            let (format, compositing) = (view.target_format, camera.compositing_space);
            let variant = Variant { blend: call.blend, format, samples: msaa.samples(), compositing };
            phase.add_transient(Transparent2d {
                sort_key: FloatOrd(call.z),
                entity: (name, Entity::PLACEHOLDER.into()),
                pipeline: pipelines.variants.specialize(&pipelines.cache, &pipelines.horde, variant),
                draw_function,
                batch_range: 0..1,
                extracted_index: place,
                extra_index: PhaseItemExtraIndex::None,
                indexed: false,
            });
        }
    }
}

pub(super) type DrawHorde = (SetItemPipeline, DrawBatch);

pub(super) struct DrawBatch;

impl RenderCommand<Transparent2d> for DrawBatch {
    type Param = SRes<Frame>;
    type ViewQuery = Read<ViewUniformOffset>;
    type ItemQuery = ();

    fn render<'w>(
        item: &Transparent2d,
        view: &'w ViewUniformOffset,
        _: Option<()>,
        frame: Res<'w, Frame>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let frame = frame.into_inner();
        let Some(call) = frame.calls.get(item.extracted_index) else { return RenderCommandResult::Skip };
        let (Some(view_group), Some(image_group), Some(instances)) =
            (&frame.view_group, frame.image_groups.get(&call.images), frame.instances.buffer())
        else {
            return RenderCommandResult::Skip;
        };
        pass.set_bind_group(0, view_group, &[view.offset, call.z_offset]);
        pass.set_bind_group(1, image_group, &[]);
        pass.set_vertex_buffer(0, instances.slice(..));
        pass.draw(0..4, call.instances.clone());
        RenderCommandResult::Success
    }
}
