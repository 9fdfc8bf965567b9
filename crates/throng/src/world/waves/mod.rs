//! Timelines of waves, which a world spawns by itself. `docs/waves.md` describes them.

mod definition;
mod require;
mod run;
mod saved;
mod scaling;
mod schedule;
mod screens;
mod site;
mod stage;
mod status;
mod step;

pub use definition::{Cue, SpawnGroup, Timeline, Wave};
pub use scaling::{Scaling, ScalingUnit};
pub use screens::Screen;
pub use site::{SpawnLayout, SpawnSite};
pub use stage::WaveStage;
pub use status::WaveStatus;

use super::World;
use super::registry::Registry;
use crate::Error;
use crate::error::{check_at_most, check_size};
use crate::macros::reserve_total;
use crate::store::Handle;
use require::require;
use run::Run;
use schedule::Schedule;
use screens::Sight;
use serde::Serialize;

const MAX_TIMELINES: usize = 256;
/// The most steps that one call skips.
const MAX_SKIP: usize = 1_000_000;

ids! {
    /// Names one of a world's timelines.
    TimelineId,
}

/// The wave that an agent counts for.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Member {
    timeline: u32,
    wave: u32,
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Waves {
        schedules: Registry<Schedule>,
        sights: Vec<Sight>,
        /// By slot, as far as the last that has had one.
        members: Vec<Option<Member>>,
    }
}

impl Waves {
    /// Whether it is as a new world's, and so adds nothing to the hash or to a step.
    pub(super) fn is_unused(&self) -> bool {
        self.schedules.parts().2 == 0 && self.sights.is_empty()
    }

    #[inline]
    fn member(&self, agent: Handle) -> Option<Member> {
        *self.members.get(agent.slot() as usize)?
    }

    fn run_of(&mut self, member: Member) -> Option<&mut Run> {
        self.schedules.get_mut(member.timeline)?.runs.get_mut(member.wave as usize)
    }

    fn note(&mut self, agent: Handle, member: Member) {
        let slot = agent.slot() as usize;
        self.members.resize(self.members.len().max(slot + 1), None);
        self.members[slot] = Some(member);
    }

    /// For a piece of one that was a member.
    pub(super) fn join(&mut self, agent: Handle, member: Member) {
        self.note(agent, member);
        self.run_of(member).into_iter().for_each(|run| run.alive += 1);
    }

    /// The hook of a death and of a despawn.
    #[inline]
    pub(super) fn leave(&mut self, agent: Handle) -> Option<Member> {
        let member = self.members.get_mut(agent.slot() as usize)?.take()?;
        self.run_of(member)?.alive -= 1;
        Some(member)
    }

    /// Lets go of the members of a timeline's waves, from a place in its list on.
    fn disband(&mut self, timeline: TimelineId, first_wave: usize) {
        for member in &mut self.members {
            member.take_if(|member| member.timeline == timeline.0 && member.wave as usize >= first_wave);
        }
    }
}

fn unknown(timeline: TimelineId) -> Error {
    Error::Unknown { name: "timeline", id: timeline.0.into() }
}

impl World {
    /// Starts a timeline, whose time counts from now. Each step then spawns what is due, and tells of it in its events.
    ///
    /// ```
    /// use throng::{Kind, Screen, SpawnGroup, Timeline, Wave, World, exec::Serial};
    ///
    /// let mut world = World::default();
    /// let bat = world.add_kind(Kind::default())?;
    /// world.set_screens(&[Screen::at([0.0, 0.0], [640.0, 360.0])])?;
    /// world.add_timeline(Timeline::default().wave(Wave::default().seconds(1.0).group(SpawnGroup::of(bat, 30))))?;
    /// (0..60).for_each(|_| world.step(&Serial));
    /// assert_eq!(world.count(bat), 30);
    /// # Ok::<(), throng::Error>(())
    /// ```
    ///
    /// # Errors
    /// A value is out of range or can have no effect; a kind does not exist; a wave waits for one that never ends, or
    /// is placed by a screen before any is [set](Self::set_screens); or there are 256 timelines already.
    pub fn add_timeline(&mut self, timeline: Timeline) -> Result<TimelineId, Error> {
        self.check_timeline(&timeline)?;
        if self.timelines().count() == MAX_TIMELINES {
            return Err(Error::Full { name: "timelines", cap: MAX_TIMELINES });
        }
        let id = self.state.waves.schedules.add("timelines", Schedule::new(timeline))?;
        self.reserve_waves(0);
        Ok(TimelineId(id))
    }

    /// Changes a timeline as it plays. Its clock goes on, and each wave has the progress of the one that had its place
    /// in the list. One that is spawning keeps the counts that it began with.
    ///
    /// # Errors
    /// As [`add_timeline`](Self::add_timeline), or there is no such timeline.
    pub fn replace_timeline(&mut self, id: TimelineId, timeline: Timeline) -> Result<(), Error> {
        self.check_timeline(&timeline)?;
        let (schedule, waves) = (self.state.waves.schedules.get_mut(id.0).ok_or(unknown(id))?, timeline.waves.len());
        schedule.redefine(timeline);
        schedule.give_cues();
        schedule.is_finished &= schedule.is_over();
        self.state.waves.disband(id, waves);
        self.reserve_waves(0);
        Ok(())
    }

    fn check_timeline(&self, timeline: &Timeline) -> Result<(), Error> {
        timeline.check(&self.state.agents.kinds)?;
        let needs_screen = timeline.waves.iter().any(|wave| wave.site.needs_screen() && !wave.groups.is_empty());
        let has_screen = !self.state.waves.sights.is_empty();
        require(has_screen || !needs_screen, "a wave is placed by the screen, and the world has none yet: set it first")
    }

    /// Stops a timeline, and returns whether it was there. Its agents stay, and its id is never reused.
    pub fn remove_timeline(&mut self, id: TimelineId) -> bool {
        self.state.waves.disband(id, 0);
        self.state.waves.schedules.remove(id.0)
    }

    /// A timeline that was added.
    pub fn timeline(&self, id: TimelineId) -> Option<&Timeline> {
        self.state.waves.schedules.get(id.0).map(|schedule| &schedule.timeline)
    }

    /// Every timeline, in the order of adding.
    pub fn timelines(&self) -> impl Iterator<Item = (TimelineId, &Timeline)> {
        self.state.waves.schedules.with_ids().map(|(id, schedule)| (TimelineId(id), &schedule.timeline))
    }

    /// Has the first wave that has yet to come in this round begin in the next step, whatever it waits for. Returns
    /// whether there was one.
    ///
    /// # Errors
    /// There is no such timeline.
    pub fn call_wave(&mut self, timeline: TimelineId) -> Result<bool, Error> {
        let schedule = self.state.waves.schedules.get_mut(timeline.0).ok_or(unknown(timeline))?;
        let next = schedule.runs.iter_mut().find(|run| run.played == 0 && !run.is_called);
        Ok(next.map(|run| run.is_called = true).is_some())
    }

    /// Puts a timeline's clock forward. What is owed, and what would have come meanwhile, is never spawned or told of.
    ///
    /// # Errors
    /// There is no such timeline, or the time is negative or over a million steps.
    pub fn skip_timeline(&mut self, timeline: TimelineId, seconds: f32) -> Result<(), Error> {
        check_size("the time to skip", seconds)?;
        let (pace, mut random) = (self.wave_pace(), self.wave_random(timeline.0, -1 - self.state.steps as i64));
        let steps = usize::try_from(pace.steps(seconds)).unwrap_or(usize::MAX);
        check_at_most("the number of steps to skip", steps, MAX_SKIP)?;
        let schedule = self.state.waves.schedules.get_mut(timeline.0).ok_or(unknown(timeline))?;
        (0..steps).for_each(|_| schedule.pass_over(pace, &self.state.agents, &mut random));
        Ok(())
    }

    /// Makes room for all that one step can tell of the timelines, with up to so many agents.
    pub(super) fn reserve_waves(&mut self, agents: usize) {
        let (mut timelines, mut waves, mut spawns) = (0, 0, 0);
        for (_, timeline) in self.timelines() {
            timelines += 1;
            (waves, spawns) = (waves + timeline.waves.len(), spawns + timeline.spawns_per_step as usize);
        }
        let events = &mut self.state.events;
        reserve_total(&mut events.finished_timelines, timelines);
        reserve_total(&mut events.wave_changes, 3 * waves);
        reserve_total(&mut events.wave_spawns, spawns.min(agents));
        reserve_total(&mut self.state.waves.members, if timelines > 0 { agents } else { 0 });
    }
}
