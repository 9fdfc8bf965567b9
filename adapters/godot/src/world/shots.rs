//! Projectiles and areas that the game puts in play itself.

use super::ThrongWorld2D;
use crate::convert::{Optional, refuse};
use crate::definitions::{Mirror, ThrongArea, ThrongProjectile};
use crate::given::Given;
use godot::prelude::*;
use throng::combat::{AreaHandle, ProjectileHandle};

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Launches a projectile, and returns the number by which events name it.
    ///
    /// `shot` is a `Dictionary` with any of: `owner`, an agent who is credited and never hit; `target`, an agent to
    /// home on; `power`, which multiplies the damage; and `data`, an `int` that its hits carry.
    #[func]
    fn launch(
        &mut self,
        projectile: Given<ThrongProjectile>,
        from: Vector2,
        direction: Vector2,
        #[opt(default = Optional::default())] shot: Optional,
    ) -> i64 {
        self.attempt("launch", |game| {
            let shot = game.shot(&shot.0)?.from(from.to_array()).direction(direction.to_array());
            let kind = game.given(projectile)?;
            Ok(game.world.projectiles_mut().launch(kind, shot)?.0.show())
        })
    }

    /// Launches a projectile from each point, or none at all. Returns the first one's number; the others count up.
    #[func]
    fn launch_many(
        &mut self,
        projectile: Given<ThrongProjectile>,
        from: PackedVector2Array,
        directions: PackedVector2Array,
        #[opt(default = Optional::default())] shot: Optional,
    ) -> i64 {
        self.attempt("launch_many", |game| {
            if from.len() != directions.len() {
                return refuse(format!("there are {} directions for {} points", directions.len(), from.len()));
            }
            let (shot, kind) = (game.shot(&shot.0)?, game.given(projectile)?);
            let ways = from.as_slice().iter().zip(directions.as_slice());
            let shots: Vec<_> = ways.map(|(from, way)| shot.from(from.to_array()).direction(way.to_array())).collect();
            Ok(game.world.projectiles_mut().launch_many(kind, &shots)?.map_or(0, |first| first.0.show()))
        })
    }

    /// Takes a projectile away, with no hit and no event, and tells whether it was in flight.
    #[func]
    fn remove_projectile(&mut self, projectile: i64) -> bool {
        let projectile = ProjectileHandle(projectile.cast_unsigned());
        self.attempt("remove_projectile", |game| Ok(game.world.projectiles_mut().remove(projectile)))
    }

    /// Puts an area in play, and returns its number. `shot` is as for `launch`.
    #[func]
    fn cast_area(
        &mut self,
        area: Given<ThrongArea>,
        from: Vector2,
        #[opt(default = Vector2::RIGHT)] direction: Vector2,
        #[opt(default = Optional::default())] shot: Optional,
    ) -> i64 {
        self.attempt("cast_area", |game| {
            let (shot, kind) =
                (game.shot(&shot.0)?.from(from.to_array()).direction(direction.to_array()), game.given(area)?);
            Ok(game.world.areas_mut().cast(kind, shot)?.0.show())
        })
    }

    /// Moves and turns an area, as a beam follows the mouse, and tells whether it is still in play.
    #[func]
    fn place_area(&mut self, area: i64, position: Vector2, direction: Vector2) -> bool {
        let area = AreaHandle(area.cast_unsigned());
        self.attempt("place_area", |game| game.world.areas_mut().place(area, position.to_array(), direction.to_array()))
    }

    /// Ends an area, and tells whether it was in play.
    #[func]
    fn remove_area(&mut self, area: i64) -> bool {
        self.attempt("remove_area", |game| Ok(game.world.areas_mut().remove(AreaHandle(area.cast_unsigned()))))
    }
}
