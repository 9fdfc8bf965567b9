use crate::combat::Damage;
use crate::error::{check_point, check_range, check_signed, check_size};
use crate::{Error, Layers};

definition! {
    /// A kind of projectile: a bolt, a missile, an axe, a boomerang, an orbiting book.
    pub struct Projectile {
        /// In world units a second, at launch.
        pub speed: f32 = 300.0,
        /// In world units. 0 is a point.
        pub radius: f32 = 2.0,
        /// Seconds until it ends by itself. It may be infinite.
        pub lifetime: f32 = 3.0,
        /// What each of its hits does.
        pub damage: Damage = Damage::default() => into,
        /// The layers that it hits. If unset, those that its weapon aims at; with no weapon, all.
        pub layers: Option<Layers> = None => into,
        /// How many agents it passes through before one stops it. `u32::MAX` is all.
        pub pierce: u32 = 0,
        /// Seconds until it can hit the same agent again. By default never.
        pub rehit: f32 = f32::INFINITY,
        /// Multiplies its power after each hit.
        pub falloff: f32 = 1.0,
        /// World units a second, gained each second along its way. Under 0 it slows, down to a stop.
        pub acceleration: f32 = 0.0,
        /// The most that acceleration brings it to.
        pub max_speed: f32 = f32::INFINITY,
        /// A steady pull, in world units a second each second, which bends it into an arc.
        pub gravity: [f32; 2] = [0.0; 2] => into,
        /// How fast it turns towards its target, in radians a second. It may be infinite. If the target is too
        /// close to turn to, it flies on and comes round.
        pub homing: f32 = 0.0,
        /// How far it looks for another target when it homes and has none, or when it chains.
        pub seek_range: f32 = 200.0,
        /// If not 0, it circles its owner at this distance, from +x towards +y, or the other way if under 0.
        pub orbit: f32 = 0.0,
        /// Seconds until it forgets whom it has hit and flies back to its owner, to end there. By default never.
        pub returns_after: f32 = f32::INFINITY,
        /// How many times it bounces off walls before one stops it.
        pub bounces: u32 = 0,
        /// Whether it flies through walls. Orbiting and returning projectiles always do.
        pub passes_walls: bool = false,
        /// How many times it leaps from a victim to the nearest agent that it has not hit.
        pub chains: u32 = 0,
        /// Others within this distance are hit too, on each hit, and when a wall or its lifetime ends it. Walls
        /// shield them, unless it flies through walls.
        pub splash: f32 = 0.0,
        /// Multiplies the damage of its splash.
        pub splash_power: f32 = 1.0,
        /// The game's own number for how it looks; see [`Looks::set_sprite`](crate::Looks::set_sprite).
        pub sprite: u32 = 0,
    }
}

impl Projectile {
    /// A bolt that flies straight until it hits.
    pub fn new(speed: f32, damage: impl Into<Damage>) -> Self {
        Self::default().speed(speed).damage(damage)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_size("a projectile's speed", self.speed)?;
        check_size("a projectile's radius", self.radius)?;
        check_range("a projectile's lifetime", self.lifetime)?;
        check_range("a projectile's time to hit again", self.rehit)?;
        check_size("a projectile's falloff", self.falloff)?;
        check_signed("a projectile's acceleration", self.acceleration)?;
        check_range("a projectile's greatest speed", self.max_speed)?;
        check_point("a projectile's gravity", self.gravity)?;
        check_range("a projectile's homing", self.homing)?;
        check_range("a projectile's seek range", self.seek_range)?;
        check_signed("a projectile's orbit", self.orbit)?;
        check_range("a projectile's time to return", self.returns_after)?;
        check_size("a projectile's splash", self.splash)?;
        check_size("a projectile's splash power", self.splash_power)?;
        self.damage.check()
    }

    #[inline]
    pub(super) fn hits(&self) -> Layers {
        self.layers.unwrap_or(Layers::ALL)
    }

    #[inline]
    pub(super) fn meets_walls(&self) -> bool {
        !self.passes_walls && self.orbit == 0.0
    }
}
