//! What a step's events leave to be seen: numbers, particles and lightning.
//!
//! Each has a pool of a fixed size, and a step fills a share of what is free with a spread of the events in view. So a
//! thousand hits cost little more than ten.

mod lightning;
mod numbers;
mod observing;

pub use lightning::Lightning;
pub use numbers::Numbers;

use super::Art;
use crate::convert::Result;
use crate::definitions::{ThrongNumbers, ThrongStatusTint, Watched, mix};
use godot::classes::Texture2D;
use godot::prelude::*;
use lightning::Bolts;
use std::collections::HashMap;
use throng::combat::Weapon;
use throng::draw::{Burst, DrawList, Particles};
use throng::{FogId, World};

const MOST_PARTICLES: usize = 2048;

/// What a look shows besides its sprite.
#[derive(Clone, Copy)]
pub struct Extras {
    pub hit_burst: Option<Burst>,
    pub death_burst: Option<Burst>,
    pub lightning: Option<Lightning>,
    /// From its position to the middle of its image.
    pub offset: Vector2,
}

impl Extras {
    pub fn is_empty(&self) -> bool {
        self.hit_burst.is_none() && self.death_burst.is_none() && self.lightning.is_none()
    }
}

#[derive(Default)]
pub struct Effects {
    /// What the last frame showed. Until there has been one, every event counts as in view.
    pub views: Vec<Rect2>,
    pub fog: Option<FogId>,
    /// By the look's Resource.
    extras: HashMap<InstanceId, Extras>,
    /// The Resources of the weapons that have lightning, each with what it was made into.
    weapons: Vec<(InstanceId, Weapon, Lightning)>,
    numbers: Option<Numbers>,
    digits: Option<Gd<Texture2D>>,
    /// Made for the first.
    particles: Option<Particles>,
    bolts: Bolts,
    /// Of the world's `damage_numbers` and its `status_tints`, when they were last read.
    fingerprints: [u64; 2],
    /// The world's time that they have been moved on to, in steps.
    time: f64,
}

impl Effects {
    pub fn set_extras(&mut self, look: InstanceId, extras: Extras) {
        if extras.is_empty() {
            self.extras.remove(&look);
        } else {
            self.extras.insert(look, extras);
        }
    }

    pub fn set_lightning(&mut self, resource: InstanceId, weapon: &Weapon, lightning: Option<Lightning>) {
        self.weapons.retain(|&(known, ..)| known != resource);
        self.weapons.extend(lightning.map(|lightning| (resource, weapon.clone(), lightning)));
    }

    /// How many numbers, particles and bolts of lightning there are.
    pub fn counts(&self) -> [usize; 3] {
        let numbers = self.numbers.as_ref().map_or(0, |numbers| numbers.pool.len());
        [numbers, self.particles.as_ref().map_or(0, Particles::len), self.bolts.len()]
    }

    /// Adds them to a frame that has begun.
    pub fn draw(&mut self, world: &World, list: &mut DrawList) -> Result<()> {
        self.advance(world, list.alpha())?;
        self.particles.iter().try_for_each(|particles| particles.draw(list))?;
        self.numbers.iter().try_for_each(|numbers| numbers.pool.draw(list))?;
        self.bolts.draw(list)
    }

    /// Moves them on to a share of the way through the last step. They go by the world's time, so they pause with it.
    fn advance(&mut self, world: &World, alpha: f32) -> Result<()> {
        let now = world.steps() as f64 + f64::from(alpha);
        let steps = now - std::mem::replace(&mut self.time, now);
        // After a rollback, what they show has not happened. Less than a step back is only a change of `running`.
        let seconds = if steps < -1.0 { 1e9 } else { (steps.max(0.0) as f32 * world.settings().step_seconds).min(1e9) };
        if seconds > 0.0 {
            self.bolts.advance(seconds);
            self.particles.iter_mut().try_for_each(|particles| particles.advance(seconds))?;
            self.numbers.iter_mut().try_for_each(|numbers| numbers.pool.advance(seconds))?;
        }
        Ok(())
    }
}

impl Art {
    /// Takes in the world's own Resources if they have changed. One that is refused is so once, and changes nothing.
    pub fn follow(
        &mut self,
        numbers: Option<&Gd<ThrongNumbers>>,
        tints: &Array<Option<Gd<ThrongStatusTint>>>,
    ) -> Result<()> {
        let print = numbers.map_or(0, |numbers| numbers.bind().fingerprint());
        if std::mem::replace(&mut self.effects.fingerprints[0], print) != print {
            self.effects.numbers = numbers.map(|numbers| numbers.bind().translate(self)).transpose()?;
        }
        let tints = || tints.iter_shared().flatten();
        let print = mix(tints().map(|tint| tint.bind().fingerprint()));
        if std::mem::replace(&mut self.effects.fingerprints[1], print) != print {
            self.looks.set_status_tints(&tints().map(|tint| tint.bind().translate()).collect::<Result<Vec<_>>>()?);
        }
        Ok(())
    }
}

/// How many a step may add to a pool. It leaves room for the next steps, so that those that are there last.
fn quota(len: usize, cap: usize) -> usize {
    cap.saturating_sub(len).div_ceil(4)
}

/// At most so many, from all along the list.
fn spread<T>(all: impl Iterator<Item = T> + Clone, most: usize) -> impl Iterator<Item = T> {
    let stride = if most == 0 { 1 } else { all.clone().count().div_ceil(most).max(1) };
    all.step_by(stride).take(most)
}
