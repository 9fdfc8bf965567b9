//! What a game says about its pickups and those who collect them.

use crate::error::{check_range, check_size};
use crate::{Error, Layers};

definition! {
    /// A kind of pickup.
    #[derive(Copy)]
    pub struct Pickup {
        /// The layers that a [`Magnet`] must match. They have nothing to do with those of agents.
        pub layers: Layers = Layers(1),
        /// In world units.
        pub radius: f32 = 4.0,
        /// Whether a magnet draws it in. If not, it must be touched.
        pub magnetic: bool = true,
        /// Whether two of them may become one of their joint value, when the pool is at its cap.
        pub merges: bool = true,
        /// The game's own number for how it looks; see [`Looks::set_sprite`](crate::Looks::set_sprite).
        pub sprite: u32 = 0,
    }
}

impl Pickup {
    pub(super) fn check(&self) -> Result<(), Error> {
        check_size("a pickup's radius", self.radius)
    }
}

definition! {
    /// What lets an agent collect pickups.
    #[derive(Copy)]
    pub struct Magnet {
        /// Its reach from the agent's centre, in world units. At 0 it takes only what the agent touches.
        pub range: f32 = 64.0,
        /// The layers of the pickups that it takes.
        pub layers: Layers = Layers::ALL,
        /// How fast they set off, in world units a second.
        pub speed: f32 = 120.0,
        /// World units a second that they gain each second.
        pub acceleration: f32 = 900.0,
    }
}

impl Magnet {
    /// A magnet that takes every pickup within `range`.
    pub fn new(range: f32) -> Self {
        Self::default().range(range)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_range("a magnet's range", self.range)?;
        check_size("a magnet's speed", self.speed)?;
        check_size("a magnet's acceleration", self.acceleration)
    }
}
