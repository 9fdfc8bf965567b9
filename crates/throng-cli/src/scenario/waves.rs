//! A scenario's `[[timeline]]` and `[[screen]]`.

use super::definitions::blame;
use super::document::{Entry, OnLine};
use super::reader::Names;
use crate::failure::Failure;
use std::path::Path;
use throng::{Handle, Kind, KindId, Screen, Timeline, World};

#[derive(Default)]
pub(super) struct Waves {
    /// Each with the kind whose first agent it follows.
    screens: Vec<(Screen, Option<OnLine<KindId>>)>,
    timelines: Vec<Timeline>,
}

impl Waves {
    /// Tries them in a world of their own, so that a fault is found where it is written.
    pub(super) fn read<'a>(
        screens: &[Entry<'a>],
        timelines: &[Entry<'a>],
        names: &'a Names<'a>,
    ) -> Result<Self, Failure> {
        let (mut waves, mut trial) = (Self::default(), World::default());
        for _ in &names.kinds {
            trial.add_kind(Kind::default())?;
        }
        for &entry in screens {
            let [size, center, follows] = entry.table(["size", "center", "follows"], "a table")?;
            let size = size.ok_or_else(|| entry.fault("the screen has no `size`"))?.numbers("[width, height]")?;
            let center = center.map_or(Ok([0.0; 2]), |center| center.numbers("[x, y]"))?;
            let follows = follows.map(|kind| kind.on_line(|kind| names.read(kind))).transpose()?;
            waves.screens.push((Screen::at(center, size), follows));
            let so_far = Vec::from_iter(waves.screens.iter().map(|screen| screen.0));
            trial.set_screens(&so_far).map_err(|error| blame(entry, error))?;
        }
        for &entry in timelines {
            let timeline: Timeline = names.read(entry)?;
            let list = |table: Entry<'a>, key| table.get(key).and_then(Entry::items).into_iter().flatten();
            // Each wave alone first, which puts its faults on its own line.
            for (wave, entry) in timeline.waves.iter().zip(list(entry, "waves")) {
                if let Some(group) = list(entry, "groups").find(|group| group.get("kind").is_none()) {
                    return Err(group.fault("the group has no `kind`"));
                }
                let alone = trial.add_timeline(Timeline::default().wave(wave.clone()));
                trial.remove_timeline(alone.map_err(|error| blame(entry, unnumbered(error)))?);
            }
            trial.add_timeline(timeline.clone()).map_err(|error| blame(entry, error))?;
            waves.timelines.push(timeline);
        }
        Ok(waves)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.timelines.is_empty()
    }

    /// For a world that has its crowds.
    pub(super) fn start(&self, path: &Path, world: &mut World) -> Result<(), Failure> {
        let (mut screens, mut agents) = (Vec::new(), Vec::new());
        for (screen, follows) in &self.screens {
            let mut first = |kind: &OnLine<KindId>| {
                world.select(kind.value, &mut agents);
                agents.first().copied().ok_or_else(|| Failure::at_line(path, kind.line, "no [[crowd]] has this kind"))
            };
            screens.push(screen.follows(follows.as_ref().map_or(Ok(Handle::NONE), &mut first)?));
        }
        world.set_screens(&screens)?;
        Ok(self.timelines.iter().try_for_each(|timeline| world.add_timeline(timeline.clone()).map(drop))?)
    }
}

/// A wave that was tried alone is not the first of its timeline.
fn unnumbered(mut error: throng::Error) -> throng::Error {
    match &mut error {
        throng::Error::BadNumber { item, .. } => *item = None,
        throng::Error::Invalid(fault) => *fault = fault.trim_start_matches("wave 0: ").into(),
        _ => {}
    }
    error
}
