//! An app whose clock the test turns.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPoolBuilder};
use bevy::time::TimeUpdateStrategy;
use bevy_throng::prelude::*;
use bevy_throng::throng::Handle;
use std::sync::Mutex;

/// Bevy's default timestep is 1/64 of a second, so this speed is one unit a step.
pub(crate) const UNIT_SPEED: f32 = 64.0;

#[derive(Deref, DerefMut)]
pub(crate) struct Game(pub(crate) App);

impl Game {
    pub(crate) fn new() -> Self {
        Self::with(|app| _ = app.add_plugins((MinimalPlugins, ThrongPlugin::default())))
    }

    /// Runs the first frame, in which no time passes.
    pub(crate) fn with(build: impl FnOnce(&mut App)) -> Self {
        _ = log::set_logger(&WARNINGS);
        log::set_max_level(log::LevelFilter::Warn);
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(3).build());
        let mut app = App::new();
        build(&mut app);
        app.finish();
        app.cleanup();
        let mut game = Self(app);
        game.frame(0.0);
        game
    }

    /// One frame that lasts for so many steps.
    pub(crate) fn frame(&mut self, steps: f64) {
        let duration = self.world().resource::<Time<Fixed>>().timestep().mul_f64(steps);
        self.insert_resource(TimeUpdateStrategy::ManualDuration(duration)).update();
    }

    pub(crate) fn steps(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame(1.0));
    }

    pub(crate) fn throng(&mut self) -> Mut<'_, Throng> {
        self.world_mut().resource_mut()
    }

    pub(crate) fn kind(&mut self, kind: Kind) -> KindId {
        self.throng().add_kind(kind).unwrap()
    }

    /// A kind that goes one unit along x in each step.
    pub(crate) fn walker(&mut self) -> KindId {
        self.kind(Kind::default().steering(Steering::Velocity([UNIT_SPEED, 0.0])))
    }

    pub(crate) fn spawn(&mut self, kind: KindId, x: f32, y: f32) -> Entity {
        self.world_mut().spawn((Agent::new(kind), Transform::from_xyz(x, y, 0.0))).id()
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub(crate) fn exists(&self, entity: Entity) -> bool {
        self.world().get_entity(entity).is_ok()
    }

    pub(crate) fn handle(&self, entity: Entity) -> Handle {
        self.world().resource::<Throng>().handle(entity).expect("the entity is an agent")
    }

    /// Where the simulation has it.
    pub(crate) fn position(&self, entity: Entity) -> Vec2 {
        self.world().resource::<Throng>().position(self.handle(entity)).unwrap().into()
    }

    /// Where its `Transform` has it.
    pub(crate) fn shown(&self, entity: Entity) -> Vec2 {
        self.world().get::<Transform>(entity).unwrap().translation.truncate()
    }

    pub(crate) fn put(&mut self, entity: Entity, x: f32, y: f32) {
        self.world_mut().get_mut::<Transform>(entity).unwrap().translation = Vec3::new(x, y, 0.0);
    }

    pub(crate) fn run<Out, Marker>(&mut self, system: impl IntoSystem<(), Out, Marker>) -> Out {
        self.world_mut().run_system_once(system).unwrap()
    }

    /// Keeps every message of one type from now on, for [`seen`](Self::seen).
    pub(crate) fn record<M: Message + Copy>(&mut self) -> &mut Self {
        let keep = |mut reader: MessageReader<M>, mut seen: ResMut<Seen<M>>| seen.0.extend(reader.read());
        self.insert_resource(Seen::<M>(Vec::new())).add_systems(Update, keep);
        self
    }

    pub(crate) fn seen<T: Clone + Send + Sync + 'static>(&self) -> Vec<T> {
        self.world().resource::<Seen<T>>().0.clone()
    }
}

#[derive(Resource)]
pub(crate) struct Seen<T: Send + Sync + 'static>(pub(crate) Vec<T>);

struct Warnings(Mutex<Vec<String>>);

static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));

impl log::Log for Warnings {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        eprintln!("{}", record.args());
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// The log is shared by all tests, so each looks for words of its own.
pub(crate) fn warnings_with(words: &str) -> Vec<String> {
    WARNINGS.0.lock().unwrap().iter().filter(|line| line.contains(words)).cloned().collect()
}

#[track_caller]
pub(crate) fn assert_warned_once(words: &str, cause: &str) {
    let warnings = warnings_with(words);
    assert!(warnings.len() == 1 && warnings[0].contains(cause), "{warnings:?}");
}
