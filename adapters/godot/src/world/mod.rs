//! The `ThrongWorld2D` node. This file has its properties and its life; the others have its methods, by topic.

mod agents;
mod columns;
mod combat;
mod defining;
mod drawing;
mod editing;
mod fog;
mod hooks;
mod level;
mod members;
mod navigation;
mod nodes;
mod obstacles;
mod orders;
mod pickups;
mod projectiles;
mod queries;
mod saves;
mod shots;
mod sleep;
mod stepping;
mod structures;
mod walls;
mod waves;

pub use members::Member;

use crate::convert::{Result, Stamp, alive, whole};
use crate::definitions::{ThrongNumbers, ThrongStatusTint};
use crate::game::{Game, Reach};
use crate::reports::ThrongEvents;
use crate::scene::{Depth, Scene, Tiles};
use crate::view::{Art, Driven, Overlay};
use drawing::Screen;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Engine, TileMapLayer};
use godot::prelude::*;
use hooks::Hooks;
use std::fmt::Display;
use throng::clock::{Clock, ClockSettings};
use throng::draw::{Burying, DrawSettings};
use throng::exec::Rayon;
use throng::{Selection, Settings, World};

/// Runs a crowd: a hundred thousand agents that find their way round walls, jostle, fight and get drawn, with no node
/// for each.
///
/// An agent is named by a handle, an `int`; 0 is no one. A handle is given out only once, unless `load_state`
/// or `restore` undoes its spawn. A parameter called `agents` takes a handle, an array of handles, a node that is an
/// agent, a `ThrongKind`, a `ThrongShape`, a `Rect2` or a `ThrongSelection`, and such a method returns how many agents
/// there were. Positions are in this node's local space.
///
/// A call that is refused prints an error that names this node, does nothing, and returns 0, `false`, nothing, or
/// -1 for an id. One that has nothing else to return gives `true` when it works.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct ThrongWorld2D {
    base: Base<Node2D>,
    /// What steerings with no target of their own go by, usually the player, even after its agent has died. Changing
    /// it turns all who go by it, and with `null` they stand still.
    #[export]
    #[var(get, set)]
    goal: PhantomVar<Option<Gd<Node2D>>>,
    /// The layer whose cells are the map's. With none, the largest that has collision polygons is taken.
    ///
    /// In this one, a `bool` custom data layer named `solid` overrules the polygons, and with neither that nor a physics
    /// layer every tile is a wall. An `int` layer named `cost` guides flow fields.
    #[export]
    #[var(get, set)]
    walls: PhantomVar<Option<Gd<TileMapLayer>>>,
    /// Whether the ground beyond the painted tiles of `walls`, or beyond a later `set_wall_grid`, is free.
    #[export]
    #[init(val = true)]
    open_outside: bool,
    /// Whether every `StaticBody2D` and `TileMapLayer` in its `World2D` is a wall. If not, only `walls` is.
    #[export]
    #[init(val = true)]
    find_walls: bool,
    /// The physics layers whose bodies and tiles are walls.
    #[export(flags_2d_physics)]
    #[init(val = u32::MAX)]
    collision_mask: u32,
    /// The physics layers whose walls stop shots and sight too. The others stop only walkers, as water does.
    #[export(flags_2d_physics)]
    #[init(val = u32::MAX)]
    shot_mask: u32,
    /// Whether it steps by itself, by Godot's scaled time and while it can process. If not, call `step`.
    #[export_group(name = "Time")]
    #[export]
    #[init(val = true)]
    running: bool,
    /// Fast-forward for this world alone, from 0.25 to 16. It changes no result, and is lowered while steps take too
    /// long.
    #[export(range = (0.25, 16.0))]
    #[var(set)]
    #[init(val = 1.0)]
    speed: f32,
    /// The threads that a step uses, where 0 is one for each core. They change no result. The web has only one.
    #[export(range = (0.0, 64.0))]
    #[var(set)]
    #[init(val = 1)]
    threads: i64,
    /// If not zero, the size of an active region that follows the goal; see `ThrongKind.offscreen`.
    #[export_group(name = "Sleep")]
    #[export]
    active_size: Vector2,
    /// How far beyond the active regions agents stay awake.
    #[export]
    #[init(val = 64.0)]
    active_padding: f32,
    /// If not zero, waves keep out of a box of this size round the goal, and not out of what the cameras show. A replay
    /// or lockstep needs it, as windows differ.
    #[export_group(name = "Waves")]
    #[export]
    screen_size: Vector2,
    /// The nodes in this group are sorted by y among the crowd, as those that are agents or obstacles are.
    #[export_group(name = "Drawing")]
    #[export]
    #[init(val = "throng_sorted".into())]
    sorted_group: StringName,
    /// How far out of view such a node may be and still be sorted. Make it as large as the largest of them.
    #[export]
    #[init(val = 128.0)]
    sorted_margin: f32,
    /// Numbers that rise from the hits in view. With none, there are none.
    #[export]
    damage_numbers: Option<Gd<ThrongNumbers>>,
    /// Tints for the slowed, the burning and so on. An agent takes the first that is for a status that it has.
    #[export]
    status_tints: Array<Option<Gd<ThrongStatusTint>>>,
    /// Outlines to draw over everything.
    #[export(flags = (Bodies = 1, Walls = 2, Fields = 4, Cells = 8, Attacks = 16))]
    debug_draw: i64,
    /// Every random choice follows from it. This and those below are read when the world starts, which is at the first
    /// call to it or to one of its `ThrongAgent2D` nodes, or at their first frame. After that only `reset` reads them.
    #[export_group(name = "At the start")]
    #[export]
    seed: i64,
    /// With 0, no handle from before a `reset` or a reload of the scene names an agent after it. For a replay or for
    /// peers that pass handles, give any other number: worlds with the same one and the same path give the same handles.
    #[export]
    handle_key: i64,
    /// Steps in a second of game time.
    #[export(range = (1.0, 240.0, or_greater))]
    #[init(val = 60)]
    steps_per_second: i64,
    /// The cap on agents. A spawn beyond it is refused.
    #[export]
    #[init(val = Settings::default().max_agents as i64)]
    max_agents: i64,
    /// About how many tiles a step searches for routes, and as many for flow fields that are out of date.
    #[export]
    #[init(val = Settings::default().route_work.into())]
    route_work: i64,
    /// Leaves out sprites that a pile-up all but hides, judged on cells of this size. 0 is off.
    #[export]
    burying: f32,

    goal_id: Option<InstanceId>,
    walls_id: Option<InstanceId>,
    members: Vec<Member>,
    spawners: Vec<InstanceId>,
    game: Option<Game>,
    scene: Scene,
    clock: Clock,
    pool: Option<Rayon>,
    is_stepping: bool,
    screen: Option<Screen>,
    driven: Driven,
    hooks: Option<Hooks>,
}

#[godot_api]
impl ThrongWorld2D {
    /// A step has ended. The handler may do anything to the world but step it, and may free it or change the scene.
    #[signal]
    fn stepped(events: Gd<ThrongEvents>);

    /// For `debug_draw`: each agent's disc.
    #[constant]
    const DEBUG_BODIES: i64 = Overlay::Bodies as i64;
    /// For `debug_draw`: the solid tiles.
    #[constant]
    const DEBUG_WALLS: i64 = Overlay::Walls as i64;
    /// For `debug_draw`: the way that each flow field leads from each tile.
    #[constant]
    const DEBUG_FIELDS: i64 = Overlay::Fields as i64;
    /// For `debug_draw`: the cells of the index.
    #[constant]
    const DEBUG_CELLS: i64 = Overlay::Cells as i64;
    /// For `debug_draw`: projectiles and areas.
    #[constant]
    const DEBUG_ATTACKS: i64 = Overlay::Attacks as i64;

    #[func]
    fn get_goal(&self) -> Option<Gd<Node2D>> {
        alive(self.goal_id)
    }

    #[func]
    fn set_goal(&mut self, goal: Option<Gd<Node2D>>) {
        let goal = goal.map(|node| node.instance_id());
        self.goal_id = goal;
        if self.game.is_some() {
            self.attempt("goal", |game| {
                game.goal = goal;
                game.keep_to_goal()
            });
        }
    }

    #[func]
    fn get_walls(&self) -> Option<Gd<TileMapLayer>> {
        alive(self.walls_id)
    }

    #[func]
    fn set_walls(&mut self, walls: Option<Gd<TileMapLayer>>) {
        self.walls_id = walls.map(|node| node.instance_id());
        if let Some(game) = &mut self.game {
            if self.scene.sources.change_main(self.walls_id)
                && let Err(error) = game.clear_map()
            {
                report(&self.base(), "walls", error);
            }
            self.update_walls();
        }
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_speed(&mut self, speed: f32) {
        match self.clock.set_speed(speed) {
            Ok(()) => self.speed = speed,
            Err(error) => report(&self.base(), "speed", error),
        }
    }

    #[func]
    fn set_threads(&mut self, threads: i64) {
        let is_started = self.game.is_some();
        let pool = |count: u8| is_started.then(|| pool_of(count.into())).transpose();
        match whole(threads, "threads").and_then(pool) {
            Ok(pool) => (self.threads, self.pool) = (threads, pool),
            Err(error) => report(&self.base(), "threads", error),
        }
    }

    /// Removes every agent, definition, field, path, obstacle shape and fog, and starts again from the properties. Each `ThrongAgent2D`
    /// joins anew, and each `ThrongSpawner2D` with `autostart` starts anew.
    #[func]
    fn reset(&mut self) -> bool {
        self.start().map_err(|error| report(&self.base(), "reset", error)).is_ok()
    }

    // For the tests, since Godot lets no script ask a node for its warnings.
    #[func(rename = _get_warnings)]
    fn get_warnings(&self) -> PackedStringArray {
        let walls = self.get_walls().and_then(|layer| Tiles::new(layer, Transform2D::IDENTITY, self.rules()).err());
        let refusals = [walls, self.parts().err()].into_iter().flatten().map(|error| format!("Refused: {error}."));
        let lacks_goal = self.active_size != Vector2::ZERO && self.get_goal().is_none();
        refusals
            .chain(lacks_goal.then(|| "Active Size needs a Goal to follow.".to_owned()))
            .map(|warning| GString::from(&warning))
            .collect()
    }
}

#[godot_api]
impl INode2D for ThrongWorld2D {
    // A script on this node would hide `process` and its like, but not this.
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => {
                // Godot sorts the bands among other nodes only through this.
                self.base_mut().set_y_sort_enabled(true);
                self.hooks = (!Engine::singleton().is_editor_hint()).then(|| Hooks::new(&self.to_gd()));
            }
            CanvasItemNotification::EXIT_TREE => {
                self.scene.leave_tree();
                (self.hooks, self.screen) = (None, None);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

/// A page's main thread may not wait for others, so on the web it works alone.
fn pool_of(threads: usize) -> Result<Rayon> {
    Rayon::new(if cfg!(target_family = "wasm") { 1 } else { threads })
}

/// Prints an error that names the node and what it was doing.
pub fn report(node: &Node, doing: &str, error: impl Display) {
    godot_error!("{} {}: {doing}: {error}", node.get_class(), name_of(node));
}

fn name_of(node: &Node) -> String {
    if node.is_inside_tree() { node.get_path().to_string() } else { node.get_name().to_string() }
}

impl ThrongWorld2D {
    /// What the properties that are read at the start make.
    fn parts(&self) -> Result<(World, Art, Clock, usize)> {
        let step = 1.0 / f32::from(whole::<u16>(self.steps_per_second, "steps_per_second")?);
        let settings = Settings::default().seed(self.seed.cast_unsigned()).step_seconds(step);
        let settings = settings.route_work(whole(self.route_work, "route_work")?);
        let burying = (self.burying != 0.0).then(|| Burying::default().cell_size(self.burying));
        Ok((
            World::new(settings.max_agents(whole(self.max_agents, "max_agents")?))?,
            Art::new(DrawSettings::default().burying(burying))?,
            self.clock_for(step)?,
            whole::<u8>(self.threads, "threads")?.into(),
        ))
    }

    fn clock_for(&self, step: f32) -> Result<Clock> {
        let mut clock = Clock::new(ClockSettings::default().step_seconds(step))?;
        clock.set_speed(self.speed).map(|()| clock)
    }

    fn start(&mut self) -> Result<()> {
        let (world, art, clock, threads) = self.parts()?;
        (self.pool, self.clock) = (Some(pool_of(threads)?), clock);
        let (node, stamp) = (Some(self.base().instance_id()), Stamp::of(&name_of(&self.base()), self.handle_key));
        self.game = Some(Game { world, art, stamp, node, goal: self.goal_id, ..Game::default() });
        self.update_walls();
        self.admit_members();
        Ok(())
    }

    /// The game, which starts now if it has not, and has taken in all assignments to its Resources.
    pub fn game(&mut self) -> Result<&mut Game> {
        if self.game.is_none() {
            self.start()?;
        }
        self.follow_scene(Depth::Told);
        let game = self.game.get_or_insert_default();
        game.follow_edits(Reach::Posted);
        Ok(game)
    }

    pub fn started(&mut self) -> Option<&mut Game> {
        self.game.as_mut()
    }

    /// Does the work of the method `name`, and reports a refusal.
    fn try_to<T>(&mut self, name: &str, work: impl FnOnce(&mut Game) -> Result<T>) -> Option<T> {
        let outcome = self.game().and_then(work);
        let refusal = outcome.as_ref().err().map(ToString::to_string);
        let of_edits = self.started().map(|game| std::mem::take(&mut game.following.errors)).unwrap_or_default();
        for error in of_edits.iter().filter(|error| Some(error.to_string()) != refusal) {
            report(&self.base(), "an edit is refused", error);
        }
        outcome.map_err(|error| report(&self.base(), name, error)).ok()
    }

    fn attempt<T: Default>(&mut self, name: &str, work: impl FnOnce(&mut Game) -> Result<T>) -> T {
        self.try_to(name, work).unwrap_or_default()
    }

    /// [`attempt`](Self::attempt) for a method that tells only whether it worked.
    fn does(&mut self, name: &str, work: impl FnOnce(&mut Game) -> Result<()>) -> bool {
        self.try_to(name, work).is_some()
    }

    /// [`attempt`](Self::attempt) for a method that adds something and returns its id.
    fn add(&mut self, name: &str, work: impl FnOnce(&mut Game) -> Result<u32>) -> i64 {
        self.try_to(name, work).map_or(-1, i64::from)
    }

    /// [`attempt`](Self::attempt) for a method that looks for an id, and may find none.
    fn find(&mut self, name: &str, work: impl FnOnce(&mut Game) -> Result<Option<u32>>) -> i64 {
        self.attempt(name, work).map_or(-1, i64::from)
    }

    /// [`attempt`](Self::attempt) for a method that acts on a selection and returns a count.
    fn edit(&mut self, name: &str, agents: &Variant, work: impl FnOnce(&mut Game, Selection) -> Result<usize>) -> i64 {
        self.attempt(name, |game| game.choose(agents).and_then(|chosen| work(game, chosen.selection()))) as i64
    }
}
