//! Flow fields and paths.

use super::ThrongWorld2D;
use crate::convert::{self, Optional, Options, Result, refuse, required, typed, vector, whole};
use crate::game::Game;
use godot::classes::Path2D;
use godot::prelude::*;
use throng::nav::{FlowField, Path};
use throng::{FieldId, PathId};

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Adds a flow field that leads round the walls to the nearest of its goals, and returns its id.
    ///
    /// `goals` is a point, a handle or a node, or an array of them; it follows those that move. `clearance` is the
    /// radius of the widest agent that will use it. It stays until `remove_field`.
    ///
    /// The keys of `options` are `breaks` (the layers of the structures that its ways may lead through) and
    /// `avoids_jams` (whether its followers take a longer way when a crowd holds up the shortest).
    #[func]
    fn add_field(
        &mut self,
        goals: Variant,
        #[opt(default = 0.0)] clearance: f32,
        #[opt(default = Optional::default())] options: Optional,
    ) -> i64 {
        self.add("add_field", |game| {
            let given = Options::new(&options.0, &["breaks", "avoids_jams"])?;
            let mut options = game.field_options(clearance)?;
            given.fill("breaks", &mut options.breaks)?;
            given.fill("avoids_jams", &mut options.avoids_jams)?;
            let goals = game.targets(&goals)?;
            game.lay_ground()?;
            Ok(game.world.add_field(&goals, options)?.0)
        })
    }

    /// Gives a field other goals, which it follows over the next steps.
    #[func]
    fn set_field_goals(&mut self, field: i64, goals: Variant) -> bool {
        self.does("set_field_goals", |game| {
            field_of(game, field)?;
            let (field, goals) = (FieldId(whole(field, "the field")?), game.targets(&goals)?);
            game.world.set_field_goals(field, &goals)
        })
    }

    /// Brings every field up to date now, whatever it costs.
    #[func]
    fn finish_fields(&mut self) {
        self.started().into_iter().for_each(|game| game.world.finish_fields());
    }

    /// The way that a field leads from a point, or zero where there is none.
    #[func]
    fn field_direction(&mut self, field: i64, point: Vector2) -> Vector2 {
        self.attempt("field_direction", |game| {
            Ok(field_of(game, field)?.direction(convert::point(point, "the point")?).map_or(Vector2::ZERO, vector))
        })
    }

    /// The length of a field's way from a point, or `INF` where there is none.
    #[func]
    fn field_remaining(&mut self, field: i64, point: Vector2) -> f32 {
        self.attempt("field_remaining", |game| {
            Ok(field_of(game, field)?.remaining(convert::point(point, "the point")?).unwrap_or(f32::INFINITY))
        })
    }

    /// Removes a field, and tells whether it was there. Its followers stand still.
    #[func]
    fn remove_field(&mut self, field: i64) -> bool {
        self.attempt("remove_field", |game| Ok(game.world.remove_field(FieldId(whole(field, "the field")?))))
    }

    /// Adds a path along a `Path2D`, as it lies now, or through an array of points. Returns its id.
    #[func]
    fn add_path(&mut self, points: Variant, #[opt(default = false)] looped: bool) -> i64 {
        self.add("add_path", |game| {
            let waypoints = match points.try_to::<Gd<Path2D>>() {
                Ok(node) => {
                    let (curve, placement) = (required(node.get_curve(), "the Path2D's curve")?, game.placement(&node));
                    curve.tessellate().as_slice().iter().map(|&at| (placement * at).to_array()).collect()
                }
                Err(_) => convert::points(&typed(&points, "the points")?),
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
