//! What the games share: the shapes of their data files, and the showing of a world.

mod framing;
mod growth;
mod picture;
mod show;
mod sounds;
mod timeline;

pub(crate) use framing::{pan_and_zoom, screen_zoom};
pub(crate) use growth::Growth;
pub(crate) use picture::Picture;
pub(crate) use show::{Show, shown_position};
pub(crate) use sounds::{cue_fighting, waves_reaching};
pub(crate) use timeline::{TimelineData, skip_waves, steps_in, timeline_of, waves};

use crate::Error;
use throng::{KindId, World};

/// The kind that a data file names.
pub(crate) fn kind_named(world: &World, name: &str) -> Result<KindId, Error> {
    world.find_kind(name).ok_or_else(|| Error::Invalid(format!("there is no kind called `{name}`")))
}
