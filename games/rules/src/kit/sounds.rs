//! The sounds that any world makes.

use crate::{Scene, Sound};
use throng::{WaveStage, World};

/// Cues the last step's shots, hits, deaths and pickups.
pub(crate) fn cue_fighting(world: &World, scene: &mut Scene) {
    let (events, camera, cues) = (world.events(), scene.list.camera(), &mut scene.cues);
    cues.add_events(camera, events.attacks(), |attack| {
        let is_swung = world.weapon(attack.weapon).is_some_and(|weapon| weapon.area.is_some());
        Some((if is_swung { Sound::Swing } else { Sound::Shot }, attack.from))
    });
    cues.add_events(camera, events.endings(), |ending| {
        (world.projectiles().definition(ending.kind)?.splash > 0.0).then_some((Sound::Blast, ending.position))
    });
    cues.add_events(camera, events.hits(), |hit| (hit.damage >= 1.0).then_some((Sound::Hit, hit.position)));
    cues.add_events(camera, events.deaths(), |death| Some((Sound::Death, death.position)));
    cues.add_events(camera, events.collections(), |loot| Some((Sound::Pickup, loot.position)));
}

/// The places in their timeline of the waves that reached `stage` in the last step.
pub(crate) fn waves_reaching(world: &World, stage: WaveStage) -> impl Iterator<Item = usize> {
    world.events().wave_changes().iter().filter(move |change| change.stage == stage).map(|change| change.wave as usize)
}
