//! What holdout sounds like.

use super::hand::Hand;
use super::town::Town;
use crate::kit::{cue_fighting, waves_reaching};
use crate::{Scene, Sound};
use throng::WaveStage;
use throng::combat::Death;

/// The numbers whose changes are heard, as they last stood.
pub(super) struct Sounds {
    gold: u64,
    buildings: usize,
    keep_health: f32,
    complaint_seconds: f32,
    flag_seconds: f32,
}

impl Sounds {
    pub(super) fn new(Town { data, world, state }: &Town, hand: &Hand) -> Self {
        let buildings = data.kinds().filter(|(_, thing)| thing.size.is_some());
        Self {
            gold: state.gold,
            buildings: buildings.map(|(kind, _)| world.count(kind)).sum(),
            keep_health: world.health(state.keep).map_or(0.0, |health| health.current),
            complaint_seconds: hand.complaint.1,
            flag_seconds: hand.flag.1,
        }
    }

    pub(super) fn cue(&mut self, town: &Town, hand: &Hand, scene: &mut Scene) {
        let (world, before) = (&town.world, std::mem::replace(self, Self::new(town, hand)));
        cue_fighting(world, scene);
        let cues = &mut scene.cues;
        // A breach is heard wherever it is.
        if self.buildings < before.buildings {
            let is_building = |death: &Death| town.data.thing(death.kind).is_some_and(|thing| thing.size.is_some());
            cues.add(if world.events().deaths().iter().any(is_building) { Sound::Blast } else { Sound::Sell });
        }
        cues.add_if(self.gold < before.gold || self.buildings > before.buildings, Sound::Build);
        cues.add_if(self.keep_health < before.keep_health, Sound::Hurt);
        cues.add_if(self.complaint_seconds > before.complaint_seconds, Sound::Refusal);
        cues.add_if(self.flag_seconds > before.flag_seconds, Sound::Order);
        cues.add_if(waves_reaching(world, WaveStage::Spawning).next().is_some(), Sound::Warning);
    }
}
