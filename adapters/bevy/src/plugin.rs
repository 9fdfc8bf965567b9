use crate::agent::{Leaving, despawn_leavers};
use crate::transforms::{self, LastPass};
use crate::{Agent, KeepEntity, Throng, messages};
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

/// The share by which the world's step and the fixed timestep may differ, for rounding.
const STEP_TOLERANCE: f32 = 1e-3;

/// Adds the resource [`Throng`], steps it once for each tick of the fixed clock, and keeps entities in step with it.
#[derive(Clone, Debug)]
pub struct ThrongPlugin {
    schedule: InternedScheduleLabel,
    interpolates: bool,
}

impl Default for ThrongPlugin {
    /// Steps in [`FixedPostUpdate`], so after all that the game does in [`FixedUpdate`], and interpolates.
    fn default() -> Self {
        Self { schedule: FixedPostUpdate.intern(), interpolates: true }
    }
}

impl ThrongPlugin {
    /// Steps once each time that `schedule` runs. Unless the fixed clock runs it, turn interpolation off too.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Whether `Transform`s and hordes are shown between their last two positions. Off, they move only in steps.
    #[must_use]
    pub fn interpolation(self, interpolates: bool) -> Self {
        Self { interpolates, ..self }
    }
}

/// The plugin's systems, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ThrongSystems {
    /// In [`FixedFirst`]: undoes interpolation, so that the fixed schedules see where agents really are.
    Restore,
    /// In the plugin's schedule: moves the agents whose `Transform`s the game has changed.
    Read,
    /// In the plugin's schedule: takes the step and writes its [`messages`]. A run condition on it pauses the crowd.
    Step,
    /// In the plugin's schedule: updates `Transform`s, and removes [`Agent`] where the agent is gone.
    Write,
    /// After the fixed loop and before [`Update`]: puts `Transform`s between their last two positions.
    Interpolate,
    /// In [`Last`]: despawns the entities whose agents went in this frame.
    Despawn,
}

/// Present while things are shown between steps.
#[derive(Resource)]
pub(crate) struct Interpolating;

impl Plugin for ThrongPlugin {
    fn build(&self, app: &mut App) {
        use ThrongSystems::*;

        messages::register(app);
        app.register_type::<Agent>()
            .register_type::<KeepEntity>()
            .init_resource::<Time<Fixed>>()
            .init_resource::<Throng>()
            .init_resource::<Leaving>()
            .init_resource::<LastPass>()
            .configure_sets(FixedFirst, Restore.run_if(resource_exists::<Throng>))
            .configure_sets(self.schedule, (Read, Step, Write).chain().run_if(resource_exists::<Throng>))
            .configure_sets(
                RunFixedMainLoop,
                Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop).run_if(resource_exists::<Throng>),
            )
            .add_systems(
                self.schedule,
                (
                    transforms::settle.in_set(Read),
                    (step, messages::write).chain().in_set(Step),
                    transforms::write.in_set(Write),
                ),
            )
            .add_systems(Last, despawn_leavers.in_set(Despawn));
        #[cfg(feature = "render")]
        app.add_systems(self.schedule, crate::render::observe.after(step).in_set(Step));
        if self.interpolates {
            app.insert_resource(Interpolating)
                .add_systems(FixedFirst, transforms::settle.run_if(transforms::is_between_steps).in_set(Restore))
                .add_systems(RunFixedMainLoop, transforms::interpolate.in_set(Interpolate));
        }
    }

    /// The game may have set its timestep after adding the plugin.
    fn finish(&self, app: &mut App) {
        if app.world().get_resource::<Throng>().is_some_and(|throng| throng.is_placeholder) {
            let throng = Throng::from_world(app.world_mut());
            app.insert_resource(throng);
        }
    }
}

fn step(mut throng: ResMut<Throng>, time: Res<Time<Fixed>>, mut has_warned: Local<bool>) {
    let (step, timestep) = (throng.settings().step_seconds, time.timestep().as_secs_f32());
    if (step / timestep - 1.0).abs() > STEP_TOLERANCE && !std::mem::replace(&mut *has_warned, true) {
        log::warn!(
            "the world's step_seconds is {step}, but the timestep of Time<Fixed> is {timestep}, so the crowd runs at \
             the wrong speed; give both the same value"
        );
    }
    throng.step_at(&time);
}
