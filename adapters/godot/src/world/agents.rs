//! Definitions, and spawning, steering and reading agents.

use super::ThrongWorld2D;
use crate::convert::{Options, Result, point, points, refuse, required, vector, whole};
use crate::definitions::*;
use crate::game::{Definition, Game, Role};
use crate::reports::ThrongAgents;
use godot::prelude::*;
use throng::{Agent, Handle, Layers, Overrides, World};

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Adds a kind, weapon, projectile, area, pickup, contact or look, or takes in changes to one, and returns its id.
    ///
    /// All but a contact are also added when they are first used. A changed weapon changes for all who carry it. A
    /// changed kind's body and steering hold for later spawns, and the rest for the living too. Those of these seven
    /// classes that lie inside it are defined apart.
    #[func]
    fn define(&mut self, resource: Option<Gd<Resource>>) -> i64 {
        fn define<T: Definition>(game: &mut Game, resource: &Gd<Resource>) -> Option<Result<()>> {
            resource.clone().try_cast::<T>().ok().map(|resource| game.define(&resource).map(drop))
        }
        let classes = [
            define::<ThrongKind>,
            define::<ThrongWeapon>,
            define::<ThrongProjectile>,
            define::<ThrongArea>,
            define::<ThrongPickup>,
            define::<ThrongContact>,
            define::<ThrongLook>,
        ];
        let defined = self.try_to("define", |game| {
            let resource = required(resource.as_ref(), "the resource")?;
            let defined = classes.iter().find_map(|define| define(game, resource));
            defined.unwrap_or_else(|| refuse(format!("a {} cannot be defined", resource.get_class())))
        });
        defined.map_or(-1, |()| self.id_of(resource))
    }

    /// The id by which events name a kind, a weapon or a pickup, or -1 if the world has not met it.
    #[func]
    fn id_of(&self, resource: Option<Gd<Resource>>) -> i64 {
        let entries = self.game.iter().flat_map(|game| &game.registry.entries);
        let mut own =
            entries.filter(|entry| entry.role != Role::KindContact && Some(&entry.resource) == resource.as_ref());
        own.next().map_or(-1, |entry| entry.id.into())
    }

    /// The kind with an id from an event, or `null`.
    #[func]
    fn get_kind(&self, id: i64) -> Option<Gd<ThrongKind>> {
        self.game.as_ref()?.registry.resource(Role::Kind, id.try_into().ok()?)
    }

    /// Spawns one agent and returns its handle. One that lands in a wall is put on the nearest free ground.
    #[func]
    fn spawn(&mut self, kind: Option<Gd<ThrongKind>>, at: Vector2) -> i64 {
        self.attempt("spawn", |game| {
            let (at, kind) = (point(at, "the position")?, game.given(kind)?);
            Ok(game.stamp.show(game.world.spawn(kind, at)?))
        })
    }

    /// Spawns an agent at each position, or none at all, and returns their handles.
    #[func]
    fn spawn_many(&mut self, kind: Option<Gd<ThrongKind>>, positions: PackedVector2Array) -> PackedInt64Array {
        self.attempt("spawn_many", |game| {
            let kind = game.given(kind)?;
            Ok(game.stamp.show_all(game.world.spawn_many(kind, &points(&positions))?.iter().copied()))
        })
    }

    /// Spawns `count` agents, or none at all, at random over the free ground of a shape, and returns their handles.
    #[func]
    fn spawn_in(&mut self, kind: Option<Gd<ThrongKind>>, count: i64, shape: Variant) -> PackedInt64Array {
        self.attempt("spawn_in", |game| {
            let (count, shape, kind) = (whole(count, "count")?, shape_of(&shape)?, game.given(kind)?);
            Ok(game.stamp.show_all(game.world.spawn_in(kind, count, shape)?.iter().copied()))
        })
    }

    /// Removes agents, without a death.
    #[func]
    fn despawn(&mut self, agents: Variant) -> i64 {
        self.edit("despawn", &agents, |game, agents| Ok(game.world.despawn(agents)))
    }

    /// Makes a node an agent for as long as both live, as a `ThrongAgent2D` does, and returns its handle.
    #[func]
    fn add_agent(&mut self, node: Option<Gd<Node2D>>, kind: Option<Gd<ThrongKind>>) -> i64 {
        self.attempt("add_agent", |game| {
            Ok(game.stamp.show(game.add_agent(&required(node, "the node")?, &required(kind, "the kind")?)?))
        })
    }

    /// Makes a node a disc that pushes every agent, and that nothing finds or hits. Returns its handle.
    #[func]
    fn add_obstacle(&mut self, node: Option<Gd<Node2D>>, radius: f32) -> i64 {
        self.attempt("add_obstacle", |game| {
            Ok(game.stamp.show(game.add_obstacle(&required(node, "the node")?, radius)?))
        })
    }

    /// Stops a node being an agent, an obstacle or a target, and tells whether it was one. Freeing it does the same.
    #[func]
    fn remove_node(&mut self, node: Option<Gd<Node2D>>) -> bool {
        self.attempt("remove_node", |game| Ok(game.unlink(required(node, "the node")?.instance_id())))
    }

    /// The node whose agent this is, or `null`.
    #[func]
    fn node_of(&self, agent: i64) -> Option<Gd<Node2D>> {
        let game = self.game.as_ref()?;
        crate::convert::alive(game.links.iter().find(|link| link.agent == game.stamp.read(agent)).map(|link| link.node))
    }

    /// Tells agents where to go.
    #[func]
    fn steer(&mut self, agents: Variant, steering: Option<Gd<ThrongSteering>>) -> i64 {
        self.edit("steer", &agents, |game, agents| {
            let steering = required(steering, "the steering")?.bind().translate(game)?;
            game.world.steer(agents, steering)
        })
    }

    /// Overrides agents' own `radius`, `mass`, `speed`, `layers`, `collides`, `slows_when_blocked`, `stops_at_walls`
    /// or `despawns_on_arrival` from a `Dictionary`.
    #[func]
    fn set_overrides(&mut self, agents: Variant, values: Variant) -> i64 {
        self.edit("set_overrides", &agents, |game, agents| game.world.set(agents, &overrides(&values)?))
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

    /// Whether a handle names a living agent of this world. Other methods refuse a single handle that does not.
    #[func]
    fn contains(&self, agent: i64) -> bool {
        self.game.as_ref().is_some_and(|game| game.world.contains(game.stamp.read(agent)))
    }

    /// How many agents there are. Counting a kind takes constant time.
    #[func]
    fn count(&mut self, agents: Variant) -> i64 {
        self.edit("count", &agents, |game, agents| Ok(game.world.count(agents)))
    }

    /// The handles of agents: in the order given for a list, without the stale, and otherwise in spawn order.
    #[func]
    fn select(&mut self, agents: Variant) -> PackedInt64Array {
        self.attempt("select", |game| Ok(game.stamp.show_all(selected(game, &agents)?)))
    }

    /// The centres of agents, in the order of `select`.
    #[func]
    fn get_positions(&mut self, agents: Variant) -> PackedVector2Array {
        self.attempt("get_positions", |game| Ok(read(game, &agents)?.iter().map(|it| vector(it.position)).collect()))
    }

    /// The values of agents, in the order of `select`.
    #[func]
    fn read(&mut self, agents: Variant) -> Option<Gd<ThrongAgents>> {
        self.try_to("read", |game| Ok(ThrongAgents::new(game, &read(game, &agents)?)))
    }

    /// One agent's centre.
    #[func]
    fn position_of(&mut self, agent: Variant) -> Vector2 {
        self.attempt("position_of", |game| Ok(vector(game.world.position(game.living(&agent)?).unwrap_or_default())))
    }

    /// How hard the crowd pushes one agent, as pixels of overlap.
    #[func]
    fn push_on(&mut self, agent: Variant) -> Vector2 {
        self.attempt("push_on", |game| Ok(vector(game.world.push_on(game.living(&agent)?).unwrap_or_default())))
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

pub(super) fn selected(game: &Game, agents: &Variant) -> Result<Vec<Handle>> {
    let mut handles = Vec::new();
    game.world.select(game.choose(agents)?.selection(), &mut handles);
    Ok(handles)
}

fn read(game: &Game, agents: &Variant) -> Result<Vec<Agent>> {
    let mut values = Vec::new();
    game.world.read(game.choose(agents)?.selection(), &mut values);
    Ok(values)
}

fn overrides(values: &Variant) -> Result<Overrides> {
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
