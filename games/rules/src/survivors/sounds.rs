//! What survivors sounds like.

use super::Survivors;
use crate::kit::{cue_fighting, waves, waves_reaching};
use crate::{Scene, Sound};
use throng::WaveStage;

/// `had_offers` is whether upgrades were already on offer as the step began.
pub(super) fn cue(Survivors { arena, hero, view, .. }: &Survivors, had_offers: bool, scene: &mut Scene) {
    let (world, player) = (&arena.world, arena.heroes[view.player]);
    cue_fighting(world, scene);
    scene.cues.add_if(world.events().hits().iter().any(|hit| hit.victim == player), Sound::Hurt);
    scene.cues.add_if(!had_offers && !hero.offers.is_empty(), Sound::LevelUp);
    let has_banner = |place| waves(world).nth(place).is_some_and(|(wave, _)| !wave.name.is_empty());
    scene.cues.add_if(waves_reaching(world, WaveStage::Spawning).any(has_banner), Sound::Warning);
}
