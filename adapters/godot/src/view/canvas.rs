//! The rendering server's side of a world: a canvas item for each batch.
//!
//! The batches of a band stand at a y between those of the nodes before and after it, so Godot's own sorting
//! interleaves them. At equal y it keeps the order of the items.

use super::art::{Art, Surface};
use super::lights::Splitter;
use super::quads::{Placing, Quads};
use super::scenery::Sight;
use crate::convert::Result;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{ArrayMesh, CanvasItem, RenderingServer, ShaderMaterial, Texture2D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use throng::draw::Instance;

/// A viewport that snaps rounds each item's own origin. The items' parent is squashed by this much and they are
/// stretched by as much, so that a band can still stand between two nodes that are a pixel apart.
const STRETCH: f32 = 1024.0;

/// Something of the rendering server's, freed with this.
pub struct Owned(pub Rid);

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
    server.canvas_item_set_visibility_layer(item, u32::MAX);
    Owned(item)
}

/// What the items take from the node.
#[derive(Clone, Copy, PartialEq)]
struct Inherited {
    filter: CanvasItemTextureFilter,
    light_mask: i32,
    visibility_layer: u32,
}

/// It remembers what the server has been told, since most of that stays from frame to frame.
struct BatchItem {
    item: Owned,
    quads: Quads,
    /// These must outlive the item's use of them, even if the world's looks are replaced.
    in_use: Option<(Gd<ShaderMaterial>, Gd<Texture2D>)>,
    inherited: Option<Inherited>,
    y: Option<f32>,
    rect: Option<Rect2>,
}

pub struct Canvas {
    /// Before `root`, so that they are freed first.
    batches: Vec<BatchItem>,
    root: Owned,
    overlay: Owned,
    quad: Gd<ArrayMesh>,
    splitter: Splitter,
    /// The game's materials that were asked for an outline and have no code for one.
    without_outlines: Vec<InstanceId>,
}

impl Canvas {
    pub fn new(node: &CanvasItem) -> Self {
        let mut server = RenderingServer::singleton();
        let (root, overlay) = (canvas_item(node.get_canvas_item()), canvas_item(node.get_canvas_item()));
        server.canvas_item_set_sort_children_by_y(root.0, true);
        server.canvas_item_set_z_index(overlay.0, RenderingServer::CANVAS_ITEM_Z_MAX);
        let (batches, splitter, without_outlines) = Default::default();
        let canvas = Self { batches, root, overlay, quad: unit_quad(), splitter, without_outlines };
        canvas.set_zoom(1.0);
        canvas
    }

    pub fn set_zoom(&self, zoom: f32) {
        let squashed = Transform2D::IDENTITY.scaled(Vector2::new(zoom, zoom / STRETCH));
        RenderingServer::singleton().canvas_item_set_transform(self.root.0, squashed);
    }

    /// The item for debug drawing, over all else.
    pub fn overlay(&self) -> Rid {
        self.overlay.0
    }

    /// Shows a finished list. `cuts` holds the y of each cut by its id.
    pub fn show(&mut self, node: &Gd<CanvasItem>, art: &Art, cuts: &[f32], sight: &Sight) -> Result<()> {
        let Self { batches, root, quad, splitter, without_outlines, .. } = self;
        art.upload();
        let (light_mask, visibility_layer) = (node.get_light_mask(), node.get_visibility_layer());
        let inherited = Inherited { filter: texture_filter(node), light_mask, visibility_layer };
        let edge = |place: usize| art.list.cuts().get(place).map(|&id| cuts[id as usize]);
        let mut shown = 0;
        for batch in art.list.batches() {
            let (band, surface) = (batch.band as usize, &art.surfaces[batch.texture.0 as usize]);
            let placing = Placing { y: between(band.checked_sub(1).and_then(edge), edge(band)), snaps: sight.snaps };
            let instances = &art.list.instances()[batch.range.start as usize..batch.range.end as usize];
            splitter.split(instances, sight, |instances: &[Instance], bounds| {
                if shown == batches.len() {
                    batches.push(BatchItem::new(root.0, quad.get_rid(), shown));
                }
                batches[shown].quads.upload(instances, placing, || may_outline(surface, without_outlines));
                batches[shown].set_up(surface, inherited, placing.y, bounds);
                shown += 1;
            })?;
        }
        for unused in batches[shown..].iter_mut().take_while(|batch| batch.in_use.is_some()) {
            RenderingServer::singleton().canvas_item_clear(unused.item.0);
            unused.in_use = None;
        }
        Ok(())
    }
}

/// Warns once of a surface that cannot.
fn may_outline(surface: &Surface, warned: &mut Vec<InstanceId>) -> bool {
    let (may, material) = (surface.draws_outlines(), surface.material.instance_id());
    if !may && !warned.contains(&material) {
        warned.push(material);
        godot_warn!("A ThrongLook's material draws outlines only if its fragment() ends with THRONG_OUTLINE");
    }
    may
}

impl BatchItem {
    fn new(root: Rid, quad: Rid, order: usize) -> Self {
        let item = canvas_item(root);
        RenderingServer::singleton().canvas_item_set_draw_index(item.0, order as i32);
        Self { item, quads: Quads::new(quad), in_use: None, inherited: None, y: None, rect: None }
    }

    fn set_up(&mut self, surface: &Surface, inherited: Inherited, y: f32, bounds: Rect2) {
        let (mut server, item) = (RenderingServer::singleton(), self.item.0);
        let Surface { material, texture, .. } = surface;
        if self.in_use.as_ref().is_none_or(|old| (&old.0, &old.1) != (material, texture)) {
            server.canvas_item_clear(item);
            server.canvas_item_set_material(item, material.get_rid());
            server.canvas_item_add_multimesh_ex(item, self.quads.rid()).texture(texture.get_rid()).done();
            self.in_use = Some((material.clone(), texture.clone()));
        }
        if self.inherited.replace(inherited) != Some(inherited) {
            server.canvas_item_set_default_texture_filter(item, inherited.filter);
            server.canvas_item_set_light_mask(item, inherited.light_mask);
            server.canvas_item_set_visibility_layer(item, inherited.visibility_layer);
        }
        if self.y.replace(y) != Some(y) {
            let down = Vector2::new(0.0, STRETCH);
            server.canvas_item_set_transform(item, Transform2D::from_cols(Vector2::RIGHT, down, down * y));
        }
        let rect = Rect2::new(bounds.position - Vector2::new(0.0, y), bounds.size);
        if self.rect.replace(rect) != Some(rect) {
            server.canvas_item_set_custom_rect_ex(item, true).rect(rect).done();
        }
    }
}

/// A y that sorts after one cut and before the next, and that no snapping changes.
fn between(before: Option<f32>, after: Option<f32>) -> f32 {
    // Godot takes two values within a hundred-thousandth of their size as equal.
    let margin = |y: f32| (1.0 + y.abs() * 1e-4).ceil();
    let y = match (before, after) {
        (Some(before), Some(after)) => before.midpoint(after),
        (Some(before), None) => before + margin(before),
        (None, Some(after)) => after - margin(after),
        (None, None) => 0.0,
    };
    (y * STRETCH).round() / STRETCH
}

/// Nodes inherit a filter, and the server's own items do not.
fn texture_filter(node: &Gd<CanvasItem>) -> CanvasItemTextureFilter {
    let ancestors = std::iter::successors(Some(node.clone()), |node| node.get_parent()?.try_cast().ok());
    let own = ancestors.map(|node| node.get_texture_filter()).find(|&filter| filter != TextureFilter::PARENT_NODE);
    own.and_then(|filter| CanvasItemTextureFilter::try_from_ord(filter.ord()))
        .unwrap_or(CanvasItemTextureFilter::DEFAULT)
}

/// The shader gives it its size.
fn unit_quad() -> Gd<ArrayMesh> {
    let corners = PackedVector2Array::from([Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN]).to_variant();
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.to_index(), &Variant::nil());
    arrays.set(ArrayType::VERTEX.to_index(), &corners);
    arrays.set(ArrayType::TEX_UV.to_index(), &corners);
    arrays.set(ArrayType::INDEX.to_index(), &PackedInt32Array::from([0, 1, 2, 2, 3, 0]).to_variant());
    let mut quad = ArrayMesh::new_gd();
    quad.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    quad
}
