//! Walls, and questions about them.

use super::ThrongWorld2D;
use crate::convert::{self, Result, dictionary, number, point, points, refuse, typed, vector, whole};
use crate::game::Fill;
use crate::scene::Depth;
use godot::prelude::*;
use throng::tiles::Walls;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Reads the scene's tiles and bodies again. Godot does not tell of cells that are painted in code, so call it then.
    /// What the game has set and built stays, but for the cells that are now painted otherwise.
    #[func]
    pub fn update_walls(&mut self) -> bool {
        let Some(game) = &mut self.game else { return self.does("walls", |_| Ok(())) };
        game.level.is_given &= self.walls_id.is_none();
        self.follow_scene(Depth::All)
    }

    /// Sets walls with no `TileMapLayer`. `solid` has a byte for each of `cells`, row by row, that is 0 where it is free.
    #[func]
    fn set_wall_grid(&mut self, cells: Rect2i, tile_size: f32, solid: PackedByteArray) -> bool {
        let is_open = self.open_outside;
        let is_set = self.does("set_wall_grid", |game| {
            let (columns, rows): (u32, u32) =
                (whole(cells.size.x.into(), "columns")?, whole(cells.size.y.into(), "rows")?);
            if solid.len() as u64 != u64::from(columns) * u64::from(rows) {
                return refuse(format!("solid has {} bytes for {columns} by {rows} cells", solid.len()));
            }
            let solid = solid.as_slice();
            let walls =
                Walls::from_fn(columns, rows, tile_size, |column, row| solid[(row * columns + column) as usize] != 0)?;
            let origin = cells.position.to_vector2() * tile_size;
            game.give_map(walls.with_origin(origin.to_array())?.with_open_outside(is_open), cells.position)
        });
        self.scene.sources.main().into_iter().for_each(|layer| self.read_again(layer));
        is_set
    }

    /// Takes the walls away, as setting `walls` to `null` does. Flow fields stay, and lead over the open ground.
    #[func]
    fn remove_walls(&mut self) {
        self.set_walls(None);
    }

    /// Builds or removes a wall at a cell of the map. Flow fields follow over the next steps.
    #[func]
    fn set_solid(&mut self, cell: Vector2i, solid: bool) -> bool {
        let is_set = self.does("set_solid", |game| {
            game.tile(cell).and_then(|[column, row]| game.world.set_solid(column, row, solid))
        });
        let (rules, fill) = (self.rules(), if solid { Fill::Wall } else { Fill::Free });
        self.game
            .iter_mut()
            .filter(|_| is_set)
            .for_each(|game| self.scene.sources.note_painting(game, rules, cell, fill));
        is_set
    }

    /// Sets how many tiles of plain ground, from 1 to 255, a flow field would walk to avoid a cell.
    #[func]
    fn set_cost(&mut self, cell: Vector2i, cost: i64) -> bool {
        self.does("set_cost", |game| {
            let [column, row] = game.tile(cell)?;
            game.world.set_cost(column, row, whole(cost, "cost")?)
        })
    }

    /// Whether a point is in a wall.
    #[func]
    fn is_solid(&mut self, point: Vector2) -> bool {
        self.attempt("is_solid", |game| {
            convert::point(point, "the point")
                .map(|at| game.world.obstacles().walls().is_some_and(|it| it.is_solid(at)))
        })
    }

    /// The nearest place to a point where a disc has room, or the point itself if there is none.
    #[func]
    fn nearest_free(&mut self, point: Vector2, radius: f32) -> Vector2 {
        self.attempt("nearest_free", |game| {
            let (at, radius) = (convert::point(point, "the point")?, number(radius, "radius")?);
            Ok(game.world.obstacles().walls().and_then(|walls| walls.nearest_free(at, radius)).map_or(point, vector))
        })
    }

    /// Whether the straight line between two points touches no wall.
    #[func]
    fn line_of_sight(&mut self, from: Vector2, to: Vector2) -> bool {
        self.attempt("line_of_sight", |game| {
            let (from, to) = (point(from, "from")?, point(to, "to")?);
            Ok(game.world.obstacles().walls().is_none_or(|walls| walls.line_of_sight(from, to)))
        })
    }

    /// The first wall that a moving circle touches, as `distance`, `point`, `normal` and `obstacle`, which is the id of
    /// an obstacle shape or -1. It is empty if the way is clear.
    #[func]
    fn cast_walls(&mut self, from: Vector2, to: Vector2, #[opt(default = 0.0)] radius: f32) -> VarDictionary {
        self.attempt("cast_walls", |game| {
            let (from, to, radius) = (point(from, "from")?, point(to, "to")?, number(radius, "radius")?);
            Ok(game.world.obstacles().walls().and_then(|walls| walls.cast(from, to, radius)).map_or_else(
                VarDictionary::new,
                |hit| {
                    let [point, normal] = [hit.point, hit.normal].map(|value| vector(value).to_variant());
                    let (distance, obstacle) =
                        (hit.distance.to_variant(), hit.obstacle.map_or(-1, |id| i64::from(id.0)).to_variant());
                    dictionary([("distance", distance), ("point", point), ("normal", normal), ("obstacle", obstacle)])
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
}
