use crate::advice::Advice;
use crate::convert::{Result, alive, dictionary, of_class, refuse, required, whole};
use crate::definitions::{Mirror, ThrongTimeline, ThrongWave};
use crate::game::{Game, Reach, Run};
use crate::world::{ThrongWorld2D, report};
use godot::classes::Engine;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;

/// Plays a `ThrongTimeline` in a `ThrongWorld2D`. Its waves spawn out of the cameras' view and clear of walls.
///
/// The points of a `ThrongSpawnSite` are counted from here, and its gates may be this node's `Marker2D` children. It
/// goes by the world's steps, and is in its saves. Leaving the tree stops it, and its agents stay.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct ThrongSpawner2D {
    base: Base<Node2D>,
    /// The world that it spawns in.
    #[export]
    #[var(get, set)]
    world: PhantomVar<Option<Gd<ThrongWorld2D>>>,
    /// What it plays. An edit reaches it as it plays, and another timeline starts from its beginning.
    #[export]
    #[var(set)]
    pub timeline: Option<Gd<ThrongTimeline>>,
    /// Whether it starts with the world's next step. If not, call `start`.
    #[export]
    #[init(val = true)]
    autostart: bool,
    world_id: Option<InstanceId>,
    /// In the editor, tells when its warnings are out of date.
    advice: Option<Box<Advice>>,
}

#[godot_api]
impl ThrongSpawner2D {
    /// A wave has begun. `number` counts from 0, and on through the rounds.
    #[signal]
    fn wave_began(wave: Gd<ThrongWave>, number: i64);

    /// A wave has spawned these agents in this step. None of them has acted yet.
    #[signal]
    fn spawned(agents: PackedInt64Array, wave: Gd<ThrongWave>);

    /// A wave has spawned its last agent.
    #[signal]
    fn wave_spawned(wave: Gd<ThrongWave>, number: i64);

    /// A wave has spawned its last agent, and none is alive.
    #[signal]
    fn wave_cleared(wave: Gd<ThrongWave>, number: i64);

    /// Every wave is cleared, and none is to come.
    #[signal]
    fn finished();

    /// Plays the timeline from its beginning, even if it had been started.
    #[func]
    fn start(&self) -> bool {
        let started = required(self.timeline.as_ref(), "the timeline").and_then(|timeline| self.play(timeline));
        started.map_err(|error| report(&self.base(), "start", error)).is_ok()
    }

    /// Spawns no more, and tells whether it had been started. Its agents stay.
    #[func]
    fn stop(&self) -> bool {
        self.attempt("stop", |game| Ok(game.stop_waves(self.base().instance_id())))
    }

    /// The id by which events name its timeline, or -1 if it is not started. Each start has another.
    #[func]
    fn get_timeline_id(&self) -> i64 {
        let run = self.attempt("get_timeline_id", |game| Ok(game.waves.run_of(self.base().instance_id())));
        run.map_or(-1, |run| run.timeline.0.into())
    }

    /// Has the first wave that has yet to come in this round begin in the next step, whatever it waits for. Tells
    /// whether there was one.
    #[func]
    fn call_wave(&self) -> bool {
        self.attempt("call_wave", |game| game.world.call_wave(self.run(game)?.timeline))
    }

    /// Puts its clock forward. What would have come meanwhile is never spawned or told of.
    #[func]
    fn skip(&self, seconds: f32) -> bool {
        self.attempt("skip", |game| game.world.skip_timeline(self.run(game)?.timeline, seconds).map(|()| true))
    }

    /// How far a wave has got, given its `ThrongWave` or its place in the list.
    ///
    /// The keys are `stage`, one of the `WAVE_STAGE_` constants of `ThrongEvents`; `number`; `begins_in` and `age`, in
    /// seconds or `INF`; `total`, the sum of its scaled counts; how many are `to_come`, `owed` for want of a place, and
    /// `alive`; and `angle`, towards the first of its site's sides.
    #[func]
    fn get_status(&self, wave: Variant) -> VarDictionary {
        self.attempt("get_status", |game| {
            let run = self.run(game)?;
            let place = match wave.try_to::<i64>() {
                Ok(place) => Some(whole(place, "the wave's place")?),
                Err(_) => game.waves.waves_of(run).position(|own| own.to_variant() == wave).map(|place| place as u32),
            };
            let Some(status) = place.and_then(|place| game.world.wave_status(run.timeline, place)) else {
                return refuse(format!("its timeline has no wave {wave}"));
            };
            Ok(dictionary([
                ("stage", status.stage.show().to_variant()),
                ("number", status.number.to_variant()),
                ("begins_in", status.begins_in.to_variant()),
                ("age", status.age.to_variant()),
                ("total", status.total.to_variant()),
                ("to_come", status.to_come.to_variant()),
                ("owed", status.owed.to_variant()),
                ("alive", status.alive.to_variant()),
                ("angle", status.angle.to_variant()),
            ]))
        })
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
            self.enroll();
        }
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_timeline(&mut self, timeline: Option<Gd<ThrongTimeline>>) {
        let own = self.base().instance_id();
        let is_started = |world: &mut Gd<ThrongWorld2D>| {
            world.bind_mut().started().is_some_and(|game| game.waves.run_of(own).is_some())
        };
        if timeline != self.timeline
            && let Some(mut world) = self.get_world().filter(|_| self.base().is_inside_tree())
            && is_started(&mut world)
        {
            match timeline.as_ref().map(|timeline| self.play(timeline)) {
                Some(Err(error)) => return report(&self.base(), "timeline", error),
                Some(Ok(())) => {}
                None => _ = world.bind_mut().started().map(|game| game.stop_waves(own)),
            }
        }
        self.timeline = timeline;
    }

    // For the tests, since Godot lets no script ask a node for its warnings.
    #[func(rename = _get_warnings)]
    fn get_warnings(&self) -> PackedStringArray {
        let mut warnings = Vec::from_iter(self.get_world().is_none().then(|| "Set the world.".to_owned()));
        match self.timeline.as_ref().map(Game::rehearse) {
            Some(Ok(())) => {}
            Some(Err(error)) => warnings.push(format!("The timeline is refused: {error}.")),
            None => warnings.push("Set the timeline.".to_owned()),
        }
        let waves = self.timeline.iter().flat_map(|it| Vec::from_iter(it.bind().waves.iter_shared().flatten()));
        for path in waves.flat_map(|wave| wave.bind().nodes()) {
            if self.base().try_get_node_as::<Node2D>(&path).is_none() {
                warnings.push(format!("A site names the node {path}, but there is no Node2D there."));
            }
        }
        warnings.extend(Advice::new(self.resources(), self.get_world()).warnings());
        warnings.iter().map(GString::from).collect()
    }
}

#[godot_api]
impl INode2D for ThrongSpawner2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        let is_edited = Engine::singleton().is_editor_hint();
        match what {
            CanvasItemNotification::READY if is_edited => self.base_mut().set_process_internal(true),
            CanvasItemNotification::INTERNAL_PROCESS if is_edited => {
                let (resources, world) = (self.resources(), self.get_world());
                if Advice::refresh(&mut self.advice, resources, world) {
                    self.base_mut().update_configuration_warnings();
                }
            }
            CanvasItemNotification::POST_ENTER_TREE => self.enroll(),
            CanvasItemNotification::EXIT_TREE => self.leave(),
            _ => {}
        }
    }

    // Refuses a Resource of the wrong class, in plainer words than gdext's.
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let refusal = (property == "timeline").then(|| of_class::<ThrongTimeline>(&value, "the value").err());
        refusal.flatten().map(|error| report(&self.base(), "timeline", error)).is_some()
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

impl ThrongSpawner2D {
    /// What it plays without being told to.
    pub fn first_timeline(&self) -> Option<Gd<ThrongTimeline>> {
        self.timeline.clone().filter(|_| self.autostart)
    }

    fn resources(&self) -> Vec<Gd<Resource>> {
        self.timeline.iter().map(|timeline| timeline.clone().upcast()).collect()
    }

    fn enroll(&self) {
        if let Ok(mut world) = self.own_world() {
            world.bind_mut().enroll_spawner(self.base().instance_id());
        }
    }

    fn leave(&self) {
        if let Some(mut world) = self.get_world() {
            world.bind_mut().dismiss_spawner(self.base().instance_id());
        }
    }

    fn own_world(&self) -> Result<Gd<ThrongWorld2D>> {
        let world = self.get_world().filter(|_| self.base().is_inside_tree());
        world.map_or_else(|| refuse("it needs a world, and to be in the tree"), Ok)
    }

    fn play(&self, timeline: &Gd<ThrongTimeline>) -> Result<()> {
        self.own_world()?.bind_mut().start_waves(&self.base(), timeline)
    }

    fn run(&self, game: &Game) -> Result<Run> {
        game.waves.run_of(self.base().instance_id()).map_or_else(|| refuse("it is not started"), Ok)
    }

    /// Does the work of the method `name` on a world that is up to date with it, and reports a refusal.
    fn attempt<T: Default>(&self, name: &str, work: impl FnOnce(&mut Game) -> Result<T>) -> T {
        let outcome = self.own_world().and_then(|mut world| {
            let mut world = world.bind_mut();
            world.game()?.follow_edits(Reach::All);
            world.follow_spawners();
            work(world.game()?)
        });
        outcome.map_err(|error| report(&self.base(), name, error)).unwrap_or_default()
    }
}
