//! What the island sounds like.

use super::data::ITEMS;
use super::settler::Settler;
use crate::{Scene, Sound};
use throng::World;

/// The numbers whose changes are heard, as they last stood.
pub(super) struct Sounds {
    bag: [u64; ITEMS],
    quests: usize,
}

impl Sounds {
    pub(super) fn new(settler: &Settler) -> Self {
        Self { bag: settler.bag, quests: settler.quests }
    }

    pub(super) fn cue(&mut self, world: &World, settler: &Settler, scene: &mut Scene) {
        let (before, events, cues) = (std::mem::replace(self, Self::new(settler)), world.events(), &mut scene.cues);
        // All of it happens within the settler's reach.
        cues.add_if(!events.hits().is_empty(), Sound::Chop);
        cues.add_if(!events.deaths().is_empty(), Sound::Death);
        cues.add_if(!events.collections().is_empty(), Sound::Pickup);
        cues.add_if(self.bag.iter().zip(before.bag).any(|(&held, had)| held < had), Sound::Build);
        cues.add_if(self.quests > before.quests, Sound::LevelUp);
    }
}
