//! Brings the enemies on, from just out of sight.

use super::arena::Arena;
use super::data::{Data, Wave};
use crate::Error;
use crate::kit::kind_named;
use glam::Vec2;
use throng::Shape;

/// The inner and the outer radius round the hero between which enemies appear: about the edge of a wide view.
const SPAWN_RING: [f32; 2] = [620.0, 950.0];
/// The swarm is topped up once in this many steps.
const BEAT: u64 = 15;

fn wave_at(data: &Data, step: u64) -> (&Wave, Option<&Wave>) {
    let place = data.waves.iter().rposition(|wave| wave.at * 60 <= step).unwrap_or(0);
    (&data.waves[place], data.waves.get(place + 1))
}

impl Arena {
    pub(super) fn bring_enemies(&mut self, data: &Data) -> Result<(), Error> {
        let step = self.world.steps();
        // The heroes take turns at being the one that enemies appear round.
        let player = (step / BEAT % self.heroes.len() as u64) as usize;
        if step.is_multiple_of(BEAT) {
            let (wave, next) = wave_at(data, step);
            let rise =
                next.map_or(0, |next| (next.swarm - wave.swarm) * (step - wave.at * 60) / ((next.at - wave.at) * 60));
            let missing = (wave.swarm + rise).saturating_sub(self.world.count(self.enemy) as u64);
            // While the swarm is small the view is close, and nobody should have to wait for the first foe.
            let ring = if wave.swarm < 1000 { [370.0, 420.0] } else { SPAWN_RING };
            self.add_enemies(data, missing.min((wave.rate * BEAT).div_ceil(60)) as usize, player, ring)?;
        }
        for pack in data.packs.iter().filter(|pack| pack.steps_since(step) == Some(0)) {
            let (kind, hero) = (kind_named(&self.world, &pack.kind)?, Vec2::from(self.hero_position(player)));
            let den = hero + Vec2::from(self.world.random().direction()) * 430.0;
            let den = den.clamp(Vec2::splat(100.0), Vec2::from(super::arena::MIDDLE) * 2.0 - 100.0);
            self.world.spawn_in(kind, pack.count, Shape::circle(den, 70.0))?;
        }
        Ok(())
    }

    /// Adds `count` enemies of the current wave's kinds, in a ring round a player's hero.
    pub(super) fn add_enemies(
        &mut self,
        data: &Data,
        count: usize,
        player: usize,
        [inner, outer]: [f32; 2],
    ) -> Result<(), Error> {
        let (kinds, ring) =
            (&wave_at(data, self.world.steps()).0.kinds, Shape::ring(self.hero_position(player), inner, outer));
        let first = self.world.random().below(kinds.len() as u32) as usize;
        for (place, name) in kinds.iter().enumerate() {
            let share = (count + (first + place) % kinds.len()) / kinds.len();
            self.world.spawn_in(kind_named(&self.world, name)?, share, ring)?;
        }
        Ok(())
    }
}
