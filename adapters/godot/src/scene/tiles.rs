//! A `TileMapLayer` as cells of a map and as obstacles.

use super::Rules;
use super::shapes::{Placing, corners_of, mended};
use crate::convert::{Result, required, typed, whole};
use crate::game::{Cell, Fill, Plan};
use godot::classes::tile_set::{TileOffsetAxis, TileShape};
use godot::classes::{TileData, TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use throng::tiles::Obstacle;

/// The names of the tile set's custom data layers that are heeded.
const SOLID: &str = "solid";
const COST: &str = "cost";
/// A corner this near a cell's, in cells, is taken to be on it.
const SLACK: f32 = 0.01;
/// Under tiles that are no upright squares, a map has this many cells across a tile, which leaves a way along a
/// slanting passage one tile wide; but it has no more than the second number along a side.
const FINE_CELLS: [f32; 2] = [4.0, 1024.0];

/// What a layer holds.
pub struct Painting {
    pub plan: Plan,
    /// What does not fill whole cells of the plan.
    pub obstacles: Vec<Obstacle>,
}

/// What one tile gives, wherever it is painted.
#[derive(Default)]
struct Stamp {
    /// Boxes of cells, from the tile's own.
    boxes: Vec<(Rect2i, Fill)>,
    obstacles: Vec<Obstacle>,
    cost: Option<u8>,
}

pub struct Tiles {
    layer: Gd<TileMapLayer>,
    set: Gd<TileSet>,
    placement: Transform2D,
    /// The side of a tile in the world's space, if it is an upright square there.
    side: Option<f32>,
    rules: Rules,
    /// Whether it is the world's `walls`, for which more than physics counts.
    is_named: bool,
}

impl Tiles {
    /// `None` if it can hold no wall.
    pub fn new(layer: Gd<TileMapLayer>, placement: Transform2D, rules: Rules) -> Result<Option<Self>> {
        let is_named = rules.walls == Some(layer.instance_id());
        let set = match layer.get_tile_set() {
            None if !is_named => return Ok(None),
            set => required(set, &format!("the tile set of {}", layer.get_name()))?,
        };
        let size = set.get_tile_size().to_vector2() * Vector2::new(placement.a.x, placement.b.y);
        let is_upright = placement.a.y.abs() + placement.b.x.abs() < 1e-5 && size.x > 0.0;
        let is_square = set.get_tile_shape() == TileShape::SQUARE && (size.x - size.y).abs() <= size.x * 1e-4;
        let tiles = Self { layer, set, placement, side: (is_upright && is_square).then_some(size.x), rules, is_named };
        Ok((is_named || tiles.collides() && tiles.physics_layers().next().is_some()).then_some(tiles))
    }

    fn collides(&self) -> bool {
        self.layer.is_enabled() && self.layer.is_collision_enabled()
    }

    /// Those that the mask chooses, each with what it fills a cell with.
    fn physics_layers(&self) -> impl Iterator<Item = (i32, Fill)> {
        (0..self.set.get_physics_layers_count())
            .filter_map(|index| Some((index, self.rules.fill_for(self.set.get_physics_layer_collision_layer(index))?)))
    }

    fn custom(&self, tile: &TileData, name: &str) -> Option<Variant> {
        (self.is_named && self.set.get_custom_data_layer_by_name(name) >= 0).then(|| tile.get_custom_data(name))
    }

    /// All of the ground that the tile in a cell stands for.
    fn outline(&self, cell: Vector2i, tile: &TileData) -> Vec<Vector2> {
        let size = self.set.get_tile_size().to_vector2();
        let unit: &[[f32; 2]] = match self.set.get_tile_shape() {
            TileShape::ISOMETRIC => &[[0.0, -0.5], [0.5, 0.0], [0.0, 0.5], [-0.5, 0.0]],
            TileShape::HEXAGON => &[[0.0, -0.5], [0.5, -0.25], [0.5, 0.25], [0.0, 0.5], [-0.5, 0.25], [-0.5, -0.25]],
            _ => {
                let atlas = self.set.get_source(self.layer.get_cell_source_id(cell));
                let atlas = atlas.and_then(|source| source.try_cast::<TileSetAtlasSource>().ok());
                let span = atlas.map(|atlas| atlas.get_tile_size_in_atlas(self.layer.get_cell_atlas_coords(cell)));
                let (size, middle) = match span.filter(|&span| span != Vector2i::ONE) {
                    Some(span) => (size * span.to_vector2(), -tile.get_texture_origin().to_vector2()),
                    None => (size, Vector2::ZERO),
                };
                return corners_of(Rect2::new(middle - size / 2.0, size)).into();
            }
        };
        let is_turned = self.set.get_tile_offset_axis() == TileOffsetAxis::VERTICAL;
        unit.iter().map(|&[x, y]| size * if is_turned { Vector2::new(y, x) } else { Vector2::new(x, y) }).collect()
    }

    fn polygons(&self, cell: Vector2i, tile: &TileData) -> Vec<(Vec<Vector2>, Fill)> {
        let is_bare = self.is_named && self.set.get_physics_layers_count() == 0;
        match self.custom(tile, SOLID).map(|solid| solid.booleanize()).or(is_bare.then_some(true)) {
            _ if !self.collides() => return Vec::new(),
            Some(solid) => return Vec::from_iter(solid.then(|| (self.outline(cell, tile), Fill::Wall))),
            None => {}
        }
        let has = |flag: i32| self.layer.get_cell_alternative_tile(cell) & flag != 0;
        let sign = |flag| if has(flag) { -1.0 } else { 1.0 };
        let flip = Vector2::new(sign(TileSetAtlasSource::TRANSFORM_FLIP_H), sign(TileSetAtlasSource::TRANSFORM_FLIP_V));
        let is_transposed = has(TileSetAtlasSource::TRANSFORM_TRANSPOSE);
        let turned = |&it: &Vector2| flip * if is_transposed { Vector2::new(it.y, it.x) } else { it };
        let polygon =
            |layer, index| tile.get_collision_polygon_points(layer, index).as_slice().iter().map(turned).collect();
        let of_layer =
            |(layer, fill)| (0..tile.get_collision_polygons_count(layer)).map(move |it| (polygon(layer, it), fill));
        self.physics_layers().flat_map(of_layer).collect()
    }

    /// The cells that a polygon fills, if it is a box of whole ones.
    fn cells_of(&self, polygon: &[Vector2]) -> Option<Rect2i> {
        let size = self.side.and(Some(self.set.get_tile_size().to_vector2()))?;
        let on_grid = |&corner: &Vector2| {
            let at = corner / size + Vector2::splat(0.5);
            (at.distance_to(at.round()) < SLACK && at.length() < 1e3).then(|| at.round().to_vector2i())
        };
        let corners = polygon.iter().map(on_grid).collect::<Option<Vec<_>>>()?;
        let cells = corners.iter().fold(Rect2i::new(*corners.first()?, Vector2i::ZERO), |cells, &it| cells.expand(it));
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let twice_area: i32 = edges.map(|(from, to)| from.x * to.y - from.y * to.x).sum();
        (cells.has_area() && twice_area.abs() == 2 * cells.area()).then_some(cells)
    }

    fn stamp(&self, cell: Vector2i, tile: &TileData) -> Result<Stamp> {
        let cost = self.custom(tile, COST).filter(Variant::booleanize);
        let cost = cost.map(|cost| whole(typed(&cost, "a tile's cost")?, "a tile's cost")).transpose()?;
        let (mut stamp, placing) = (Stamp { cost, ..Stamp::default() }, Placing::new(self.placement));
        for (polygon, fill) in self.polygons(cell, tile) {
            match self.cells_of(&polygon) {
                Some(cells) => stamp.boxes.push((cells, fill)),
                None => stamp.obstacles.extend(mended(&placing.polygon(&polygon).stops_shots(fill == Fill::Wall))),
            }
        }
        Ok(stamp)
    }

    /// What the tile in a cell fills that cell with.
    pub fn fill_at(&self, cell: Vector2i) -> Result<Fill> {
        let stamp = self.layer.get_cell_tile_data(cell).map(|tile| self.stamp(cell, &tile)).transpose()?;
        let boxes = stamp.into_iter().flat_map(|stamp| stamp.boxes);
        Ok(boxes.filter(|it| it.0.contains_point(Vector2i::ZERO)).map(|it| it.1).max().unwrap_or_default())
    }

    pub fn read(&self) -> Result<Painting> {
        let mut cells: Vec<_> = self.layer.get_used_cells().iter_shared().collect();
        // Godot lists them in the order of painting.
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        let (mut stamps, mut boxes, mut costs, mut obstacles) = (HashMap::new(), Vec::new(), Vec::new(), Vec::new());
        for &cell in &cells {
            let Some(tile) = self.layer.get_cell_tile_data(cell) else { continue };
            let stamp = match stamps.entry((tile.instance_id(), self.layer.get_cell_alternative_tile(cell))) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(self.stamp(cell, &tile)?),
            };
            boxes.extend(stamp.boxes.iter().map(|&(it, fill)| (Rect2i::new(it.position + cell, it.size), fill)));
            costs.extend(stamp.cost.map(|cost| (cell, cost)));
            obstacles.extend(stamp.obstacles.iter().map(|it| it.clone().position(self.middle_of(cell).to_array())));
        }
        let is_open = self.rules.is_open || !self.is_named || cells.is_empty();
        let Some(side) = self.side else { return Ok(Painting { plan: self.fine_plan(&cells, is_open)?, obstacles }) };

        let all = boxes.iter().fold(self.layer.get_used_rect(), |all, it| all.merge(it.0));
        let mut plan = Plan::new(all, side, self.placement.origin, is_open)?;
        costs.into_iter().for_each(|(cell, cost)| plan.change(cell, |it| Cell { cost, ..it }));
        for (cell, fill) in boxes.into_iter().flat_map(|(cells, fill)| Plan::each(cells).map(move |it| (it, fill))) {
            plan.change(cell, |it| Cell { fill: it.fill.max(fill), ..it });
        }
        Ok(Painting { plan, obstacles })
    }

    fn middle_of(&self, cell: Vector2i) -> Vector2 {
        self.placement * self.layer.map_to_local(cell)
    }

    fn fine_plan(&self, cells: &[Vector2i], is_open: bool) -> Result<Plan> {
        let size = self.set.get_tile_size().to_vector2();
        let tile = self.placement * Rect2::new(Vector2::ZERO, size);
        let tiles = cells.iter().map(|&cell| Rect2::new(self.middle_of(cell) - tile.size / 2.0, tile.size));
        let all = tiles.reduce(|all, tile| all.merge(tile)).unwrap_or_default();
        let narrowest = (size.x * self.placement.a.length()).min(size.y * self.placement.b.length());
        let mut side = (narrowest / FINE_CELLS[0]).max(1e-3);
        while all.size.x.max(all.size.y) > side * FINE_CELLS[1] {
            side *= 2.0;
        }
        Ok(Plan::new(Plan::cells_under(all, Vector2::ZERO, side), side, Vector2::ZERO, is_open)?.fine())
    }
}
