use super::{Mirror, ThrongLook};
use crate::convert::Result;
use crate::game::Game;
use godot::prelude::*;
use throng::combat::Pickup;

resource! {
    /// A kind of thing that lies on the ground until an agent with a `ThrongMagnet` collects it.
    ThrongPickup {
        /// How it is drawn.
        #[export]
        look: Option<Gd<ThrongLook>>,
    }
    mirrors Pickup except [sprite] {}
}

impl ThrongPickup {
    pub fn translate(&self, game: &mut Game) -> Result<Pickup> {
        Ok(self.mirrored()?.sprite(game.sprite(&self.look)?))
    }
}

resource! {
    /// What lets an agent collect pickups.
    ThrongMagnet {}
    mirrors Magnet {}
}
