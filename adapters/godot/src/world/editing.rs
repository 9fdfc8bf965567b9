//! Changing agents that exist.

use super::ThrongWorld2D;
use crate::convert::{Options, Result, points, required};
use crate::definitions::{Mirror, NODE_LAYER, ThrongSteering};
use crate::given::Given;
use godot::prelude::*;
use throng::{Handle, Layers, Overrides, World};

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Tells agents where to go.
    #[func]
    fn steer(&mut self, agents: Variant, steering: Given<ThrongSteering>) -> i64 {
        self.edit("steer", &agents, |game, agents| game.steer(agents, &required(steering, "the steering")?.bind()))
    }

    /// Overrides agents' own `radius`, `mass`, `speed`, `layers`, `collides`, `slows_when_blocked`, `stops_at_walls`
    /// or `despawns_on_arrival` from a `Dictionary`.
    #[func]
    fn set_overrides(&mut self, agents: Variant, overrides: Variant) -> i64 {
        self.edit("set_overrides", &agents, |game, agents| game.world.set(agents, &read_overrides(&overrides)?))
    }

    /// Puts agents on a point, with no motion to draw or to hit on the way. Move a node first, and then its agent.
    #[func]
    fn teleport(&mut self, agents: Variant, to: Vector2) -> i64 {
        self.edit("teleport", &agents, |game, agents| game.world.teleport(agents, to.to_array()))
    }

    /// `teleport`, to a point for each agent.
    #[func]
    fn teleport_many(&mut self, handles: PackedInt64Array, to: PackedVector2Array) -> i64 {
        self.give_each("teleport_many", &handles, &to, World::teleport_many)
    }

    /// Moves an agent as the game's own physics did. Unlike a teleport, this is drawn smoothly and can be hit.
    #[func]
    fn move_to(&mut self, agent: Variant, to: Vector2) -> bool {
        self.attempt("move_to", |game| game.world.move_to(game.living(&agent)?, to.to_array()))
    }

    /// `move_to`, for many agents.
    #[func]
    fn move_many(&mut self, handles: PackedInt64Array, to: PackedVector2Array) -> i64 {
        self.give_each("move_many", &handles, &to, World::move_many)
    }

    /// Steers each agent by a velocity of its own.
    #[func]
    fn set_velocities(&mut self, handles: PackedInt64Array, velocities: PackedVector2Array) -> i64 {
        self.give_each("set_velocities", &handles, &velocities, World::set_velocities)
    }

    /// Gives agents a number of the game's own, which their deaths and arrivals carry.
    #[func]
    fn set_user_data(&mut self, agents: Variant, data: i64) -> i64 {
        self.edit("set_user_data", &agents, |game, agents| Ok(game.world.set_user_data(agents, data.cast_unsigned())))
    }
}

type GiveEach = fn(&mut World, &[Handle], &[[f32; 2]]) -> Result<usize>;

impl ThrongWorld2D {
    fn give_each(
        &mut self,
        name: &str,
        handles: &PackedInt64Array,
        values: &PackedVector2Array,
        give: GiveEach,
    ) -> i64 {
        self.attempt(name, |game| give(&mut game.world, &game.stamp.read_all(handles), &points(values))) as i64
    }
}

fn read_overrides(values: &Variant) -> Result<Overrides> {
    let known = [
        "radius",
        "mass",
        "speed",
        "layers",
        "collides",
        "slows_when_blocked",
        "stops_at_walls",
        "despawns_on_arrival",
    ];
    let options = Options::new(values, &known)?;
    let layers = |name| options.get(name)?.map(|bits| Layers::read(&bits, name)).transpose();
    Ok(Overrides::default()
        .radius(options.get::<f32>("radius")?)
        .mass(options.get::<f32>("mass")?)
        .speed(options.get::<f32>("speed")?)
        .layers(layers("layers")?)
        .collides(layers("collides")?.map(|layers| layers | NODE_LAYER))
        .slows_when_blocked(options.get::<bool>("slows_when_blocked")?)
        .stops_at_walls(options.get::<bool>("stops_at_walls")?)
        .despawns_on_arrival(options.get::<bool>("despawns_on_arrival")?))
}
