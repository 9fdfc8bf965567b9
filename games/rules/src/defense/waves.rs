//! Sends the enemies, and settles what their deaths and arrivals bring.

use super::battle::{Battle, ENEMY, Mode, tile_center};
use crate::Error;
use crate::kit::kind_named;
use glam::Vec2;
use throng::combat::Vitals;
use throng::{Layers, Overrides, Shape, Steering};

impl Battle {
    /// Steps since the wave began, if it has.
    pub(super) fn wave_age(&self) -> Option<u64> {
        self.world.steps().checked_sub(self.state.wave_start).filter(|_| self.state.mode != Mode::Pileup)
    }

    /// How many of the wave have yet to come, and how many it has in all.
    pub(super) fn yet_to_come(&self) -> [u64; 2] {
        let ((wave, times), age) = (self.data.wave(self.state.wave), self.wave_age().unwrap_or(0));
        let group = |&(_, _, count, seconds): &(String, String, u64, u64)| {
            [count * times - sent(count * times, seconds, age), count * times]
        };
        wave.groups.iter().map(group).fold([0; 2], |sum, group| [sum[0] + group[0], sum[1] + group[1]])
    }

    pub(super) fn send_enemies(&mut self) -> Result<(), Error> {
        let (Some(age), gate) = (self.wave_age(), Shape::circle(self.portal(), 12.0)) else { return Ok(()) };
        let (wave, times) = self.data.wave(self.state.wave);
        for (enemy, palette, count, seconds) in &wave.groups {
            let due = sent(count * times, *seconds, age + 1) - sent(count * times, *seconds, age);
            if due > 0 {
                self.world.spawn_in(kind_named(&self.world, &format!("{palette} {enemy}"))?, due as usize, gate)?;
            }
        }
        Ok(())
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

        let is_spent = self.wave_age().is_some() && self.world.count(ENEMY) == 0 && self.yet_to_come()[0] == 0;
        if is_spent && self.state.lives > 0 {
            let state = &mut self.state;
            state.gold += 10 * (self.data.wage + self.data.raise * u64::from(state.wave));
            (state.wave, state.wave_start) = (state.wave + 1, self.world.steps() + self.data.rest * 60);
            self.toughen()?;
        }
        Ok(())
    }

    /// Gives every kind of enemy the health of the coming wave.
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

/// How many of `count`, spread evenly over `seconds`, have come before the step `age`.
fn sent(count: u64, seconds: u64, age: u64) -> u64 {
    (count * age.min(seconds * 60)).div_ceil(seconds * 60)
}
