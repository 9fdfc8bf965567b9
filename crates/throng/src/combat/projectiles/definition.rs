use super::pattern::Pattern;
use crate::combat::Damage;
use crate::error::check_at_most;
use crate::{Error, Layers};
use serde::{Deserialize, Serialize};

const MAX_MANEUVERS: usize = 16;

definition! {
    /// A change in a projectile's flight. Its acceleration, turn and homing replace those before it.
    #[derive(Copy)]
    pub struct Maneuver {
        /// Seconds from the launch until it begins.
        #[range("a maneuver's time", 0, 1e9)]
        pub after: f32 = 0.0,
        /// Whether it turns at once to its target, or with none to the nearest agent in its seek range.
        pub aims: bool = false,
        /// Radians that it then turns by at once.
        #[range("a maneuver's angle", -1e9, 1e9)]
        pub angle: f32 = 0.0,
        /// World units a second that it gains at once. Under 0 it loses them, down to a stop.
        #[range("a maneuver's boost", -1e9, 1e9)]
        pub boost: f32 = 0.0,
        /// World units a second, gained each second from then on.
        #[range("a maneuver's acceleration", -1e9, 1e9)]
        pub acceleration: f32 = 0.0,
        /// Radians a second that it turns from then on.
        #[range("a maneuver's turn", -1e9, 1e9)]
        pub turn: f32 = 0.0,
        /// How fast it turns towards its target from then on, in radians a second. It may be infinite.
        #[range("a maneuver's homing", 0)]
        pub homing: f32 = 0.0,
    }
}

/// What sets a burst off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trigger {
    /// Its projectile's end, by a hit, a wall or its lifetime.
    #[default]
    End,
    /// Each of its projectile's hits.
    Hit,
    /// Its projectile's launch. The pattern goes with it, and its delay and waits are the timer.
    Timer,
}

definition! {
    /// A pattern that a projectile plays from where it is, and the way that it flies. The shots have its owner, target,
    /// power and data, and do not hit the agent that set them off.
    pub struct ProjectileBurst {
        /// What sets it off.
        pub on: Trigger = Trigger::End,
        /// What it launches. The pattern must name its projectile.
        pub pattern: Pattern = Pattern::default(),
    }
}

impl ProjectileBurst {
    /// A burst that plays `pattern`.
    pub fn new(on: Trigger, pattern: Pattern) -> Self {
        Self { on, pattern }
    }
}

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
        /// The least that it slows to.
        #[range("a projectile's least speed", 0, 1e9)]
        pub min_speed: f32 = 0.0,
        /// Radians a second that it turns, from +x towards +y.
        #[range("a projectile's turn", -1e9, 1e9)]
        pub turn: f32 = 0.0,
        /// How far it weaves to each side of its path, in world units. Under 0 it starts on the other side.
        #[range("a projectile's weave", -1e9, 1e9)]
        pub weave: f32 = 0.0,
        /// Seconds that a weave to both sides and back takes.
        #[range("a projectile's weave period", 0.001, 1e9)]
        pub weave_period: f32 = 1.0,
        /// The share of its owner's velocity that is added to its own as it sets off.
        #[range("a projectile's share of its owner's velocity", -1000, 1000)]
        pub owner_velocity: f32 = 0.0,
        /// Up to 16 changes in its flight, in the order of their times.
        pub maneuvers: Vec<Maneuver> = Vec::new() => into,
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
        /// The patterns that it launches on a timer, on a hit or at its end.
        pub bursts: Vec<ProjectileBurst> = Vec::new() => into,
        /// If over 0, it grazes the first agent that it comes this near to without a hit, from rim to rim.
        #[range("a projectile's graze", 0, 1e9)]
        pub graze: f32 = 0.0,
        /// The game's own number for how it looks; see [`Looks::set_sprite`](crate::Looks::set_sprite).
        pub sprite: u32 = 0,
    }
}

impl Projectile {
    /// A bolt that flies straight until it hits.
    pub fn new(speed: f32, damage: impl Into<Damage>) -> Self {
        Self::default().speed(speed).damage(damage)
    }

    /// Checks all but its bursts.
    pub(super) fn check_flight(&self) -> Result<(), Error> {
        self.check_ranges()?;
        self.damage.check()?;
        check_at_most("the number of maneuvers", self.maneuvers.len(), MAX_MANEUVERS)?;
        self.maneuvers
            .iter()
            .zip(0..)
            .try_for_each(|(it, place)| it.check_ranges().map_err(|error| error.at(place)))?;
        if !self.maneuvers.is_sorted_by_key(|maneuver| maneuver.after) {
            return Err(Error::Invalid("a projectile's maneuvers are not in the order of their times".into()));
        } else if self.min_speed > self.max_speed {
            return Err(Error::Invalid("a projectile's least speed is over its greatest".into()));
        }
        Ok(())
    }

    /// Whether its target can bear on its flight or its bursts.
    #[inline]
    pub(super) fn minds_target(&self) -> bool {
        self.homing > 0.0 || self.chains > 0 || !self.maneuvers.is_empty() || !self.bursts.is_empty()
    }

    /// How it flies once so many maneuvers have begun.
    pub(super) fn maneuver_after(&self, begun: usize) -> Maneuver {
        let own = Maneuver::default().acceleration(self.acceleration).turn(self.turn).homing(self.homing);
        self.maneuvers.iter().take(begun).next_back().copied().unwrap_or(own)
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
