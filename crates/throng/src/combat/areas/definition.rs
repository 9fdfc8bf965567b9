//! What a game says about a kind of area.

use super::Beam;
use crate::combat::Damage;
use crate::{Error, Layers, Shape};
use serde::{Deserialize, Serialize};

/// What an area is fixed to. One that is fixed to an agent ends when that agent is gone, dead or asleep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Anchor {
    /// The ground where it was cast.
    #[default]
    Ground,
    /// The ground where its target stood, as a mortar's blast or a pool.
    UnderTarget,
    /// Its owner, whom it moves with but does not turn with.
    Owner,
    /// Its owner, pointing the way the owner faces, as a whip.
    Facing,
    /// Its owner, pointing at its target for as long as that lives, as a ray.
    Aimed,
    /// Its target, whom it moves with.
    Target,
}

definition! {
    /// A kind of area: a shape that hits whoever touches it.
    pub struct Area {
        /// Its shape, as if it were cast at the origin and along +x. By default a circle of radius 32.
        pub shape: Shape = Shape::circle([0.0; 2], 32.0),
        /// Makes it a beam, in place of that shape.
        pub beam: Option<Beam> = None => into,
        /// What each of its hits does.
        pub damage: Damage = Damage::default() => into,
        /// The layers that it hits. If unset, those that its weapon aims at; with no weapon, all.
        pub layers: Option<Layers> = None => into,
        /// What it is fixed to.
        pub anchor: Anchor = Anchor::Ground,
        /// Seconds of warning before it starts to hit.
        #[range("an area's delay", 0, 1e9)]
        pub delay: f32 = 0.0,
        /// Seconds that it then lasts. 0 is one step; it may be infinite.
        #[range("an area's lifetime", 0)]
        pub lifetime: f32 = 0.0,
        /// Seconds until it can hit the same agent again. By default never.
        #[range("an area's time to hit again", 0)]
        pub rehit: f32 = f32::INFINITY,
        /// Seconds between its looks for victims. 0 is every step, and all the way between; more is cheaper in a
        /// thick crowd, but misses whoever comes and goes between two looks.
        #[range("an area's pulse", 0)]
        pub pulse: f32 = 0.0,
        /// The most that one look hits, nearest first.
        pub max_victims: u32 = u32::MAX,
        /// How fast it turns, in radians a second from +x towards +y.
        #[range("an area's spin", -1e9, 1e9)]
        pub spin: f32 = 0.0,
        /// Whether walls shelter those behind them.
        pub line_of_sight: bool = false,
        /// The game's own number for how it looks; see [`Looks::set_sprite`](crate::Looks::set_sprite).
        pub sprite: u32 = 0,
    }
}

impl Area {
    /// A blast that hits all in `shape` once.
    pub fn new(shape: Shape, damage: impl Into<Damage>) -> Self {
        Self::default().shape(shape).damage(damage)
    }

    /// A beam from its owner that lasts so many seconds, and hits each agent in it four times a second.
    pub fn beaming(beam: Beam, lifetime: f32, damage: impl Into<Damage>) -> Self {
        Self::default().beam(beam).damage(damage).lifetime(lifetime).rehit(0.25).anchor(Anchor::Owner)
    }

    /// Its shape at the origin, where a beam has this `reach`.
    pub(super) fn outline(&self, reach: f32) -> Shape {
        self.beam.map_or(self.shape, |beam| beam.shape(reach.min(beam.length)))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.shape.check()?;
        self.beam.iter().try_for_each(Beam::check_ranges)?;
        self.check_ranges()?;
        self.damage.check()
    }
}
