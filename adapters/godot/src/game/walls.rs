//! Walls from a `TileMapLayer`.

use super::Game;
use crate::convert::{Result, refuse, required, typed, whole};
use godot::classes::tile_set::TileShape;
use godot::classes::{TileData, TileMapLayer, TileSet};
use godot::prelude::*;
use std::collections::HashSet;
use throng::nav::{FieldOptions, FlowField};
use throng::tiles::Walls;

/// The names of the tile set's custom data layers that are heeded.
const SOLID: &str = "solid";
const COST: &str = "cost";

/// A layer whose tiles are upright squares in the world's space.
pub struct Tiles {
    layer: Gd<TileMapLayer>,
    set: Gd<TileSet>,
    placement: Transform2D,
    size: f32,
}

impl Tiles {
    pub fn new(layer: Gd<TileMapLayer>, placement: Transform2D) -> Result<Self> {
        let name = layer.get_name();
        let set = required(layer.get_tile_set(), &format!("the tile set of {name}"))?;
        let size = set.get_tile_size().to_vector2() * Vector2::new(placement.a.x, placement.b.y);
        let is_upright = placement.a.y.abs() + placement.b.x.abs() < 1e-5 && size.x > 0.0;
        if set.get_tile_shape() != TileShape::SQUARE || !is_upright || (size.x - size.y).abs() > size.x * 1e-4 {
            return refuse(format!("the tiles of {name} must be upright squares, neither turned nor mirrored"));
        }
        Ok(Self { layer, set, placement, size: size.x })
    }

    fn custom(&self, tile: &TileData, name: &str) -> Option<Variant> {
        (self.set.get_custom_data_layer_by_name(name) >= 0).then(|| tile.get_custom_data(name))
    }

    fn is_solid(&self, tile: &TileData) -> bool {
        let layers = self.set.get_physics_layers_count();
        let collides = || layers == 0 || (0..layers).any(|layer| tile.get_collision_polygons_count(layer) > 0);
        self.custom(tile, SOLID).map_or_else(collides, |solid| solid.booleanize())
    }

    /// The walls and the cell of their first tile, or `None` if nothing is painted.
    fn read(&self) -> Result<Option<(Walls, Vector2i)>> {
        let Rect2i { position: first, size } = self.layer.get_used_rect();
        if size.x == 0 {
            return Ok(None);
        }
        let (mut solid, mut costs) = (HashSet::new(), Vec::new());
        for cell in self.layer.get_used_cells().iter_shared() {
            let Some(tile) = self.layer.get_cell_tile_data(cell) else { continue };
            let place = (cell - first).to_array().map(i32::cast_unsigned);
            if self.is_solid(&tile) {
                solid.insert(place);
            } else if let Some(cost) = self.custom(&tile, COST).filter(Variant::booleanize) {
                costs.push((place, whole(typed(&cost, "a tile's cost")?, "a tile's cost")?));
            }
        }
        let [columns, rows] = size.to_array().map(i32::cast_unsigned);
        let origin = self.placement.origin + first.to_vector2() * self.size;
        let walls = Walls::from_fn(columns, rows, self.size, |column, row| solid.contains(&[column, row]))?;
        let mut walls = walls.with_origin(origin.to_array())?;
        costs.into_iter().try_for_each(|([column, row], cost)| walls.set_cost(column, row, cost))?;
        Ok(Some((walls, first)))
    }
}

/// Walls that stop no one. The library's fields need some, and its ids of fields are never used again.
fn free_ground(old: &Walls) -> Result<Walls> {
    Ok(Walls::from_fn(1, 1, old.tile_size(), |_, _| false)?.with_open_outside(true))
}

impl Game {
    /// Takes the walls from a layer. With none, or an empty one, all ground is free.
    pub fn read_walls(&mut self, layer: Option<Gd<TileMapLayer>>, is_open_outside: bool) -> Result<()> {
        let read = |layer: Gd<TileMapLayer>| Tiles::new(layer.clone(), self.placement(&layer))?.read();
        if let Some((walls, first_cell)) = layer.map(read).transpose()?.flatten() {
            self.set_walls(walls, first_cell, is_open_outside);
        } else if let Some(old) = self.world.walls() {
            self.world.set_walls(free_ground(old)?);
        }
        Ok(())
    }

    pub fn set_walls(&mut self, walls: Walls, first_cell: Vector2i, is_open_outside: bool) {
        self.world.set_walls(walls.with_open_outside(is_open_outside));
        self.first_cell = first_cell;
    }

    pub fn walls(&self) -> Result<&Walls> {
        self.world.walls().map_or_else(|| refuse("there are no walls"), Ok)
    }

    /// What fields lead over: the map, or with none the grid that holds the obstacle shapes.
    pub fn ground(&self) -> Result<&Walls> {
        self.world.obstacles().walls().map_or_else(|| self.walls(), Ok)
    }

    /// Refuses what adding a field would, before any stand-in is spawned for its goals.
    pub fn field_options(&self, clearance: f32) -> Result<FieldOptions> {
        let options = || FieldOptions::default().clearance(clearance);
        FlowField::with_options(&free_ground(self.ground()?)?, &[], options()).map(|_| options())
    }

    /// The walls' column and row for a cell of the layer.
    pub fn tile(&self, cell: Vector2i) -> Result<[u32; 2]> {
        let walls = self.walls()?;
        let place =
            |cell: i32, first: i32, count| u32::try_from(cell.checked_sub(first)?).ok().filter(|&at| at < count);
        match (place(cell.x, self.first_cell.x, walls.columns()), place(cell.y, self.first_cell.y, walls.rows())) {
            (Some(column), Some(row)) => Ok([column, row]),
            _ => refuse(format!("the cell {cell} is off the map")),
        }
    }
}
