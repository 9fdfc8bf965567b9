//! Sets the waves going, and settles what their deaths and arrivals bring.

use super::battle::{Battle, ENEMY, Mode, tile_center};
use crate::Error;
use crate::kit::{skip_waves, steps_in, waves};
use glam::Vec2;
use throng::combat::Vitals;
use throng::{Layers, Overrides, Steering, Wave, WaveStage, WaveStatus};

impl Battle {
    /// Starts the timeline with the first wave that has not been beaten.
    pub(super) fn start_waves(&mut self) -> Result<(), Error> {
        let mut timeline = self.data.timeline.for_world(&self.world)?.first_wave(self.state.wave);
        for wave in &mut timeline.waves {
            (wave.site.points, wave.counts) = (vec![self.portal()], Some(ENEMY));
        }
        Ok(self.world.add_timeline(timeline).map(drop)?)
    }

    /// Moves a timeline that has just started on, so that its first wave begins, or began, at the step `start`.
    pub(super) fn skip_into_wave(&mut self, start: u64) -> Result<(), Error> {
        let Some((wave, _)) = self.wave() else { return Ok(()) };
        let since_cue = (steps_in(wave.at) + self.world.steps()).saturating_sub(start);
        let steps = since_cue.min(steps_in(wave.at + wave.seconds));
        skip_waves(&mut self.world, steps)
    }

    /// The wave that is being fought, or is to come next.
    pub(super) fn wave(&self) -> Option<(&Wave, WaveStatus)> {
        waves(&self.world).find(|(_, status)| status.number == self.state.wave)
    }

    pub(super) fn is_resting(&self) -> bool {
        self.wave().is_some_and(|(_, status)| status.begins_in.is_finite())
    }

    pub(super) fn settle(&mut self) -> Result<(), Error> {
        let (events, state) = (self.world.events(), &mut self.state);
        let enemy_of = |kind| Self::enemy_kinds(&self.data).find(|entry| entry.0 == kind).map(|(_, enemy, _)| enemy);
        state.kills += events.deaths().len() as u64;
        state.gold +=
            events.deaths().iter().filter_map(|death| enemy_of(death.kind)).map(|enemy| enemy.bounty).sum::<u64>();
        let arrived = events
            .arrivals()
            .iter()
            .filter_map(|arrival| enemy_of(arrival.kind))
            .filter(|_| state.mode != Mode::Pileup);
        state.lives = state.lives.saturating_sub(arrived.map(|enemy| enemy.harm.unwrap_or(1)).sum());

        let is_beaten = events.wave_changes().iter().any(|change| change.stage == WaveStage::Cleared);
        if is_beaten && state.lives > 0 {
            state.gold += 10 * (self.data.wage + self.data.raise * u64::from(state.wave));
            state.wave += 1;
            self.toughen()?;
        }
        Ok(())
    }

    /// Gives every kind of enemy the health of the coming wave. The timeline could scale that, but not the regeneration
    /// that follows from it.
    pub(super) fn toughen(&mut self) -> Result<(), Error> {
        let factor = libm::powf(self.data.toughening, self.state.wave as f32).min(1e5);
        for (kind, enemy, variant) in Self::enemy_kinds(&self.data) {
            let health = enemy.vitals.health * variant.health.unwrap_or(1.0) * factor;
            self.world
                .set_vitals(kind, enemy.vitals.clone().health(health).regeneration(health * variant.regeneration))?;
        }
        Ok(())
    }

    /// Sets up the heap, and a ring of defenders of every class in turn, all facing it.
    pub(super) fn pile_up(&mut self) -> Result<(), Error> {
        let ([columns, rows], pileup) = (self.data.size(), &self.data.pileup);
        let (middle, ring) = (Vec2::from(tile_center([columns / 2, rows / 2])), pileup.ring * crate::art::TILE);
        let slimes: Vec<_> =
            Self::enemy_kinds(&self.data).take(self.data.variants.len()).map(|(kind, ..)| kind).collect();
        for &kind in &slimes {
            self.world.set_vitals(kind, Vitals::new(pileup.health).regeneration(pileup.regeneration))?;
        }
        // Each keeps walking back to a place of its own, which is what holds the heap against the blows.
        for place in 0..pileup.count {
            let home = self.world.random().in_circle(middle, pileup.across / 2.0 - 12.0);
            let slime = self.world.spawn(slimes[place % slimes.len()], home)?;
            self.world.steer(slime, Steering::seek(home))?;
        }
        self.world.set(
            ENEMY,
            &Overrides::default().radius(9.0).collides(Layers::NONE).stops_at_walls(false).despawns_on_arrival(false),
        )?;

        let offset = |tile: [u32; 2]| Vec2::from(tile_center(tile)) - middle;
        let mut tiles: Vec<_> = (0..columns * rows).map(|place| [place % columns, place / columns]).collect();
        tiles.sort_by(|&a, &b| (offset(a).length() - ring).abs().total_cmp(&(offset(b).length() - ring).abs()));
        tiles.truncate(self.data.max_defenders);
        let angle = |tile: [u32; 2]| libm::atan2f(offset(tile).y, offset(tile).x);
        tiles.sort_by(|&a, &b| angle(a).total_cmp(&angle(b)));
        for (tile, class) in tiles.into_iter().zip((0..self.data.classes.len() as u8).cycle()) {
            let inwards = (angle(tile) / std::f32::consts::FRAC_PI_4 + 12.5) as u8 % 8;
            self.build(class, tile, inwards)?;
        }
        Ok(())
    }
}
