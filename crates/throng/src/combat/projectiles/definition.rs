use crate::combat::Damage;
use crate::{Error, Layers};

definition! {
    /// A kind of projectile: a bolt, a missile, an axe, a boomerang, an orbiting book.
    pub struct Projectile {
        /// In world units a second, at launch.
        #[range("a projectile's speed", 0, 1e9)]
        pub speed: f32 = 300.0,
        /// In world units. 0 is a point.
        #[range("a projectile's radius", 0, 1e9)]
        pub radius: f32 = 2.0,
        /// Seconds until it ends by itself. It may be infinite.
        #[range("a projectile's lifetime", 0)]
        pub lifetime: f32 = 3.0,
        /// What each of its hits does.
        pub damage: Damage = Damage::default() => into,
        /// The layers that it hits. If unset, those that its weapon aims at; with no weapon, all.
        pub layers: Option<Layers> = None => into,
        /// How many agents it passes through before one stops it. `u32::MAX` is all.
        pub pierce: u32 = 0,
        /// Seconds until it can hit the same agent again. By default never.
        #[range("a projectile's time to hit again", 0)]
        pub rehit: f32 = f32::INFINITY,
        /// Multiplies its power after each hit.
        #[range("a projectile's falloff", 0, 1e9)]
        pub falloff: f32 = 1.0,
        /// World units a second, gained each second along its way. Under 0 it slows, down to a stop.
        #[range("a projectile's acceleration", -1e9, 1e9)]
        pub acceleration: f32 = 0.0,
        /// The most that acceleration brings it to.
        #[range("a projectile's greatest speed", 0)]
        pub max_speed: f32 = f32::INFINITY,
        /// A steady pull, in world units a second each second, which bends it into an arc.
        #[range("a projectile's gravity", -1e9, 1e9)]
        pub gravity: [f32; 2] = [0.0; 2] => into,
        /// How fast it turns towards its target, in radians a second. It may be infinite. If the target is too
        /// close to turn to, it flies on and comes round.
        #[range("a projectile's homing", 0)]
        pub homing: f32 = 0.0,
        /// How far it looks for another target when it homes and has none, or when it chains.
        #[range("a projectile's seek range", 0)]
        pub seek_range: f32 = 200.0,
        /// If not 0, it circles its owner at this distance, from +x towards +y, or the other way if under 0.
        #[range("a projectile's orbit", -1e9, 1e9)]
        pub orbit: f32 = 0.0,
        /// Seconds until it forgets whom it has hit and flies back to its owner, to end there. By default never.
        #[range("a projectile's time to return", 0)]
        pub returns_after: f32 = f32::INFINITY,
        /// How many times it bounces off walls before one stops it.
        pub bounces: u32 = 0,
        /// Whether it flies through walls. Orbiting and returning projectiles always do.
        pub passes_walls: bool = false,
        /// How many times it leaps from a victim to the nearest agent that it has not hit.
        pub chains: u32 = 0,
        /// Others within this distance are hit too, on each hit, and when a wall or its lifetime ends it. Walls
        /// shield them, unless it flies through walls.
        #[range("a projectile's splash", 0, 1e9)]
        pub splash: f32 = 0.0,
        /// Multiplies the damage of its splash.
        #[range("a projectile's splash power", 0, 1e9)]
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
        self.check_ranges()?;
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
