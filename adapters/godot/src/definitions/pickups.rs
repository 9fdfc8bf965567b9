use super::{Mirror, ThrongLook};
use crate::convert::Result;
use crate::game::Game;
use godot::prelude::*;
use throng::combat::{Magnet, Pickup};

definition! {
    /// A kind of thing that lies on the ground until an agent with a `ThrongMagnet` collects it.
    ThrongPickup {
        /// How it is drawn.
        #[export]
        look: Option<Gd<ThrongLook>>,
    }
    mirrors Pickup {
        /// The layers that a magnet must match. They have nothing to do with those of agents.
        layers: i64 [flags_2d_physics],
        /// In pixels.
        radius: f32,
        /// Whether a magnet draws it in. If not, it must be touched.
        magnetic: bool,
        /// Whether one dropped over the cap adds its value to the nearest of its kind.
        merges: bool,
    }
}

impl ThrongPickup {
    pub fn translate(&self, game: &mut Game) -> Result<Pickup> {
        Ok(self.mirrored()?.sprite(game.sprite(&self.look)?))
    }
}

definition! {
    /// What lets an agent collect pickups.
    ThrongMagnet {}
    mirrors Magnet {
        /// How far from the agent's centre it draws them in.
        range: f32,
        /// The layers of the pickups that it takes.
        layers: i64 [flags_2d_physics],
        /// How fast they set off, in pixels a second.
        speed: f32,
        /// The speed that they gain each second.
        acceleration: f32,
    }
}
