//! A timeline in a data file, which gives its kinds by name.

use super::kind_named;
use crate::Error;
use serde::Deserialize;
use throng::{Timeline, TimelineId, Wave, WaveStatus, World};
use toml::{Table, Value};

/// The keys of a [`Timeline`], and under `each` those that a wave has unless it gives its own.
#[derive(Deserialize)]
pub(crate) struct TimelineData {
    #[serde(default)]
    each: Table,
    waves: Vec<Table>,
    #[serde(flatten)]
    rest: Table,
}

impl TimelineData {
    /// How many waves it lists.
    pub(crate) fn len(&self) -> usize {
        self.waves.len()
    }

    /// The timeline, for a world that has its kinds.
    pub(crate) fn for_world(&self, world: &World) -> Result<Timeline, Error> {
        let mut waves = Vec::new();
        for own in &self.waves {
            let mut wave = self.each.clone();
            wave.extend(own.clone());
            let groups = wave.get_mut("groups").and_then(Value::as_array_mut).into_iter().flatten();
            for kind in groups.filter_map(|group| group.get_mut("kind")) {
                *kind = kind_named(world, kind.as_str().unwrap_or_default())?.0.into();
            }
            waves.push(Value::Table(wave));
        }
        let mut timeline = self.rest.clone();
        timeline.insert("waves".into(), waves.into());
        timeline.try_into().map_err(|cause| Error::Invalid(format!("the timeline cannot be read: {cause}")))
    }
}

/// A game's only timeline. A save from before worlds held their waves has none.
pub(crate) fn timeline_of(world: &World) -> Option<TimelineId> {
    world.timelines().next().map(|(id, _)| id)
}

/// Its waves, each with how far it has got.
pub(crate) fn waves(world: &World) -> impl Iterator<Item = (&Wave, WaveStatus)> {
    let statuses = move |id| (0..).map_while(move |place| world.wave_status(id, place));
    world.timelines().take(1).flat_map(move |(id, timeline)| timeline.waves.iter().zip(statuses(id)))
}

/// Puts its clock forward.
pub(crate) fn skip_waves(world: &mut World, steps: u64) -> Result<(), Error> {
    Ok(timeline_of(world).map_or(Ok(()), |timeline| world.skip_timeline(timeline, steps as f32 / 60.0))?)
}

/// The games all take 60 steps a second.
pub(crate) fn steps_in(seconds: f32) -> u64 {
    (seconds * 60.0).round() as u64
}
