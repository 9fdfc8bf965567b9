//! Reading and acting on many projectiles at once.

use super::ThrongWorld2D;
use crate::convert::{Optional, Result, dictionary, refuse, vector, whole};
use crate::definitions::{Mirror, ThrongPickup};
use crate::game::Game;
use crate::given::Given;
use godot::prelude::*;
use throng::combat::{Flight, ProjectileFilter};
use throng::{Layers, World};

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// How many projectiles there are. `projectiles` is a `ThrongProjectileFilter`, the layers that they hit, a
    /// `ThrongWeapon`, a `ThrongProjectile`, a `ThrongShape` or a `Rect2`. With none it is all of them.
    #[func]
    fn count_projectiles(&mut self, #[opt(default = Optional::default())] projectiles: Optional) -> i64 {
        self.attempt("count_projectiles", |game| {
            each(game, &projectiles.0, |world, it| Ok(world.projectiles().count(it)))
        })
    }

    /// The projectiles in flight, oldest first, as equally long arrays: `projectiles`, `positions`, `velocities`,
    /// `owners` and `data`. The argument is as for `count_projectiles`.
    #[func]
    fn get_projectiles(&mut self, #[opt(default = Optional::default())] projectiles: Optional) -> VarDictionary {
        self.attempt("get_projectiles", |game| {
            let filters = game.projectile_filters(&projectiles.0)?;
            let mut flights = Vec::from_iter(filters.iter().flat_map(|filter| game.world.projectiles().select(filter)));
            flights.sort_by_key(|flight| flight.handle.0);
            let numbers =
                |value: fn(&Flight) -> u64| PackedInt64Array::from_iter(flights.iter().map(|it| value(it).show()));
            let vectors = |value: fn(&Flight) -> Vector2| PackedVector2Array::from_iter(flights.iter().map(value));
            Ok(dictionary([
                ("projectiles", numbers(|it| it.handle.0).to_variant()),
                ("positions", vectors(|it| vector(it.position)).to_variant()),
                ("velocities", vectors(|it| vector(it.direction) * it.speed).to_variant()),
                ("owners", game.stamp.show_all(flights.iter().map(|it| it.owner)).to_variant()),
                ("data", numbers(|it| it.data).to_variant()),
            ]))
        })
    }

    /// Takes projectiles away as a bomb does, with no hit, burst or event, and returns how many there were. The argument
    /// is as for `count_projectiles`.
    #[func]
    fn remove_projectiles(&mut self, #[opt(default = Optional::default())] projectiles: Optional) -> i64 {
        self.attempt("remove_projectiles", |game| {
            each(game, &projectiles.0, |world, it| Ok(world.projectiles_mut().clear(it)))
        })
    }

    /// As `remove_projectiles`, and drops a pickup worth `value` where each one was.
    #[func]
    fn turn_projectiles_into(
        &mut self,
        projectiles: Variant,
        pickup: Given<ThrongPickup>,
        #[opt(default = 1)] value: i64,
    ) -> i64 {
        self.attempt("turn_projectiles_into", |game| {
            let (value, kind) = (whole(value, "value")?, game.given(pickup)?);
            each(game, given(&projectiles)?, |world, it| world.turn_projectiles_into(it, kind, value))
        })
    }

    /// Sends projectiles back the way they came, with a whole lifetime, to hit `layers` for a new `owner`: an agent, or
    /// 0. Missiles then go for their old owner. Returns how many there were, but for those that orbit or that it owns.
    #[func]
    fn reflect_projectiles(&mut self, projectiles: Variant, owner: Variant, layers: i64) -> i64 {
        self.attempt("reflect_projectiles", |game| {
            let (owner, layers) = (game.given_out(&owner)?, Layers::read(&layers, "the layers")?);
            each(game, given(&projectiles)?, |world, it| world.projectiles_mut().reflect(it, owner, layers))
        })
    }

    /// Has the time of projectiles pass at this `pace`, from 0 to 1, for so many `seconds`, and returns how many there
    /// were. They keep to their paths, and live longer. It replaces an earlier slowing.
    #[func]
    fn slow_projectiles(&mut self, projectiles: Variant, pace: f32, seconds: f32) -> i64 {
        self.attempt("slow_projectiles", |game| {
            each(game, given(&projectiles)?, |world, it| world.projectiles_mut().slow(it, pace, seconds))
        })
    }
}

fn given(projectiles: &Variant) -> Result<&Variant> {
    if projectiles.is_nil() {
        refuse("the projectiles are null; ThrongProjectileFilter.all() is all")
    } else {
        Ok(projectiles)
    }
}

/// The sum of what `work` counts.
fn each(
    game: &mut Game,
    projectiles: &Variant,
    work: impl Fn(&mut World, &ProjectileFilter) -> Result<usize>,
) -> Result<i64> {
    let filters = game.projectile_filters(projectiles)?;
    filters.iter().map(|filter| work(&mut game.world, filter).map(|count| count as i64)).sum()
}
