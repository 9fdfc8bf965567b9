use crate::advice::Advice;
use crate::convert::{Result, alive, of_class, refuse, required};
use crate::definitions::{ThrongKind, ThrongMagnet, ThrongPickup};
use crate::game::{Game, Role};
use crate::world::{Member, ThrongWorld2D, report};
use godot::classes::notify::NodeNotification;
use godot::classes::{CanvasItem, Engine};
use godot::prelude::*;
use throng::{Handle, Overrides};

/// Makes its parent, any `Node2D`, an agent or an obstacle in a `ThrongWorld2D`.
///
/// The parent keeps its own drawing and physics, and is sorted among the crowd. If the kind has no steering the parent
/// moves the agent, as a player does; if it has, the agent moves the parent, as a boss does.
///
/// It joins when it is ready and the world has started, and follows its properties from then on. Leaving the tree
/// despawns its agent, so after `reparent` it has a new one, with full health and only its kind's weapons.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct ThrongAgent2D {
    base: Base<Node>,
    /// The world that it joins.
    #[export]
    #[var(get, set)]
    world: PhantomVar<Option<Gd<ThrongWorld2D>>>,
    /// What it is in that world. With none it is an obstacle, which pushes all and which nothing hits. From one kind to
    /// another it keeps its handle, its share of health and the weapons that it was armed with.
    #[export]
    #[var(set)]
    kind: Option<Gd<ThrongKind>>,
    /// Lets it collect pickups.
    #[export]
    #[var(set)]
    magnet: Option<Gd<ThrongMagnet>>,
    /// Its radius if it has no kind.
    #[export]
    #[var(set)]
    #[init(val = 8.0)]
    obstacle_radius: f32,
    world_id: Option<InstanceId>,
    /// In the editor, tells when its warnings are out of date.
    advice: Option<Box<Advice>>,
}

#[godot_api]
impl ThrongAgent2D {
    /// A hit landed on it. `attacker` is a handle, or 0.
    #[signal]
    fn hit(damage: f32, attacker: i64);

    /// Its health ran out. The parent stays in the scene, and `join` gives it a new agent.
    #[signal]
    fn died(killer: i64);

    /// A projectile with a `graze` came near it without a hit. `attacker` is a handle, or 0.
    #[signal]
    fn grazed(position: Vector2, attacker: i64);

    /// Its magnet took in a pickup.
    #[signal]
    fn collected(pickup: Gd<ThrongPickup>, value: i64);

    /// It reached the goal of its steering.
    #[signal]
    fn arrived();

    /// Spawns its agent if it has none, as after a death or a change of `world`, and returns its handle.
    #[func]
    fn join(&self) -> i64 {
        let join = || -> Result<i64> {
            let mut world = self.enroll()?;
            let mut world = world.bind_mut();
            world.game().map(|game| self.enter(game))
        };
        join().map_err(|error| report(&self.base(), "join", error)).unwrap_or(0)
    }

    /// Its handle in the world, or 0 if it has died or has not joined.
    #[func]
    fn get_handle(&self) -> i64 {
        self.ask(|game, node| game.agent_of(node).map(|agent| game.stamp.show(agent)))
    }

    /// Its health, or 0 if it has none.
    #[func]
    fn get_health(&self) -> f32 {
        self.ask(|game, node| game.world.health(game.agent_of(node)?).map(|health| health.current))
    }

    /// How hard the crowd pushes it, as pixels of overlap. Add a multiple to `velocity` before `move_and_slide`.
    ///
    /// Motion that this explains, up to 60 times it, does not turn the way that the agent faces.
    #[func]
    fn get_push(&self) -> Vector2 {
        self.ask(|game, node| game.read_push(game.agent_of(node)?))
    }

    #[func]
    fn get_world(&self) -> Option<Gd<ThrongWorld2D>> {
        alive(self.world_id)
    }

    #[func]
    fn set_world(&mut self, world: Option<Gd<ThrongWorld2D>>) {
        if world != self.get_world() {
            self.leave();
        }
        self.world_id = world.map(|world| world.instance_id());
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_kind(&mut self, kind: Option<Gd<ThrongKind>>) {
        let old = std::mem::replace(&mut self.kind, kind);
        let is_taken = self.edit("kind", |game, agent| match (&old, &self.kind) {
            (Some(_), Some(kind)) => game.change_kind(agent, kind),
            (None, None) => Ok(()),
            // An obstacle and an agent have nothing in common.
            _ => {
                self.kind.iter().try_for_each(|kind| game.id(kind).map(drop))?;
                game.world.despawn(agent);
                self.spawn(game).map(drop)
            }
        });
        if !is_taken {
            self.kind = old;
        }
    }

    #[func]
    fn set_magnet(&mut self, magnet: Option<Gd<ThrongMagnet>>) {
        if self.edit("magnet", |game, agent| game.set_magnet(agent.into(), magnet.as_ref()).map(drop)) {
            self.magnet = magnet;
        }
    }

    #[func]
    fn set_obstacle_radius(&mut self, obstacle_radius: f32) {
        let body = Overrides::default().radius(self.kind.is_none().then_some(obstacle_radius));
        if self.edit("obstacle_radius", |game, agent| game.world.set(agent, &body).map(drop)) {
            self.obstacle_radius = obstacle_radius;
        }
    }

    // For the tests, since Godot lets no script ask a node for its warnings.
    #[func(rename = _get_warnings)]
    fn get_warnings(&self) -> PackedStringArray {
        let mut warnings = Vec::new();
        if self.body().is_none() {
            warnings.push("The parent must be a Node2D.".to_owned());
        }
        if let Some(Err(error)) = self.kind.as_ref().map(Game::rehearse) {
            warnings.push(format!("The kind is refused: {error}."));
        }
        if let Some(Err(error)) = self.magnet.as_ref().map(Game::rehearse) {
            warnings.push(format!("The magnet is refused: {error}."));
        }
        warnings.extend(Advice::new(self.resources(), self.get_world()).warnings());
        match (self.get_world(), self.body()) {
            (None, _) => warnings.push("Set the world, here or in code before the node is ready.".to_owned()),
            (Some(world), Some(body)) if sorter_of(Some(world.clone().upcast())) != sorter_of(body.get_parent()) => {
                warnings.push("To sort among the crowd, the parent and the world need Y Sort Enabled on every node above them, up to one that they share.".to_owned());
            }
            _ => {}
        }
        warnings.iter().map(GString::from).collect()
    }
}

#[godot_api]
impl INode for ThrongAgent2D {
    fn on_notification(&mut self, what: NodeNotification) {
        if Engine::singleton().is_editor_hint() {
            match what {
                NodeNotification::READY => self.base_mut().set_process_internal(true),
                NodeNotification::INTERNAL_PROCESS if self.are_warnings_stale() => {
                    self.base_mut().update_configuration_warnings();
                }
                _ => {}
            }
            return;
        }
        match what {
            NodeNotification::READY => match self.enroll() {
                Ok(mut world) => _ = world.bind_mut().started().map(|game| self.enter(game)),
                Err(error) => report(&self.base(), "joining", error),
            },
            NodeNotification::EXIT_TREE => {
                self.leave();
                self.base_mut().request_ready();
            }
            _ => {}
        }
    }

    // Refuses a Resource of the wrong class, in plainer words than gdext's.
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let refusal = match property.to_string().as_str() {
            "kind" => of_class::<ThrongKind>(&value, "the value").err(),
            "magnet" => of_class::<ThrongMagnet>(&value, "the value").err(),
            _ => None,
        };
        refusal.map(|error| report(&self.base(), &property.to_string(), error)).is_some()
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

impl ThrongAgent2D {
    fn body(&self) -> Option<Gd<Node2D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn resources(&self) -> Vec<Gd<Resource>> {
        [self.kind.clone().map(Gd::upcast), self.magnet.clone().map(Gd::upcast)].into_iter().flatten().collect()
    }

    fn are_warnings_stale(&mut self) -> bool {
        let (resources, world) = (self.resources(), self.get_world());
        Advice::refresh(&mut self.advice, resources, world)
    }

    /// Takes a new value of the property `name` to its agent, if it has one, and tells whether that was not refused.
    fn edit(&self, name: &str, work: impl FnOnce(&mut Game, Handle) -> Result<()>) -> bool {
        let Some((mut world, body)) = self.get_world().zip(self.body()).filter(|_| self.base().is_inside_tree()) else {
            return true;
        };
        let outcome = world.bind_mut().started().and_then(|game| game.agent_of(&body).map(|agent| work(game, agent)));
        outcome.unwrap_or(Ok(())).map_err(|error| report(&self.base(), name, error)).is_ok()
    }

    fn ask<T: Default>(&self, question: impl FnOnce(&mut Game, &Gd<Node2D>) -> Option<T>) -> T {
        let answer = || question(self.get_world()?.bind_mut().game().ok()?, &self.body()?);
        answer().unwrap_or_default()
    }

    fn enroll(&self) -> Result<Gd<ThrongWorld2D>> {
        let (Some(mut world), Some(body), true) = (self.get_world(), self.body(), self.base().is_inside_tree()) else {
            return refuse("it needs a world, a Node2D as parent, and to be in the tree");
        };
        world.bind_mut().enroll(Member { node: self.base().instance_id(), body: body.instance_id() });
        Ok(world)
    }

    fn leave(&self) {
        if let Some(mut world) = self.get_world() {
            world.bind_mut().dismiss(self.base().instance_id());
        }
    }

    /// Sees that its parent has an agent in `game`, and returns the handle, or reports why not and returns 0.
    pub fn enter(&self, game: &mut Game) -> i64 {
        let agent = self.spawn(game).map_err(|error| report(&self.base(), "joining the world", error));
        agent.map_or(0, |agent| game.stamp.show(agent))
    }

    /// After a load or a restore, takes the kind, the magnet and the radius that its agent has.
    pub fn agree_with(&mut self, game: &Game) {
        let Some(agent) = self.body().and_then(|body| game.world.agent(game.agent_of(&body)?)) else { return };
        self.kind = game.registry.resource(Role::Kind, agent.kind.0);
        // A save from before magnets were followed does not say whose an agent's is.
        if game.magnet_of(agent.handle).is_some() || game.world.pickups().magnet(agent.handle).is_none() {
            self.magnet = game.magnet_of(agent.handle);
        }
        if self.kind.is_none() {
            self.obstacle_radius = agent.radius;
        }
    }

    fn spawn(&self, game: &mut Game) -> Result<Handle> {
        let body = required(self.body(), "the parent")?;
        if let Some(agent) = game.agent_of(&body) {
            return Ok(agent);
        }
        // On no one first, so that a bad magnet is refused before anything is spawned.
        self.magnet.iter().try_for_each(|magnet| game.set_magnet(Handle::NONE.into(), Some(magnet)).map(drop))?;
        let agent = match &self.kind {
            Some(kind) => game.add_agent(&body, kind)?,
            None => game.add_obstacle(&body, self.obstacle_radius)?,
        };
        self.magnet.as_ref().map_or(Ok(0), |magnet| game.set_magnet(agent.into(), Some(magnet))).map(|_| agent)
    }
}

/// The highest node whose sorting by y reaches the children of `node`.
fn sorter_of(node: Option<Gd<Node>>) -> Option<Gd<Node>> {
    let sorts = |node: &Gd<Node>| node.clone().try_cast::<CanvasItem>().is_ok_and(|item| item.is_y_sort_enabled());
    std::iter::successors(node, |node| node.get_parent()).take_while(sorts).last()
}
