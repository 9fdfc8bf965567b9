//! Sets the waves going, and tells them what is in sight.

use super::arena::Arena;
use super::data::Data;
use super::view::DRAW_BACK;
use crate::Error;
use crate::kit::{skip_waves, waves};
use throng::{Screen, Shape, Wave, WaveStage, WaveStatus};

/// What a window of 1280 by 720 shows, before the camera draws back and after. The real one must not change the rules.
const NEAR_SCREEN: [f32; 2] = [640.0, 360.0];
const FAR_SCREEN: [f32; 2] = [1280.0, 720.0];

impl Arena {
    /// Starts the timeline at the world's time, which is not 0 in a save from before worlds held their waves.
    pub(super) fn start_waves(&mut self, data: &Data) -> Result<(), Error> {
        self.set_screens()?;
        let mut timeline = data.timeline.for_world(&self.world)?;
        timeline.waves.iter_mut().for_each(|wave| wave.counts = wave.population.map(|_| self.enemy));
        self.world.add_timeline(timeline)?;
        let steps = self.world.steps();
        skip_waves(&mut self.world, steps)
    }

    pub(super) fn widen_screens(&mut self) -> Result<(), Error> {
        if self.world.steps() == DRAW_BACK.start as u64 { self.set_screens() } else { Ok(()) }
    }

    fn set_screens(&mut self) -> Result<(), Error> {
        let size = if self.world.steps() < DRAW_BACK.start as u64 { NEAR_SCREEN } else { FAR_SCREEN };
        Ok(self.world.set_screens(&Vec::from_iter(self.heroes.iter().map(|&hero| Screen::round(hero, size))))?)
    }

    /// Adds `count` enemies in the swarm's present mix, close round a player's hero.
    pub(super) fn add_enemies(&mut self, count: usize, player: usize) -> Result<(), Error> {
        let is_swarm = |(wave, status): &(&Wave, WaveStatus)| {
            wave.population.is_some() && matches!(status.stage, WaveStage::Waiting | WaveStage::Spawning)
        };
        let groups = waves(&self.world).find(is_swarm).map(|(wave, _)| wave.groups.clone()).unwrap_or_default();
        let ring = Shape::ring(self.hero_position(player), 200.0, 420.0);
        let (total, mut below, mut added) = (groups.iter().map(|group| group.rate).sum::<f32>(), 0.0, 0);
        for group in groups {
            below += group.rate;
            let share = (below / total * count as f32) as usize - added;
            added += self.world.spawn_in(group.kind, share, ring)?.len();
        }
        Ok(())
    }
}
