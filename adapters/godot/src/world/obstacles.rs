//! Obstacles of any shape, water and slow ground.

use super::ThrongWorld2D;
use crate::convert::{self, Optional, Options, dictionary, points, typed, vector};
use crate::definitions::shape_of;
use godot::prelude::*;
use throng::tiles::Obstacle;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Adds a wall of any outline, which agents slide on and routes go round, and returns its id. It needs no map.
    ///
    /// `shape` is a `ThrongShape`, a `Rect2` or an array of up to 4,096 corners. The keys of `options` are `position`,
    /// `angle`, and `stops_shots`, which is `false` for one that stops only walkers.
    #[func]
    fn add_obstacle_shape(&mut self, shape: Variant, #[opt(default = Optional::default())] options: Optional) -> i64 {
        self.add("add_obstacle_shape", |game| {
            let mut obstacle = match shape.get_type() {
                VariantType::ARRAY | VariantType::PACKED_VECTOR2_ARRAY => {
                    Obstacle::polygon(points(&typed(&shape, "the corners")?))
                }
                _ => Obstacle::new(shape_of(&shape)?),
            };
            let options = Options::new(&options.0, &["position", "angle", "stops_shots"])?;
            options.fill("position", &mut obstacle.position)?;
            options.fill("angle", &mut obstacle.angle)?;
            options.fill("stops_shots", &mut obstacle.stops_shots)?;
            let id = game.world.obstacles_mut().add(obstacle)?;
            game.hold_obstacle(id).map(|()| id.0)
        })
    }

    /// Gives an obstacle shape another position and angle. It jumps there, so move it in small steps to push a crowd.
    #[func]
    fn move_obstacle_shape(&mut self, obstacle: i64, position: Vector2, #[opt(default = 0.0)] angle: f32) -> bool {
        self.does("move_obstacle_shape", |game| {
            let id = game.own_obstacle(obstacle)?;
            game.world.obstacles_mut().move_to(id, position.to_array(), angle)?;
            game.hold_obstacle(id)
        })
    }

    /// Removes an obstacle shape, and tells whether it was there.
    #[func]
    fn remove_obstacle_shape(&mut self, obstacle: i64) -> bool {
        self.attempt("remove_obstacle_shape", |game| {
            game.own_obstacle(obstacle).map(|id| game.world.obstacles_mut().remove(id))
        })
    }

    /// The id of the earliest added obstacle shape that holds a point, or -1.
    #[func]
    fn obstacle_shape_at(&mut self, point: Vector2) -> i64 {
        self.find("obstacle_shape_at", |game| {
            Ok(game.world.obstacles().at(convert::point(point, "the point")?).map(|obstacle| obstacle.0))
        })
    }

    /// Every obstacle shape in the order of adding, as the arrays `ids`, `positions` and `angles`.
    #[func]
    fn get_obstacle_shapes(&mut self) -> VarDictionary {
        self.attempt("get_obstacle_shapes", |game| {
            let all = || game.world.obstacles().iter();
            Ok(dictionary([
                ("ids", all().map(|(id, _)| i64::from(id.0)).collect::<PackedInt64Array>().to_variant()),
                ("positions", all().map(|(_, it)| vector(it.position)).collect::<PackedVector2Array>().to_variant()),
                ("angles", all().map(|(_, it)| it.angle).collect::<PackedFloat32Array>().to_variant()),
            ]))
        })
    }

    /// Makes a cell water, which is solid to walkers but lets shots and sight pass, or makes water free ground again.
    #[func]
    fn set_water(&mut self, cell: Vector2i, water: bool) -> bool {
        self.does("set_water", |game| {
            game.tile(cell).and_then(|[column, row]| game.world.obstacles_mut().set_water(column, row, water))
        })
    }

    /// Whether a cell is water.
    #[func]
    fn is_water(&mut self, cell: Vector2i) -> bool {
        self.attempt("is_water", |game| {
            game.tile(cell).and_then(|[column, row]| Ok(game.walls()?.is_water(column, row)))
        })
    }

    /// Sets the share of its speed that a walker keeps on a cell, from 0.1 to 1, and the cell's cost to match.
    #[func]
    fn set_pace(&mut self, cell: Vector2i, pace: f32) -> bool {
        self.does("set_pace", |game| game.tile(cell).and_then(|[column, row]| game.world.set_pace(column, row, pace)))
    }

    /// The share of its speed that a walker keeps on a cell.
    #[func]
    fn get_pace(&mut self, cell: Vector2i) -> f32 {
        self.attempt("get_pace", |game| game.tile(cell).and_then(|[column, row]| Ok(game.walls()?.pace(column, row))))
    }
}
