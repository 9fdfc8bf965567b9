use crate::convert::{Result, alive};
use crate::definitions::{ThrongKind, ThrongMagnet, ThrongPickup};
use crate::game::Game;
use crate::world::{ThrongWorld2D, report};
use godot::classes::notify::NodeNotification;
use godot::classes::{CanvasItem, Engine};
use godot::prelude::*;

/// Makes its parent, any `Node2D`, an agent or an obstacle in a `ThrongWorld2D`.
///
/// The parent keeps its own drawing and physics, and is sorted among the crowd. If the kind has no steering the parent
/// moves the agent, as a player does; if it has, the agent moves the parent, as a boss does. The properties are read
/// when the node becomes ready.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct ThrongAgent2D {
    base: Base<Node>,
    /// The world that it joins.
    #[export]
    #[var(get, set)]
    world: PhantomVar<Option<Gd<ThrongWorld2D>>>,
    /// What it is in that world. With none it is an obstacle, which pushes all and which nothing hits.
    #[export]
    #[var(set)]
    kind: Option<Gd<ThrongKind>>,
    /// Lets it collect pickups.
    #[export]
    magnet: Option<Gd<ThrongMagnet>>,
    /// Its radius if it has no kind.
    #[export]
    #[init(val = 8.0)]
    obstacle_radius: f32,
    world_id: Option<InstanceId>,
}

#[godot_api]
impl ThrongAgent2D {
    /// A hit landed on it. `attacker` is a handle, or 0.
    #[signal]
    fn hit(damage: f32, attacker: i64);

    /// Its health ran out. The parent stays in the scene.
    #[signal]
    fn died(killer: i64);

    /// Its magnet took in a pickup.
    #[signal]
    fn collected(pickup: Gd<ThrongPickup>, value: i64);

    /// It reached the goal of its steering.
    #[signal]
    fn arrived();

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
    #[func]
    fn get_push(&self) -> Vector2 {
        self.ask(|game, node| game.world.push_on(game.agent_of(node)?).map(Vector2::from_array))
    }

    #[func]
    fn get_world(&self) -> Option<Gd<ThrongWorld2D>> {
        alive(self.world_id)
    }

    #[func]
    fn set_world(&mut self, world: Option<Gd<ThrongWorld2D>>) {
        self.world_id = world.map(|world| world.instance_id());
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_kind(&mut self, kind: Option<Gd<ThrongKind>>) {
        self.kind = kind;
        self.base_mut().update_configuration_warnings();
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
            return;
        }
        match (what, self.get_world(), self.body()) {
            (NodeNotification::READY, Some(mut world), Some(body)) => {
                if let Err(error) = world.bind_mut().game().and_then(|game| self.join(game, &body)) {
                    report(&self.base(), "joining the world", error);
                }
            }
            (NodeNotification::READY, ..) => {
                report(&self.base(), "joining", "it needs a world, and a Node2D as parent")
            }
            (NodeNotification::EXIT_TREE, Some(mut world), Some(body)) => {
                world.bind_mut().started().map(|game| game.unlink(body.instance_id()));
                self.base_mut().request_ready();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

impl ThrongAgent2D {
    fn body(&self) -> Option<Gd<Node2D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn ask<T: Default>(&self, question: impl FnOnce(&Game, &Gd<Node2D>) -> Option<T>) -> T {
        let answer = || question(self.get_world()?.bind_mut().started()?, &self.body()?);
        answer().unwrap_or_default()
    }

    fn join(&self, game: &mut Game, body: &Gd<Node2D>) -> Result<()> {
        let magnet = self.magnet.as_ref().map(|magnet| magnet.bind().mirrored()).transpose()?;
        let agent = match &self.kind {
            Some(kind) => game.add_agent(body, kind)?,
            None => game.add_obstacle(body, self.obstacle_radius)?,
        };
        game.listen(agent, self.base().instance_id());
        magnet.map_or(Ok(()), |magnet| game.world.set_magnet(agent, magnet).map(drop))
    }

    /// Has the agents among `node`'s children tell of its events, as after a load.
    pub fn listen_again(game: &mut Game, node: &Gd<Node2D>) {
        let listener = node.get_children().iter_shared().find_map(|child| child.try_cast::<Self>().ok());
        if let (Some(agent), Some(listener)) = (game.agent_of(node), listener) {
            game.listen(agent, listener.instance_id());
        }
    }
}

/// The highest node whose sorting by y reaches the children of `node`.
fn sorter_of(node: Option<Gd<Node>>) -> Option<Gd<Node>> {
    let sorts = |node: &Gd<Node>| node.clone().try_cast::<CanvasItem>().is_ok_and(|item| item.is_y_sort_enabled());
    std::iter::successors(node, |node| node.get_parent()).take_while(sorts).last()
}
