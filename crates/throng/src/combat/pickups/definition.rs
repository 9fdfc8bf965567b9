//! What a game says about its pickups and those who collect them.

use crate::Layers;

definition! {
    /// A kind of pickup.
    #[derive(Copy)]
    pub struct Pickup {
        /// The layers that a [`Magnet`] must match. They have nothing to do with those of agents.
        pub layers: Layers = Layers(1),
        /// In world units.
        #[range("a pickup's radius", 0, 1e9)]
        pub radius: f32 = 4.0,
        /// Whether a magnet draws it in. If not, it must be touched.
        pub magnetic: bool = true,
        /// Whether two of them may become one of their joint value, when the pool is at its cap.
        pub merges: bool = true,
        /// The game's own number for how it looks; see [`Looks::set_sprite`](crate::Looks::set_sprite).
        pub sprite: u32 = 0,
    }
}

definition! {
    /// What lets an agent collect pickups.
    #[derive(Copy)]
    pub struct Magnet {
        /// Its reach from the agent's centre, in world units. At 0 it takes only what the agent touches.
        #[range("a magnet's range", 0)]
        pub range: f32 = 64.0,
        /// The layers of the pickups that it takes.
        pub layers: Layers = Layers::ALL,
        /// How fast they set off, in world units a second.
        #[range("a magnet's speed", 0, 1e9)]
        pub speed: f32 = 120.0,
        /// World units a second that they gain each second.
        #[range("a magnet's acceleration", 0, 1e9)]
        pub acceleration: f32 = 900.0,
    }
}

impl Magnet {
    /// A magnet that takes every pickup within `range`.
    pub fn new(range: f32) -> Self {
        Self::default().range(range)
    }
}
