use super::shape::ThrongShape;
use super::{Mirror, ThrongDamage, ThrongLook, if_set};
use crate::convert::Result;
use crate::game::Game;
use godot::prelude::*;
use throng::combat::{Area, Projectile};

resource! {
    /// A kind of projectile: a bolt, a missile, an axe, a boomerang, a circling book. None tunnels at any speed.
    ThrongProjectile {
        /// How it is drawn.
        #[export]
        look: Option<Gd<ThrongLook>>,
        /// What each of its hits does.
        #[export]
        damage: Option<Gd<ThrongDamage>>,
    }
    mirrors Projectile except [sprite] {
        speed,
        radius,
        lifetime,
        #[export_group(name = "Hits")]
        layers,
        pierce,
        rehit,
        falloff,
        chains,
        splash,
        splash_power,
        #[export_group(name = "Flight")]
        acceleration,
    }
}

impl ThrongProjectile {
    pub fn translate(&self, game: &mut Game) -> Result<Projectile> {
        Ok(self.mirrored()?.damage(ThrongDamage::or_none(&self.damage)?).sprite(game.sprite(&self.look)?))
    }
}

resource! {
    /// A shape that hits whoever touches it: a blast, a pool, a whip, a beam, an aura.
    ThrongArea {
        /// How it is drawn, at the origin of its shape.
        #[export]
        look: Option<Gd<ThrongLook>>,
        /// Its shape. With none, a circle of radius 32.
        #[export]
        shape: Option<Gd<ThrongShape>>,
        /// What each of its hits does.
        #[export]
        damage: Option<Gd<ThrongDamage>>,
    }
    mirrors Area except [sprite] {}
}

impl ThrongArea {
    pub fn translate(&self, game: &mut Game) -> Result<Area> {
        let mut area = self.mirrored()?.damage(ThrongDamage::or_none(&self.damage)?);
        area.shape = if_set(&self.shape, ThrongShape::translate)?.unwrap_or(area.shape);
        Ok(area.sprite(game.sprite(&self.look)?))
    }
}
