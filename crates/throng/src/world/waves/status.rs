//! What a game reads of a wave, for its display.

use super::TimelineId;
use super::run::scaled;
use super::schedule::alive;
use super::stage::WaveStage;
use crate::world::World;

/// One wave of a timeline, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaveStatus {
    /// How far it has got.
    pub stage: WaveStage,
    /// Its number from 0, which counts on through the rounds: of this time if it is in play, and else of the latest round.
    pub number: u32,
    /// Seconds until it next begins. Infinite if it waits for its cue, or will not come again.
    pub begins_in: f32,
    /// Seconds since it last began. Infinite if it never has.
    pub age: f32,
    /// The sum of its groups' counts, scaled: of this time if it is in play, and else as it would begin now.
    pub total: u32,
    /// How many of those are not yet due, while it spawns.
    pub to_come: u32,
    /// How many are due, and wait for a place or for room under a cap.
    pub owed: u32,
    /// How many count as alive for it.
    pub alive: u32,
    /// If its site has sides: towards the first of them, in radians.
    pub angle: f32,
}

impl World {
    /// The wave at a place in a timeline's list, or `None` if there is no such timeline or wave.
    pub fn wave_status(&self, timeline: TimelineId, wave: u32) -> Option<WaveStatus> {
        let (schedule, place, pace) = (self.state.waves.schedules.get(timeline.0)?, wave as usize, self.wave_pace());
        let (wave, run) = (schedule.timeline.waves.get(place)?, &schedule.runs[place]);
        let is_left_out = run.played == u32::MAX && place < schedule.timeline.first_repeated();
        let round = if run.is_in_play() || is_left_out { run.round } else { schedule.round };
        let factor = schedule.count_factor(place, round, pace);
        let due = if run.is_called { Some(schedule.now) } else { run.due(wave, pace) };
        Some(WaveStatus {
            stage: run.stage,
            number: schedule.timeline.number(place, round),
            begins_in: due.map_or(f32::INFINITY, |due| pace.seconds((due - schedule.now).max(0))),
            age: run.began.map_or(f32::INFINITY, |began| pace.seconds(schedule.now - began)),
            total: if run.is_in_play() {
                run.sum(|tally| tally.total)
            } else {
                wave.groups.iter().map(|group| scaled(group.count, factor)).sum()
            },
            to_come: run.sum(|tally| tally.total - tally.sent),
            owed: run.sum(|tally| tally.owed),
            alive: alive(wave, run, &self.state.agents),
            angle: run.approach.angle,
        })
    }
}
