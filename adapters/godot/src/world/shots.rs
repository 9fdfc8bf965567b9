//! Projectiles, areas and pickups that the game puts in play itself.

use super::ThrongWorld2D;
use super::agents::selected;
use crate::convert::{Optional, dictionary, point, refuse, vector, whole};
use crate::definitions::{Mirror, ThrongArea, ThrongMagnet, ThrongPickup, ThrongProjectile, shape_of};
use godot::prelude::*;
use throng::combat::AreaHandle;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Launches a projectile, and returns the number by which events name it.
    ///
    /// `shot` is a `Dictionary` with any of: `owner`, an agent who is credited and never hit; `target`, an agent to
    /// home on; `power`, which multiplies the damage; and `data`, an `int` that its hits carry.
    #[func]
    fn launch(
        &mut self,
        projectile: Option<Gd<ThrongProjectile>>,
        from: Vector2,
        direction: Vector2,
        #[opt(default = Optional::default())] shot: Optional,
    ) -> i64 {
        self.launch_many(projectile, [from].into(), [direction].into(), shot)
    }

    /// Launches a projectile from each point, or none at all. Returns the first one's number; the others count up.
    #[func]
    fn launch_many(
        &mut self,
        projectile: Option<Gd<ThrongProjectile>>,
        from: PackedVector2Array,
        directions: PackedVector2Array,
        #[opt(default = Optional::default())] shot: Optional,
    ) -> i64 {
        self.attempt("launch", |game| {
            if from.len() != directions.len() {
                return refuse(format!("there are {} directions for {} points", directions.len(), from.len()));
            }
            let (shot, kind) = (game.shot(&shot.0)?, game.given(projectile)?);
            let ways = from.as_slice().iter().zip(directions.as_slice());
            let shots: Vec<_> = ways.map(|(from, way)| shot.from(from.to_array()).direction(way.to_array())).collect();
            Ok(game.world.projectiles_mut().launch_many(kind, &shots)?.map_or(0, |first| first.0.show()))
        })
    }

    /// The projectiles in flight, as equally long arrays: `projectiles`, `positions`, `velocities` and `data`.
    #[func]
    fn get_projectiles(&mut self) -> VarDictionary {
        self.attempt("get_projectiles", |game| {
            let flights = || game.world.projectiles().iter();
            let velocities: PackedVector2Array = flights().map(|it| vector(it.direction) * it.speed).collect();
            Ok(dictionary([
                ("projectiles", flights().map(|it| it.handle.0.show()).collect::<PackedInt64Array>().to_variant()),
                ("positions", flights().map(|it| vector(it.position)).collect::<PackedVector2Array>().to_variant()),
                ("velocities", velocities.to_variant()),
                ("data", flights().map(|it| it.data.show()).collect::<PackedInt64Array>().to_variant()),
            ]))
        })
    }

    /// Removes the projectiles inside a shape, or with none all of them, and returns how many there were.
    #[func]
    fn remove_projectiles(&mut self, #[opt(default = Optional::default())] shape: Optional) -> i64 {
        self.attempt("remove_projectiles", |game| {
            let shape = (!shape.0.is_nil()).then(|| shape_of(&shape.0)).transpose()?;
            Ok(game.world.projectiles_mut().remove_where(|it| shape.is_none_or(|shape| shape.contains(it.position)))
                as i64)
        })
    }

    /// Puts an area in play, and returns its number. `shot` is as for `launch`.
    #[func]
    fn cast_area(
        &mut self,
        area: Option<Gd<ThrongArea>>,
        at: Vector2,
        #[opt(default = Vector2::RIGHT)] direction: Vector2,
        #[opt(default = Optional::default())] shot: Optional,
    ) -> i64 {
        self.attempt("cast_area", |game| {
            let (shot, kind) =
                (game.shot(&shot.0)?.from(at.to_array()).direction(direction.to_array()), game.given(area)?);
            Ok(game.world.areas_mut().cast(kind, shot)?.0.show())
        })
    }

    /// Moves and turns an area, as a beam follows the mouse, and tells whether it is still in play.
    #[func]
    fn place_area(&mut self, area: i64, at: Vector2, direction: Vector2) -> bool {
        let area = AreaHandle(area.cast_unsigned());
        self.attempt("place_area", |game| game.world.areas_mut().place(area, at.to_array(), direction.to_array()))
    }

    /// Ends an area, and tells whether it was in play.
    #[func]
    fn remove_area(&mut self, area: i64) -> bool {
        self.attempt("remove_area", |game| Ok(game.world.areas_mut().remove(AreaHandle(area.cast_unsigned()))))
    }

    /// Drops a pickup worth `value` at each position.
    #[func]
    fn drop_pickups(
        &mut self,
        pickup: Option<Gd<ThrongPickup>>,
        positions: PackedVector2Array,
        #[opt(default = 1)] value: i64,
    ) {
        self.attempt("drop_pickups", |game| {
            let places =
                positions.as_slice().iter().map(|&at| point(at, "a position")).collect::<Result<Vec<_>, _>>()?;
            let (value, kind) = (whole(value, "value")?, game.given(pickup)?);
            places.into_iter().try_for_each(|at| game.world.pickups_mut().drop_at(kind, at, value))
        });
    }

    /// Takes every pickup away.
    #[func]
    fn clear_pickups(&mut self) {
        self.started().into_iter().for_each(|game| game.world.pickups_mut().clear());
    }

    /// Lets agents collect pickups, or with `null` stops them.
    #[func]
    fn set_magnet(&mut self, agents: Variant, magnet: Option<Gd<ThrongMagnet>>) -> i64 {
        self.edit("set_magnet", &agents, |game, agents| {
            game.world.set_magnet(agents, magnet.map(|magnet| magnet.bind().mirrored()).transpose()?)
        })
    }

    /// Sends every pickup that the agents' magnets take flying to them, however far away.
    #[func]
    fn attract_all(&mut self, agents: Variant) {
        self.attempt("attract_all", |game| {
            selected(game, &agents)?.into_iter().for_each(|agent| game.world.pickups_mut().attract_all(agent));
            Ok(())
        });
    }
}
