//! Walls, flow fields and paths.

use super::ThrongWorld2D;
use crate::convert::{Result, dictionary, number, point, points, refuse, required, typed, vector, whole};
use crate::game::Game;
use godot::classes::Path2D;
use godot::prelude::*;
use throng::nav::{FieldOptions, FlowField, Path};
use throng::tiles::Walls;
use throng::{FieldId, PathId};

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Reads `walls` again, after its tiles have changed. For a few tiles, `set_solid` is cheaper.
    #[func]
    pub fn update_walls(&mut self) {
        let (layer, is_open) = (self.get_walls(), self.open_outside);
        self.attempt("walls", |game| game.read_walls(layer, is_open));
    }

    /// Sets walls with no `TileMapLayer`. `solid` has a byte for each of `cells`, row by row, that is 0 where it is free.
    #[func]
    fn set_wall_grid(&mut self, cells: Rect2i, tile_size: f32, solid: PackedByteArray) {
        let is_open = self.open_outside;
        self.attempt("set_wall_grid", |game| {
            let (columns, rows): (u32, u32) =
                (whole(cells.size.x.into(), "columns")?, whole(cells.size.y.into(), "rows")?);
            if solid.len() as u64 != u64::from(columns) * u64::from(rows) {
                return refuse(format!("solid has {} bytes for {columns} by {rows} cells", solid.len()));
            }
            let solid = solid.as_slice();
            let walls =
                Walls::from_fn(columns, rows, tile_size, |column, row| solid[(row * columns + column) as usize] != 0)?;
            let origin = cells.position.to_vector2() * tile_size;
            game.set_walls(walls.with_origin(origin.to_array())?, cells.position, is_open);
            Ok(())
        });
    }

    /// Builds or removes a wall at a cell of the map. Flow fields follow over the next steps.
    #[func]
    fn set_solid(&mut self, cell: Vector2i, solid: bool) {
        self.attempt("set_solid", |game| {
            game.tile(cell).and_then(|[column, row]| game.world.set_solid(column, row, solid))
        });
    }

    /// Sets how many tiles of plain ground, from 1 to 255, a flow field would walk to avoid a cell.
    #[func]
    fn set_cost(&mut self, cell: Vector2i, cost: i64) {
        self.attempt("set_cost", |game| {
            let [column, row] = game.tile(cell)?;
            game.world.set_cost(column, row, whole(cost, "cost")?)
        });
    }

    /// Whether a point is in a wall.
    #[func]
    fn is_solid(&mut self, at: Vector2) -> bool {
        self.attempt("is_solid", |game| {
            point(at, "the point").map(|at| game.world.walls().is_some_and(|it| it.is_solid(at)))
        })
    }

    /// The nearest place to a point where a disc has room, or the point itself if there is none.
    #[func]
    fn nearest_free(&mut self, to: Vector2, radius: f32) -> Vector2 {
        self.attempt("nearest_free", |game| {
            let (at, radius) = (point(to, "the point")?, number(radius, "radius")?);
            Ok(game.world.walls().and_then(|walls| walls.nearest_free(at, radius)).map_or(to, vector))
        })
    }

    /// The first wall that a moving circle touches, as `distance`, `point` and `normal`, or nothing if its way is clear.
    #[func]
    fn cast_walls(&mut self, from: Vector2, to: Vector2, #[opt(default = 0.0)] radius: f32) -> VarDictionary {
        self.attempt("cast_walls", |game| {
            let (from, to, radius) = (point(from, "from")?, point(to, "to")?, number(radius, "radius")?);
            Ok(game.world.walls().and_then(|walls| walls.cast(from, to, radius)).map_or_else(
                VarDictionary::new,
                |hit| {
                    let [point, normal] = [hit.point, hit.normal].map(|value| vector(value).to_variant());
                    dictionary([("distance", hit.distance.to_variant()), ("point", point), ("normal", normal)])
                },
            ))
        })
    }

    /// Whether walls on these cells, an array of `Vector2i`, would leave one of `spawns` with no way to any of `goals`.
    #[func]
    fn would_cut_off(&mut self, cells: AnyArray, spawns: PackedVector2Array, goals: PackedVector2Array) -> bool {
        self.attempt("would_cut_off", |game| {
            let tiles =
                cells.iter_shared().map(|cell| game.tile(typed(&cell, "a cell")?)).collect::<Result<Vec<_>>>()?;
            game.walls()?.would_cut_off(&tiles, &points(&spawns), &points(&goals))
        })
    }

    /// Adds a flow field that leads round the walls to the nearest of its goals, and returns its id.
    ///
    /// `goals` is a point, a handle or a node, or an array of them; it follows those that move. `clearance` is the
    /// radius of the widest agent that will use it. It stays until `remove_field`.
    #[func]
    fn add_field(&mut self, goals: Variant, #[opt(default = 0.0)] clearance: f32) -> i64 {
        self.add("add_field", |game| {
            let goals = game.targets(&goals)?;
            Ok(game.world.add_field(&goals, FieldOptions::default().clearance(clearance))?.0)
        })
    }

    /// Gives a field other goals, which it follows over the next steps.
    #[func]
    fn set_field_goals(&mut self, field: i64, goals: Variant) {
        self.attempt("set_field_goals", |game| {
            let (field, goals) = (FieldId(whole(field, "the field")?), game.targets(&goals)?);
            game.world.set_field_goals(field, &goals)
        });
    }

    /// Brings every field up to date now, whatever it costs.
    #[func]
    fn finish_fields(&mut self) {
        self.started().into_iter().for_each(|game| game.world.finish_fields());
    }

    /// The way that a field leads from a point, or zero where there is none.
    #[func]
    fn field_direction(&mut self, field: i64, at: Vector2) -> Vector2 {
        self.attempt("field_direction", |game| {
            Ok(field_of(game, field)?.direction(point(at, "the point")?).map_or(Vector2::ZERO, vector))
        })
    }

    /// The length of a field's way from a point, or `INF` where there is none.
    #[func]
    fn field_remaining(&mut self, field: i64, at: Vector2) -> f32 {
        self.attempt("field_remaining", |game| {
            Ok(field_of(game, field)?.remaining(point(at, "the point")?).unwrap_or(f32::INFINITY))
        })
    }

    /// Removes a field, and tells whether it was there. Its followers stand still.
    #[func]
    fn remove_field(&mut self, field: i64) -> bool {
        self.attempt("remove_field", |game| Ok(game.world.remove_field(FieldId(whole(field, "the field")?))))
    }

    /// Adds a path along a `Path2D`, as it lies now, or through an array of points. Returns its id.
    #[func]
    fn add_path(&mut self, route: Variant, #[opt(default = false)] looped: bool) -> i64 {
        self.add("add_path", |game| {
            let waypoints = match route.try_to::<Gd<Path2D>>() {
                Ok(node) => {
                    let (curve, placement) = (required(node.get_curve(), "the Path2D's curve")?, game.placement(&node));
                    curve.tessellate().as_slice().iter().map(|&at| (placement * at).to_array()).collect()
                }
                Err(_) => points(&typed(&route, "the route")?),
            };
            let path = if looped { Path::looped(&waypoints) } else { Path::new(&waypoints) }?;
            Ok(game.world.add_path(path)?.0)
        })
    }

    /// Removes a path, and tells whether it was there. Its followers stand still.
    #[func]
    fn remove_path(&mut self, path: i64) -> bool {
        self.attempt("remove_path", |game| Ok(game.world.remove_path(PathId(whole(path, "the path")?))))
    }
}

fn field_of(game: &Game, id: i64) -> Result<&FlowField> {
    game.world.field(FieldId(whole(id, "the field")?)).map_or_else(|| refuse(format!("there is no field {id}")), Ok)
}
