//! The rendering server's side of a world: a canvas item for each band, and under it one for each batch.
//!
//! A band stands at a y between those of the nodes before and after it, so Godot's own sorting interleaves them.

use super::Art;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::{CanvasItemTextureFilter, MultimeshTransformFormat};
use godot::classes::{ArrayMesh, CanvasItem, RenderingServer, ShaderMaterial, Texture2D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use throng::draw::Instance;

/// Floats for an instance: a transform of 8, a colour of 4 and custom data of 4.
const STRIDE: usize = 16;
const FEWEST_INSTANCES: usize = 16;

/// Something of the rendering server's, freed with this.
struct Owned(Rid);

impl Drop for Owned {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

fn canvas_item(parent: Rid) -> Owned {
    let mut server = RenderingServer::singleton();
    let item = server.canvas_item_create();
    server.canvas_item_set_parent(item, parent);
    // The draw list has interpolated already.
    server.canvas_item_set_interpolated(item, false);
    Owned(item)
}

struct BatchItem {
    item: Owned,
    multimesh: Owned,
    buffer: PackedFloat32Array,
    /// The material and the texture that `item` names, which must outlive it even if the world's looks are replaced.
    in_use: Option<(Gd<ShaderMaterial>, Gd<Texture2D>)>,
}

struct Band {
    /// Before `item`, so that they are freed first.
    batches: Vec<BatchItem>,
    item: Owned,
}

pub struct Canvas {
    bands: Vec<Band>,
    overlay: Owned,
    quad: Gd<ArrayMesh>,
}

impl Canvas {
    pub fn new(node: &CanvasItem) -> Self {
        let overlay = canvas_item(node.get_canvas_item());
        RenderingServer::singleton().canvas_item_set_z_index(overlay.0, RenderingServer::CANVAS_ITEM_Z_MAX);
        Self { bands: Vec::new(), overlay, quad: unit_quad() }
    }

    /// The item for debug drawing, over all else.
    pub fn overlay(&self) -> Rid {
        self.overlay.0
    }

    /// Shows a finished list. `cuts` holds the y of each cut by its id, and `view` is what the list was culled to.
    pub fn show(&mut self, node: &Gd<CanvasItem>, art: &Art, cuts: &[f32], view: Rect2) {
        let mut server = RenderingServer::singleton();
        let edges: Vec<_> = art.list.cuts().iter().map(|&id| cuts[id as usize]).collect();
        let (filter, lights) = (texture_filter(node), node.get_light_mask());
        let band = || Band { batches: Vec::new(), item: canvas_item(node.get_canvas_item()) };
        let mut shown = 0;
        for batches in art.list.batches().chunk_by(|a, b| a.band == b.band) {
            self.bands.resize_with(self.bands.len().max(shown + 1), band);
            let band = &mut self.bands[shown];
            shown += 1;
            let y = between(&edges, batches[0].band as usize);
            server.canvas_item_set_transform(band.item.0, Transform2D::IDENTITY.translated(Vector2::new(0.0, y)));
            band.batches.resize_with(band.batches.len().max(batches.len()), || BatchItem::new(band.item.0, &self.quad));
            band.batches.iter().for_each(|drawn| server.canvas_item_clear(drawn.item.0));
            for ((batch, drawn), order) in batches.iter().zip(&mut band.batches).zip(0..) {
                let (item, surface) = (drawn.item.0, &art.surfaces[batch.texture.0 as usize]);
                drawn.upload(&art.list.instances()[batch.range.start as usize..batch.range.end as usize], view);
                server.canvas_item_set_transform(item, Transform2D::IDENTITY.translated(Vector2::new(0.0, -y)));
                server.canvas_item_set_draw_index(item, order);
                server.canvas_item_set_material(item, surface.material.get_rid());
                server.canvas_item_set_default_texture_filter(item, filter);
                server.canvas_item_set_light_mask(item, lights);
                server.canvas_item_add_multimesh_ex(item, drawn.multimesh.0).texture(surface.texture.get_rid()).done();
                drawn.in_use = Some((surface.material.clone(), surface.texture.clone()));
            }
        }
        self.bands[shown..].iter().flat_map(|band| &band.batches).for_each(|it| server.canvas_item_clear(it.item.0));
    }
}

impl BatchItem {
    fn new(band: Rid, quad: &ArrayMesh) -> Self {
        let mut server = RenderingServer::singleton();
        let multimesh = Owned(server.multimesh_create());
        server.multimesh_set_mesh(multimesh.0, quad.get_rid());
        Self { item: canvas_item(band), multimesh, buffer: PackedFloat32Array::new(), in_use: None }
    }

    fn upload(&mut self, instances: &[Instance], view: Rect2) {
        let (mut server, multimesh) = (RenderingServer::singleton(), self.multimesh.0);
        // The whole buffer is sent each time, so it follows the count, though not at every frame.
        let (room, needed) = (self.buffer.len() / STRIDE, instances.len().max(FEWEST_INSTANCES));
        if needed > room || needed < room / 3 {
            let room = needed + needed / 2;
            self.buffer.resize(room * STRIDE);
            let allocation =
                server.multimesh_allocate_data_ex(multimesh, room as i32, MultimeshTransformFormat::TRANSFORM_2D);
            allocation.color_format(true).custom_data_format(true).done();
        }
        for (floats, instance) in self.buffer.as_mut_slice().as_chunks_mut::<STRIDE>().0.iter_mut().zip(instances) {
            let [across, down, [x, y]] = instance.transform(false);
            let [r, g, b, a] = instance.tint.map(|channel| f32::from(channel) / 255.0);
            let (frame, flash) = (instance.source[0].into(), f32::from(instance.flash) / 255.0);
            let custom = instance.custom.into();
            *floats = [across[0], down[0], 0.0, x, across[1], down[1], 0.0, y, r, g, b, a, frame, flash, custom, 0.0];
        }
        // Given its bounds, Godot neither works them out from each instance nor culls by stale ones.
        let solid = |flat: Vector2| Vector3::new(flat.x, flat.y, 0.0);
        server.multimesh_set_custom_aabb(multimesh, Aabb::new(solid(view.position), solid(view.size)));
        server.canvas_item_set_custom_rect_ex(self.item.0, true).rect(view).done();
        server.multimesh_set_buffer(multimesh, &self.buffer);
        server.multimesh_set_visible_instances(multimesh, instances.len() as i32);
    }
}

/// A y that sorts after the cut before `band` and before the cut after it.
fn between(cuts: &[f32], band: usize) -> f32 {
    // Godot takes two values within a hundred-thousandth of their size as equal.
    let margin = |y: f32| 1.0 + y.abs() * 1e-4;
    match (band.checked_sub(1).map(|before| cuts[before]), cuts.get(band).copied()) {
        (Some(before), Some(after)) => before.midpoint(after),
        (Some(before), None) => before + margin(before),
        (None, Some(after)) => after - margin(after),
        (None, None) => 0.0,
    }
}

/// Nodes inherit a filter, and the server's own items do not.
fn texture_filter(node: &Gd<CanvasItem>) -> CanvasItemTextureFilter {
    let ancestors = std::iter::successors(Some(node.clone()), |node| node.get_parent()?.try_cast().ok());
    let own = ancestors.map(|node| node.get_texture_filter()).find(|&filter| filter != TextureFilter::PARENT_NODE);
    own.and_then(|filter| CanvasItemTextureFilter::try_from_ord(filter.ord()))
        .unwrap_or(CanvasItemTextureFilter::DEFAULT)
}

fn unit_quad() -> Gd<ArrayMesh> {
    let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN];
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.to_index(), &Variant::nil());
    for (array, values) in [
        (ArrayType::VERTEX, PackedVector2Array::from(corners.map(|corner| corner - Vector2::splat(0.5))).to_variant()),
        (ArrayType::TEX_UV, PackedVector2Array::from(corners).to_variant()),
        (ArrayType::INDEX, PackedInt32Array::from([0, 1, 2, 2, 3, 0]).to_variant()),
    ] {
        arrays.set(array.to_index(), &values);
    }
    let mut quad = ArrayMesh::new_gd();
    quad.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    quad
}
