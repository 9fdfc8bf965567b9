//! What a step's events leave to be seen: corpses, and the swing of a weapon.

use std::collections::VecDeque;

use super::poses::Moment;
use crate::Error;
use crate::draw::{DrawList, Sprite};
use crate::world::{Fog, Visibility};

/// Past this many death clips at once, the oldest end early.
pub(super) const MAX_CORPSES: usize = 1 << 14;

/// An agent that is gone but for its death clip.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corpse {
    pub(super) sprite: Sprite,
    /// The step count just after it died.
    pub(super) died_at: u64,
    /// Seconds that its clip lasts.
    pub(super) duration: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Aftermath {
    /// Oldest first.
    pub(super) corpses: VecDeque<Corpse>,
    /// The step count whose events were last taken in.
    pub(super) observed: Option<u64>,
}

impl Aftermath {
    pub(super) fn draw(&mut self, now: &Moment, fog: Option<&Fog>, list: &mut DrawList) -> Result<(), Error> {
        self.corpses.retain(|corpse| now.since(corpse.died_at) < corpse.duration);
        let is_seen = |corpse: &&Corpse| fog.is_none_or(|fog| fog.at(corpse.sprite.position) == Visibility::Visible);
        list.add_all(self.corpses.iter().filter(is_seen).map(|corpse| {
            let seconds = now.since(corpse.died_at);
            corpse.sprite.time(seconds).since_hit(seconds)
        }))
    }
}
