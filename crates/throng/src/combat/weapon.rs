//! Weapons: a cooldown, an aim, and what is sent at the target.

use super::time::NEVER;
use super::{Aim, Anchor, Area, Damage, Pattern, Projectile};
use crate::random::Random;
use crate::{Error, Layers, Shape};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// Seconds between a weapon's looks at whether its endless pattern should go on.
const ENDLESS_LOOK_SECONDS: f32 = 0.1;

/// Which way a weapon points, and so whether it waits for a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pointing {
    /// At each of its targets. It waits until it has one.
    #[default]
    Target,
    /// At where each of its targets will be when a projectile gets there, however that speeds up or falls.
    /// It waits until it has one.
    Lead,
    /// The way its owner faces, whenever it is ready.
    Facing,
    /// Any way, whenever it is ready.
    Random,
}

definition! {
    /// Something that attacks by itself for each agent that carries it. It may have any of a projectile, an area
    /// and a strike.
    pub struct Weapon {
        /// Seconds from one attack to the next. Up to 64 attacks come in a step, and 0 is one in each. If infinite it
        /// attacks once, which suits an area or a projectile that never ends.
        #[range("a weapon's cooldown", 0)]
        pub cooldown: f32 = 1.0,
        /// How it chooses targets. Its projectiles and areas hit these layers unless they name their own.
        pub aim: Aim = Aim::default(),
        /// Which way it points.
        pub pointing: Pointing = Pointing::Target,
        /// Seconds between its looks while it finds no target. Each owner looks on a beat of its own.
        #[range("a weapon's time to look again", 0, 1e9)]
        pub retry: f32 = 0.05,
        /// How many projectiles and areas it sends for each target.
        #[range("a weapon's number of shots", 0, 4096)]
        pub shots: u32 = 1,
        /// Radians between neighbouring shots, which fan out evenly about the way it points.
        #[range("a weapon's spread", -1e9, 1e9)]
        pub spread: f32 = 0.0,
        /// The most, in radians, that each shot strays by chance.
        #[range("a weapon's scatter", 0, 1e9)]
        pub scatter: f32 = 0.0,
        /// What it launches.
        pub projectile: Option<Projectile> = None => into,
        /// Volleys and waits that it plays in place of each shot. The cooldown then starts as the pattern ends. An endless
        /// one plays for as long as the weapon could attack.
        pub pattern: Option<Pattern> = None => into,
        /// What it casts.
        pub area: Option<Area> = None => into,
        /// What it does to each target at once, as a sword or a laser does.
        pub strike: Option<Damage> = None => into,
        /// The game's own number, which its attacks and hits carry.
        pub data: u64 = 0,
    }
}

impl Weapon {
    /// A weapon that launches `projectile` at its target.
    pub fn launching(cooldown: f32, aim: Aim, projectile: Projectile) -> Self {
        Self::default().cooldown(cooldown).aim(aim).projectile(projectile)
    }

    /// A weapon that casts `area`, pointing at its target.
    pub fn casting(cooldown: f32, aim: Aim, area: Area) -> Self {
        Self::default().cooldown(cooldown).aim(aim).area(area)
    }

    /// A weapon that hits its target at once.
    pub fn striking(cooldown: f32, aim: Aim, damage: impl Into<Damage>) -> Self {
        Self::default().cooldown(cooldown).aim(aim).strike(damage.into())
    }

    /// A circle that goes with its owner for good, and hits each agent on `layers` in it once in `rehit` seconds.
    pub fn aura(radius: f32, layers: Layers, rehit: f32, damage: impl Into<Damage>) -> Self {
        let area = Area::new(Shape::circle([0.0; 2], radius), damage).anchor(Anchor::Owner).rehit(rehit);
        Self::casting(f32::INFINITY, Aim::within(radius, layers), area.lifetime(f32::INFINITY))
            .pointing(Pointing::Facing)
    }

    /// Sets the shots, and spreads them evenly round a whole turn.
    #[must_use]
    pub fn all_round(self, shots: u32) -> Self {
        self.shots(shots).spread(TAU / shots.max(1) as f32)
    }

    pub(crate) fn needs_target(&self) -> bool {
        matches!(self.pointing, Pointing::Target | Pointing::Lead)
    }

    /// How many targets it looks for. A pattern may aim though its weapon does not.
    pub(crate) fn wanted_targets(&self) -> u32 {
        if self.needs_target() { self.aim.count } else { self.pattern.as_ref().is_some_and(Pattern::aims).into() }
    }

    /// Seconds from the start of one attack to the next.
    #[inline]
    pub(crate) fn period(&self) -> f32 {
        match self.pattern.as_ref().map(Pattern::duration) {
            None => self.cooldown,
            Some(NEVER) => ENDLESS_LOOK_SECONDS,
            Some(micros) => (f64::from(self.cooldown) + micros as f64 * 1e-6) as f32,
        }
    }

    /// Whether it attacks once with something that stays for good, such as an aura.
    pub(crate) fn is_lasting(&self) -> bool {
        if self.cooldown != f32::INFINITY || self.period() != f32::INFINITY {
            return false;
        }
        let lifetimes =
            [self.projectile.as_ref().map(|shot| shot.lifetime), self.area.as_ref().map(|area| area.lifetime)];
        let mut is_lasting = lifetimes.contains(&Some(f32::INFINITY));
        self.pattern.iter().for_each(|it| it.each_projectile(&mut |shot| is_lasting |= shot.lifetime == f32::INFINITY));
        is_lasting
    }

    /// Whether it matters which way its owner faces.
    pub(crate) fn minds_facing(&self) -> bool {
        self.pointing == Pointing::Facing || self.aim.radius().is_none()
    }

    /// Radians from the way it points to one of its shots, with its scatter. A whole turn of shots has its first straight
    /// ahead.
    pub(crate) fn angle_of(&self, shot: u32, random: &mut Random) -> f32 {
        let is_all_round = self.spread.abs() * self.shots as f32 >= TAU * 0.999;
        let middle = if is_all_round { 0.0 } else { (self.shots - 1) as f32 * 0.5 };
        (shot as f32 - middle) * self.spread + random.between(-self.scatter, self.scatter)
    }

    /// What one attack does to its target if all goes well, and how many times.
    pub(crate) fn threat(&self) -> Option<(&Damage, u32)> {
        let on_target = if self.spread == 0.0 && self.pattern.is_none() { self.shots } else { 1 };
        let projectile = self.projectile.as_ref().map(|projectile| (&projectile.damage, on_target));
        let area = self.area.as_ref().map(|area| (&area.damage, 1));
        self.strike.as_ref().map(|damage| (damage, 1)).or(projectile).or(area)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        self.aim.check()?;
        self.projectile.as_ref().map_or(Ok(()), Projectile::check)?;
        self.area.as_ref().map_or(Ok(()), Area::check)?;
        self.strike.as_ref().map_or(Ok(()), Damage::check)?;
        self.pattern.iter().try_for_each(|pattern| pattern.check(self.projectile.is_some() || self.area.is_some()))?;
        if self.strike.is_some() && !self.needs_target() {
            return Err(Error::Invalid("a weapon that strikes must point at a target".into()));
        }
        Ok(())
    }
}
