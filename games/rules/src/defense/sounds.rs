//! What defense sounds like.

use super::battle::Battle;
use super::hand::Hand;
use crate::kit::{cue_fighting, waves_reaching};
use crate::{Scene, Sound};
use throng::WaveStage;

/// The numbers whose changes are heard, as they last stood.
pub(super) struct Sounds {
    defenders: usize,
    upgrades: u32,
    lives: u32,
    complaint_seconds: f32,
}

impl Sounds {
    pub(super) fn new(Battle { state, .. }: &Battle, hand: &Hand) -> Self {
        let upgrades = state.defenders.iter().map(|defender| defender.level).sum();
        Self { defenders: state.defenders.len(), upgrades, lives: state.lives, complaint_seconds: hand.complaint.1 }
    }

    pub(super) fn cue(&mut self, battle: &Battle, hand: &Hand, scene: &mut Scene) {
        let (world, before) = (&battle.world, std::mem::replace(self, Self::new(battle, hand)));
        cue_fighting(world, scene);
        let cues = &mut scene.cues;
        cues.add_if(self.defenders > before.defenders, Sound::Build);
        cues.add_if(self.defenders < before.defenders, Sound::Sell);
        cues.add_if(self.upgrades > before.upgrades, Sound::LevelUp);
        cues.add_if(self.lives < before.lives, Sound::Hurt);
        cues.add_if(self.complaint_seconds > before.complaint_seconds, Sound::Refusal);
        cues.add_if(waves_reaching(world, WaveStage::Spawning).next().is_some(), Sound::Warning);
        cues.add_if(waves_reaching(world, WaveStage::Cleared).next().is_some() && self.lives > 0, Sound::LevelUp);
    }
}
