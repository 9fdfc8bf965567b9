use crate::advice::Advice;
use crate::convert::{Result, alive, of_class, required};
use crate::definitions::ThrongKind;
use crate::game::{Game, Role, Standing};
use crate::scene::shapes_of;
use crate::world::{Member, ThrongWorld2D, report};
use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, PhysicsServer2D, StaticBody2D};
use godot::prelude::*;
use throng::tiles::Obstacle;

/// Makes its parent, a `StaticBody2D`, a wall, a tower or a gate that has health and weapons.
///
/// The parent's shape stops the crowd and is hit at its outline, whatever the world's Collision Mask. A horde whose
/// kind or field `breaks` its layers may go through it. While it is open or has fallen, it stops neither the crowd nor
/// Godot's own bodies.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct ThrongStructure2D {
    base: Base<Node>,
    /// The world that it stands in.
    #[export]
    #[var(get, set)]
    world: PhantomVar<Option<Gd<ThrongWorld2D>>>,
    /// Its layers, vitals, weapons, behaviour and look.
    #[export]
    #[var(set)]
    kind: Option<Gd<ThrongKind>>,
    /// Lets friend and foe through, as a gate. It keeps its health, but has a new handle each time that this changes.
    #[export]
    #[var(set)]
    open: bool,
    world_id: Option<InstanceId>,
    /// In the editor, tells when its warnings are out of date.
    advice: Option<Box<Advice>>,
}

#[godot_api]
impl ThrongStructure2D {
    /// A hit landed on it. `attacker` is a handle, or 0.
    #[signal]
    fn hit(damage: f32, attacker: i64);

    /// Its health ran out, and the way is open. The parent stays in the scene until you free it, or call `rebuild`.
    #[signal]
    fn died(killer: i64);

    /// Builds it anew with full health, whether or not it has fallen, and returns its handle.
    #[func]
    fn rebuild(&self) -> i64 {
        self.ask(|game, body| {
            game.unlink(body.instance_id());
            Some(())
        });
        self.stir();
        self.get_handle()
    }

    /// Its handle in the world, or 0 if it has none.
    #[func]
    fn get_handle(&self) -> i64 {
        self.ask(|game, body| game.agent_of(body).map(|agent| game.stamp.show(agent)))
    }

    /// Its health, or 0 if it has none.
    #[func]
    fn get_health(&self) -> f32 {
        self.ask(|game, body| game.world.health(game.agent_of(body)?).map(|health| health.current))
    }

    #[func]
    fn get_world(&self) -> Option<Gd<ThrongWorld2D>> {
        alive(self.world_id)
    }

    #[func]
    fn set_world(&mut self, world: Option<Gd<ThrongWorld2D>>) {
        if world != self.get_world() {
            self.leave();
            self.world_id = world.map(|world| world.instance_id());
            self.enter();
        }
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_kind(&mut self, kind: Option<Gd<ThrongKind>>) {
        self.kind = kind;
        self.stir();
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_open(&mut self, open: bool) {
        self.open = open;
        self.stir();
    }

    // For the tests, since Godot lets no script ask a node for its warnings.
    #[func(rename = _get_warnings)]
    fn get_warnings(&self) -> PackedStringArray {
        let shapes = self.body().map(|mut body| shapes_of(&mut body, Transform2D::IDENTITY).0.len());
        let refusal = self.kind.as_ref().and_then(|kind| Game::rehearse(kind).err());
        let warnings = [
            shapes.is_none().then(|| "The parent must be a StaticBody2D.".to_owned()),
            (shapes > Some(1)).then(|| {
                "Only the parent's first shape can be hit or broken through. Use one CollisionPolygon2D.".to_owned()
            }),
            self.get_world().is_none().then(|| "Set the world.".to_owned()),
            self.kind.is_none().then(|| "Set the kind.".to_owned()),
            refusal.map(|error| format!("The kind is refused: {error}.")),
        ];
        let idle = Advice::new(self.resources(), self.get_world()).warnings();
        warnings.iter().flatten().chain(&idle).map(GString::from).collect()
    }
}

#[godot_api]
impl INode for ThrongStructure2D {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.enter(),
            NodeNotification::EXIT_TREE => self.leave(),
            NodeNotification::READY if Engine::singleton().is_editor_hint() => {
                self.base_mut().set_process_internal(true)
            }
            NodeNotification::INTERNAL_PROCESS if self.are_warnings_stale() => {
                self.base_mut().update_configuration_warnings()
            }
            NodeNotification::READY if self.body().is_none() => {
                report(&self.base(), "building", "it needs a StaticBody2D as parent");
            }
            _ => {}
        }
    }

    // Refuses a Resource of the wrong class, in plainer words than gdext's.
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let refusal = (property == "kind").then(|| of_class::<ThrongKind>(&value, "the value").err()).flatten();
        refusal.map(|error| report(&self.base(), "kind", error)).is_some()
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

impl ThrongStructure2D {
    fn body(&self) -> Option<Gd<StaticBody2D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn resources(&self) -> Vec<Gd<Resource>> {
        self.kind.iter().map(|kind| kind.clone().upcast()).collect()
    }

    fn are_warnings_stale(&mut self) -> bool {
        let (resources, world) = (self.resources(), self.get_world());
        Advice::refresh(&mut self.advice, resources, world)
    }

    /// Its world and its body, while the game runs and it is in the tree.
    fn home(&self) -> Option<(Gd<ThrongWorld2D>, Gd<StaticBody2D>)> {
        let is_playing = self.base().is_inside_tree() && !Engine::singleton().is_editor_hint();
        self.get_world().zip(self.body()).filter(|_| is_playing)
    }

    fn ask<T: Default>(&self, question: impl FnOnce(&mut Game, &Gd<Node2D>) -> Option<T>) -> T {
        let answer = |(mut world, body): (Gd<ThrongWorld2D>, Gd<StaticBody2D>)| {
            question(world.bind_mut().game().ok()?, &body.upcast())
        };
        self.home().and_then(answer).unwrap_or_default()
    }

    fn stir(&self) {
        self.home().into_iter().for_each(|(world, body)| world.bind().read_again(body.instance_id()));
    }

    fn enter(&self) {
        if let Some((mut world, body)) = self.home() {
            world.bind_mut().enroll(Member { node: self.base().instance_id(), body: body.instance_id() });
        }
        self.stir();
    }

    fn leave(&self) {
        if let Some((mut world, body)) = self.home() {
            world.bind_mut().dismiss(self.base().instance_id());
            set_passable(&body, false);
        }
        self.stir();
    }

    pub fn is_of(&self, world: InstanceId) -> bool {
        self.world_id == Some(world) && self.base().is_inside_tree()
    }

    /// After a load or a restore, takes the kind that its structure has, and opens or shuts as that is.
    pub fn agree_with(&mut self, game: &Game) {
        let Some(mut body) = self.body() else { return };
        let Some((kind, is_open)) = game.structure_of(body.instance_id()) else { return };
        self.kind = game.registry.resource(Role::Kind, kind.0);
        // One whose shapes are disabled is open for that reason.
        self.open = is_open && (self.open || !shapes_of(&mut body, Transform2D::IDENTITY).0.is_empty());
    }

    /// Brings its structure in `game` in line with it.
    pub fn build(&self, game: &mut Game, shapes: &[Obstacle]) -> Result<()> {
        let body = required(self.body(), "the parent")?;
        let kind = game.id(&required(self.kind.clone(), "the kind")?)?;
        let standing = game.keep_structure(body.instance_id(), kind, shapes, self.open)?;
        set_passable(&body, standing != Standing::Shut);
        Ok(())
    }
}

/// Only the physics server is told, so the node's own properties stay the game's.
fn set_passable(body: &Gd<StaticBody2D>, is_passable: bool) {
    let layers = if is_passable { 0 } else { body.get_collision_layer() };
    let mut server = PhysicsServer2D::singleton();
    if server.body_get_collision_layer(body.get_rid()) != layers {
        server.body_set_collision_layer(body.get_rid(), layers);
    }
}
